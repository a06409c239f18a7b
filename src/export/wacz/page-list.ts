// A WACZ's pages.jsonl. Its pages are chosen with the records, and dated only once the index has been made.
import type { Site } from "../../boundary/boundary.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isoTime } from "../../crawl/window.js";
import type { CaptureIndex } from "./cdxj.js";
import type { Packager } from "./wacz.js";

export const MAIN_LIST = "pages.jsonl";

/** The first line of a list. */
export const LIST_HEADER = { format: "json-pages-1.0", id: "pages", title: "All Pages" };

/** One line of pages.jsonl. */
export interface PageEntry {
  url: string;
  ts: string;
  title?: string;
  seed?: true;
}

/** What the package of some sites says of them, less the dates, which only the writing shows. */
export interface WaczListing {
  /** The seeds' pages come first. */
  pages: PageToList[];
  carried: CarriedEntry[];
  /** For datapackage.json. Its title is the first seed's, unless this has one. */
  description: Record<string, unknown>;
  requires: Record<string, unknown>[];
}

export interface PageToList {
  /** The first of these that the index has gives its URL and date. */
  captures: number[];
  /** The title of the first capture. */
  title: string | null;
  isSeed: boolean;
}

/** An entry of an input's own list that is no page of the crawl: a route after `#`, or an attachment. */
export interface CarriedEntry {
  url: string;
  title: string | null;
  isRoute: boolean;
  /** The position in `WaczListing.pages` of the page that it leads to, or NONE. */
  page: number;
  /** The records that can be the attachment. */
  captures: number[];
}

/** The pages of some sites, and the sources' entries that an archive which `holds` some records may carry over. */
export function pagesToList(
  crawl: Crawl,
  sites: readonly Site[],
  holds: (record: number) => boolean,
): Pick<WaczListing, "pages" | "carried"> {
  const inside = new Set(sites.flatMap(({ boundary }) => [...boundary.inside]));
  const seeds = new Set(sites.map(({ seed }) => seed.page).filter((page) => inside.has(page)));
  const positions = new Map(Array.from(new Set([...seeds, ...inside]), (page, at) => [page, at]));
  return {
    pages: Array.from(positions.keys(), (page) => pageToList(crawl, page, seeds.has(page), holds)),
    carried: [...carriedEntries(crawl, positions, holds)],
  };
}

export function sitePackager({ pages, carried, description, requires }: WaczListing): Packager {
  return (index) => {
    const listed = pages.map((page) => pageEntry(page, index));
    const others = new Map<string, PageEntry>();
    for (const { url, title, isRoute, page, captures } of carried) {
      const entry = page === NONE ? undefined : listed[page];
      const attachment = entry ? undefined : captures.find((record) => index.dateOf(record) !== undefined);
      const ts = isRoute ? entry?.ts : attachment === undefined ? undefined : timeInIndex(index, attachment);
      if (ts) others.set(`${url} ${ts}`, { url, ts, ...(title !== null && { title }) });
    }
    const entries = [...listed.filter((entry) => entry !== undefined), ...others.values()];
    const main = entries.at(0);
    return {
      pageLists: new Map([[MAIN_LIST, [LIST_HEADER, ...entries].map(jsonLine)]]),
      description: { title: main?.title, ...description, mainPageUrl: main?.url, mainPageDate: main?.ts },
      requires,
    };
  };
}

/** A page under its best capture, if the archive holds any. */
export function pageEntryFor(crawl: Crawl, page: number, index: CaptureIndex): PageEntry | undefined {
  const holds = (record: number): boolean => index.dateOf(record) !== undefined;
  return pageEntry(pageToList(crawl, page, false, holds), index);
}

function pageToList(
  { pages, addresses, records }: Crawl,
  page: number,
  isSeed: boolean,
  holds: (record: number) => boolean,
): PageToList {
  // A takedown can remove the best capture, which gave the title, and leave others.
  const best = pages.capture(page);
  const others = [...addresses.records(pages.address(page))].filter(
    (record) => record !== best && records.kind(record) === "page",
  );
  return { captures: [best, ...others.reverse()].filter(holds), title: holds(best) ? pages.title(page) : null, isSeed };
}

function pageEntry({ captures, title, isSeed }: PageToList, index: CaptureIndex): PageEntry | undefined {
  const record = captures.find((each) => index.dateOf(each) !== undefined);
  if (record === undefined) return undefined;
  return {
    url: index.urlOf(record),
    ts: timeInIndex(index, record),
    ...(record === captures[0] && title !== null && { title }),
    ...(isSeed && { seed: true }),
  };
}

function* carriedEntries(
  { addresses, records, packaging }: Crawl,
  positions: ReadonlyMap<number, number>,
  holds: (record: number) => boolean,
): Generator<CarriedEntry> {
  for (const { url, title = null, ts } of packaging.pages) {
    const isRoute = /^https?:.*#./i.test(url);
    const address = isRoute || !/^https?:/i.test(url) ? addresses.find(url) : NONE;
    if (address === NONE) continue;
    const page = positions.get(addresses.page(addresses.landing(address))) ?? NONE;
    // The attachments of different pages share their URLs, and differ in time.
    const isThis = (record: number): boolean =>
      holds(record) && (ts === undefined || Math.abs(records.date(record) - Date.parse(ts)) < 1000);
    const captures = isRoute ? [] : [...addresses.records(address)].filter(isThis);
    if (isRoute ? page !== NONE : captures.length > 0) yield { url, title, isRoute, page, captures };
  }
}

function timeInIndex(index: CaptureIndex, record: number): string {
  return isoTime(index.dateOf(record) ?? 0);
}

export function jsonLine(value: object): string {
  return `${JSON.stringify(value)}\n`;
}
