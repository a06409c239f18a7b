import type { PlotOptions } from "@observablehq/plot";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { SimulationData, SimulationPoint } from "../../chart-data.js";
import { count, percent } from "../format.js";
import { Masthead } from "../masthead.js";
import { Chart } from "./chart.js";
import { Legend, methodName, methodsOf, seriesMarks, seriesScales } from "./series.js";

type Measure = "accuracy" | "accuracyVisited" | "classCoverage" | "noiseCoverage";

const FIGURES: Record<Measure, [title: string, meaning: string]> = {
  accuracy: ["Accuracy", "Of all pages; one never visited counts as noise"],
  accuracyVisited: ["Accuracy", "Of the pages that the method visited"],
  classCoverage: ["Class coverage", "The site's pages that were visited; more is better"],
  noiseCoverage: ["Noise coverage", "The other pages that were visited; less is cheaper"],
};

export function SimulationView({ data: { graphs, runs, rows } }: { data: SimulationData }): VNode {
  const accuracy = useSignal<Measure>("accuracy");
  const choice = (measure: Measure, label: string): VNode => (
    <button aria-pressed={accuracy.value === measure} onClick={() => (accuracy.value = measure)}>
      {label}
    </button>
  );
  return (
    <>
      <Masthead>
        <div class="measures" role="group" aria-label="Accuracy">
          {choice("accuracy", "Over all pages")}
          {choice("accuracyVisited", "Over visited pages")}
        </div>
      </Masthead>
      <main>
        <div class="headline">
          <h1>Finding a site as the noise grows</h1>
          <p>
            Each point is the mean over {counted(graphs, "synthetic graph")} with a planted site, and{" "}
            {counted(runs, "run")} on each.
          </p>
        </div>
        <section class="card experiment thirds">
          <p class="legend">
            <Legend methods={methodsOf(rows)} />
          </p>
          {([accuracy.value, "classCoverage", "noiseCoverage"] as const).map((measure) => (
            <Chart title={FIGURES[measure][0]} draw={() => againstNoise(rows, measure)}>
              {FIGURES[measure][1]}
            </Chart>
          ))}
        </section>
      </main>
    </>
  );
}

function againstNoise(rows: readonly SimulationPoint[], measure: Measure): PlotOptions {
  const tickOf = ({ set, noisePages }: SimulationPoint): string => `${set}\n${count(Math.round(noisePages))}`;
  const points = rows.map((row) => ({
    method: row.method,
    x: tickOf(row),
    y: row[measure],
    title: `${methodName(row.method)}, set ${row.set}: ${percent(row[measure], 1)}`,
  }));
  return {
    height: 380,
    marginBottom: 54,
    marginLeft: 44,
    x: { type: "point", domain: rows.map(tickOf), label: "Set, and its noise pages", padding: 0.25, tickSize: 0 },
    y: { domain: [0, 1], label: null, tickFormat: "%", grid: true, tickSize: 0 },
    ...seriesScales(methodsOf(rows)),
    marks: seriesMarks(points, 4),
  };
}
