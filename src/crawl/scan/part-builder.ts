import type { PageFeatures } from "../../features/page.js";
import { NONE } from "../crawl.js";
import {
  ID_COLUMN_NAMES,
  ID_COLUMNS,
  makeColumns,
  NUMBER_COLUMNS,
  renumber,
  tokenTableOf,
  type Documents,
  type IdColumn,
  type Merged,
  type NumberColumn,
  type Part,
} from "../part.js";
import { SharedListsBuilder } from "../shared-lists.js";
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

/** A part is closed at this many values, which bounds the heap however much a range expands. */
export const PART_SIZE = 2_000_000;

/** Turns strings into ids as the records go by, so that nothing of a record outlives it. */
export class PartBuilder {
  readonly #interners = new Map<string, Interner>();
  readonly #addresses = new AddressBook(this.#interner("addresses"));
  readonly #numberColumns = NUMBER_COLUMNS.map((name) => ({ name, values: [] as number[] }));
  readonly #idColumns = ID_COLUMN_NAMES.map((name) => ({ name, table: ID_COLUMNS[name], values: [] as number[] }));
  readonly #ties = { record: [] as number[], key: [] as number[] };
  readonly #documents = { record: [] as number[], title: [] as number[], refresh: [] as number[] };
  readonly #lists = {
    links: new SharedListsBuilder(),
    assets: new SharedListsBuilder(),
    guesses: new SharedListsBuilder(),
    mentions: new SharedListsBuilder(),
  };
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
    const record = this.#numberColumns[0].values.length;
    for (const { name, values } of this.#numberColumns) values.push(row[name]);
    for (const { name, table, values } of this.#idColumns) values.push(this.#idOf(table, row[name]));
    for (const key of row.ties) {
      this.#ties.record.push(record);
      this.#ties.key.push(this.#idOf("keys", key));
    }
    this.#size += ID_COLUMN_NAMES.length + NUMBER_COLUMNS.length + row.ties.length;
    return record;
  }

  addDocument(record: number, document: Document): void {
    const [lists, mentions] = [this.#lists, this.#interner("mentions")];
    const idsOf = (urls: readonly string[]): number[] => urls.map((url) => this.#addresses.idOf(url));
    this.#documents.record.push(record);
    this.#documents.title.push(document.title === null ? NONE : this.#interner("titles").idOf(document.title));
    this.#documents.refresh.push(this.#idOf("addresses", document.refresh ?? undefined));
    lists.links.add(idsOf(document.links));
    lists.assets.add(idsOf(document.assets));
    lists.guesses.add(idsOf(document.guesses ?? []));
    lists.mentions.add(document.mentions.map((mention) => mentions.idOf(mention)));
    this.#size += document.links.length + document.assets.length + document.mentions.length;
    for (const [group, rows] of this.#groups) {
      const tokens = document.groups.get(group);
      rows.addRow(tokens ?? []);
      this.#size += tokens?.size ?? 0;
    }
  }

  finish(): Part {
    const part: Omit<Part, "records"> = {
      tables: new Map(),
      spellings: this.#addresses.spellings(this.#interner("urls")),
      ties: { record: Int32Array.from(this.#ties.record), key: Int32Array.from(this.#ties.key) },
      batches: [this.#batch()],
    };
    const sorted = new Map<string, Merged>();
    for (const [name, interner] of this.#interners) {
      const { table, newIds } = interner.finish();
      sorted.set(name, { table, newIds: [newIds] });
      part.tables.set(name, table);
      renumber(part, name, newIds);
      if (name === "addresses") part.spellings.slice().forEach((value, id) => (part.spellings[newIds[id]] = value));
    }
    const { groups } = part.batches[0];
    for (const [group, rows] of groups) groups.set(group, sortRows(rows));
    const columns = new Map([...this.#numberColumns, ...this.#idColumns].map(({ name, values }) => [name, values]));
    return { ...part, records: makeColumns((name) => [columns.get(name) ?? []], sorted) };
  }

  #batch(): Documents {
    const [{ record, title, refresh }, lists] = [this.#documents, this.#lists];
    return {
      record: Int32Array.from(record),
      title: Int32Array.from(title),
      refresh: Int32Array.from(refresh),
      links: lists.links.finish(),
      assets: lists.assets.finish(),
      guesses: lists.guesses.finish(),
      mentions: lists.mentions.finish(),
      groups: new Map([...this.#groups].map(([group, builder]) => [group, builder.finish()])),
    };
  }

  #idOf(table: string, text: string | undefined): number {
    if (!text) return NONE;
    if (table === "addresses") return this.#addresses.idOf(text);
    return this.#interner(table).idOf(table === "keys" ? packKey(text) : text);
  }

  #interner(table: string): Interner {
    let interner = this.#interners.get(table);
    if (!interner) this.#interners.set(table, (interner = new Interner()));
    return interner;
  }
}
