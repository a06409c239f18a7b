import type { Crawl, PageRun } from "../crawl/crawl.js";
import type { PageColumns } from "./data.js";
import { MAX_TITLE_LENGTH } from "./limits.js";
import { toRuns, type Runs } from "./runs.js";

/** Like the command line, a report lists and counts each captured spelling of a page, so it has numbers of its own. */
export interface PageRows {
  columns: PageColumns;
  of(page: number): number[];
  runs(ascendingPages: Iterable<number>): Runs;
  run(pages: PageRun): Runs;
}

export function pageRows(crawl: Crawl): PageRows {
  const columns: PageColumns = { urls: [], titles: [], bytes: [] };
  const starts = [0];
  for (let page = 0; page < crawl.pages.count; page++) {
    crawl.pages.spellings(page).forEach((url, index) => {
      columns.urls.push(url);
      columns.titles.push(crawl.pages.title(page)?.slice(0, MAX_TITLE_LENGTH) ?? "");
      columns.bytes.push(index === 0 ? bytesOf(crawl, page) : 0);
    });
    starts.push(columns.urls.length);
  }
  const of = (page: number): number[] =>
    Array.from({ length: starts[page + 1] - starts[page] }, (_, index) => starts[page] + index);
  function* rowsOf(pages: Iterable<number>): Generator<number> {
    for (const page of pages) for (let row = starts[page]; row < starts[page + 1]; row++) yield row;
  }
  return {
    columns,
    of,
    runs: (pages) => toRuns(rowsOf(pages)),
    run: ({ first, end }) => [starts[first], starts[end] - starts[first]],
  };
}

function bytesOf({ pages, addresses, records }: Crawl, page: number): number {
  const captured = [...addresses.records(pages.address(page))].flatMap((record) => [...records.capture(record)]);
  return [...new Set(captured)].reduce((bytes, record) => bytes + records.storedBytes(record), 0);
}
