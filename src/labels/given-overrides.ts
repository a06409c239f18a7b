import type { Crawl } from "../crawl/crawl.js";
import { entriesFor, type Entry } from "./entries.js";
import type { OverrideRow } from "./override-rows.js";
import type { OverrideFile } from "./overrides.js";

export function givenRows(file: OverrideFile | undefined): OverrideRow[] {
  return [...(file?.bySeed ?? [])].flatMap(([seed, entries]) => entries.map((entry) => rowOf(entry, seed)));
}

/** `seed` is the address under which the file holds the entry. */
export function rowOf({ url, inside, pagesOnly }: Entry, seed: string): OverrideRow {
  return { url, inside, seed: urlOf(seed), ...(pagesOnly && { pagesOnly }) };
}

/** How the file names a seed, if it does. New lines must name it alike, or the given ones would outrank them. */
export function seedCell(file: OverrideFile | undefined, crawl: Crawl, seedUrl: string): string | undefined {
  if (!file) return undefined;
  const [, own] = entriesFor(file, seedUrl, crawl);
  const named = [...file.bySeed].find(([, entries]) => entries === own);
  return named && urlOf(named[0]);
}

/** A URL with this address. Only https leaves a port of 80 in the address. */
function urlOf(address: string): string {
  if (address === "" || /^[a-z][a-z\d+.-]*:(?!\d+\/)/i.test(address)) return address;
  return `${/^[^/]*:80\//.test(address) ? "https" : "http"}://${address}`;
}
