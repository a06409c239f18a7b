import { NONE, type Crawl } from "../crawl/crawl.js";
import type { Warn } from "../run/run.js";
import { addressOf } from "../url/address.js";
import { checkAgreement, entriesFor, entriesOf, urlOf, type Entry, type EntryFile } from "./entries.js";
import { prefixLookup, spelledOut } from "./prefix.js";
import { readTable } from "./table.js";
import { listError } from "./text.js";

export type OverrideFile = EntryFile;

/** A person's corrections to one seed's boundary. */
export interface Overrides {
  /** True for in, false for out, undefined where no rule speaks of the URL. The longest match wins. */
  verdict(url: string): boolean | undefined;
  /** The same for a page's place in the boundary, on which the pages-only rules have a say too. */
  pageVerdict(url: string): boolean | undefined;
  /** Whether an `in` rule keeps a URL though it goes with one that is out. A prefix over both does not. */
  spares(url: string, outUrl: string): boolean;
  /** The captured addresses that a rule for any seed speaks of, ascending. No other has a verdict. */
  readonly named: readonly number[];
}

const NO_OVERRIDES: Overrides = {
  verdict: () => undefined,
  pageVerdict: () => undefined,
  spares: () => false,
  named: [],
};

const namedByFile = new WeakMap<OverrideFile, { crawl: Crawl; named: number[] }>();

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
  const layers = entriesFor(file, seedUrl, crawl);
  const plain = matcher(
    file.path,
    layers.map((layer) => layer.filter(({ pagesOnly }) => !pagesOnly)),
    crawl,
  );
  const all = layers.flat().some(({ pagesOnly }) => pagesOnly) ? matcher(file.path, layers, crawl) : undefined;
  const verdict: Overrides["verdict"] = (url) => plain(url).at(0)?.inside;
  return {
    verdict,
    // A saved line must never stand in the way of a later takedown, however long it is.
    pageVerdict: all ? (url) => verdict(url) !== false && all(url).at(0)?.inside : verdict,
    spares(url, outUrl) {
      const rule = plain(url).at(0);
      return rule?.inside === true && !plain(outUrl).includes(rule);
    },
    get named() {
      return addressesNamed(file, crawl);
    },
  };
}

/** One pass for all the seeds of a run, so that no site pays for the whole crawl. */
function addressesNamed(file: OverrideFile, crawl: Crawl): number[] {
  const known = namedByFile.get(file);
  if (known?.crawl === crawl) return known.named;
  const { addresses } = crawl;
  // A layer each, since entries for different seeds may disagree.
  const layers = [...file.bySeed.values()].flat().map((entry) => [entry]);
  const matches = matcher(file.path, layers, crawl);
  const named: number[] = [];
  for (let address = 0; address < addresses.count; address++) {
    if (addresses.records(address).length > 0 && matches(addresses.url(address)).length > 0) named.push(address);
  }
  namedByFile.set(file, { crawl, named });
  return named;
}

export function overriddenPages(overrides: Overrides, { addresses, pages }: Crawl): Map<number, boolean> {
  const verdicts = new Map<number, boolean>();
  for (const address of overrides.named) {
    const page = addresses.page(address);
    const verdict = page === NONE ? undefined : overrides.pageVerdict(pages.url(page));
    if (verdict !== undefined) verdicts.set(page, verdict);
  }
  return verdicts;
}

/** The addresses, other than pages, whose captures an override brings in. */
export function overriddenFiles(overrides: Overrides, { addresses }: Crawl): number[] {
  return overrides.named.filter(
    (address) => addresses.page(address) === NONE && overrides.verdict(addresses.url(address)),
  );
}

export function warnOfUnusedOverrides(
  file: OverrideFile | undefined,
  crawl: Crawl,
  seedUrls: readonly string[],
  warn: Warn,
): void {
  if (!file) return;
  const report = ({ line }: Entry, problem: string, seed?: string): void => {
    const message = `The override on line ${line}${seed ? `, for ${seed},` : ""} ${problem}`;
    warn({ code: "unused-override", message, ...(seed && { seed }), file: file.path });
  };
  if (file.bySeed.size === 0) {
    warn({ code: "unused-override", message: "The file has no overrides.", file: file.path });
  }
  const inUse = new Map(
    seedUrls.flatMap((seedUrl) => entriesFor(file, seedUrl, crawl).map((entries) => [entries, seedUrl])),
  );
  for (const [seed, entries] of file.bySeed) {
    if (!inUse.has(entries)) report(entries[0], `is for ${seed}, which is not a seed of this run.`);
    else {
      const owner = seed === "" ? undefined : inUse.get(entries);
      for (const entry of unmatched(file.path, entries, crawl))
        report(entry, `matches no capture: ${entry.url}`, owner);
      for (const entry of entries) {
        const page = pageBehind(entry, crawl);
        if (page) report(entry, `names only a redirect. To move the page itself, name ${page}`, owner);
      }
    }
  }
}

/** An override does not follow redirects, since a withdrawn page often redirects to the home page. */
function pageBehind(entry: Entry, crawl: Crawl): string | undefined {
  const { addresses, pages } = crawl;
  const address = addresses.find(urlOf(entry, crawl));
  if (address === NONE || addresses.page(address) !== NONE) return undefined;
  const page = addresses.page(addresses.landing(address));
  return page === NONE ? undefined : pages.url(page);
}

/** The entries that speak of no capture. */
export function unmatched(path: string, entries: readonly Entry[], crawl: Crawl): Entry[] {
  const { addresses } = crawl;
  const prefixes = new Set(entries.filter((entry) => isPrefix(entry, crawl)));
  const matches = matcher(path, [[...prefixes]], crawl);
  const unused = new Set([...prefixes].map(prefixOf));
  for (let address = 0; address < addresses.count && unused.size > 0; address++) {
    if (!isCaptured(crawl, address)) continue;
    for (const entry of matches(addresses.url(address))) unused.delete(prefixOf(entry));
  }
  return entries.filter((entry) =>
    prefixes.has(entry) ? unused.has(prefixOf(entry)) : !isCaptured(crawl, addresses.find(urlOf(entry, crawl))),
  );
}

/** At any time: a takedown of an original from outside the window still takes its revisits. */
function isCaptured({ addresses }: Crawl, address: number): boolean {
  return address !== NONE && addresses.records(address).length + addresses.cutOff(address).length > 0;
}

/** Finds the entries that speak of a URL, the longest first. Between equals, the later layer wins. */
function matcher(path: string, layers: (readonly Entry[])[], crawl: Crawl): (url: string) => Entry[] {
  const exact = new Map<string, Entry>();
  const prefixes = new Map<string, Entry>();
  for (const layer of layers) {
    const own = new Set(layer);
    for (const entry of layer) {
      const [rules, key] = isPrefix(entry, crawl)
        ? [prefixes, prefixOf(entry)]
        : [exact, addressOf(urlOf(entry, crawl))];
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
export function isPrefix({ url }: Pick<Entry, "url">, crawl: Crawl): boolean {
  if (!url.endsWith("*")) return false;
  const address = crawl.addresses.find(url);
  return address === NONE || crawl.addresses.page(address) === NONE;
}

function prefixOf({ url }: Entry): string {
  return spelledOut(url.normalize("NFC").replace(/\*\*?$/, ""));
}

/** The URLs under which an address was captured. */
function spellingsOf(url: string, { addresses, records }: Crawl): string[] {
  const address = addresses.find(url);
  return address === NONE ? [] : Array.from(addresses.records(address), (record) => records.url(record));
}
