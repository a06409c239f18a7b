import { addressOf } from "../../../features/address.js";
import type { PageColumns } from "../../data.js";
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

export function bytesOf(pages: readonly number[], table: PageTable): number {
  return pages.reduce((bytes, page) => bytes + table.bytes[page], 0);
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
