import type { PageFeatures } from "../../features/page.js";
import { detach } from "../../run/detach.js";
import { addressOf } from "../../url/address.js";
import { NONE } from "../crawl.js";
import { packKey } from "./keys.js";
import {
  HTTP_SPELLING,
  HTTPS_SPELLING,
  ID_COLUMN_NAMES,
  ID_COLUMNS,
  makeColumns,
  NUMBER_COLUMNS,
  renumber,
  tokenTableOf,
  type IdColumnName,
  type NumberColumnName,
  type ParsedBatch,
  type Part,
} from "./part.js";
import { SharedListsBuilder } from "./shared-lists.js";
import { Interner, type MergedTable } from "./string-table.js";
import { sortRows, TokenRowsBuilder } from "./token-rows.js";

/** Callers start a new builder past this size, which bounds the heap however far a compressed range expands. */
export const MOST_VALUES_IN_A_PART = 2_000_000;

/** One record's values, with strings where the part will have ids. A column of addresses takes a URL. */
export type RecordRow = Record<IdColumnName, string | undefined> &
  Record<NumberColumnName, number> & { ties: string[] };

export interface ParsedPayload extends PageFeatures {
  /** See `ParsedBatch.guesses`. */
  guesses?: string[];
}

/** Turns strings into ids as the records go by, so that nothing of a record outlives it. */
export class PartBuilder {
  readonly #interners = new Map<string, Interner>();
  readonly #addresses = new AddressInterner(this.#interner("addresses"));
  readonly #numberColumns = NUMBER_COLUMNS.map((name) => ({ name, values: [] as number[] }));
  readonly #idColumns = ID_COLUMN_NAMES.map((name) => ({ name, table: ID_COLUMNS[name], values: [] as number[] }));
  readonly #ties = { record: [] as number[], key: [] as number[] };
  readonly #parsed = { record: [] as number[], title: [] as number[], refresh: [] as number[] };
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

  addParsed(record: number, payload: ParsedPayload): void {
    const [lists, mentions] = [this.#lists, this.#interner("mentions")];
    const idsOf = (urls: readonly string[]): number[] => urls.map((url) => this.#addresses.idOf(url));
    this.#parsed.record.push(record);
    this.#parsed.title.push(payload.title === null ? NONE : this.#interner("titles").idOf(payload.title));
    this.#parsed.refresh.push(this.#idOf("addresses", payload.refresh ?? undefined));
    lists.links.add(idsOf(payload.links));
    lists.assets.add(idsOf(payload.assets));
    lists.guesses.add(idsOf(payload.guesses ?? []));
    lists.mentions.add(payload.mentions.map((mention) => mentions.idOf(mention)));
    this.#size += payload.links.length + payload.assets.length + payload.mentions.length;
    for (const [group, rows] of this.#groups) {
      const tokens = payload.groups.get(group);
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
    const sorted = new Map<string, MergedTable>();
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

  #batch(): ParsedBatch {
    const [{ record, title, refresh }, lists] = [this.#parsed, this.#lists];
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

/** Gives each URL the id of its address, working that out once for each spelling. */
class AddressInterner {
  readonly #idsByUrl = new Map<string, number>();
  /** By address id, the spelling that is preferred so far. Joining parts prefers the same one. */
  readonly #spellings: (number | string)[] = [];

  constructor(private readonly addresses: Interner) {}

  idOf(url: string): number {
    return this.#idsByUrl.get(url) ?? this.#add(detach(url));
  }

  spellings(urls: Interner): Int32Array {
    return Int32Array.from(this.#spellings, (spelling) =>
      typeof spelling === "string" ? urls.idOf(spelling) : spelling,
    );
  }

  #add(url: string): number {
    const address = addressOf(url);
    const id = this.addresses.idOf(address);
    this.#idsByUrl.set(url, id);
    const spelling = spellingOf(url, address);
    if (id === this.#spellings.length || isPreferred(spelling, this.#spellings[id])) this.#spellings[id] = spelling;
    return id;
  }
}

/** HTTPS_SPELLING or HTTP_SPELLING if the URL is only that scheme and its address; else the URL. */
function spellingOf(url: string, address: string): number | string {
  if (!url.endsWith(address)) return url;
  const scheme = url.slice(0, url.length - address.length);
  return scheme === "https://" ? HTTPS_SPELLING : scheme === "http://" ? HTTP_SPELLING : url;
}

/** The order in which `Part.spellings` will have them: the two schemes, then whole URLs as their table sorts them. */
function isPreferred(a: number | string, b: number | string): boolean {
  return typeof a === typeof b ? a < b : typeof a === "number";
}
