import { barX, cell, frame, ruleY, text, type PlotOptions } from "@observablehq/plot";
import type { Cell, Measure } from "../../chart-data.js";
import { percent } from "../format.js";
import { methodName, methodsOf, seriesMarks, seriesScales } from "./series.js";

/** In pixels. */
const ROW_HEIGHT = 30;
const LABEL_WIDTH = 92;
const PANEL_WIDTH = 135;
const PANEL_HEIGHT = 160;

/** The score from which a cell is dark enough to need white figures. */
const DARK_FROM = 0.89;

function groupsOf(cells: readonly Cell[]): (string | null)[] {
  return [...new Set(cells.map(({ features }) => features))];
}

function described({ features, method, parameters = {}, scores }: Cell, measure: Measure): string {
  const settings = Object.entries(parameters).map(([name, value]) => `${name} ${Number(value.toPrecision(4))}`);
  return `${[features, methodName(method), ...settings].filter(Boolean).join(", ")}: ${percent(scores[measure], 1)}`;
}

/** One hue from faint to full, with the figure in every cell. Cubing spreads out the high scores, which matter. */
export function heatMap(cells: Cell[], measure: Measure): PlotOptions {
  const score = ({ scores }: Cell): number => scores[measure];
  const groups = groupsOf(cells);
  const place = { x: "method", y: "features", title: (row: Cell) => described(row, measure) };
  return {
    height: ROW_HEIGHT * (groups.length + 1),
    marginLeft: LABEL_WIDTH,
    marginTop: ROW_HEIGHT,
    marginBottom: 0,
    padding: 0,
    x: { axis: "top", domain: methodsOf(cells), tickFormat: methodName, tickSize: 0, label: null },
    y: { domain: groups, tickSize: 0, label: null },
    opacity: { type: "pow", exponent: 3, domain: [0, 1], range: [0.06, 1] },
    marks: [
      cell(cells, { ...place, fill: "var(--heat)", fillOpacity: score, inset: 1, rx: 4 }),
      text(cells, {
        ...place,
        text: (row: Cell) => (100 * score(row)).toFixed(1),
        fill: { value: (row: Cell) => (score(row) > DARK_FROM ? "white" : "var(--ink)"), scale: null },
      }),
    ],
  };
}

export function scoreBars(cells: Cell[], measure: Measure): PlotOptions {
  const place = { x: ({ scores }: Cell) => scores[measure], y: "method" };
  return {
    height: ROW_HEIGHT * cells.length + 4,
    marginLeft: LABEL_WIDTH,
    marginRight: 40,
    marginTop: 4,
    marginBottom: 0,
    x: { axis: null, domain: [0, 1] },
    y: { domain: cells.map(({ method }) => method), tickSize: 0, label: null, padding: 0.4 },
    marks: [
      barX(cells, { ...place, fill: "var(--in)", rx: 3, title: (row: Cell) => described(row, measure) }),
      text(cells, {
        ...place,
        text: (row: Cell) => (100 * row.scores[measure]).toFixed(1),
        textAnchor: "start",
        dx: 6,
      }),
    ],
  };
}

/** A small panel for each feature group, in the order of `ranked`, with the label-free score as a dashed line. */
export function scoreAgainstK(
  cells: Cell[],
  ranked: Cell[],
  labelFree: Cell[],
  measure: Measure,
  width: number,
): PlotOptions {
  const groups = groupsOf(ranked);
  const columns = Math.max(1, Math.min(5, Math.floor(width / PANEL_WIDTH)));
  const panel = (features: string | null): { fx: number; fy: number } => ({
    fx: groups.indexOf(features) % columns,
    fy: Math.floor(groups.indexOf(features) / columns),
  });
  const points = cells.map((row) => ({
    ...panel(row.features),
    method: row.method,
    x: row.parameters?.k ?? 0,
    y: row.scores[measure],
    title: described(row, measure),
  }));
  const panels = groups.map((features) => ({ ...panel(features), features }));
  const facets = { fx: "fx", fy: "fy" };
  const references = labelFree.flatMap(({ scores }) => panels.map((place) => ({ ...place, y: scores[measure] })));
  return {
    height: PANEL_HEIGHT * Math.ceil(groups.length / columns) + 40,
    marginTop: 24,
    marginBottom: 34,
    fx: { axis: null, padding: 0.08 },
    fy: { axis: null, padding: 0.2 },
    x: { label: "k", labelArrow: false, interval: 1, type: "linear", ticks: 5, tickFormat: "d", inset: 7, tickSize: 0 },
    y: { domain: [0, 1], label: null, ticks: 4, tickFormat: "%", grid: true, inset: 6, tickSize: 0 },
    ...seriesScales(methodsOf(cells)),
    marks: [
      frame({ stroke: "var(--line)", rx: 4, ariaHidden: "true" }),
      text(panels, { ...facets, text: "features", frameAnchor: "top-left", dy: -17, fontWeight: 600 }),
      ruleY(references, { ...facets, y: "y", stroke: "var(--quiet)", strokeDasharray: "4 3" }),
      ...seriesMarks(points, 2.4, facets),
    ],
  };
}
