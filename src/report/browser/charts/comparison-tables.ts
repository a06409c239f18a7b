// The page shows the chosen measure in percent. A CSV has every measure as a fraction, as `--format csv` has.
import type { Cell, DatasetData, Measure, Results } from "../../chart-data.js";
import type { Bar } from "./comparison-plots.js";
import { cellName, inPercent, MEASURES, parameterTexts, type ScoreView } from "./comparison-words.js";
import { dataTable, type DataColumn, type DataTable } from "./data-table.js";
import { bestCells } from "./heat-map.js";
import { methodName } from "./series.js";

const MEASURE_NAMES = Object.keys(MEASURES) as Measure[];

export function cellsTable(dataset: string, cells: readonly Cell[], view: ScoreView, marksBest = false): DataTable {
  const best = bestCells(cells, view);
  const isBest: DataColumn<Cell> = {
    name: "best",
    heading: `Best ${MEASURES[view.tuneBy].noun}`,
    value: (cell) => best.includes(cell),
    text: (cell) => (best.includes(cell) ? "yes" : ""),
  };
  return dataTable(cells, [
    { name: "dataset", value: () => dataset },
    { name: "features", heading: "Features", value: ({ features }) => features },
    { name: "method", heading: "Algorithm", value: ({ method }) => method, text: ({ method }) => methodName(method) },
    {
      name: "parameters",
      ...(cells.some((cell) => parameterTexts(cell).length > 0) && { heading: "Parameters" }),
      value: (cell) => parameterTexts(cell).join(" "),
    },
    ...scoreColumns(view, (cell: Cell) => cell),
    ...(cells.some(({ spread }) => spread) ? MEASURE_NAMES : []).map((measure) => ({
      name: `${measure}Spread`,
      value: ({ spread }: Cell) => spread?.[measure] ?? 0,
    })),
    ...(marksBest ? [isBest] : []),
  ]);
}

export function barsTable(dataset: string, bars: readonly Bar[], view: ScoreView): DataTable {
  return dataTable(bars, [
    { name: "dataset", value: () => dataset },
    { name: "choice", heading: "Choice", value: ({ name }) => name },
    { name: "features", value: ({ cell }) => cell.features },
    { name: "method", value: ({ cell }) => cell.method },
    { name: "parameters", value: ({ cell }) => parameterTexts(cell).join(" ") },
    ...scoreColumns(view, ({ cell }: Bar) => cell),
  ]);
}

type NamedResults = Results & { name: string };

/** A row for each data set, and a last one of their means. */
export function summaryTable(datasets: readonly DatasetData[], means: Results, view: ScoreView): DataTable {
  const { measure } = view;
  const score = (
    name: string,
    heading: string,
    cellOf: (row: Results) => Cell | null | undefined,
  ): DataColumn<NamedResults> => ({
    name,
    heading: `${heading} (%)`,
    value: (row) => cellOf(row)?.scores[measure] ?? null,
    text: (row) => inPercent(cellOf(row)?.scores[measure] ?? NaN),
  });
  const rule = (method: string) => (row: Results) => row.labelFree.find((cell) => cell.method === method);
  const nameOf = (cell: Cell | null): string => (cell?.features ? cellName(cell) : "");
  const ties = ({ best, tuned }: Results): number | null => (best.features ? bestCells(tuned, view).length - 1 : null);
  return dataTable<NamedResults>(
    [...datasets, { ...means, name: "Mean" }],
    [
      { name: "dataset", heading: "Data set", value: ({ name }) => name },
      { name: "measure", value: () => measure },
      score("labelTuned", "Label-tuned", ({ best }) => best),
      score("leaveOneOut", "Leave-one-out", ({ leaveOneOut }) => leaveOneOut),
      score("auto", "auto", rule("auto")),
      score("keepNone", "keep-none", rule("keep-none")),
      {
        name: "bestCell",
        heading: "Best cell",
        value: ({ best }) => nameOf(best),
        text: (row) => nameOf(row.best) + (ties(row) ? ` (tied with ${String(ties(row))} more)` : ""),
      },
      { name: "tiedWith", value: ties },
      { name: "leaveOneOutCell", heading: "Leave-one-out cell", value: ({ leaveOneOut }) => nameOf(leaveOneOut) },
    ],
  );
}

function scoreColumns<Row>(view: ScoreView, cellOf: (row: Row) => Cell): DataColumn<Row>[] {
  return MEASURE_NAMES.map((measure) => ({
    name: measure,
    ...(measure === view.measure && { heading: `${MEASURES[measure].title} (%)` }),
    value: (row) => cellOf(row).scores[measure],
    text: (row) => {
      const { scores, spread } = cellOf(row);
      return inPercent(scores[measure]) + (spread ? ` ± ${inPercent(spread[measure])}` : "");
    },
  }));
}
