import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { SimulationData } from "../../chart-data.js";
import { percent } from "../format.js";
import { Masthead } from "../masthead.js";
import { Warnings } from "../warnings.js";
import { Chart } from "./chart.js";
import { Settings } from "./settings.js";
import { againstNoise, FIGURES, scoresTable, setsTable } from "./simulation-figures.js";
import { TableFigure } from "./table.js";

export function SimulationView({ data }: { data: SimulationData }): VNode {
  const { graphs, runs, sets, rows, warnings } = data;
  const overGraphs = `Means over ${counted(graphs, "synthetic graph")} in each set`;
  const overRuns = `${overGraphs}, and ${counted(runs, "run")} on each.`;
  const baselines = new Set(rows.map(({ set, accuracyKeepNone }) => `${percent(accuracyKeepNone, 1)} on set ${set}`));
  return (
    <>
      <Masthead />
      <main>
        <div class="headline">
          <h1>Finding a site as the noise grows</h1>
          <p>
            Each graph has a planted site, and its other pages are noise. Keeping no page at all has an accuracy of{" "}
            {new Intl.ListFormat("en-GB").format(baselines)}, so judge a method by how far it is above that.
          </p>
        </div>
        <Warnings warnings={warnings} />
        <Settings data={data} howToRepeat="To repeat the run:" />
        <section class="card experiment halves">
          <header>
            <h2>Figures</h2>
          </header>
          {FIGURES.map((figure) => (
            <Chart
              title={figure.title}
              caption={`${figure.meaning} ${overRuns}`}
              draw={() => againstNoise(rows, figure)}
              table={scoresTable(rows, figure)}
            />
          ))}
        </section>
        <section class="card experiment">
          <header>
            <h2>Tables</h2>
          </header>
          <TableFigure title="Scores" caption={overRuns} table={scoresTable(rows)} />
          <TableFigure title="Pages and links" caption={`${overGraphs}.`} table={setsTable(sets)} />
        </section>
      </main>
    </>
  );
}
