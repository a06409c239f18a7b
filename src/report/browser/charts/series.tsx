import { dot, line, type Markish, type PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";

/** Each line has a shape of its own as well as a colour. */
const SERIES = [
  { colour: "var(--in)", symbol: "circle", glyph: "●" },
  { colour: "var(--alert)", symbol: "square", glyph: "■" },
  { colour: "var(--ink)", symbol: "triangle", glyph: "▲" },
  { colour: "var(--teal)", symbol: "diamond", glyph: "◆" },
];

const METHOD_NAMES = new Map([
  ["kmeans", "k-means"],
  ["bisecting", "Bisecting"],
  ["knn", "KNN"],
  ["dbscan", "DBSCAN"],
  ["bf", "Breadth first"],
  ["df", "Depth first"],
  ["rw", "Random walk"],
  ["ro", "Random order"],
]);

export function methodName(method: string): string {
  return METHOD_NAMES.get(method) ?? method;
}

export function methodsOf(rows: readonly { method: string }[]): string[] {
  const order = [...METHOD_NAMES.keys()];
  return [...new Set(rows.map(({ method }) => method))].sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

export function seriesScales(methods: readonly string[]): Pick<PlotOptions, "color" | "symbol"> {
  return {
    color: { domain: methods, range: SERIES.map(({ colour }) => colour) },
    symbol: { domain: methods, range: SERIES.map(({ symbol }) => symbol) },
  };
}

export interface Point {
  method: string;
  x: number | string;
  y: number;
  /** Shown on pointing. */
  title: string;
}

export function seriesMarks(points: Point[], r: number, facets: { fx?: string; fy?: string } = {}): Markish[] {
  return [
    line(points, { ...facets, x: "x", y: "y", stroke: "method", strokeWidth: 1.75 }),
    dot(points, { ...facets, x: "x", y: "y", fill: "method", symbol: "method", r, title: "title" }),
  ];
}

export function Legend({ methods }: { methods: readonly string[] }): VNode {
  return (
    <>
      {methods.map((method, index) => {
        const { colour, glyph } = SERIES[index % SERIES.length];
        return (
          <span class="series">
            <span style={{ color: colour }}>{glyph}</span> {methodName(method)}
          </span>
        );
      })}
    </>
  );
}
