import { listAt, listCount, type IdLists } from "../../run/matrix.js";
import { idColumn, type Column } from "../columns.js";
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
  const { address } = catalogue.columns;
  const isPage = (record: number): boolean => contents.kind(record) === "page" && address[record] !== NONE;
  const pageAt = new Int32Array(catalogue.addressCount);
  for (let record = 0; record < catalogue.count; record++) if (isPage(record)) pageAt[address[record]] = 1;
  let count = 0;
  for (let id = 0; id < pageAt.length; id++) pageAt[id] = pageAt[id] ? count++ : NONE;
  const pages = idColumn(catalogue.count, count, (record) => (isPage(record) ? pageAt[address[record]] : NONE));
  const captures = positionsById(pages, count);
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
  const titleIds = idColumn(captures.ids.length, titles.count, (at) => {
    const record = captures.ids[at];
    return contents.batch(record)?.title[contents.row(record)] ?? NONE;
  });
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
  /** Beside `captures.ids`. */
  titleIds: Column;
  refresh: Int32Array;
  firstSpellings: Uint32Array;
  inCrawlOrder: Uint32Array;
}

/** Apart from `assemblePages`, so that these closures do not keep the parsed documents alive. */
function pagesOver(catalogue: Catalogue, columns: PageColumns): Pages {
  const { captures, titles, titleIds, refresh, firstSpellings, inCrawlOrder } = columns;
  const { url } = catalogue.columns;
  const titleOf = (at: number): string | null => (titleIds[at] === NONE ? null : stringAt(titles, titleIds[at]));
  const urlOf = (at: number): number => url[captures.ids[at]];
  /** The best capture of each spelling, as a place in `captures.ids`, in the order of the spellings. */
  const bySpelling = (page: number): number[] => {
    const [start, end] = [captures.starts[page], captures.starts[page + 1]];
    if (end === start + 1) return [start];
    const sorted = Array.from({ length: end - start }, (_, at) => start + at).sort((a, b) => urlOf(a) - urlOf(b));
    return sorted.filter((place, at) => at === 0 || urlOf(place) !== urlOf(sorted[at - 1]));
  };
  return {
    count: inCrawlOrder.length,
    address: (page) => catalogue.columns.address[firstSpellings[page]],
    url: (page) => catalogue.url(firstSpellings[page]),
    spellings: (page) => bySpelling(page).map((at) => catalogue.url(captures.ids[at])),
    capture: (page) => captures.ids[captures.starts[page]],
    title: (page) => titleOf(captures.starts[page]),
    titles: (page) => bySpelling(page).map(titleOf),
    refresh: (page) => refresh[page],
    inCrawlOrder,
  };
}
