import { axisX, axisY, gridY } from "@observablehq/plot";
import type { SimulationPoint, SimulationSet } from "../../chart-data.js";
import { count, percent } from "../format.js";
import type { Drawing } from "./drawing.js";
import { LINE_HEIGHT } from "./lettering.js";
import { methodName, methodsOf, seriesMarks, seriesOf, type Point } from "./series.js";
import { tableOf, type Column, type Table } from "./table.js";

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

export interface Figure {
  title: string;
  meaning: string;
  measure: Measure;
  /** What keeping no page scores by that measure. */
  baseline?: Measure;
}

export const FIGURES: readonly Figure[] = [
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

export function againstNoise(rows: readonly SimulationPoint[], { measure, baseline }: Figure): Drawing {
  const tickOf = ({ set, noisePages }: SimulationPoint): string => `${set}\n${count(Math.round(noisePages))}`;
  const pointsOf = (method: string, of: Measure, name: string): Point[] =>
    rows
      .filter((row) => row.method === method)
      .map((row) => ({ x: tickOf(row), y: 100 * row[of], title: `${name}, set ${row.set}: ${percent(row[of], 1)}` }));
  const methods = methodsOf(rows);
  // Methods often score the same, and their points would hide each other.
  const shiftOf = (method: string): number => 8 * (methods.indexOf(method) - (methods.length - 1) / 2);
  const scores = methods.map((method) => ({
    look: seriesOf(method),
    dx: shiftOf(method),
    points: pointsOf(method, measure, methodName(method)),
  }));
  const isShared = baseline === "accuracyKeepNone";
  const baselines = (isShared ? methods.slice(0, 1) : methods).flatMap((method) => {
    const own = { ...seriesOf(method), label: `${methodName(method)}, keeping nothing` };
    const shared = { label: "Keeping nothing", colour: "var(--quiet)", symbol: "circle" } as const;
    const look = { ...(isShared ? shared : own), line: "dashed", hollow: true } as const;
    return baseline
      ? [{ look, dx: isShared ? 0 : shiftOf(method), points: pointsOf(method, baseline, look.label) }]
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
        ...[...baselines, ...scores].flatMap(({ points, look, dx }) => seriesMarks(points, look, 3.5, { dx })),
      ],
    },
    legend: [...scores, ...baselines].map(({ look }) => look),
  };
}

/** What one figure draws, or without one, the paper's Table 5. */
export function scoresTable(rows: readonly SimulationPoint[], figure?: Figure): Table {
  const all = Object.keys(HEADINGS) as Measure[];
  const measures = figure ? all.filter((name) => name === figure.measure || name === figure.baseline) : all;
  const steps: Column<SimulationPoint> = {
    name: "steps",
    heading: "Steps",
    value: (row) => row.steps,
    text: (row) => count(Math.round(row.steps)),
  };
  return tableOf(rows, [
    { name: "set", heading: "Set", value: ({ set }) => set },
    { name: "noisePages", value: ({ noisePages }) => noisePages },
    { name: "method", heading: "Method", value: ({ method }) => method, text: ({ method }) => methodName(method) },
    ...measures.map((name): Column<SimulationPoint> => ({
      name,
      heading: HEADINGS[name],
      value: (row) => row[name],
      text: (row) => percent(row[name], 1),
    })),
    ...(figure ? [] : [steps]),
  ]);
}

/** The paper's Table 4. */
export function setsTable(sets: readonly SimulationSet[]): Table {
  const size = (name: Exclude<keyof SimulationSet, "set">, heading: string): Column<SimulationSet> => ({
    name,
    heading,
    value: (row) => row[name],
    text: (row) => count(Math.round(row[name])),
  });
  return tableOf(sets, [
    { name: "set", heading: "Set", value: ({ set }) => set },
    size("sitePages", "Site pages"),
    size("noisePages", "Noise pages"),
    size("siteIntraLinks", "Links, site to site"),
    size("siteInterLinks", "Site to noise"),
    size("noiseIntraLinks", "Noise to noise"),
    size("noiseInterLinks", "Noise to site"),
  ]);
}
