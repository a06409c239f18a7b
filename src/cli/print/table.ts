import prettyBytes from "pretty-bytes";
import type { Scores } from "../../evaluate/scores.js";
import { printable } from "./terminal.js";

export type Cell = string | number | boolean | null | undefined;

export interface Column {
  /** The key in each row, and the column's name in CSV. */
  name: string;
  /** The name shown to people. Default: `name`. */
  heading?: string;
  /** How a number is shown to people. CSV always has the bare number. */
  kind?: "count" | "percent" | "decimal" | "bytes";
}

export interface Table {
  title?: string;
  columns: readonly Column[];
  rows: Iterable<object>;
}

export function cellOf(row: object, column: Column): Cell {
  return (row as Record<string, Cell>)[column.name];
}

/** The heading and the rows as people read them. */
export function displayedRows({ columns, rows }: Table): string[][] {
  return [
    columns.map((column) => printable(column.heading ?? column.name)),
    ...Array.from(rows, (row) => columns.map((column) => display(cellOf(row, column), column))),
  ];
}

function display(cell: Cell, { kind }: Column): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell !== "number") return printable(cell ?? "");
  switch (kind) {
    case "percent":
      return percent(cell);
    case "decimal":
      return cell.toFixed(2);
    case "bytes":
      return prettyBytes(cell);
    default:
      return cell.toLocaleString("en");
  }
}

export function percent(fraction: number): string {
  return `${(100 * fraction).toFixed(1)}%`;
}

export const SCORE_COLUMNS: readonly (Column & { name: keyof Scores })[] = [
  { name: "accuracy", heading: "Accuracy", kind: "percent" },
  { name: "entropy", heading: "Entropy", kind: "decimal" },
  { name: "entropyScore", heading: "1 − entropy", kind: "percent" },
  { name: "precision", heading: "Precision", kind: "percent" },
  { name: "recall", heading: "Recall", kind: "percent" },
  { name: "f1", heading: "F1", kind: "percent" },
];
