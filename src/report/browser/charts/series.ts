import { dot, line, type Markish, type SymbolName } from "@observablehq/plot";
import { DASHES, type LegendEntry } from "./drawing.js";

/** Each line has a shape of its own as well as a colour. */
const BLUE = { colour: "var(--in)", symbol: "circle" } as const;
const ORANGE = { colour: "var(--alert)", symbol: "square" } as const;
const BLACK = { colour: "var(--ink)", symbol: "triangle" } as const;
const TEAL = { colour: "var(--teal)", symbol: "diamond" } as const;

/** A method looks the same in every report, whichever others were run. */
const METHODS = new Map<string, { label: string; colour: string; symbol: SymbolName }>([
  ["kmeans", { label: "k-means", ...BLUE }],
  ["bisecting", { label: "Bisecting", ...ORANGE }],
  ["knn", { label: "KNN", ...BLACK }],
  ["dbscan", { label: "DBSCAN", ...TEAL }],
  ["bf", { label: "Breadth first", ...BLUE }],
  ["df", { label: "Depth first", ...ORANGE }],
  ["ro", { label: "Random order", ...TEAL }],
  ["rw", { label: "Random walk", ...BLACK }],
]);

export function seriesOf(method: string): LegendEntry & { symbol: SymbolName } {
  return { line: "solid", ...(METHODS.get(method) ?? { label: method, ...BLACK }) };
}

export function methodName(method: string): string {
  return seriesOf(method).label;
}

/** Ours in the papers' order, and then the user's own by name. */
export function methodsOf(rows: readonly { method: string }[]): string[] {
  const present = new Set(rows.map(({ method }) => method));
  return [...new Set([...METHODS.keys(), ...[...present].sort()])].filter((method) => present.has(method));
}

export interface Point {
  x: number | string;
  y: number;
  /** Shown on pointing. */
  title: string;
}

/** A line through the points in their order, drawn as its legend entry is. */
export function seriesMarks(
  points: Point[],
  { colour, symbol, hollow, line: style }: LegendEntry & { symbol: SymbolName },
  r: number,
  position: { fx?: string; fy?: string; dx?: number },
): Markish[] {
  const channels = { ...position, x: "x", y: "y" };
  const stroke = style === "dashed" ? { strokeWidth: 1.25, strokeDasharray: DASHES } : { strokeWidth: 1.75 };
  const paint = hollow ? { fill: "var(--card)", stroke: colour } : { fill: colour };
  return [
    line(points, { ...channels, stroke: colour, ...stroke }),
    dot(points, { ...channels, ...paint, symbol, r, title: "title" }),
  ];
}
