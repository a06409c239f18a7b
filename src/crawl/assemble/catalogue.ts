import { sourceName, type Place, type Source } from "../../archive/record.js";
import { countBelow, firstWhere } from "../../run/collections.js";
import { listAt, type IdLists } from "../../run/matrix.js";
import type { Warning } from "../../run/run.js";
import { NONE } from "../crawl.js";
import { idColumn, type PackedColumn } from "../part/columns.js";
import { unpackKey } from "../part/keys.js";
import { recordCount, tableOf, type Part, type RecordColumns } from "../part/part.js";
import { stringAt, type StringTable } from "../part/string-table.js";
import type { Scan } from "../scan/scan.js";
import { positionsById } from "./lists.js";

/** The records of the whole crawl, with the look-ups that relate them to each other. */
export class Catalogue {
  readonly sources: readonly Source[];
  readonly count: number;
  readonly columns: RecordColumns;
  readonly keyCount: number;
  readonly addressCount: number;
  readonly #urls: StringTable;
  readonly #keys: StringTable;
  readonly #words: string[];
  /** For each source, the number after that of its last record. */
  readonly #ends: number[] = [];
  readonly #madeFrom: [Pick<Part, "tables" | "records" | "spellings">, Scan["sources"]];

  constructor(part: Pick<Part, "tables" | "records" | "spellings">, sources: Scan["sources"]) {
    this.#madeFrom = [{ tables: part.tables, records: part.records, spellings: part.spellings }, sources];
    this.sources = sources.map(({ source }) => source);
    for (const [index, { records }] of sources.entries()) this.#ends.push((this.#ends[index - 1] ?? 0) + records);
    const words = tableOf(part, "words");
    this.count = recordCount(part);
    this.columns = part.records;
    this.#keys = tableOf(part, "keys");
    this.keyCount = this.#keys.count;
    this.addressCount = part.spellings.length;
    this.#urls = tableOf(part, "urls");
    this.#words = Array.from({ length: words.count }, (_, id) => stringAt(words, id));
  }

  /** The same records, but those marked 0 lose their address and their subject, so that no address lists them. */
  narrowedTo(isCounted: Uint8Array): Catalogue {
    const [part, sources] = this.#madeFrom;
    const narrow = (column: PackedColumn): PackedColumn =>
      idColumn(this.count, this.addressCount, (record) => (isCounted[record] ? column[record] : NONE));
    const { address, subject } = this.columns;
    const records = { ...this.columns, address: narrow(address), subject: narrow(subject) };
    return new Catalogue({ ...part, records }, sources);
  }

  /** The text of an id in a column of words, or "". */
  word(id: number): string {
    return id === NONE ? "" : this.#words[id];
  }

  /** The text of an id in a column of keys, or "". */
  key(id: number): string {
    return unpackKey(stringAt(this.#keys, id));
  }

  type(record: number): string {
    return this.word(this.columns.type[record]);
  }

  mime(record: number): string {
    return this.word(this.columns.mime[record]);
  }

  url(record: number): string {
    return stringAt(this.#urls, this.columns.url[record]);
  }

  hasFlag(record: number, flag: number): boolean {
    return (this.columns.flags[record] & flag) !== 0;
  }

  source(record: number): number {
    const ends = this.#ends;
    return firstWhere(0, ends.length, (source) => ends[source] > record);
  }

  place(record: number): Place {
    const { offset, skip, length, memberLength } = this.columns;
    return { offset: offset[record], skip: skip[record], length: length[record], memberLength: memberLength[record] };
  }

  /**
   * Gives the record with a WARC-Record-ID, or NONE. Where ids repeat, as in two copies of a file, it is the one
   * closest to `from`. Its table is large, so it is not kept here, and is freed with the function.
   */
  recordFinder(): (key: number, from: number) => number {
    let byId: IdLists | undefined;
    return (key, from) => {
      if (key === NONE) return NONE;
      const { starts, ids } = (byId ??= positionsById(this.columns.id, this.keyCount));
      return starts[key + 1] === starts[key] + 1 ? ids[starts[key]] : this.closest(listAt(byId, key), from);
    };
  }

  /** Of some records, ascending, the one closest to `from`, and in its source if any is; or NONE. */
  closest(records: Uint32Array, from: number): number {
    if (records.length < 2) return nearest(records, from);
    const source = this.source(from);
    const start = firstWhere(0, records.length, (at) => this.source(records[at]) >= source);
    const end = firstWhere(0, records.length, (at) => this.source(records[at]) > source);
    return nearest(start < end ? records.subarray(start, end) : records, from);
  }

  /** The records of these types, ascending. */
  recordsOfTypes(types: readonly string[]): number[] {
    const isWanted = this.#words.map((word) => types.includes(word));
    const records: number[] = [];
    const { type } = this.columns;
    for (let record = 0; record < this.count; record++)
      if (type[record] !== NONE && isWanted[type[record]]) records.push(record);
    return records;
  }

  /** The records of these types, by their value in a column. */
  groupedBy(column: "address" | "digest", types: readonly string[]): IdLists {
    const [values, idCount] = [this.columns[column], column === "address" ? this.addressCount : this.keyCount];
    const valueOf = (record: number): number => (types.includes(this.type(record)) ? values[record] : NONE);
    return positionsById(idColumn(this.count, idCount, valueOf), idCount);
  }

  warning(record: number, code: string, message: string): Warning {
    return { code, message, file: sourceName(this.sources[this.source(record)]), offset: this.columns.offset[record] };
  }
}

/** The item of an ascending list that is closest to `target`, the earlier of two, or NONE. */
function nearest(list: Uint32Array, target: number): number {
  if (list.length === 0) return NONE;
  const after = countBelow(list, target);
  if (after === 0) return list[0];
  if (after === list.length) return list[after - 1];
  return target - list[after - 1] <= list[after] - target ? list[after - 1] : list[after];
}
