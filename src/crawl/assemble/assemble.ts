import type { IdLists } from "../../run/matrix.js";
import type { Warn } from "../../run/run.js";
import type { Column } from "../columns.js";
import { NONE, type Addresses, type Crawl, type Pages, type TokenCounts } from "../crawl.js";
import { tableOf, tokenTableOf, type Part, type TokenRows } from "../part.js";
import { forEachId, listLength, type SharedLists } from "../shared-lists.js";
import { stringAt, type StringTable } from "../strings/table.js";
import { assembleAddresses } from "./addresses.js";
import { captureFinder, fileSubmissions } from "./captures.js";
import type { Catalogue } from "./catalogue.js";
import { Contents } from "./contents.js";
import { countedRecords, type Cut } from "./cut.js";
import { dropUnusedColumns, gatherRows } from "./groups.js";
import { followRedirects } from "./hyperlinks.js";
import { distinctLists, positionsById } from "./lists.js";
import { assemblePages, findPages } from "./pages.js";
import { assembleRecords } from "./records.js";
import { findLandings, findRedirects } from "./redirects.js";
import { findReferences } from "./references.js";
import { warnOfMissingOriginals } from "./revisits.js";

/** Every record of the crawl in one part, with its revisits resolved and every payload parsed. */
export interface Whole {
  part: Part;
  catalogue: Catalogue;
  originals: Column;
}

/** Relates the records that count to each other. If all do, the part's documents are used up. */
export function assemble(
  whole: Whole,
  cut: Cut,
  groupNames: readonly string[],
  warn: Warn,
): Omit<Crawl, "seeds" | "files" | "packaging"> {
  const { part, catalogue: all, originals } = whole;
  const captureOf = captureFinder(all, part.ties);
  const counts = countedRecords(all, captureOf, cut, warn);
  const catalogue = counts ? all.narrowedTo(counts) : all;
  warnOfMissingOriginals(all, originals, counts, warn);
  const contents = new Contents(all, part.batches, originals);
  const { pageAt, captures } = findPages(catalogue, contents);
  fileSubmissions(catalogue, captureOf, pageAt);
  const recordsAt = positionsById(catalogue.columns.address, catalogue.addressCount);
  const redirects = findRedirects(catalogue, recordsAt);
  const landings = findLandings(catalogue, { recordsAt, redirects, pageAt }, warn);
  const references = findReferences(catalogue, contents, {
    isFile: (address) =>
      recordsAt.starts[address + 1] > recordsAt.starts[address] && pageAt[landings[address]] === NONE,
    mentionCount: tableOf(part, "mentions").count,
  });
  const uncounted = counts && all.narrowedTo(counts.map((count) => 1 - count));
  if (uncounted) fileSubmissions(uncounted, captureOf, pageAt);
  const uncountedAt = uncounted ? positionsById(uncounted.columns.address, all.addressCount) : recordsAt;
  const columns = { recordsAt, uncountedAt, redirects, ...references, pageAt, landings };
  const addresses = assembleAddresses(part, catalogue, columns);
  const pages = assemblePages(catalogue, contents, { captures, addresses, titles: tableOf(part, "titles") });
  const groups = new Map<string, TokenCounts>();
  for (const group of groupNames) {
    const rows = gatherRows(group, contents, captures);
    if (!counts) for (const batch of part.batches) batch.groups.delete(group);
    const tokens = tableOf(part, tokenTableOf(group));
    groups.set(
      group,
      tokenCounts(group === "hyperlinks" ? followRedirects({ rows, tokens }, addresses) : { rows, tokens }),
    );
  }
  return {
    sources: catalogue.sources,
    window: cut.window,
    records: assembleRecords(all, captureOf, originals, counts && { counts, address: catalogue.columns.address }),
    addresses,
    pages,
    links: pageLinks(pages, addresses, references.links),
    groups,
  };
}

function tokenCounts({ rows, tokens }: { rows: TokenRows; tokens: StringTable }): TokenCounts {
  const tokenIds = dropUnusedColumns(rows.ids, tokens.count);
  return { ...rows, columns: tokenIds.length, token: (column) => stringAt(tokens, tokenIds[column]) };
}

function pageLinks(pages: Pages, addresses: Addresses, links: SharedLists): IdLists {
  const capacity = pages.inCrawlOrder.reduce((sum, page) => sum + listLength(links, pages.address(page)), 0);
  return distinctLists({ count: pages.count, idCount: pages.count, capacity }, (page, add) => {
    forEachId(links, pages.address(page), (link) => {
      const target = addresses.page(addresses.landing(link));
      add(target === page ? NONE : target);
    });
  });
}
