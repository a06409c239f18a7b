import type { Site } from "../../boundary/site.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { timeOf } from "../../crawl/window.js";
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

/** For the package of some sites. Its title is the first seed's, unless `description` has one. */
export function sitePackager(crawl: Crawl, sites: readonly Site[], description: object): Packager {
  return (index) => {
    const entries = listPages(crawl, sites, index);
    const main = entries.at(0);
    return {
      pageLists: new Map([[MAIN_LIST, [LIST_HEADER, ...entries].map(jsonLine)]]),
      description: { title: main?.title, ...description, mainPageUrl: main?.url, mainPageDate: main?.ts },
    };
  };
}

/** The pages of the sites that the archive holds, the seeds' first. */
function listPages(crawl: Crawl, sites: readonly Site[], index: CaptureIndex): PageEntry[] {
  const inside = new Set(sites.flatMap(({ boundary }) => [...boundary.inside]));
  const seeds = new Set(sites.map(({ seed }) => seed.page).filter((page) => inside.has(page)));
  const entries = new Map<number, PageEntry>();
  for (const page of new Set([...seeds, ...inside])) {
    const entry = entryFor(crawl, page, index);
    if (entry) entries.set(page, { ...entry, ...(seeds.has(page) && { seed: true }) });
  }
  return [...entries.values(), ...carriedEntries(crawl, entries, index)];
}

/** A page under its best capture, if the archive holds any. */
export function entryFor(
  { pages, addresses, records }: Crawl,
  page: number,
  index: CaptureIndex,
): PageEntry | undefined {
  // A takedown can remove the best capture, which gave the title, and leave others.
  const others = [...addresses.records(pages.address(page))].filter((record) => records.kind(record) === "page");
  const record = [pages.capture(page), ...others.reverse()].find((each) => index.dateOf(each));
  if (record === undefined) return undefined;
  const title = record === pages.capture(page) ? pages.title(page) : null;
  return { url: records.url(record), ts: stampOf(index.dateOf(record)), ...(title !== null && { title }) };
}

/** The sources' entries that no page of the crawl stands for: an application's routes after `#`, and attachments. */
function carriedEntries(crawl: Crawl, listed: ReadonlyMap<number, PageEntry>, index: CaptureIndex): PageEntry[] {
  const { addresses, records } = crawl;
  const carried = new Map<string, PageEntry>();
  for (const { url, title, ts } of crawl.packaging.pages) {
    const isRoute = /^https?:.*#./i.test(url);
    const address = isRoute || !/^https?:/i.test(url) ? addresses.find(url) : NONE;
    if (address === NONE) continue;
    const page = listed.get(addresses.page(addresses.landing(address)));
    // The attachments of different pages share their URLs, and differ in time.
    const isThis = (record: number): boolean =>
      ts === undefined || Math.abs(records.date(record) - Date.parse(ts)) < 1000;
    const attachment = page
      ? undefined
      : [...addresses.records(address)].find((record) => index.dateOf(record) && isThis(record));
    const time = isRoute ? page?.ts : attachment === undefined ? undefined : stampOf(index.dateOf(attachment));
    if (time) carried.set(`${url} ${time}`, { url, ts: time, ...(title !== undefined && { title }) });
  }
  return [...carried.values()];
}

function stampOf(date: Date | undefined): string {
  return date ? timeOf(date.getTime()) : "";
}

export function jsonLine(value: object): string {
  return `${JSON.stringify(value)}\n`;
}
