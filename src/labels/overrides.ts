import { NONE, type Crawl } from "../crawl/crawl.js";
import { memoised, weaklyMemoised } from "../run/collections.js";
import type { Warn } from "../run/run.js";
import { entriesFor, entriesOf, forSeed, urlOf, type Captured, type Entry, type EntryFile } from "./entries.js";
import { addressesOf, matcher, rulesOf, type Rules } from "./rules.js";
import type { Table } from "./table.js";
import { listError } from "./text.js";

export type OverrideFile = EntryFile;

/** A person's corrections to one seed's boundary. */
export interface Overrides {
  /** True for in, false for out, undefined where no plain rule speaks of the URL. The longest match wins. */
  verdict(url: string): boolean | undefined;
  /** The same for a document, on which corrections have a say too. */
  documentVerdict(url: string): boolean | undefined;
  /** The same for a page's place in the boundary, on which every rule has a say. */
  pageVerdict(url: string): boolean | undefined;
  /** The line that takes a URL down, if any. */
  takedownOf(url: string): Entry | undefined;
  /** Whether an `in` rule keeps a URL though it goes with one that is out. A prefix over both does not. */
  spares(url: string, outUrl: string): boolean;
  /** The captured addresses that an `in` rule, or an `out` rule, speaks of, ascending. Another may outrank it. */
  named(inside: boolean): number[];
  /** The addresses of the pages that exceptions keep, and these overrides as they would be without the takedowns that cover them. */
  exceptions(): { addresses: number[]; lifted: Overrides };
}

/** A person's word on some pages. */
export interface PageVerdicts {
  readonly on: (page: number) => boolean | undefined;
  /** All those for which that is true. */
  readonly broughtIn: readonly number[];
}

const NO_OVERRIDES: Overrides = {
  verdict: () => undefined,
  documentVerdict: () => undefined,
  pageVerdict: () => undefined,
  takedownOf: () => undefined,
  spares: () => false,
  named: () => [],
  exceptions: () => ({ addresses: [], lifted: NO_OVERRIDES }),
};

const NO_ENTRIES: readonly Entry[] = [];

/** The lines of one seed, or those of all, by what they have a say on. */
type Layer = Record<"files" | "documents" | "pages", Rules> & { exceptions: readonly Entry[] };

const prepared = weaklyMemoised((crawl: Captured) => weaklyMemoised((file: OverrideFile) => prepare(file, crawl)));

export function overrideFileOf(path: string, table: Table): OverrideFile {
  const first = table.rows.at(0);
  if (first && !table.labelled) {
    throw listError(path, first.line, "an override needs a label. Write URL,in or URL,out on each line.");
  }
  return entriesOf(path, table);
}

/** Seeds with the same lines get the same object. */
export function overridesFor(file: OverrideFile | undefined, seedUrl: string, crawl: Captured): Overrides {
  if (!file) return NO_OVERRIDES;
  return prepared(crawl)(file)(forSeed(file.bySeed, seedUrl, crawl) ?? NO_ENTRIES);
}

/** The lines for every seed are read once, however many seeds there are. */
function prepare({ path, bySeed }: OverrideFile, crawl: Captured): (own: readonly Entry[]) => Overrides {
  const layerOf = (entries: readonly Entry[]): Layer => {
    const forDocuments = entries.filter(({ type }) => type !== "pages-only");
    const forFiles = forDocuments.filter(({ type }) => type !== "correction");
    const pages = rulesOf(path, entries, crawl);
    const documents = forDocuments.length === entries.length ? pages : rulesOf(path, forDocuments, crawl);
    const files = forFiles.length === forDocuments.length ? documents : rulesOf(path, forFiles, crawl);
    return { files, documents, pages, exceptions: entries.filter(({ type }) => type === "exception") };
  };
  const common = layerOf(bySeed.get("") ?? NO_ENTRIES);
  return memoised((entries) => overridesOf(common, layerOf(entries), crawl));
}

function overridesOf(common: Layer, own: Layer, crawl: Captured, lifted?: ReadonlySet<Entry>): Overrides {
  const matchPlain = matcher(common.files, own.files, crawl);
  const plain = lifted ? (url: string) => matchPlain(url).filter((entry) => !lifted.has(entry)) : matchPlain;
  const verdict: Overrides["verdict"] = (url) => plain(url).at(0)?.inside;
  const verdictOn = (what: "documents" | "pages"): Overrides["verdict"] => {
    if (common[what] === common.files && own[what] === own.files) return verdict;
    const all = matcher(common[what], own[what], crawl);
    // A saved line must never stand in the way of a later takedown, however long it is.
    return (url) => verdict(url) !== false && all(url).find((entry) => !lifted?.has(entry))?.inside;
  };
  return {
    verdict,
    documentVerdict: verdictOn("documents"),
    pageVerdict: verdictOn("pages"),
    takedownOf: (url) => plain(url).find(({ inside }, rank) => rank === 0 && !inside),
    spares(url, outUrl) {
      const rule = plain(url).at(0);
      return rule?.inside === true && !plain(outUrl).includes(rule);
    },
    named: (inside) => [...new Set([...common.pages.named(inside), ...own.pages.named(inside)])].sort((a, b) => a - b),
    exceptions() {
      const linesOn = (address: number): Entry[] => plain(crawl.addresses.url(address));
      const named = [...common.exceptions, ...own.exceptions].flatMap((entry) => [...addressesOf(entry, crawl)]);
      const addresses = named.filter(
        (at) => crawl.addresses.page(at) !== NONE && linesOn(at).at(0)?.type === "exception",
      );
      const takedowns = new Set(addresses.flatMap(linesOn).filter(({ inside }) => !inside));
      return { addresses, lifted: overridesOf(common, own, crawl, takedowns) };
    },
  };
}

/** A verdict is worked out when it is asked for, so that `*,out` costs a site no more than its own pages. */
export function overriddenPages(overrides: Overrides, { addresses, pages }: Crawl): PageVerdicts {
  const on = (page: number): boolean | undefined => overrides.pageVerdict(pages.url(page));
  const named = overrides.named(true).map((address) => addresses.page(address));
  return { on, broughtIn: named.filter((page) => page !== NONE && on(page)) };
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
export function unmatched(entries: readonly Entry[], crawl: Captured): Entry[] {
  return entries.filter((entry) => addressesOf(entry, crawl).next().done);
}
