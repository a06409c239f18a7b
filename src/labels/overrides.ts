import { NONE, type Crawl } from "../crawl/crawl.js";
import { addressOf } from "../features/address.js";
import type { Warn } from "../run/run.js";
import { checkAgreement, entriesFor, entriesOf, type Entry, type EntryFile } from "./entries.js";
import { prefixLookup, spelledOut } from "./prefix.js";
import { readTable } from "./table.js";
import { listError } from "./text.js";

export type OverrideFile = EntryFile;

/** A person's corrections to one seed's boundary. */
export interface Overrides {
  /** True for in, false for out, undefined where no rule speaks of the URL. The longest match wins. */
  verdict(url: string): boolean | undefined;
}

const NO_OVERRIDES: Overrides = { verdict: () => undefined };

export async function readOverrides(path: string): Promise<OverrideFile> {
  const table = await readTable(path);
  const first = table.rows.at(0);
  if (first && !table.labelled) {
    throw listError(path, first.line, "an override needs a label. Write URL,in or URL,out on each line.");
  }
  return entriesOf(path, table);
}

export function overridesFor(file: OverrideFile | undefined, seedUrl: string, crawl: Crawl): Overrides {
  if (!file) return NO_OVERRIDES;
  const matches = matcher(file.path, entriesFor(file, seedUrl, crawl), crawl);
  return { verdict: (url) => matches(url).at(0)?.inside };
}

export function overriddenPages(overrides: Overrides, { pages }: Crawl): Map<number, boolean> {
  const verdicts = new Map<number, boolean>();
  if (overrides === NO_OVERRIDES) return verdicts;
  for (let page = 0; page < pages.count; page++) {
    const verdict = overrides.verdict(pages.url(page));
    if (verdict !== undefined) verdicts.set(page, verdict);
  }
  return verdicts;
}

/** The addresses, other than pages, whose captures an override brings in. */
export function overriddenFiles(overrides: Overrides, { addresses }: Crawl): number[] {
  const files: number[] = [];
  if (overrides === NO_OVERRIDES) return files;
  for (let address = 0; address < addresses.count; address++) {
    const isFile = addresses.page(address) === NONE && addresses.records(address).length > 0;
    if (isFile && overrides.verdict(addresses.url(address))) files.push(address);
  }
  return files;
}

export function warnOfUnusedOverrides(
  file: OverrideFile | undefined,
  crawl: Crawl,
  seedUrls: readonly string[],
  warn: Warn,
): void {
  if (!file) return;
  const report = ({ line }: Entry, problem: string): void =>
    warn({ code: "unused-override", message: `The override on line ${line} ${problem}`, file: file.path });
  const inUse = new Set(seedUrls.flatMap((seedUrl) => entriesFor(file, seedUrl, crawl)));
  for (const [seed, entries] of file.bySeed) {
    if (!inUse.has(entries)) report(entries[0], `is for ${seed}, which is not a seed of this run.`);
    else for (const entry of unmatched(file.path, entries, crawl)) report(entry, `matches no capture: ${entry.url}`);
  }
}

function unmatched(path: string, entries: readonly Entry[], crawl: Crawl): Entry[] {
  const { addresses } = crawl;
  const prefixes = new Set(entries.filter((entry) => isPrefix(entry, crawl)));
  const matches = matcher(path, [[...prefixes]], crawl);
  const unused = new Set([...prefixes].map(prefixOf));
  for (let address = 0; address < addresses.count && unused.size > 0; address++) {
    if (addresses.records(address).length === 0) continue;
    for (const entry of matches(addresses.url(address))) unused.delete(prefixOf(entry));
  }
  return entries.filter((entry) =>
    prefixes.has(entry) ? unused.has(prefixOf(entry)) : spellingsOf(entry.url, crawl).length === 0,
  );
}

/** Finds the entries that speak of a URL, the longest first. Between equals, the later layer wins. */
function matcher(path: string, layers: (readonly Entry[])[], crawl: Crawl): (url: string) => Entry[] {
  const exact = new Map<string, Entry>();
  const prefixes = new Map<string, Entry>();
  for (const layer of layers) {
    const own = new Set(layer);
    for (const entry of layer) {
      const [rules, key] = isPrefix(entry, crawl) ? [prefixes, prefixOf(entry)] : [exact, addressOf(entry.url)];
      const earlier = rules.get(key);
      if (earlier && own.has(earlier)) checkAgreement(path, earlier, entry);
      rules.set(key, entry);
    }
  }
  const lookUp = prefixLookup(prefixes);
  return (url) => {
    const address = addressOf(url);
    // A prefix that matches one spelling of an address speaks for them all.
    const spellings = prefixes.size > 0 ? [...new Set([url, ...spellingsOf(url, crawl)])].map(spelledOut) : [];
    return [exact.get(address) ?? [], lookUp([address, ...spellings])].flat();
  };
}

/** `detect --format csv` lists a page whose URL ends in `*` like any other, and that row means the page alone. */
function isPrefix({ url }: Entry, crawl: Crawl): boolean {
  if (!url.endsWith("*")) return false;
  const address = crawl.addresses.find(url);
  return address === NONE || crawl.addresses.page(address) === NONE;
}

function prefixOf({ url }: Entry): string {
  return spelledOut(url.replace(/\*\*?$/, ""));
}

/** The URLs under which an address was captured. */
function spellingsOf(url: string, { addresses, records }: Crawl): string[] {
  const address = addresses.find(url);
  return address === NONE ? [] : Array.from(addresses.records(address), (record) => records.url(record));
}
