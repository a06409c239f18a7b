import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { Cell, ComparisonData, DatasetData, Measure } from "../../chart-data.js";
import { count } from "../format.js";
import { Masthead } from "../masthead.js";
import { Chart } from "./chart.js";
import { heatMap, scoreAgainstK, scoreBars } from "./comparison-plots.js";
import { Legend, methodsOf } from "./series.js";

const MEASURES: Record<Measure, string> = {
  accuracy: "Accuracy",
  f1: "F1",
  precision: "Precision",
  recall: "Recall",
  entropyScore: "Entropy score",
};

export function ComparisonView({ data }: { data: ComparisonData }): VNode {
  const { datasets, means, tuneBy, weighting, runs } = data;
  const measure = useSignal(tuneBy);
  return (
    <>
      <Masthead>
        <div class="measures" role="group" aria-label="Measure">
          {(Object.keys(MEASURES) as Measure[]).map((name) => (
            <button aria-pressed={measure.value === name} onClick={() => (measure.value = name)}>
              {MEASURES[name]}
            </button>
          ))}
        </div>
      </Masthead>
      <main>
        <div class="headline">
          <h1>Feature groups against algorithms</h1>
          <p>
            {counted(datasets.length, "data set")}, weighted by {weighting}
            {runs > 1 && `, the mean of ${runs} random starts`}. A label-tuned score had its parameters chosen by{" "}
            {MEASURES[tuneBy]} on the very labels that score it, so it flatters what a new crawl would get.
          </p>
        </div>
        {datasets.length > 1 && (
          <section class="card experiment">
            <h2>Mean over the data sets</h2>
            <Tuned cells={means.tuned} measure={measure.value} />
            <Untuned cells={means.others} measure={measure.value} />
          </section>
        )}
        {datasets.map((dataset) => (
          <Dataset dataset={dataset} measure={measure.value} />
        ))}
      </main>
    </>
  );
}

function Dataset({ dataset, measure }: { dataset: DatasetData; measure: Measure }): VNode {
  const { name, seed, pageCount, inSiteCount, tuned, others, byK } = dataset;
  const auto = others.filter(({ method }) => method === "auto");
  return (
    <section class="card experiment">
      <h2>
        <bdi>{name}</bdi>{" "}
        <span class="quiet">
          {count(inSiteCount)} of {counted(pageCount, "page")} in the site of <bdi class="url">{seed}</bdi>
        </span>
      </h2>
      <Tuned cells={tuned} measure={measure} />
      <Untuned cells={others} measure={measure} />
      {byK.length > 0 && (
        <Chart
          title={`${MEASURES[measure]} against k`}
          draw={(width) => scoreAgainstK(byK, tuned, auto, measure, width)}
        >
          <Legend methods={methodsOf(byK)} />
          {auto.length > 0 && <span class="series">- - auto, which has no k</span>}
        </Chart>
      )}
    </section>
  );
}

function Tuned({ cells, measure }: { cells: Cell[]; measure: Measure }): VNode {
  return (
    <Chart title={`${MEASURES[measure]} (%), label-tuned`} draw={() => heatMap(cells, measure)}>
      Each algorithm at its best setting, the best groups first
    </Chart>
  );
}

function Untuned({ cells, measure }: { cells: Cell[]; measure: Measure }): VNode {
  return (
    <Chart title={`${MEASURES[measure]} (%), not tuned on these labels`} draw={() => scoreBars(cells, measure)}>
      What a crawl with no labels can expect
    </Chart>
  );
}
