import { listAt, listCount, type IdLists } from "../../run/matrix.js";
import { NONE, type Addresses, type Pages } from "../crawl.js";
import { idColumn, type PackedColumn } from "../part/columns.js";
import { forEachId, listLength, type SharedLists } from "../part/shared-lists.js";
import { stringAt, type StringTable } from "../part/string-table.js";
import type { Catalogue } from "./catalogue.js";
import { distinctLists, positionsById } from "./lists.js";
import type { Payloads } from "./payloads.js";

interface PageCaptures {
  /** For each address, its page or NONE. */
  pageAt: Int32Array;
  /** For each page, its HTML captures of status 200, the best first. */
  captures: IdLists;
}

export function findPages(catalogue: Catalogue, payloads: Payloads): PageCaptures {
  const { address } = catalogue.columns;
  const isPage = (record: number): boolean => payloads.kind(record) === "page" && address[record] !== NONE;
  const pageAt = new Int32Array(catalogue.addressCount);
  for (let record = 0; record < catalogue.count; record++) if (isPage(record)) pageAt[address[record]] = 1;
  let count = 0;
  for (let id = 0; id < pageAt.length; id++) pageAt[id] = pageAt[id] ? count++ : NONE;
  const pages = idColumn(catalogue.count, count, (record) => (isPage(record) ? pageAt[address[record]] : NONE));
  const captures = positionsById(pages, count);
  for (let page = 0; page < count; page++) {
    if (captures.starts[page + 1] - captures.starts[page] > 1) listAt(captures, page).sort(payloads.bestFirst);
  }
  return { pageAt, captures };
}

export function assemblePages(
  catalogue: Catalogue,
  payloads: Payloads,
  { captures, addresses, titles }: { captures: IdLists; addresses: Addresses; titles: StringTable },
): Pages {
  const count = listCount(captures);
  const { address, url } = catalogue.columns;
  const titleIds = idColumn(captures.ids.length, titles.count, (at) => {
    const record = captures.ids[at];
    return payloads.batch(record)?.title[payloads.row(record)] ?? NONE;
  });
  const refresh = new Int32Array(count).map((_, page) => {
    const target = payloads.refresh(captures.ids[captures.starts[page]]);
    const targetPage = target === NONE ? NONE : addresses.page(addresses.landing(target));
    return targetPage === page ? NONE : targetPage;
  });
  const pageColumn = (choose: (a: number, b: number) => number): Uint32Array =>
    new Uint32Array(count).map((_, page) => listAt(captures, page).reduce(choose));
  const firstRecords = pageColumn((a, b) => Math.min(a, b));
  const firstSpellings = pageColumn((a, b) => (url[a] <= url[b] ? a : b));
  return pageAccessors(catalogue, {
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
  /** One for each of `captures.ids`. */
  titleIds: PackedColumn;
  refresh: Int32Array;
  /** For each page, the record whose URL sorts first. */
  firstSpellings: Uint32Array;
  inCrawlOrder: Uint32Array;
}

/** Apart from `assemblePages`, so that these closures do not keep the parsed payloads alive. */
function pageAccessors(catalogue: Catalogue, columns: PageColumns): Pages {
  const { captures, titles, titleIds, refresh, firstSpellings, inCrawlOrder } = columns;
  const { url } = catalogue.columns;
  const titleOf = (at: number): string | null => (titleIds[at] === NONE ? null : stringAt(titles, titleIds[at]));
  const urlOf = (at: number): number => url[captures.ids[at]];
  /** The best capture of each spelling, as an index into `captures.ids`, in the order of the spellings. */
  const bySpelling = (page: number): number[] => {
    const [start, end] = [captures.starts[page], captures.starts[page + 1]];
    if (end === start + 1) return [start];
    const sorted = Array.from({ length: end - start }, (_, at) => start + at).sort((a, b) => urlOf(a) - urlOf(b));
    return sorted.filter((at, rank) => rank === 0 || urlOf(at) !== urlOf(sorted[rank - 1]));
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

/** `Crawl.links`, from the links of each address. */
export function pageLinks(pages: Pages, addresses: Addresses, links: SharedLists): IdLists {
  const capacity = pages.inCrawlOrder.reduce((sum, page) => sum + listLength(links, pages.address(page)), 0);
  return distinctLists({ count: pages.count, idCount: pages.count, capacity }, (page, add) => {
    forEachId(links, pages.address(page), (link) => {
      const target = addresses.page(addresses.landing(link));
      add(target === page ? NONE : target);
    });
  });
}
