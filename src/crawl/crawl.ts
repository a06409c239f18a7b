import type { Place, Source } from "../archive/record.js";
import { weaklyMemoised } from "../run/collections.js";
import type { IdLists, SparseMatrix } from "../run/matrix.js";
import type { ContentKind } from "./content.js";
import type { InputFile } from "./input-file.js";
import type { TimeWindow } from "./window.js";

/** Stands for "no such page, address or record" wherever an id is expected. */
export const NONE = -1;

/** The types of record that a viewer answers a request with. */
export const ANSWER_TYPES: readonly string[] = ["response", "revisit", "resource"];

/** All that one scan learns. Records, addresses and pages are small whole numbers; no body is held. */
export interface Crawl {
  /** As they were when the scan began. */
  readonly files: readonly InputFile[];
  readonly sources: readonly Source[];
  readonly records: Records;
  readonly addresses: Addresses;
  readonly pages: Pages;
  /** For each page, the other pages that it links to, after redirects, in document order, each once. */
  readonly links: IdLists;
  /** The groups that the scan was asked for, by name. */
  readonly groups: ReadonlyMap<string, TokenCounts>;
  /** The seeds that the crawl itself records. */
  readonly seeds: readonly RecordedSeed[];
  readonly packaging: Packaging;
  /** If only the captures of some time count, that time. */
  readonly window: TimeWindow | undefined;
  /** If only some of a crawl's pages were kept, that crawl. The two number their addresses alike. */
  readonly cutFrom?: Crawl;
}

/** Numbered in input order. */
export interface Records {
  readonly count: number;
  /** False for one of another time or crawl, which can only serve as a revisit's original. No address lists it. */
  counts(record: number): boolean;
  /** Index into `Crawl.sources`. */
  source(record: number): number;
  place(record: number): Place;
  /** Bytes that the record takes in its source, or its own length where records share a member. */
  storedBytes(record: number): number;
  type(record: number): string;
  /** WARC-Target-URI less angle brackets, or "". */
  url(record: number): string;
  /** The address of that URL, or NONE. */
  address(record: number): number;
  /** HTTP status, 200 for a resource, else 0. A revisit with no headers, or those of a 304, has its original's. */
  status(record: number): number;
  /** Media type of the payload, in lower case and without parameters, or "". */
  mime(record: number): string;
  /** WARC-Date in milliseconds, or 0. */
  date(record: number): number;
  /** WARC-Record-ID less angle brackets, or "". */
  id(record: number): string;
  /** The digest of its payload, in one spelling, or "". */
  digest(record: number): string;
  kind(record: number): ContentKind | undefined;
  /** The address of the page that it is about, as a screenshot is; else NONE. */
  subject(record: number): number;
  /** WARC-Page-ID, which a browser-based crawler gives to all that it fetches for one page, or "". */
  pageId(record: number): string;
  /** For a request with a Referer, and for Heritrix's metadata with a `via`. */
  referrer(record: number): Referrer | undefined;
  /** What a browser wanted it for, such as "script", "iframe" or "document", or "". */
  destination(record: number): string;
  /** As the scan read it: see `checksumsOf`. */
  checksums(record: number): { head: number; block: number };
  cut(record: number): boolean;
  /** It has a password, a cookie or a key: a request, or a crawler's command line in a warcinfo or a resource. */
  holdsCredentials(record: number): boolean;
  /** It is a request other than GET. */
  isSubmission(record: number): boolean;
  /** The warcinfo record that covers it, or NONE. */
  warcinfo(record: number): number;
  /** For a revisit, the record that holds its payload; NONE if no input has it, and for other types. */
  original(record: number): number;
  /** Whether any revisit has none. */
  readonly anyLacksOriginal: boolean;
  /** What a revisit says of its original: its file or "", and its date or 0. */
  refersTo(record: number): { file: string; date: number };
  /** Its payload has no bytes. */
  isEmpty(record: number): boolean;
  /** The records that stand or fall with it, itself included: request, response, metadata, conversions, segments. */
  capture(record: number): Uint32Array;
}

export interface Referrer {
  address: number;
  /** It has no path. A browser cuts a Referer so when it goes to another host, and any page there may have sent it. */
  isOrigin: boolean;
  /** No browser sent it, so it only says where the URL was found, as an asset or as a link. */
  byCrawler: boolean;
}

/**
 * Every address that was captured or referred to. An address stands for all its spellings: see `addressOf`. Unless it
 * is a page's, it has a POST's body folded into its query.
 */
export interface Addresses {
  readonly count: number;
  /** The address of a URL in any spelling, or NONE. */
  find(url: string): number;
  /** The address itself, as `addressOf` gives it. */
  text(address: number): string;
  /** One real spelling. */
  url(address: number): string;
  /** The records that have it as their target, ascending; empty if it was never captured. */
  records(address: number): Uint32Array;
  /** Its records, if it has some and none of them counts. */
  cutOff(address: number): Uint32Array;
  /** The other addresses that any of its captures redirects to. */
  redirects(address: number): Uint32Array;
  /** What any of its captures loads, before redirects: the next two lists together. */
  assets(address: number): Uint32Array;
  /** The assets that its HTML, CSS and HTTP headers name. */
  referenced(address: number): Uint32Array;
  /** The assets that the crawler's own account of it names. */
  noted(address: number): Uint32Array;
  /** The captured files that the crawler found in it, and could not tell to be assets or links. */
  guessed(address: number): Uint32Array;
  /** The ids of what looks like a URL or a path in any of its captures. */
  mentions(address: number): Uint32Array;
  /** One of those, as it is written. */
  mention(id: number): string;
  /** What any of its captures links to, before redirects, captured or not. */
  links(address: number): Uint32Array;
  /** The page at this address, or NONE. */
  page(address: number): number;
  /** Where its redirects end: the first page on the way, else the last address. */
  landing(address: number): number;
}

/** One for each address with an HTML capture of status 200, numbered by address, so not by the order of records. */
export interface Pages {
  readonly count: number;
  address(page: number): number;
  /** The first of `spellings`. */
  url(page: number): string;
  /** Each WARC-Target-URI under which it was captured as a page, sorted. */
  spellings(page: number): string[];
  /** The record of its best capture, which gives its title and its feature groups. */
  capture(page: number): number;
  title(page: number): string | null;
  /** The title under each of `spellings`. They can differ, as where `/` only refreshes to `/index.php`. */
  titles(page: number): (string | null)[];
  /** The page that its refresh, in a header or a meta element, leads to, or NONE. */
  refresh(page: number): number;
  /** The pages in the order of their first records. */
  readonly inCrawlOrder: Uint32Array;
}

/** One feature group, a row for each page. Columns are numbered whatever the order of records. */
export interface TokenCounts extends SparseMatrix {
  token(column: number): string;
}

export interface RecordedSeed {
  url: string;
  /** Where the crawl says so, in plain words. */
  evidence: string;
}

/** What the WACZ files of a crawl say beside their records. */
export interface Packaging {
  /** The entries of their page lists, in order. */
  pages: ListedPage[];
  /** From `relation.requires`: the earlier crawls that hold the originals of their revisits. */
  requires: Record<string, unknown>[];
}

export interface ListedPage {
  url: string;
  /** The WARC-Page-ID of its records. */
  id?: string;
  /** These two are kept only where no page of the crawl can give them: for a route after `#`, and an attachment. */
  title?: string;
  ts?: string;
}

/** The page that a reader of an address ends on, after redirects and a refresh, or NONE. */
export function pageReached({ addresses, pages }: Crawl, address: number): number {
  const page = addresses.page(addresses.landing(address));
  return page === NONE || pages.refresh(page) === NONE ? page : pages.refresh(page);
}

/** A page's token in a group that has at most one for each. */
export function soleToken({ groups }: Crawl, name: string, page: number): string | undefined {
  const group = groups.get(name);
  return group && group.starts[page] < group.starts[page + 1] ? group.token(group.ids[group.starts[page]]) : undefined;
}

export function lacksOriginal({ records }: Crawl, record: number): boolean {
  return records.type(record) === "revisit" && records.original(record) === NONE;
}

/** How many pages these are to a user, for whom each captured spelling is one. */
export function urlCount({ pages }: Pick<Crawl, "pages">, chosen: Iterable<number>): number {
  const before = urlsBefore(pages);
  let count = 0;
  for (const page of chosen) count += before[page + 1] - before[page];
  return count;
}

/** The same for a run of pages, such as a folder's, at no cost for its length. */
export function urlCountOfRun({ pages }: Pick<Crawl, "pages">, { first, end }: PageRun): number {
  return urlsBefore(pages)[end] - urlsBefore(pages)[first];
}

/** The pages from `first` up to `end`. */
export interface PageRun {
  readonly first: number;
  readonly end: number;
}

const urlsBefore = weaklyMemoised((pages: Pages) => {
  const before = new Uint32Array(pages.count + 1);
  for (let page = 0; page < pages.count; page++) before[page + 1] = before[page] + pages.spellings(page).length;
  return before;
});
