import { NONE, type Crawl } from "../../src/crawl/crawl.js";
import { loadCrawl, type LoadOptions } from "../../src/crawl/load.js";
import { listAt } from "../../src/run/matrix.js";
import { runJob, type RunOptions } from "../../src/run/run.js";
import { record, warcFile } from "./warc.js";

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** Loads files, and gives the crawl with its warnings and their codes. */
export async function load(paths: string[], options: Partial<LoadOptions> & RunOptions = {}) {
  const { crawl, warnings } = await runJob(options, async (run) => ({
    crawl: await loadCrawl(paths, { extraction: { groups: [] }, ...options }, run),
  }));
  return { crawl, warnings, codes: warnings.map(({ code }) => code), ...byUrl(crawl) };
}

/** Loads a crawl with one file for each list of records. */
export function loadRecords(...files: Buffer[][]) {
  return load(files.map((records) => warcFile(records)));
}

/** A revisit. `head` is its HTTP header, if it has one. */
export function revisit(url: string, fields: Record<string, string | undefined>, head = "") {
  return record("revisit", url, head, {
    "WARC-Profile": "http://netpreserve.org/warc/1.1/revisits/identical-payload-digest",
    ...fields,
  });
}

/** Questions and answers in URLs, in place of ids. */
function byUrl({ addresses, pages, links, groups }: Crawl) {
  const urls = (ids: Uint32Array) => Array.from(ids, (address) => addresses.url(address));
  const pageOf = (url: string) => addresses.page(addresses.find(url));
  return {
    pageUrls: upTo(pages.count).map((page) => pages.url(page)),
    pageOf,
    titleOf: (url: string) => pages.title(pageOf(url)),
    linksOf: (url: string) => Array.from(listAt(links, pageOf(url)), (page) => pages.url(page)),
    assetsOf: (url: string) => urls(addresses.assets(addresses.find(url))),
    redirectsOf: (url: string) => urls(addresses.redirects(addresses.find(url))),
    landingOf: (url: string) => addresses.url(addresses.landing(addresses.find(url))),
    tokensOf(url: string, name: string) {
      const group = groups.get(name)!;
      const start = group.starts[pageOf(url)];
      return Array.from(listAt(group, pageOf(url)), (column, at) => [group.token(column), group.values[start + at]]);
    },
  };
}

/** All of a crawl that must not depend on where its records lie, ids included. */
export function contentOf({ addresses, pages, links, groups }: Crawl) {
  return {
    addresses: upTo(addresses.count).map((address) => ({
      url: addresses.url(address),
      records: addresses.records(address).length,
      redirects: [...addresses.redirects(address)],
      assets: [...addresses.assets(address)],
      links: [...addresses.links(address)],
      page: addresses.page(address),
      landing: addresses.landing(address),
    })),
    pages: upTo(pages.count).map((page) => ({
      spellings: pages.spellings(page),
      titles: [pages.title(page), ...pages.titles(page)],
      refresh: pages.refresh(page),
      links: [...listAt(links, page)],
    })),
    groups: [...groups].map(([name, group]) => ({
      name,
      tokens: upTo(group.columns).map((column) => group.token(column)),
      rows: [[...group.starts], [...group.ids], [...group.values]],
    })),
  };
}

/** All of a crawl. */
export function wholeOf(crawl: Crawl) {
  const { records, sources, seeds } = crawl;
  const rows = upTo(records.count).map((record) => ({
    ...records.place(record),
    source: records.source(record),
    url: records.url(record),
    says: `${records.type(record)} ${records.status(record)} ${records.mime(record)}`,
    hasOriginal: records.original(record) !== NONE,
    warcinfo: records.warcinfo(record),
    capture: [...records.capture(record)],
  }));
  return JSON.parse(JSON.stringify({ ...contentOf(crawl), rows, sources, seeds }));
}
