import { packLists } from "../../cluster/matrix.js";
import type { PageFeatures } from "../../features/page.js";
import { NONE } from "../crawl.js";
import {
  ID_COLUMN_NAMES,
  ID_COLUMNS,
  makeColumns,
  NUMBER_COLUMN_NAMES,
  renumber,
  tokenTableOf,
  type Documents,
  type IdColumn,
  type NumberColumn,
  type Part,
} from "../part.js";
import { Interner } from "../strings/interner.js";
import { AddressBook } from "./address-book.js";
import { packKey } from "./keys.js";
import { sortRows, TokenRowsBuilder } from "./token-rows.js";

/** One record's values. A column of addresses takes a URL. */
export type RecordRow = Record<IdColumn, string | undefined> & Record<NumberColumn, number> & { ties: string[] };

/** What one payload says. */
export interface Document extends PageFeatures {
  guesses?: string[];
}

interface DocumentRow {
  record: number;
  title: number;
  refresh: number;
  links: number[];
  assets: number[];
  guesses: number[];
  mentions: number[];
}

/** A part is closed at this many values, which bounds the heap however much a range expands. */
export const PART_SIZE = 2_000_000;

/** Turns strings into ids as the records go by, so that nothing of a record outlives it. */
export class PartBuilder {
  readonly #interners = new Map<string, Interner>();
  readonly #addresses = new AddressBook(this.#interner("addresses"));
  readonly #columns = new Map([...ID_COLUMN_NAMES, ...NUMBER_COLUMN_NAMES].map((column) => [column, [] as number[]]));
  readonly #ties = { record: [] as number[], key: [] as number[] };
  readonly #documents: DocumentRow[] = [];
  readonly #groups: Map<string, TokenRowsBuilder>;
  #size = 0;

  constructor(groups: readonly string[]) {
    this.#groups = new Map(groups.map((group) => [group, new TokenRowsBuilder(this.#interner(tokenTableOf(group)))]));
  }

  /** How many values it holds. */
  get size(): number {
    return this.#size;
  }

  /** Returns the record's number within the part. */
  addRecord(row: RecordRow): number {
    const record = this.#column("offset").length;
    for (const column of NUMBER_COLUMN_NAMES) this.#column(column).push(row[column]);
    for (const column of ID_COLUMN_NAMES) this.#column(column).push(this.#idOf(ID_COLUMNS[column], row[column]));
    for (const key of row.ties) {
      this.#ties.record.push(record);
      this.#ties.key.push(this.#idOf("keys", key));
    }
    this.#size += this.#columns.size + row.ties.length;
    return record;
  }

  addDocument(record: number, document: Document): void {
    this.#documents.push({
      record,
      title: document.title === null ? NONE : this.#interner("titles").idOf(document.title),
      refresh: this.#idOf("addresses", document.refresh ?? undefined),
      links: document.links.map((url) => this.#addresses.idOf(url)),
      assets: document.assets.map((url) => this.#addresses.idOf(url)),
      guesses: document.guesses?.map((url) => this.#addresses.idOf(url)) ?? [],
      mentions: document.mentions.map((mention) => this.#interner("mentions").idOf(mention)),
    });
    this.#size += document.links.length + document.assets.length + document.mentions.length;
    for (const [group, rows] of this.#groups) {
      const tokens = document.groups.get(group);
      rows.addRow(tokens ?? []);
      this.#size += tokens?.size ?? 0;
    }
  }

  finish(): Part {
    const part: Part = {
      tables: new Map(),
      spellings: this.#addresses.spellings(this.#interner("urls")),
      records: makeColumns((column) => [this.#column(column)]),
      ties: { record: Int32Array.from(this.#ties.record), key: Int32Array.from(this.#ties.key) },
      batches: [this.#batch()],
    };
    for (const [name, interner] of this.#interners) {
      const { table, newIds } = interner.finish();
      part.tables.set(name, table);
      renumber(part, name, newIds);
      if (name === "addresses") part.spellings.slice().forEach((value, id) => (part.spellings[newIds[id]] = value));
    }
    const { groups } = part.batches[0];
    for (const [group, rows] of groups) groups.set(group, sortRows(rows));
    return part;
  }

  #batch(): Documents {
    const rows = this.#documents;
    return {
      record: Int32Array.from(rows, (row) => row.record),
      title: Int32Array.from(rows, (row) => row.title),
      refresh: Int32Array.from(rows, (row) => row.refresh),
      links: packLists(rows.map((row) => row.links)),
      assets: packLists(rows.map((row) => row.assets)),
      guesses: packLists(rows.map((row) => row.guesses)),
      mentions: packLists(rows.map((row) => row.mentions)),
      groups: new Map([...this.#groups].map(([group, builder]) => [group, builder.finish()])),
    };
  }

  #idOf(table: string, text: string | undefined): number {
    if (!text) return NONE;
    if (table === "addresses") return this.#addresses.idOf(text);
    return this.#interner(table).idOf(table === "keys" ? packKey(text) : text);
  }

  #column(name: IdColumn | NumberColumn): number[] {
    return this.#columns.get(name) as number[];
  }

  #interner(table: string): Interner {
    let interner = this.#interners.get(table);
    if (!interner) this.#interners.set(table, (interner = new Interner()));
    return interner;
  }
}
