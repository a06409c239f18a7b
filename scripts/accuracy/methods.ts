// `auto` beside the simple rules and the paper's algorithms, from each data set's own seed.
import { ALGORITHM_NAMES, DEFAULTS } from "../../dist/boundary/method-options.js";
import { DEFAULT_SHARE } from "../../dist/cluster/radius.js";
import type { ComparisonRow, DatasetComparison } from "../../dist/evaluate/compare/comparison.js";
import { compare } from "../../dist/index.js";

interface Line {
  title: string;
  labelTuned: boolean;
  /** The rows of one data set that the line takes the best of. */
  rows(dataset: DatasetComparison): ComparisonRow[];
}

/** Whether a cell of the grid has the setting that is fixed for all data sets. */
function isFixed({ features, parameters, quantile }: ComparisonRow): boolean {
  const { k = DEFAULTS.k, minPoints = DEFAULTS.minPoints } = parameters;
  const usualRadius = quantile === null || quantile === DEFAULT_SHARE;
  return features === DEFAULTS.features && k === DEFAULTS.k && minPoints === DEFAULTS.minPoints && usualRadius;
}

const named = (method: string) => (row: ComparisonRow) => row.method === method;

const LINES: Line[] = [
  ...["auto", "prefix", "host"].map<Line>((method) => ({
    title: `\`${method}\``,
    labelTuned: false,
    rows: ({ labelFree }) => labelFree.filter(named(method)),
  })),
  ...ALGORITHM_NAMES.map<Line>((method) => ({
    title: `\`${method}\`, one fixed setting`,
    labelTuned: false,
    rows: ({ cells }) => cells.filter(named(method)).filter(isFixed),
  })),
  ...ALGORITHM_NAMES.map<Line>((method) => ({
    title: `\`${method}\`, the best features and parameters for each data set`,
    labelTuned: true,
    rows: ({ cells }) => cells.filter(named(method)),
  })),
];

function rowOf({ title, labelTuned, rows }: Line, datasets: DatasetComparison[]): string[] {
  const f1 = datasets.map((dataset) => Math.max(...rows(dataset).map(({ scores }) => scores.f1)));
  if (!f1.every(Number.isFinite)) throw new Error(`The comparison has no row for ${title}.`);
  const mean = f1.reduce((sum, value) => sum + value) / f1.length;
  const good = `${f1.filter((value) => value >= 0.9).length} of ${f1.length}`;
  return [title, labelTuned ? "yes" : "no", mean.toFixed(3), Math.min(...f1).toFixed(3), good];
}

export async function methodTable(folders: string[]): Promise<string[][]> {
  const { datasets } = await compare(folders, { tuneBy: "f1" });
  return [
    ["Method", "Uses labels", "Mean F1", "Worst F1", "F1 of 0.9 or more"],
    ...LINES.map((line) => rowOf(line, datasets)),
  ];
}
