import { NONE, type Crawl } from "../crawl/crawl.js";
import { memoised, weaklyMemoised } from "../run/collections.js";
import type { Warn } from "../run/run.js";
import { entriesFor, entriesOf, forSeed, urlOf, type Entry, type EntryFile } from "./entries.js";
import { addressesOf, matcher, rulesOf, type Rules } from "./rules.js";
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
  /** The captured addresses that an `in` rule, or an `out` rule, speaks of, ascending. Another may outrank it. */
  named(inside: boolean): number[];
}

/** A person's word on some pages. */
export interface PageVerdicts {
  readonly on: (page: number) => boolean | undefined;
  /** All those for which that is true. */
  readonly broughtIn: readonly number[];
}

const NO_OVERRIDES: Overrides = {
  verdict: () => undefined,
  pageVerdict: () => undefined,
  spares: () => false,
  named: () => [],
};

const NO_ENTRIES: readonly Entry[] = [];

const prepared = weaklyMemoised((crawl: Crawl) => weaklyMemoised((file: OverrideFile) => prepare(file, crawl)));

export async function readOverrides(path: string): Promise<OverrideFile> {
  const table = await readTable(path);
  const first = table.rows.at(0);
  if (first && !table.labelled) {
    throw listError(path, first.line, "an override needs a label. Write URL,in or URL,out on each line.");
  }
  return entriesOf(path, table);
}

/** Seeds with the same lines get the same object. */
export function overridesFor(file: OverrideFile | undefined, seedUrl: string, crawl: Crawl): Overrides {
  if (!file) return NO_OVERRIDES;
  return prepared(crawl)(file)(forSeed(file.bySeed, seedUrl, crawl) ?? NO_ENTRIES);
}

/** The lines for every seed are read once, however many seeds there are. */
function prepare({ path, bySeed }: OverrideFile, crawl: Crawl): (own: readonly Entry[]) => Overrides {
  const layerOf = (entries: readonly Entry[]): Record<"all" | "plain", Rules> => {
    const plain = entries.filter(({ pagesOnly }) => !pagesOnly);
    const all = rulesOf(path, entries, crawl);
    return { all, plain: plain.length === entries.length ? all : rulesOf(path, plain, crawl) };
  };
  const common = layerOf(bySeed.get("") ?? NO_ENTRIES);
  return memoised((entries) => {
    const own = layerOf(entries);
    const [plain, all] = [matcher(common.plain, own.plain, crawl), matcher(common.all, own.all, crawl)];
    const verdict: Overrides["verdict"] = (url) => plain(url).at(0)?.inside;
    const hasPagesOnly = common.plain !== common.all || own.plain !== own.all;
    return {
      verdict,
      // A saved line must never stand in the way of a later takedown, however long it is.
      pageVerdict: hasPagesOnly ? (url) => verdict(url) !== false && all(url).at(0)?.inside : verdict,
      spares(url, outUrl) {
        const rule = plain(url).at(0);
        return rule?.inside === true && !plain(outUrl).includes(rule);
      },
      named: (inside) => [...new Set([...common.all.named(inside), ...own.all.named(inside)])].sort((a, b) => a - b),
    };
  });
}

/** A verdict is worked out when it is asked for, so that `*,out` costs a site no more than its own pages. */
export function overriddenPages(overrides: Overrides, { addresses, pages }: Crawl): PageVerdicts {
  const on = (page: number): boolean | undefined => overrides.pageVerdict(pages.url(page));
  const named = overrides.named(true).map((address) => addresses.page(address));
  return { on, broughtIn: named.filter((page) => page !== NONE && on(page)) };
}

/** The addresses, other than pages, whose captures an override brings in. */
export function overriddenFiles(overrides: Overrides, { addresses }: Crawl): number[] {
  return overrides
    .named(true)
    .filter((address) => addresses.page(address) === NONE && overrides.verdict(addresses.url(address)));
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
      for (const entry of unmatched(entries, crawl)) report(entry, `matches no capture: ${entry.url}`, owner);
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
export function unmatched(entries: readonly Entry[], crawl: Crawl): Entry[] {
  return entries.filter((entry) => addressesOf(entry, crawl).next().done);
}
