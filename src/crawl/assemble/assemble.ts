import type { IdLists } from "../../cluster/matrix.js";
import type { Warn } from "../../run/run.js";
import { NONE, type Addresses, type Crawl, type Pages, type TokenCounts } from "../crawl.js";
import { tableOf, tokenTableOf, type Part, type TokenRows } from "../part.js";
import { stringAt, stringCount, type StringTable } from "../strings/table.js";
import { assembleAddresses } from "./addresses.js";
import { captureFinder, fileSubmissions } from "./captures.js";
import type { Catalogue } from "./catalogue.js";
import { Contents } from "./contents.js";
import { dropUnusedColumns, gatherRows } from "./groups.js";
import { followRedirects } from "./hyperlinks.js";
import { distinctLists, positionsById } from "./lists.js";
import { assemblePages, findPages } from "./pages.js";
import { assembleRecords } from "./records.js";
import { findLandings, findRedirects } from "./redirects.js";
import { findReferences } from "./references.js";

/** Every record of the crawl in one part, with its revisits resolved and every payload parsed. */
export interface Whole {
  part: Part;
  catalogue: Catalogue;
  originals: Int32Array;
}

/** Relates the records to each other. The part's documents are used up. */
export function assemble(
  whole: Whole,
  groupNames: readonly string[],
  warn: Warn,
): Omit<Crawl, "seeds" | "files" | "packaging"> {
  const { part, catalogue, originals } = whole;
  const contents = new Contents(catalogue, part.batches, originals);
  const { pageAt, captures } = findPages(catalogue, contents);
  const captureOf = captureFinder(catalogue, part.ties);
  fileSubmissions(catalogue, captureOf, pageAt);
  const recordsAt = positionsById(catalogue.columns.address, catalogue.addressCount);
  const redirects = findRedirects(catalogue, recordsAt);
  const landings = findLandings(catalogue, { recordsAt, redirects, pageAt }, warn);
  const references = findReferences(catalogue, contents, {
    isFile: (address) =>
      recordsAt.starts[address + 1] > recordsAt.starts[address] && pageAt[landings[address]] === NONE,
    mentionCount: stringCount(tableOf(part, "mentions")),
  });
  const addresses = assembleAddresses(part, catalogue, { recordsAt, redirects, ...references, pageAt, landings });
  const pages = assemblePages(catalogue, contents, { captures, addresses, titles: tableOf(part, "titles") });
  const groups = new Map<string, TokenCounts>();
  for (const group of groupNames) {
    const rows = gatherRows(group, contents, captures);
    for (const batch of part.batches) batch.groups.delete(group);
    const tokens = tableOf(part, tokenTableOf(group));
    groups.set(
      group,
      tokenCounts(group === "hyperlinks" ? followRedirects({ rows, tokens }, addresses) : { rows, tokens }),
    );
  }
  return {
    sources: catalogue.sources,
    records: assembleRecords(catalogue, captureOf, originals),
    addresses,
    pages,
    links: pageLinks(pages, addresses, references.links),
    groups,
  };
}

function tokenCounts({ rows, tokens }: { rows: TokenRows; tokens: StringTable }): TokenCounts {
  const tokenIds = dropUnusedColumns(rows.ids, stringCount(tokens));
  return { ...rows, columns: tokenIds.length, token: (column) => stringAt(tokens, tokenIds[column]) };
}

function pageLinks(pages: Pages, addresses: Addresses, { starts, ids }: IdLists): IdLists {
  return distinctLists({ count: pages.count, idCount: pages.count, capacity: ids.length }, (page, add) => {
    const address = pages.address(page);
    for (let at = starts[address]; at < starts[address + 1]; at++) {
      const target = addresses.page(addresses.landing(ids[at]));
      add(target === page ? NONE : target);
    }
  });
}
