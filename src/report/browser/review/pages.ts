import prettyBytes from "pretty-bytes";
import { urlIn } from "../../../labels/cells.js";
import { addressOf } from "../../../url/address.js";
import type { PageColumns, SiteData } from "../../data.js";
import { fromRuns, type Runs } from "../../runs.js";

/** The crawl's pages, a column for each property. */
export interface PageTable extends PageColumns {
  addresses: string[];
  /** Every page's number, ascending. */
  all: number[];
}

/** For each page of the crawl, 1 if it is in the set and 0 if not. */
export type Membership = Uint8Array;

export function pageTable(columns: PageColumns): PageTable {
  return { ...columns, addresses: columns.urls.map(addressOf), all: [...columns.urls.keys()] };
}

export function membership(runs: Runs, table: PageTable): Membership {
  const members = new Uint8Array(table.all.length);
  for (const page of fromRuns(runs)) members[page] = 1;
  return members;
}

export function countIn(pages: readonly number[], members: Membership): number {
  return pages.reduce((count, page) => count + members[page], 0);
}

/** The size of a site's archive. Only the run knows which assets a page needs, so after a change it is an estimate. */
export function sizeText(pages: readonly number[], site: SiteData, table: PageTable, changed: boolean): string {
  const bytes = pages.reduce((sum, page) => sum + table.bytes[page], site.otherBytes);
  return `${changed ? "≈ " : ""}${prettyBytes(Math.max(0, bytes))}`;
}

/** A record can name anything as its target, but a list of labels or overrides takes only URLs. */
export function canBeListed(page: number, { urls }: PageTable): boolean {
  return urls[page] !== "*" && urlIn(urls[page]) !== undefined;
}

export function nameOf(page: number, table: PageTable): string {
  return table.titles[page] || table.addresses[page];
}

export function groupBy<Key>(pages: readonly number[], keyOf: (page: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const page of pages) {
    const key = keyOf(page);
    const group = groups.get(key);
    if (group) group.push(page);
    else groups.set(key, [page]);
  }
  return groups;
}
