// Relates the scanned records to each other, and so makes the `Crawl`.
//
//   catalogue.ts                the records' columns, with look-ups by id, type and source
//   revisits.ts, rereads.ts     each revisit's original; the payloads that can be parsed only once those are known
//   captures.ts, counted.ts     which records belong to one fetch; which of them count
//   payloads.ts                 each record's parsed payload, and the best capture of a page
//   redirects.ts                where each address leads
//   records.ts, addresses.ts, pages.ts, groups.ts    the members of `Crawl` with those names
//   lists.ts                    two ways to build lists of ids
//
// A `Crawl` is closures over typed arrays, and a closure keeps alive whatever its sibling closures use. So each member
// is made in a function of its own, which sees only the arrays that it needs.
import type { Warn } from "../../run/run.js";
import { NONE, type Crawl, type TokenCounts } from "../crawl.js";
import type { PackedColumn } from "../part/columns.js";
import { tableOf, tokenTableOf, type Part } from "../part/part.js";
import { assembleAddresses, findReferences } from "./addresses.js";
import { captureFinder, readdressSubmissions } from "./captures.js";
import type { Catalogue } from "./catalogue.js";
import { countedRecords, type CrawlExtent } from "./counted.js";
import { followRedirects, rowsOfPages, tokenCounts } from "./groups.js";
import { positionsById } from "./lists.js";
import { assemblePages, findPages, pageLinks } from "./pages.js";
import { Payloads } from "./payloads.js";
import { assembleRecords } from "./records.js";
import { findLandings, findRedirects } from "./redirects.js";
import { warnOfMissingOriginals } from "./revisits.js";

/** Every record of the crawl in one part, with its revisits resolved and every payload parsed. */
export interface JoinedScans {
  part: Part;
  catalogue: Catalogue;
  originals: PackedColumn;
}

/** A crawl without what its files say beside their records. */
export type Assembled = Omit<Crawl, "seeds" | "files" | "packaging">;

/**
 * Makes a crawl of the records within `extent`. If that is all of them, the part's feature groups are freed as it goes.
 */
export function assemble(
  joined: JoinedScans,
  extent: CrawlExtent,
  groupNames: readonly string[],
  warn: Warn,
): Assembled {
  const { part, catalogue: all, originals } = joined;
  const captureOf = captureFinder(all, part.ties);
  const isCounted = countedRecords(all, captureOf, extent, warn);
  const catalogue = isCounted ? all.narrowedTo(isCounted) : all;
  warnOfMissingOriginals(all, originals, isCounted, warn);

  const payloads = new Payloads(all, part.batches, originals);
  const { pageAt, captures } = findPages(catalogue, payloads);
  readdressSubmissions(catalogue, captureOf, pageAt);

  const recordsAt = positionsById(catalogue.columns.address, catalogue.addressCount);
  const redirects = findRedirects(catalogue, recordsAt);
  const landings = findLandings(catalogue, { recordsAt, redirects, pageAt }, warn);

  const references = findReferences(catalogue, payloads, {
    isFile: (address) =>
      recordsAt.starts[address + 1] > recordsAt.starts[address] && pageAt[landings[address]] === NONE,
    mentionCount: tableOf(part, "mentions").count,
  });
  const uncounted = isCounted && all.narrowedTo(isCounted.map((bit) => 1 - bit));
  if (uncounted) readdressSubmissions(uncounted, captureOf, pageAt);
  const uncountedAt = uncounted ? positionsById(uncounted.columns.address, all.addressCount) : recordsAt;
  const columns = { recordsAt, uncountedAt, redirects, ...references, pageAt, landings };
  const addresses = assembleAddresses(part, catalogue, columns);
  const pages = assemblePages(catalogue, payloads, { captures, addresses, titles: tableOf(part, "titles") });

  const groups = new Map<string, TokenCounts>();
  for (const group of groupNames) {
    const rows = rowsOfPages(group, payloads, captures);
    if (!isCounted) for (const batch of part.batches) batch.groups.delete(group);
    const found = { rows, tokens: tableOf(part, tokenTableOf(group)) };
    groups.set(group, tokenCounts(group === "hyperlinks" ? followRedirects(found, addresses) : found));
  }
  return {
    sources: catalogue.sources,
    window: extent.window,
    records: assembleRecords(all, captureOf, originals, isCounted && { isCounted, address: catalogue.columns.address }),
    addresses,
    pages,
    links: pageLinks(pages, addresses, references.links),
    groups,
  };
}
