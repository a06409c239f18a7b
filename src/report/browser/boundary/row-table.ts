import { NONE } from "../../../crawl/crawl.js";
import { urlIn } from "../../../labels/cells.js";
import type { CapturedAddresses } from "../../../labels/entries.js";
import { firstWhere, groupBy } from "../../../run/collections.js";
import { addressOf } from "../../../url/address.js";
import type { BoundaryData, DocumentUsers } from "../../boundary-data.js";
import { sumOver, unpackRows, type RowSet } from "../../row-set.js";
import { readable } from "../text.js";

/** For each row, 1 if it is in the set and 0 if not. */
export type Membership = Uint8Array;

/** The crawl's pages and then its documents, by row number. It is the same for every site. */
export class RowTable {
  readonly urls: readonly string[];
  readonly titles: readonly string[];
  readonly addresses: readonly string[];
  /** These three list rows, ascending. */
  readonly all: readonly number[];
  readonly pages: readonly number[];
  readonly documents: readonly number[];
  readonly bytesOf: (rows: RowSet) => number;
  #captured: CapturedAddresses | undefined;

  constructor(readonly data: BoundaryData) {
    const { urls, titles, bytes, pageCount } = data.rows;
    this.urls = urls;
    this.titles = titles;
    this.addresses = urls.map(addressOf);
    this.all = [...urls.keys()];
    this.pages = this.all.slice(0, pageCount);
    this.documents = this.all.slice(pageCount);
    this.bytesOf = sumOver(bytes);
  }

  isDocument(row: number): boolean {
    return row >= this.pages.length;
  }

  usersOf(document: number): DocumentUsers {
    return this.data.documents[document - this.pages.length];
  }

  /** A page's title, or a document's file name. */
  nameOf(row: number): string {
    const address = readable(this.addresses[row]);
    return this.titles[row] || (this.isDocument(row) && /[^/?]*(?=\?|$)/.exec(address)?.[0]) || address;
  }

  /** A record can name anything as its target, but a list of labels or overrides takes only URLs. */
  canBeListed(row: number): boolean {
    return this.urls[row] !== "*" && urlIn(this.urls[row]) !== undefined;
  }

  /** The rows of all the spellings of its address. */
  spellingsOf(row: number): number[] {
    let [first, end] = [row, row + 1];
    while (this.addresses[first - 1] === this.addresses[row]) first--;
    while (this.addresses[end] === this.addresses[row]) end++;
    return this.all.slice(first, end);
  }

  membership(...sets: RowSet[]): Membership {
    const members = new Uint8Array(this.all.length);
    for (const set of sets) for (const row of unpackRows(set)) members[row] = 1;
    return members;
  }

  /** As a crawl whose records are the rows, so that overrides are matched here by the code that `filter` uses. */
  get captured(): CapturedAddresses {
    return (this.#captured ??= capturedIn(this));
  }
}

export function countInside(rows: readonly number[], members: Membership): number {
  return rows.reduce((count, row) => count + Number(members[row] === 1), 0);
}

function capturedIn(table: RowTable): CapturedAddresses {
  const rowsAt = groupBy(table.all, (row) => table.addresses[row]);
  // A file may name a seed by any address that redirects to its page.
  const landings = new Map(
    table.data.sites.flatMap(({ seed, seedCells, seedPage }) =>
      [seed, seedCells.overrides || seed].map((url) => [addressOf(url), table.addresses[seedPage]]),
    ),
  );
  const texts = [...new Set([...rowsAt.keys(), ...landings.keys()])].sort();
  const idOf = (text: string): number => {
    const id = firstWhere(0, texts.length, (at) => texts[at] >= text);
    return texts[id] === text ? id : NONE;
  };
  const rowsOf = (address: number): number[] => rowsAt.get(texts[address]) ?? [];
  return {
    records: { url: (row) => table.urls[row] },
    addresses: {
      count: texts.length,
      find: (url) => idOf(addressOf(url)),
      text: (address) => texts[address],
      url: (address) => table.urls[rowsOf(address)[0]],
      records: (address) => Uint32Array.from(rowsOf(address)),
      outsideWindow: () => new Uint32Array(),
      page: (address) => rowsOf(address).find((row) => !table.isDocument(row)) ?? NONE,
      landing: (address) => (rowsAt.has(texts[address]) ? address : idOf(landings.get(texts[address]) ?? "")),
    },
  };
}
