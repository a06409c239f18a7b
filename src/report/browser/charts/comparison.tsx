// The page of `compare`. Its charts are in heat-map.ts and comparison-plots.ts.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { ComparisonData, DatasetData, Measure, Results } from "../../chart-data.js";
import { Masthead, Warnings } from "../parts.js";
import { count, percent } from "../text.js";
import { Chart } from "./chart.js";
import { barsOf, scoreAgainstK, scoreBars } from "./comparison-plots.js";
import { barsTable, cellsTable, summaryTable } from "./comparison-tables.js";
import {
  againstKCaption,
  barsCaption,
  cellName,
  heatMapCaption,
  MEASURES,
  summaryCaption,
  type ScoreView,
} from "./comparison-words.js";
import { TableFigure } from "./data-table.js";
import { bestCells, heatMap } from "./heat-map.js";
import { Settings } from "./settings.js";

export function ComparisonView({ data }: { data: ComparisonData }): VNode {
  const { datasets, means, tuneBy, runs, warnings } = data;
  const measure = useSignal(tuneBy);
  const view = { measure: measure.value, tuneBy, runs };
  return (
    <>
      <Masthead>
        <div class="measures" role="group" aria-label="Measure">
          {(Object.keys(MEASURES) as Measure[]).map((name) => (
            <button aria-pressed={measure.value === name} onClick={() => (measure.value = name)}>
              {MEASURES[name].title}
            </button>
          ))}
        </div>
      </Masthead>
      <main>
        <div class="headline">
          <h1>Feature groups against algorithms</h1>
          <p>
            {counted(datasets.length, "data set")}. A label-tuned cell had its parameters chosen by{" "}
            {MEASURES[tuneBy].noun} on the very labels that score it, so it flatters what a new crawl would get.
          </p>
        </div>
        <Warnings warnings={warnings} />
        <Settings data={data} howToRepeat="To repeat the run, in the folder that holds the data sets:" />
        {means && <Means datasets={datasets} means={means} view={view} />}
        {datasets.map((dataset) => (
          <Dataset dataset={dataset} view={view} />
        ))}
      </main>
    </>
  );
}

function Means({ datasets, means, view }: { datasets: DatasetData[]; means: Results; view: ScoreView }): VNode {
  const subject = `Mean over ${counted(datasets.length, "data set")}`;
  return (
    <section class="card experiment">
      <header>
        <h2>{subject}</h2>
      </header>
      <TableFigure
        title={`${MEASURES[view.measure].title}, label-tuned and leave-one-out`}
        caption={summaryCaption(view)}
        table={summaryTable(datasets, means, view)}
      />
      <Scores subject={subject} results={means} view={view} isMean />
    </section>
  );
}

function Dataset({ dataset, view }: { dataset: DatasetData; view: ScoreView }): VNode {
  const { name, seed, pageCount, inSiteCount, tuned, best, byK } = dataset;
  const ties = bestCells(tuned, view)
    .map(cellName)
    .filter((other) => other !== cellName(best));
  return (
    <section class="card experiment">
      <header>
        <h2>
          <bdi>{name}</bdi>
        </h2>
        <p class="quiet">
          {count(inSiteCount)} of {counted(pageCount, "labelled page")} in the site of <bdi class="url">{seed}</bdi>
        </p>
        <p class="best">
          Best {MEASURES[view.tuneBy].noun}, {percent(best.scores[view.tuneBy], 1)}: <strong>{cellName(best)}</strong>.
          {ties.length > 0 && ` Tied with it: ${ties.join("; ")}.`}
        </p>
      </header>
      <Scores subject={name} results={dataset} view={view} isMean={false} />
      {byK.length > 0 && (
        <Chart
          subject={name}
          title={`${MEASURES[view.measure].title} against k`}
          caption={againstKCaption(view)}
          draw={(width) => scoreAgainstK(dataset, view.measure, width)}
          table={cellsTable(name, byK, view)}
          wide
        />
      )}
    </section>
  );
}

interface ScoresProps {
  subject: string;
  results: Results;
  view: ScoreView;
  isMean: boolean;
}

function Scores({ subject, results, view, isMean }: ScoresProps): VNode {
  const { title } = MEASURES[view.measure];
  const bars = barsOf(results);
  return (
    <>
      <Chart
        subject={subject}
        title={`${title} (%), label-tuned`}
        caption={heatMapCaption(view, results.tuned, isMean)}
        draw={(width) => heatMap(results.tuned, view, width)}
        table={cellsTable(subject, results.tuned, view, true)}
      />
      <Chart
        subject={subject}
        title={`${title} (%), with and without labels`}
        caption={barsCaption(view, results.leaveOneOut !== null, isMean)}
        draw={() => scoreBars(bars, view.measure)}
        table={barsTable(subject, bars, view)}
      />
    </>
  );
}
