// What one cell of a list means: a column's name, a label, a type of override or a URL.

export type ListColumn = "url" | "label" | "seed" | "pagesOnly" | "type";

const COLUMN_NAMES: readonly [ListColumn, RegExp][] = [
  ["url", /^((page ?)?ur[li]s?|address(es)?)$/],
  ["label", /^(labels?|verdict|in ?site)$/],
  ["seed", /^seeds?( ?ur[li]s?)?$/],
  ["pagesOnly", /^pages ?only$/],
  ["type", /^override ?type$/],
];

const LABELS: ReadonlyMap<string, boolean> = new Map([
  ...["in", "yes", "y", "true", "1", "1.0", "target"].map((word) => [word, true] as const),
  ...["out", "no", "n", "false", "0", "0.0", "noise"].map((word) => [word, false] as const),
]);

const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+([/?#*]|$))\S/i;
const HOST = /^(\/\/)?([\p{L}\p{N}_-]+(\.[\p{L}\p{N}_-]+)+\.?|localhost|\[[\da-f:]+\])(:\d+)?([/?#]|\*+$|$)/iu;

/** Without what editors and exporters put around a value: spaces, invisible marks, quotes and angle brackets. */
export function tidy(cell: string): string {
  const text = cell.replace(/[\u200b\u200e\u200f\ufeff]/g, "").trim();
  return /^["'“‘<].*["'”’>]$/.test(text) ? text.slice(1, -1).trim() : text;
}

export function columnNamed(cell: string): ListColumn | undefined {
  const name = cell.toLowerCase().replace(/[\s_-]+/g, " ");
  return COLUMN_NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** True for in, false for out, undefined for any other text. */
export function labelIn(cell: string): boolean | undefined {
  return LABELS.get(cell.normalize("NFKC").toLowerCase().replace(/\.$/, ""));
}

export function typeIn(cell: string): "correction" | "exception" | undefined {
  return (["correction", "exception"] as const).find((type) => type === cell.toLowerCase());
}

/** The URL in a cell, with a scheme, or undefined for any other text. A lone `*` stands for every URL. */
export function urlIn(cell: string): string | undefined {
  if (cell === "*" || SCHEME.test(cell)) return cell;
  return HOST.test(cell) ? `http://${cell.replace(/^\/\//, "")}` : undefined;
}
