import { axisX, axisY, barX, frame, gridX, gridY, ruleY, text } from "@observablehq/plot";
import type { Cell, DatasetData, Measure, Results } from "../../chart-data.js";
import { percent } from "../text.js";
import { cellName, inPercent, MEASURES } from "./comparison-words.js";
import { DASHES, type Drawing, type LegendEntry } from "./drawing.js";
import { groupsOf } from "./heat-map.js";
import { methodsOf, seriesMarks, seriesOf } from "./series.js";
import { BOLD, LINE_HEIGHT, textHeight, textWidth, wrapped } from "./text-layout.js";

/** In pixels. */
const BAR_HEIGHT = 28;
const PANEL = { leastWidth: 112, height: 120, gap: 12, inset: 9 };

const OWN_LABELS: LegendEntry = {
  label: "Tuned on its own labels",
  colour: "var(--alert)",
  symbol: "square",
  hollow: true,
};
const OTHER_LABELS: LegendEntry = { label: "Tuned on the others' labels", colour: "var(--teal)", symbol: "square" };
const NO_LABELS: LegendEntry = { label: "Uses no labels", colour: "var(--in)", symbol: "square" };

export interface Bar {
  name: string;
  cell: Cell;
  kind: LegendEntry;
}

export function barsOf({ best, leaveOneOut, labelFree }: Results): Bar[] {
  return [
    { name: "best cell", cell: best, kind: OWN_LABELS },
    ...(leaveOneOut ? [{ name: "leave-one-out", cell: leaveOneOut, kind: OTHER_LABELS }] : []),
    ...labelFree.map((cell) => ({ name: cell.method, cell, kind: NO_LABELS })),
  ];
}

export function scoreBars(bars: Bar[], measure: Measure): Drawing {
  const channels = { x: ({ cell }: Bar) => 100 * cell.scores[measure], y: "name" };
  const kinds = [...new Set(bars.map(({ kind }) => kind))];
  return {
    plot: {
      height: BAR_HEIGHT * bars.length + 40,
      marginLeft: Math.max(...bars.map(({ name }) => textWidth(name))) + 12,
      marginRight: 42,
      marginTop: 0,
      marginBottom: 40,
      x: { domain: [0, 100] },
      y: { type: "band", domain: bars.map(({ name }) => name), tickSize: 0, label: null, padding: 0.35 },
      marks: [
        gridX({ ticks: [0] }),
        axisX({
          ticks: [0, 25, 50, 75, 100],
          label: `${MEASURES[measure].title} (%)`,
          labelAnchor: "center",
          labelArrow: false,
          labelOffset: 35,
        }),
        ...kinds.map((kind) =>
          barX(
            bars.filter((bar) => bar.kind === kind),
            {
              ...channels,
              ...(kind.hollow ? { fill: "none", stroke: kind.colour, strokeWidth: 1.5 } : { fill: kind.colour }),
            },
          ),
        ),
        text(bars, {
          ...channels,
          text: ({ cell }: Bar) => inPercent(cell.scores[measure]),
          textAnchor: "start",
          dx: 6,
        }),
      ],
    },
    legend: kinds,
  };
}

/** A small panel for each feature group, in the heat map's order, with the score of `auto` as a dashed line. */
export function scoreAgainstK({ byK, tuned, labelFree }: DatasetData, measure: Measure, width: number): Drawing {
  const groups = groupsOf(tuned);
  const [marginLeft, marginRight, marginBottom] = [50, 2, 40];
  const across = width - marginLeft - marginRight + PANEL.gap;
  const columns = Math.max(1, Math.min(5, groups.length, Math.floor(across / (PANEL.leastWidth + PANEL.gap))));
  const rows = Math.ceil(groups.length / columns);
  const panelWidth = across / columns - PANEL.gap;
  const panelAt = (position: number): { fx: number; fy: number } => ({
    fx: position % columns,
    fy: Math.floor(position / columns),
  });
  const panels = groups.map((group, position) => ({
    ...panelAt(position),
    name: wrapped(group, panelWidth - 2, BOLD),
  }));
  const nameHeight =
    textHeight(
      panels.map(({ name }) => name),
      BOLD,
    ) + 6;
  const rowHeight = nameHeight + PANEL.height + PANEL.gap;

  const facets = { fx: "fx", fy: "fy" };
  const lines = methodsOf(byK).map((method) => {
    const points = byK
      .filter((cell) => cell.method === method)
      .map((cell) => ({
        ...panelAt(groups.indexOf(cell.features ?? "")),
        x: cell.parameters.k,
        y: 100 * cell.scores[measure],
        title: `${cellName(cell)}: ${percent(cell.scores[measure], 1)}`,
      }));
    return seriesMarks(points, seriesOf(method), 2.6, facets);
  });
  const auto = labelFree.filter(({ method }) => method === "auto");
  const references = auto.flatMap(({ scores }) => panels.map((panel) => ({ ...panel, y: 100 * scores[measure] })));
  const axis = { tickSize: 0, tickPadding: 6, labelAnchor: "center", labelArrow: false } as const;
  return {
    plot: {
      height: rowHeight * rows - PANEL.gap + marginBottom,
      marginTop: nameHeight,
      marginLeft,
      marginRight,
      marginBottom,
      fx: { axis: null, paddingOuter: 0, paddingInner: columns === 1 ? 0 : PANEL.gap / (panelWidth + PANEL.gap) },
      fy: { axis: null, paddingOuter: 0, paddingInner: rows === 1 ? 0 : 1 - PANEL.height / rowHeight },
      x: { type: "linear", inset: PANEL.inset },
      y: { domain: [0, 100], inset: 7 },
      marks: [
        gridY({ ticks: [0, 25, 50, 75, 100] }),
        axisX({
          ...axis,
          ticks: kTicks(byK, panelWidth - 2 * PANEL.inset),
          tickFormat: "d",
          label: "k, the number of clusters",
          labelOffset: 35,
        }),
        axisY({ ...axis, ticks: [0, 50, 100], label: `${MEASURES[measure].title} (%)`, labelOffset: 46 }),
        frame({ stroke: "var(--out)", strokeWidth: 0.75 }),
        text(panels, {
          ...facets,
          ...BOLD,
          text: "name",
          frameAnchor: "top-left",
          lineAnchor: "bottom",
          lineHeight: LINE_HEIGHT,
          dy: -6,
        }),
        ruleY(references, { ...facets, y: "y", stroke: "var(--quiet)", strokeDasharray: DASHES }),
        ...lines,
      ],
    },
    legend: [
      ...methodsOf(byK).map(seriesOf),
      { label: "auto, which has no k", colour: "var(--quiet)", line: "dashed" },
    ],
  };
}

/** The values that were tried, but for those that would run into the one before. */
function kTicks(byK: readonly Cell[], width: number): number[] {
  const values = [...new Set(byK.map(({ parameters }) => parameters.k))];
  const [least, most] = [values[0], values[values.length - 1]];
  const spacing = ((most - least) * (textWidth(String(most)) + 5)) / width;
  const ticks = [least];
  for (const k of values.slice(1)) if (k - ticks[ticks.length - 1] >= spacing) ticks.push(k);
  return ticks;
}
