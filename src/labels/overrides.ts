// `--overrides`: what a person's lines decide for each page, document and asset. A verdict is their in or out.
import { NONE, type Crawl } from "../crawl/crawl.js";
import { memoised, weaklyMemoised } from "../run/collections.js";
import type { Warn } from "../run/run.js";
import {
  entriesFor,
  entriesOf,
  forSeed,
  normalisedUrlOf,
  type CapturedAddresses,
  type EntryFile,
  type ListEntry,
} from "./entries.js";
import { addressesOf, entryFinder, rulesOf, type Rules } from "./rules.js";
import type { ParsedList } from "./table.js";
import { listError } from "./text.js";

export type OverrideFile = EntryFile;

/** A person's corrections to one seed's boundary. */
export interface Overrides {
  /** True for in, false for out, undefined where no plain rule speaks of the URL. The longest match wins. */
  verdict(url: string): boolean | undefined;
  /** The same for a document, to which corrections apply too. */
  documentVerdict(url: string): boolean | undefined;
  /** The same for a page of the boundary, to which every type of rule applies. */
  pageVerdict(url: string): boolean | undefined;
  /** The line that takes a URL down, if any. */
  takedownOf(url: string): ListEntry | undefined;
  /** Whether an `in` rule keeps /ann.jpg though its page /ann is out. A prefix that covers both does not. */
  spares(url: string, outUrl: string): boolean;
  /** The captured addresses that an `in` rule, or an `out` rule, speaks of, ascending. Another may outrank it. */
  named(inside: boolean): number[];
  /** The pages that exceptions keep, and these overrides without the takedowns that cover those pages. */
  exceptions(): { addresses: number[]; lifted: Overrides };
}

/** The pages that a person has put in or out. */
export interface PageVerdicts {
  readonly on: (page: number) => boolean | undefined;
  /** All those that are put in. */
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

const NO_ENTRIES: readonly ListEntry[] = [];

/** The lines of one seed, or those of all, by what they apply to. */
type RulesByScope = Record<"files" | "documents" | "pages", Rules> & { exceptions: readonly ListEntry[] };

const prepared = weaklyMemoised((crawl: CapturedAddresses) =>
  weaklyMemoised((file: OverrideFile) => prepare(file, crawl)),
);

export function overrideFileOf(path: string, list: ParsedList): OverrideFile {
  const first = list.rows.at(0);
  if (first && !list.labelled) {
    throw listError(path, first.line, "an override needs a label. Write URL,in or URL,out on each line.");
  }
  return entriesOf(path, list);
}

/** Seeds with the same lines get the same object. */
export function overridesFor(file: OverrideFile | undefined, seedUrl: string, crawl: CapturedAddresses): Overrides {
  if (!file) return NO_OVERRIDES;
  return prepared(crawl)(file)(forSeed(file.bySeed, seedUrl, crawl) ?? NO_ENTRIES);
}

/** The lines for every seed are read once, however many seeds there are. */
function prepare({ path, bySeed }: OverrideFile, crawl: CapturedAddresses): (own: readonly ListEntry[]) => Overrides {
  const rulesByScope = (entries: readonly ListEntry[]): RulesByScope => {
    const forDocuments = entries.filter(({ type }) => type !== "pages-only");
    const forFiles = forDocuments.filter(({ type }) => type !== "correction");
    const pages = rulesOf(path, entries, crawl);
    const documents = forDocuments.length === entries.length ? pages : rulesOf(path, forDocuments, crawl);
    const files = forFiles.length === forDocuments.length ? documents : rulesOf(path, forFiles, crawl);
    return { files, documents, pages, exceptions: entries.filter(({ type }) => type === "exception") };
  };
  const common = rulesByScope(bySeed.get("") ?? NO_ENTRIES);
  return memoised((entries) => overridesOf(common, rulesByScope(entries), crawl));
}

function overridesOf(
  common: RulesByScope,
  own: RulesByScope,
  crawl: CapturedAddresses,
  lifted?: ReadonlySet<ListEntry>,
): Overrides {
  const findPlain = entryFinder(common.files, own.files, crawl);
  const plain = lifted ? (url: string) => findPlain(url).filter((entry) => !lifted.has(entry)) : findPlain;
  const verdict: Overrides["verdict"] = (url) => plain(url).at(0)?.inside;
  const verdictFor = (what: "documents" | "pages"): Overrides["verdict"] => {
    if (common[what] === common.files && own[what] === own.files) return verdict;
    const all = entryFinder(common[what], own[what], crawl);
    // The takedown /staff/* outranks a saved correction for /staff/ann, though that is the longer match.
    return (url) => verdict(url) !== false && all(url).find((entry) => !lifted?.has(entry))?.inside;
  };
  return {
    verdict,
    documentVerdict: verdictFor("documents"),
    pageVerdict: verdictFor("pages"),
    takedownOf: (url) => plain(url).find(({ inside }, rank) => rank === 0 && !inside),
    spares(url, outUrl) {
      const rule = plain(url).at(0);
      return rule?.inside === true && !plain(outUrl).includes(rule);
    },
    named: (inside) => [...new Set([...common.pages.named(inside), ...own.pages.named(inside)])].sort((a, b) => a - b),
    exceptions() {
      const linesOn = (address: number): ListEntry[] => plain(crawl.addresses.url(address));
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
  const report = ({ line }: ListEntry, problem: string, seed?: string): void => {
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
        const page = redirectTargetOf(entry, crawl);
        if (page) report(entry, `names only a redirect. To move the page itself, name ${page}`, owner);
      }
    }
  }
}

/** An override does not follow redirects, since a withdrawn page often redirects to the home page. */
function redirectTargetOf(entry: ListEntry, crawl: Crawl): string | undefined {
  const { addresses, pages } = crawl;
  const address = addresses.find(normalisedUrlOf(entry, crawl));
  if (address === NONE || addresses.page(address) !== NONE) return undefined;
  const page = addresses.page(addresses.landing(address));
  return page === NONE ? undefined : pages.url(page);
}

/** The entries that speak of no capture. */
export function unmatched(entries: readonly ListEntry[], crawl: CapturedAddresses): ListEntry[] {
  return entries.filter((entry) => addressesOf(entry, crawl).next().done);
}
