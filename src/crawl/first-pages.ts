// For `--first N`: a crawl reduced to the N pages that are nearest to its seeds.
import { columnFrequencies, keepColumns, listAt, packLists, range, rowAt } from "../run/matrix.js";
import { NONE, urlCount, type Crawl, type TokenCounts } from "./crawl.js";

/**
 * The pages that a breadth-first crawl from the seeds meets first, ascending, up to `count` URLs: each spelling counts,
 * as in every result. A page with more spellings than there is room for is passed over, unless it is a seed.
 */
export function firstPages(crawl: Crawl, seeds: readonly number[], count: number): Uint32Array {
  const met = new Set(seeds);
  let room = count - urlCount(crawl, Uint32Array.from(seeds));
  for (const page of met) {
    for (const target of listAt(crawl.links, page)) {
      const urls = crawl.pages.spellings(target).length;
      if (met.has(target) || urls > room) continue;
      met.add(target);
      room -= urls;
    }
  }
  return Uint32Array.from(met).sort();
}

/** The crawl as if only `kept`, ascending, were pages: its page `i` is `kept[i]`. Records and addresses stay. */
export function restrictCrawl(crawl: Crawl, kept: Uint32Array): Crawl {
  const { addresses, pages } = crawl;
  const positions = new Map(Array.from(kept, (page, position) => [page, position]));
  const renumber = (page: number): number => positions.get(page) ?? NONE;
  const renumberAll = (some: Uint32Array): Uint32Array => some.filter((page) => positions.has(page)).map(renumber);
  return {
    ...crawl,
    restrictedFrom: crawl,
    addresses: { ...addresses, page: (address) => renumber(addresses.page(address)) },
    pages: {
      count: kept.length,
      address: (page) => pages.address(kept[page]),
      url: (page) => pages.url(kept[page]),
      spellings: (page) => pages.spellings(kept[page]),
      capture: (page) => pages.capture(kept[page]),
      title: (page) => pages.title(kept[page]),
      titles: (page) => pages.titles(kept[page]),
      refresh: (page) => renumber(pages.refresh(kept[page])),
      inCrawlOrder: renumberAll(pages.inCrawlOrder),
    },
    links: packLists(Array.from(kept, (page) => renumberAll(listAt(crawl.links, page)))),
    groups: new Map(Array.from(crawl.groups, ([name, group]) => [name, keepRows(group, kept)])),
  };
}

/** The rows of the kept pages, without the columns of tokens that none of them has. */
function keepRows(group: TokenCounts, kept: Uint32Array): TokenCounts {
  const rows = Array.from(kept, (page) => rowAt(group, page));
  const { starts, ids } = packLists(rows.map((row) => row.ids));
  const values = new Float32Array(ids.length);
  rows.forEach((row, position) => values.set(row.values, starts[position]));
  const matrix = { starts, ids, values, columns: group.columns };
  const frequencies = columnFrequencies(matrix);
  const isUsed = (column: number): boolean => frequencies[column] > 0;
  const used = range(group.columns).filter(isUsed);
  return { ...keepColumns(matrix, isUsed), token: (column) => group.token(used[column]) };
}
