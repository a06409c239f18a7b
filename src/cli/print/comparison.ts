import type { Comparison, ComparisonRow, DatasetComparison } from "../../evaluate/compare/comparison.js";
import type { Scores } from "../../evaluate/scores.js";
import { counted } from "../../run/wording.js";
import type { Block } from "./layouts.js";
import { percent, SCORE_COLUMNS, type Column, type Table } from "./table.js";

const MEASURES = SCORE_COLUMNS.map(({ name }) => name);

const DATASET: Column = { name: "dataset", heading: "Data set" };
const FEATURES: Column = { name: "features", heading: "Features" };
const METHOD: Column = { name: "method", heading: "Method" };
const PARAMETERS: Column = { name: "parameters", heading: "Parameters" };
const QUANTILE: Column = { name: "quantile", heading: "Quantile", kind: "decimal" };

/** A row of a data set, or a mean of such rows. */
type Scored = Pick<ComparisonRow, "features" | "method" | "scores"> & Partial<ComparisonRow>;

/** Label-tuned and label-free rows never share a table. */
export function comparisonBlocks({ datasets, means, tuneBy, runs }: Comparison, all: boolean): Block[] {
  const spread = runs > 1 ? ` Scores are the mean ± the standard deviation of ${runs} random starts.` : "";
  const blocks = [
    `Label-tuned rows have the parameters that gave the best ${tuneBy} against the labels.${spread}`,
    ...datasets.flatMap((dataset) => datasetTables(dataset, all)),
    table(
      "Table 2: the best two groups and their best two algorithms (label-tuned)",
      [DATASET, FEATURES, METHOD, PARAMETERS],
      datasets.flatMap(({ best }) => best),
    ),
  ];
  if (datasets.length === 1) return blocks;
  const meansTitle = `Means over ${datasets.length} data sets`;
  const meansWhere = (labelTuned: boolean): Scored[] => means.filter((mean) => mean.labelTuned === labelTuned);
  return [
    ...blocks,
    table(
      "Leave-one-out: tuned on the other data sets' labels, scored on this one",
      [DATASET, FEATURES, METHOD, PARAMETERS, QUANTILE],
      datasets.flatMap(({ leaveOneOut }) => leaveOneOut ?? []),
    ),
    table(`${meansTitle} (label-tuned)`, [FEATURES, METHOD], meansWhere(true)),
    table(`${meansTitle} (label-free)`, [METHOD], meansWhere(false)),
  ];
}

function datasetTables(dataset: DatasetComparison, all: boolean): Table[] {
  const size = `${counted(dataset.pageCount, "page")}, ${dataset.inSiteCount.toLocaleString("en")} in the site`;
  const columns = [FEATURES, METHOD, PARAMETERS];
  return [
    all
      ? table(`Every cell: ${dataset.name}, ${size} (label-tuned)`, [...columns, QUANTILE], dataset.cells)
      : table(`Table 1: ${dataset.name}, ${size} (label-tuned)`, columns, dataset.tuned),
    table(`${dataset.name} (label-free)`, [METHOD], dataset.labelFree),
  ];
}

function table(title: string, columns: Column[], rows: readonly Scored[]): Table {
  return {
    title,
    columns: [...columns, ...SCORE_COLUMNS],
    rows: rows.map((row) => ({
      ...row,
      features: row.features ?? "any",
      parameters: parameterText(row),
      ...Object.fromEntries(MEASURES.map((measure) => [measure, scoreText(row, measure)])),
    })),
  };
}

/** Entropy is in bits, and so no percentage. */
function scoreText({ scores, spread }: Scored, measure: keyof Scores): string {
  const text = measure === "entropy" ? (bits: number) => bits.toFixed(3) : percent;
  return spread ? `${text(scores[measure])} ± ${text(spread[measure])}` : text(scores[measure]);
}

function parameterText({ parameters = {} }: Scored): string {
  return Object.entries(parameters)
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");
}

/** Table 1's rows, or every cell, with the label-free rows after those of each data set. */
export function comparisonCsv({ datasets, runs }: Comparison, all: boolean): Table {
  const spreads = runs > 1 ? MEASURES.map((measure) => `${measure}Spread`) : [];
  const names = ["dataset", "features", "method", "parameters", "labelTuned", ...MEASURES, ...spreads];
  return {
    columns: (all ? [...names, "quantile"] : names).map((name) => ({ name })),
    rows: datasets
      .flatMap(({ cells, tuned, labelFree }) => [...(all ? cells : tuned), ...labelFree])
      .map((row) => ({
        ...row,
        ...row.scores,
        ...Object.fromEntries(MEASURES.map((measure) => [`${measure}Spread`, row.spread?.[measure] ?? 0])),
        parameters: parameterText(row),
      })),
  };
}
