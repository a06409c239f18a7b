import { axisX, axisY, cell, dot, text } from "@observablehq/plot";
import type { Cell } from "../../chart-data.js";
import { cellName, inPercent, MEASURES, parameterTexts, type ScoreView } from "./comparison-words.js";
import type { Drawing, LegendEntry } from "./drawing.js";
import { methodName, methodsOf } from "./series.js";
import { BOLD, LINE_HEIGHT, SMALL, textHeight, textWidth, wrapped } from "./text-layout.js";

/**
 * Where each shade starts, in percent. They are close among the high scores, which matter. charts.css has the colours.
 */
const SHADES = [0, 50, 70, 80, 90, 95];

/** In pixels. */
const LEAST_COLUMN = 62;
const LEAST_LABEL = 76;
const PADDING = 6;

/** Means that are equal may differ by this much, as they were summed in another order. */
const ROUNDING = 1e-12;

export function groupsOf(cells: readonly Cell[]): string[] {
  return [...new Set(cells.map(({ features }) => features ?? ""))];
}

/** All that tie in the measure that tunes. */
export function bestCells(cells: readonly Cell[], { tuneBy }: ScoreView): Cell[] {
  const top = Math.max(...cells.map(({ scores }) => scores[tuneBy]));
  return cells.filter(({ scores }) => top - scores[tuneBy] < ROUNDING);
}

/** Every cell has its score and its parameters, and the best have a star and a border. */
export function heatMap(cells: Cell[], view: ScoreView, width: number): Drawing {
  const { measure, tuneBy } = view;
  const [groups, methods, best] = [groupsOf(cells), methodsOf(cells), bestCells(cells, view)];
  const longest = Math.max(...groups.map((group) => textWidth(group))) + 2 * PADDING;
  const room = Math.min(0.3 * width, width - methods.length * LEAST_COLUMN);
  const marginLeft = Math.floor(Math.min(longest, Math.max(LEAST_LABEL, room)));
  const column = Math.max(LEAST_COLUMN, Math.floor((width - marginLeft) / methods.length));

  const groupLabel = (group: string): string => wrapped(group, marginLeft - 2 * PADDING);
  const methodLabel = (method: string): string => wrapped(methodName(method), column - PADDING);
  const small = (row: Cell): string => {
    const parts = [...(row.spread ? [`± ${inPercent(row.spread[measure])}`] : []), ...parameterTexts(row)];
    const fit = (words: string): string => wrapped(words, column - 2 * PADDING, SMALL);
    return fit(parts.join(", ")).includes("\n") ? parts.map(fit).join("\n") : parts.join(", ");
  };
  const smallHeight = cells.some(small) ? textHeight(cells.map(small), SMALL) : 0;
  const rowHeight = Math.max(textHeight([""]) + smallHeight, textHeight(groups.map(groupLabel))) + 2 * PADDING;
  const marginTop = textHeight(methods.map(methodLabel)) + PADDING;

  const shade = ({ scores }: Cell): number =>
    SHADES.findLastIndex((start) => Number(inPercent(scores[measure])) >= start);
  const channels = { x: "method", y: "features" };
  const ink = { ...channels, fill: (row: Cell) => `var(--heat-ink-${shade(row)})`, pointerEvents: "none" };
  const score = { ...ink, text: ({ scores }: Cell) => inPercent(scores[measure]), dy: -smallHeight / 2 };
  const ticks = { tickSize: 0, tickPadding: PADDING, label: null, lineHeight: LINE_HEIGHT };
  return {
    plot: {
      width: marginLeft + column * methods.length,
      height: marginTop + rowHeight * groups.length,
      margin: 0,
      marginLeft,
      marginTop,
      padding: 0,
      x: { type: "band", domain: methods },
      y: { type: "band", domain: groups },
      color: { type: "identity" },
      marks: [
        axisX({ ...ticks, anchor: "top", tickFormat: methodLabel }),
        axisY({ ...ticks, tickFormat: groupLabel }),
        cell(cells, {
          ...channels,
          fill: (row: Cell) => `var(--heat-${shade(row)})`,
          inset: 2,
          rx: 3,
          title: cellName,
        }),
        cell(best, { ...channels, fill: "none", stroke: "var(--ink)", strokeWidth: 2, inset: 1, rx: 4 }),
        dot(best, { ...ink, symbol: "star", r: 3, dx: -22, dy: score.dy }),
        text(cells, { ...score, ...BOLD }),
        text(cells, { ...ink, ...SMALL, text: small, lineAnchor: "top", lineHeight: LINE_HEIGHT, dy: score.dy + 10 }),
      ],
    },
    legend: [
      ...SHADES.map(shadeEntry),
      {
        label: `Best ${MEASURES[tuneBy].noun}${best.length > 1 ? `, ${best.length} tied` : ""}`,
        colour: "var(--ink)",
        symbol: "star",
      },
    ],
  };
}

function shadeEntry(start: number, shade: number): LegendEntry {
  const label = shade === 0 ? `under ${SHADES[1]}%` : `from ${start}%`;
  return { label, colour: `var(--heat-${shade})`, symbol: "square" };
}
