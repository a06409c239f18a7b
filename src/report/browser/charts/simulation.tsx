// The random-walk paper's charts and tables, for `simulate`.
import { axisX, axisY, gridY } from "@observablehq/plot";
import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { SimulationData, SimulationPoint, SimulationSet } from "../../chart-data.js";
import { Masthead, Warnings } from "../parts.js";
import { count, percent } from "../text.js";
import { Chart } from "./chart.js";
import { dataTable, TableFigure, type DataColumn, type DataTable } from "./data-table.js";
import type { Drawing } from "./drawing.js";
import { methodName, methodsOf, seriesMarks, seriesOf, type Point } from "./series.js";
import { Settings } from "./settings.js";
import { LINE_HEIGHT } from "./text-layout.js";

const HEADINGS = {
  accuracy: "Accuracy",
  accuracyKeepNone: "Keeping nothing",
  accuracyVisited: "Accuracy on visited",
  accuracyVisitedKeepNone: "Keeping nothing, on visited",
  classCoverage: "Class coverage",
  noiseCoverage: "Noise coverage",
  f1: "F1",
} as const;

type Measure = keyof typeof HEADINGS;

interface NoiseChart {
  title: string;
  meaning: string;
  measure: Measure;
  /** What keeping no page scores by that measure. */
  baseline?: Measure;
}

const NOISE_CHARTS: readonly NoiseChart[] = [
  {
    title: "Accuracy over all pages",
    meaning: "The share of all pages that are sorted rightly. A page that is never visited is taken for noise.",
    measure: "accuracy",
    baseline: "accuracyKeepNone",
  },
  {
    title: "Accuracy over visited pages",
    meaning:
      "The share of the visited pages that are sorted rightly. Methods visit different pages, so each has its own score for keeping nothing.",
    measure: "accuracyVisited",
    baseline: "accuracyVisitedKeepNone",
  },
  {
    title: "Class coverage",
    meaning: "The share of the site's pages that are visited; more is better.",
    measure: "classCoverage",
  },
  {
    title: "Noise coverage",
    meaning: "The share of the noise pages that are visited; less is cheaper.",
    measure: "noiseCoverage",
  },
];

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
          {NOISE_CHARTS.map((chart) => (
            <Chart
              title={chart.title}
              caption={`${chart.meaning} ${overRuns}`}
              draw={() => againstNoise(rows, chart)}
              table={scoresTable(rows, chart)}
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

function againstNoise(rows: readonly SimulationPoint[], { measure, baseline }: NoiseChart): Drawing {
  const tickOf = ({ set, noisePages }: SimulationPoint): string => `${set}\n${count(Math.round(noisePages))}`;
  const pointsOf = (method: string, of: Measure, name: string): Point[] =>
    rows
      .filter((row) => row.method === method)
      .map((row) => ({ x: tickOf(row), y: 100 * row[of], title: `${name}, set ${row.set}: ${percent(row[of], 1)}` }));
  const methods = methodsOf(rows);
  // Methods often score the same, and their points would hide each other.
  const shiftOf = (method: string): number => 8 * (methods.indexOf(method) - (methods.length - 1) / 2);
  const scores = methods.map((method) => ({
    style: seriesOf(method),
    dx: shiftOf(method),
    points: pointsOf(method, measure, methodName(method)),
  }));
  const isShared = baseline === "accuracyKeepNone";
  const baselines = (isShared ? methods.slice(0, 1) : methods).flatMap((method) => {
    const own = { ...seriesOf(method), label: `${methodName(method)}, keeping nothing` };
    const shared = { label: "Keeping nothing", colour: "var(--quiet)", symbol: "circle" } as const;
    const style = { ...(isShared ? shared : own), line: "dashed", hollow: true } as const;
    return baseline
      ? [{ style, dx: isShared ? 0 : shiftOf(method), points: pointsOf(method, baseline, style.label) }]
      : [];
  });
  const axis = { tickSize: 0, tickPadding: 6, labelAnchor: "center", labelArrow: false } as const;
  return {
    plot: {
      height: 300,
      marginTop: 10,
      marginRight: 2,
      marginBottom: 60,
      marginLeft: 50,
      x: { type: "point", domain: rows.map(tickOf), padding: 0.3 },
      y: { domain: [0, 100], insetBottom: 6 },
      marks: [
        gridY({ ticks: 5 }),
        axisX({ ...axis, label: "Set, and its mean number of noise pages", labelOffset: 56, lineHeight: LINE_HEIGHT }),
        axisY({ ...axis, ticks: 5, label: `${HEADINGS[measure]} (%)`, labelOffset: 46 }),
        ...[...baselines, ...scores].flatMap(({ points, style, dx }) => seriesMarks(points, style, 3.5, { dx })),
      ],
    },
    legend: [...scores, ...baselines].map(({ style }) => style),
  };
}

/** What one chart draws, or without one, the paper's Table 5. */
function scoresTable(rows: readonly SimulationPoint[], chart?: NoiseChart): DataTable {
  const all = Object.keys(HEADINGS) as Measure[];
  const measures = chart ? all.filter((name) => name === chart.measure || name === chart.baseline) : all;
  const steps: DataColumn<SimulationPoint> = {
    name: "steps",
    heading: "Steps",
    value: (row) => row.steps,
    text: (row) => count(Math.round(row.steps)),
  };
  return dataTable(rows, [
    { name: "set", heading: "Set", value: ({ set }) => set },
    { name: "noisePages", value: ({ noisePages }) => noisePages },
    { name: "method", heading: "Method", value: ({ method }) => method, text: ({ method }) => methodName(method) },
    ...measures.map((name): DataColumn<SimulationPoint> => ({
      name,
      heading: HEADINGS[name],
      value: (row) => row[name],
      text: (row) => percent(row[name], 1),
    })),
    ...(chart ? [] : [steps]),
  ]);
}

/** The paper's Table 4. */
function setsTable(sets: readonly SimulationSet[]): DataTable {
  const size = (name: Exclude<keyof SimulationSet, "set">, heading: string): DataColumn<SimulationSet> => ({
    name,
    heading,
    value: (row) => row[name],
    text: (row) => count(Math.round(row[name])),
  });
  return dataTable(sets, [
    { name: "set", heading: "Set", value: ({ set }) => set },
    size("sitePages", "Site pages"),
    size("noisePages", "Noise pages"),
    size("siteIntraLinks", "Links, site to site"),
    size("siteInterLinks", "Site to noise"),
    size("noiseIntraLinks", "Noise to noise"),
    size("noiseInterLinks", "Noise to site"),
  ]);
}
