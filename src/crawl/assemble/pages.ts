import { listAt, listCount, type IdLists } from "../../cluster/matrix.js";
import { NONE, type Addresses, type Pages } from "../crawl.js";
import { stringAt, type StringTable } from "../strings/table.js";
import type { Catalogue } from "./catalogue.js";
import type { Contents } from "./contents.js";
import { positionsById } from "./lists.js";

interface PageCaptures {
  /** For each address, its page or NONE. */
  pageAt: Int32Array;
  /** For each page, its HTML captures of status 200, the best first. */
  captures: IdLists;
}

export function findPages(catalogue: Catalogue, contents: Contents): PageCaptures {
  const addresses = catalogue.columns.address.map((id, record) => (contents.kind(record) === "page" ? id : NONE));
  const pageAt = new Int32Array(catalogue.addressCount);
  for (const address of addresses) if (address !== NONE) pageAt[address] = 1;
  let count = 0;
  for (let address = 0; address < pageAt.length; address++) pageAt[address] = pageAt[address] ? count++ : NONE;
  const captures = positionsById(
    addresses.map((address) => (address === NONE ? NONE : pageAt[address])),
    count,
  );
  for (let page = 0; page < count; page++) {
    if (captures.starts[page + 1] - captures.starts[page] > 1) listAt(captures, page).sort(contents.preference);
  }
  return { pageAt, captures };
}

export function assemblePages(
  catalogue: Catalogue,
  contents: Contents,
  { captures, addresses, titles }: { captures: IdLists; addresses: Addresses; titles: StringTable },
): Pages {
  const count = listCount(captures);
  const { address, url } = catalogue.columns;
  const titleIds = url.map((_, record) => contents.batch(record)?.title[contents.row(record)] ?? NONE);
  const refresh = new Int32Array(count).map((_, page) => {
    const target = contents.refresh(captures.ids[captures.starts[page]]);
    const targetPage = target === NONE ? NONE : addresses.page(addresses.landing(target));
    return targetPage === page ? NONE : targetPage;
  });
  const pageColumn = (choose: (a: number, b: number) => number): Uint32Array =>
    new Uint32Array(count).map((_, page) => listAt(captures, page).reduce(choose));
  const firstRecords = pageColumn((a, b) => Math.min(a, b));
  const firstSpellings = pageColumn((a, b) => (url[a] <= url[b] ? a : b));
  return pagesOver(catalogue, {
    captures,
    titles,
    titleIds,
    refresh,
    firstSpellings,
    inCrawlOrder: firstRecords.sort().map((record) => addresses.page(address[record])),
  });
}

interface PageColumns {
  captures: IdLists;
  titles: StringTable;
  /** By record. */
  titleIds: Int32Array;
  refresh: Int32Array;
  firstSpellings: Uint32Array;
  inCrawlOrder: Uint32Array;
}

/** Apart from `assemblePages`, so that these closures do not keep the parsed documents alive. */
function pagesOver(catalogue: Catalogue, columns: PageColumns): Pages {
  const { captures, titles, titleIds, refresh, firstSpellings, inCrawlOrder } = columns;
  const { url } = catalogue.columns;
  const titleOf = (record: number): string | null =>
    titleIds[record] === NONE ? null : stringAt(titles, titleIds[record]);
  /** The best capture of each spelling, in the order of the spellings. */
  const bySpelling = (page: number): number[] => {
    const start = captures.starts[page];
    if (captures.starts[page + 1] === start + 1) return [captures.ids[start]];
    const sorted = [...listAt(captures, page)].sort((a, b) => url[a] - url[b]);
    return sorted.filter((record, at) => at === 0 || url[record] !== url[sorted[at - 1]]);
  };
  return {
    count: inCrawlOrder.length,
    address: (page) => catalogue.columns.address[firstSpellings[page]],
    url: (page) => catalogue.url(firstSpellings[page]),
    spellings: (page) => bySpelling(page).map((record) => catalogue.url(record)),
    capture: (page) => captures.ids[captures.starts[page]],
    title: (page) => titleOf(captures.ids[captures.starts[page]]),
    titles: (page) => bySpelling(page).map(titleOf),
    refresh: (page) => refresh[page],
    inCrawlOrder,
  };
}
