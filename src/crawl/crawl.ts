// This folder reads archive files once into a `Crawl`, which is all that later steps know of them.
//
//   load.ts                         the steps in order: find the files, scan each, join the scans, assemble
//   scan/                           reads one file's records into a part, on several threads
//   part/                           the compact form in which records are held, sent between threads and stored
//   assemble/                       relates the records of all files: revisits, redirects, pages, links
//   index-folder.ts, shard.ts       the index, which keeps each file's scan for later runs
//   input-files.ts, window.ts       which files a crawl has, and which of their captures count
//   content.ts                      whether a payload is a page, a stylesheet or other text
//   memory.ts, warnings.ts          refusing a crawl that will not fit; collecting what was wrong with one
//   seeds.ts, lookup.ts, embedded.ts, assets.ts, first-pages.ts     questions about a finished `Crawl`
//
// The reports' browser code imports this file, so it must load nothing of Node's.
import type { Place, Source } from "../archive/record.js";
import { weaklyMemoised } from "../run/collections.js";
import type { IdLists, SparseMatrix } from "../run/matrix.js";
import type { ContentKind } from "./content.js";
import type { InputFile } from "./input-files.js";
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
  /** The feature groups that the scan was asked for, by name. */
  readonly groups: ReadonlyMap<string, TokenCounts>;
  /** The seeds that the crawl itself records. */
  readonly seeds: readonly RecordedSeed[];
  readonly packaging: Packaging;
  /** From `--from` and `--until`: only the captures of this time count. */
  readonly window: TimeWindow | undefined;
  /** After `--first`, the crawl with all its pages. An address has the same number in both. */
  readonly restrictedFrom?: Crawl;
}

/** Numbered in input order. */
export interface Records {
  readonly count: number;
  /**
   * False for a record outside the window or from another crawl, such as one given by `--originals`. It can only serve
   * as a revisit's original, and `Addresses.records` leaves it out.
   */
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
  /** The digest of its payload, as `normaliseDigest` writes it, or "". */
  digest(record: number): string;
  kind(record: number): ContentKind | undefined;
  /**
   * For a record about a page, such as the screenshot `urn:view:https://example.org/`, the page's address; else NONE.
   */
  subject(record: number): number;
  /** WARC-Page-ID, which a browser-based crawler gives to all that it fetches for one page, or "". */
  pageId(record: number): string;
  /** For a request with a Referer, and for Heritrix's metadata with a `via`. */
  referrer(record: number): Referrer | undefined;
  /** What a browser wanted it for, such as "script", "iframe" or "document", or "". */
  destination(record: number): string;
  /** As the scan read it: see `checksumsOf`. */
  checksums(record: number): { head: number; block: number };
  /** Its block is shorter than its Content-Length says, as when a crawler was killed while writing it. */
  cut(record: number): boolean;
  /** It has a password, a cookie or a key: a request, or a crawler's command line in a warcinfo or a resource. */
  holdsCredentials(record: number): boolean;
  /** It is a request other than GET. */
  isSubmission(record: number): boolean;
  /** The warcinfo record that covers it, or NONE. */
  warcinfo(record: number): number;
  /** For a revisit, the record that holds its payload; NONE if no input has it, and for other types. */
  original(record: number): number;
  /** Whether any revisit's original is missing from the inputs. */
  readonly anyLacksOriginal: boolean;
  /** What a revisit says of its original: its file or "", and its date or 0. */
  refersTo(record: number): { file: string; date: number };
  /** Its payload has no bytes. */
  isEmpty(record: number): boolean;
  /** The records of the same fetch, itself included: request, response, metadata, conversions, segments. */
  capture(record: number): Uint32Array;
}

export interface Referrer {
  address: number;
  /** It has no path. Across hosts a browser sends only `https://example.org/`, whichever page there is asking. */
  isOrigin: boolean;
  /** No browser sent it, so it only says where the URL was found, as an asset or as a link. */
  byCrawler: boolean;
}

/**
 * Every address that was captured or referred to. An address stands for all its spellings: see `addressOf`. The answer
 * to a POST is under an address with the request's body folded into its query, unless it is a page.
 */
export interface Addresses {
  readonly count: number;
  /** The address of a URL in any spelling, or NONE. */
  find(url: string): number;
  /** The address itself, as `addressOf` gives it. */
  text(address: number): string;
  /** A URL of this address that occurs in the crawl. */
  url(address: number): string;
  /** The records that have it as their target, ascending; empty if it was never captured. */
  records(address: number): Uint32Array;
  /** Its records, if it was captured only outside the window or by another crawl; else empty. */
  outsideWindow(address: number): Uint32Array;
  /** The other addresses that any of its captures redirects to. */
  redirects(address: number): Uint32Array;
  /** What any of its captures loads, before redirects: the next two lists together. */
  assets(address: number): Uint32Array;
  /** The assets that its HTML, CSS and HTTP headers name. */
  referenced(address: number): Uint32Array;
  /** The assets that the crawler noted for it, as in Browsertrix's `urn:pageinfo:` record. */
  noted(address: number): Uint32Array;
  /** The captured files that the crawler found in it, and could not tell to be assets or links. */
  guessed(address: number): Uint32Array;
  /** The ids of what looks like a URL or a path in any of its captures. */
  mentions(address: number): Uint32Array;
  /** The text of a mention, such as `img/logo.png`. */
  mention(id: number): string;
  /** What any of its captures links to, before redirects, captured or not. */
  links(address: number): Uint32Array;
  /** The page at this address, or NONE. */
  page(address: number): number;
  /** Where its redirects end: the first page on the way, else the last address. */
  landing(address: number): number;
}

/**
 * One for each address with an HTML capture of status 200. They are sorted by address, so a folder's pages are
 * adjacent.
 */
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

/**
 * One feature group, a row for each page. The columns are its tokens, sorted, so the order of records does not matter.
 */
export interface TokenCounts extends SparseMatrix {
  token(column: number): string;
}

export interface RecordedSeed {
  url: string;
  /** Where the crawl records it, such as "marked as a seed in pages.jsonl". */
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
  /**
   * `title` and `ts` are kept only where no captured page can give them: for `/app#/about`, or a `file:` attachment.
   */
  title?: string;
  ts?: string;
}

/** The pages from `first` up to `end`. */
export interface PageRange {
  readonly first: number;
  readonly end: number;
}

/** The page that a reader of an address ends on, after redirects and a refresh, or NONE. */
export function pageReached({ addresses, pages }: Crawl, address: number): number {
  const page = addresses.page(addresses.landing(address));
  return page === NONE || pages.refresh(page) === NONE ? page : pages.refresh(page);
}

/** A page's token in a feature group that has at most one token for each page. */
export function soleToken({ groups }: Crawl, name: string, page: number): string | undefined {
  const group = groups.get(name);
  return group && group.starts[page] < group.starts[page + 1] ? group.token(group.ids[group.starts[page]]) : undefined;
}

export function lacksOriginal({ records }: Crawl, record: number): boolean {
  return records.type(record) === "revisit" && records.original(record) === NONE;
}

/** The number of pages as results give it: `/club/` and `/club/index.html` are one page here, but two URLs there. */
export function urlCount({ pages }: Pick<Crawl, "pages">, chosen: Iterable<number>): number {
  const before = urlsBefore(pages);
  let count = 0;
  for (const page of chosen) count += before[page + 1] - before[page];
  return count;
}

/** The same for a range of pages, such as a folder's, in constant time. */
export function urlCountOfRange({ pages }: Pick<Crawl, "pages">, { first, end }: PageRange): number {
  return urlsBefore(pages)[end] - urlsBefore(pages)[first];
}

/** For each page, how many URLs the pages before it have. */
const urlsBefore = weaklyMemoised((pages: Pages) => {
  const before = new Uint32Array(pages.count + 1);
  for (let page = 0; page < pages.count; page++) before[page + 1] = before[page] + pages.spellings(page).length;
  return before;
});
