// Lists of overrides and labels as we write them.
import Papa from "papaparse";
import type { ListColumn } from "./cells.js";
import {
  entriesFor,
  entriesOf,
  type CapturedAddresses,
  type EntryFile,
  type ListEntry,
  type OverrideType,
} from "./entries.js";

/** A line of an overrides file, or of labels. */
export interface OverrideRow {
  url: string;
  inside: boolean;
  /** Empty for a line that speaks of every seed. */
  seed: string;
  /** Default: plain. */
  type?: OverrideType;
}

/** The columns after the label are there only if a row needs them. */
export function overridesText(rows: readonly OverrideRow[]): string {
  const cells = rows.map(cellsOf);
  const has = (column: "seed" | "pagesOnly" | "type"): boolean => cells.some((row) => row[column] !== "");
  const wanted = [true, true, has("seed") || has("pagesOnly"), has("pagesOnly"), has("type")];
  const lines = [
    ["url", "label", "seed", "pages-only", "override-type"],
    ...cells.map(({ url, label, seed, pagesOnly, type }) => [url, label, seed, pagesOnly, type]),
  ].map((line) => line.filter((_, column) => wanted[column]));
  return `${Papa.unparse(lines, { newline: "\n", escapeFormulae: true })}\n`;
}

/** Some rows as a run would read them. */
export function entryFileOf(rows: readonly OverrideRow[]): EntryFile {
  return entriesOf("the overrides", { rows: rows.map((row, line) => ({ line, ...cellsOf(row) })), labelled: true });
}

function cellsOf({ url, inside, seed, type = "plain" }: OverrideRow): Record<ListColumn, string> {
  const pagesOnly = type === "pages-only" ? "yes" : "";
  return { url, label: inside ? "in" : "out", seed, pagesOnly, type: type === "plain" || pagesOnly ? "" : type };
}

export function overrideRowsOf(file: EntryFile | undefined): OverrideRow[] {
  return [...(file?.bySeed ?? [])].flatMap(([seed, entries]) => entries.map((entry) => overrideRowOf(entry, seed)));
}

/** `seed` is the address under which the file holds the entry. */
export function overrideRowOf({ url, inside, type }: ListEntry, seed: string): OverrideRow {
  return { url, inside, seed: urlWithAddress(seed), ...(type !== "plain" && { type }) };
}

/** How the file names a seed, if it does. New lines must name it alike, or the given ones would outrank them. */
export function seedCell(file: EntryFile | undefined, crawl: CapturedAddresses, seedUrl: string): string | undefined {
  if (!file) return undefined;
  const [, own] = entriesFor(file, seedUrl, crawl);
  const named = [...file.bySeed].find(([, entries]) => entries === own);
  return named && urlWithAddress(named[0]);
}

/** An address drops its scheme's own port, so one such as example.org:80/ must have come from https. */
function urlWithAddress(address: string): string {
  if (address === "" || /^[a-z][a-z\d+.-]*:(?!\d+\/)/i.test(address)) return address;
  return `${/^[^/]*:80\//.test(address) ? "https" : "http"}://${address}`;
}
