/// <reference lib="es2024.string" />
import { firstWhere } from "../../run/collections.js";
import { detach } from "../../run/detach.js";
import { SitecarveError } from "../../run/errors.js";
import { NONE } from "../crawl.js";

/**
 * Distinct strings in the order of JavaScript's `<`, as UTF-8 outside the heap. A string's id is its rank, so ids do
 * not depend on the order in which the strings were met.
 *
 * Sorted URLs differ only near their ends, so they are front-coded: after `example.org/news/1`, `example.org/news/22`
 * is stored as 17 bytes shared, 2 more, and `22`. The first string of each block is stored whole.
 */
export interface StringTable {
  readonly count: number;
  /** The bytes of all the strings, written out in full. */
  readonly fullLength: number;
  /** Where each block starts in `bytes`. */
  readonly blocks: Uint32Array;
  readonly bytes: Uint8Array;
}

export const NO_STRINGS: StringTable = { count: 0, fullLength: 0, blocks: new Uint32Array(), bytes: new Uint8Array() };

const STRINGS_IN_A_BLOCK = 8;

/**
 * Bytes of distinct strings of one kind, such as the ids and digests of some 100 million records. A crawl with more is
 * refused.
 */
const LARGEST_STRING_TABLE = 2 ** 32 - 1;

/** The two lengths before each string have up to 32 bits each, at seven bits to a byte. */
const MOST_LENGTH_BYTES = 10;

/** The string with this id, or "" for NONE. */
export function stringAt(table: StringTable, id: number): string {
  if (id === NONE) return "";
  const { bytes, length } = reader.seek(table, id);
  return bytes.toString(undefined, 0, length);
}

/** The id of a string, or NONE. */
export function findString(table: StringTable, text: string): number {
  wanted.set(text);
  const opensLater = (block: number): boolean => reader.seek(table, block * STRINGS_IN_A_BLOCK).compare(wanted) > 0;
  const block = firstWhere(0, table.blocks.length, opensLater) - 1;
  if (block < 0) return NONE;
  const found = reader.seek(table, block * STRINGS_IN_A_BLOCK);
  while (found.compare(wanted) < 0 && reader.id + 1 < table.count) reader.next(table);
  return found.compare(wanted) === 0 ? reader.id : NONE;
}

/** Numbers strings as they come. `finish` sorts them, and tells each one's final id. */
export class Interner {
  readonly #ids = new Map<string, number>();

  idOf(text: string): number {
    return this.#ids.get(text) ?? this.#add(text);
  }

  finish(): { table: StringTable; newIds: Uint32Array } {
    const sorted = [...this.#ids.keys()].sort();
    const newIds = new Uint32Array(sorted.length);
    sorted.forEach((text, rank) => (newIds[this.idOf(text)] = rank));
    return { table: packStrings(sorted), newIds };
  }

  #add(text: string): number {
    // UTF-8 turns half a surrogate pair into U+FFFD. Doing so here keeps the table's strings distinct and sorted.
    if (!text.isWellFormed()) return this.idOf(text.toWellFormed());
    const id = this.#ids.size;
    this.#ids.set(detach(text), id);
    return id;
  }
}

/** `sorted` must be distinct and ascending. */
function packStrings(sorted: readonly string[]): StringTable {
  const text = sorted.join("");
  const bytes = Buffer.from(text);
  const writer = new StringWriter(sorted.length, bytes.length);
  const buffer = new Utf8Buffer();
  let start = 0;
  for (const string of sorted) {
    buffer.splice(0, bytes, start, bytes.length === text.length ? string.length : Buffer.byteLength(string));
    start += buffer.length;
    writer.add(buffer);
  }
  const table = writer.finish();
  // A view would take all of its buffer along to another thread.
  return { ...table, bytes: table.bytes.slice() };
}

/** `newIds[i][id]` is the id in `table` of the string that had `id` in the i-th of the merged tables. */
export interface MergedTable {
  table: StringTable;
  newIds: Uint32Array[];
}

/** A table that has strings left, with the new id of each that it has given. */
interface MergeInput {
  table: StringTable;
  reader: StringReader;
  newIds: Uint32Array;
}

/** The union of the tables. No string is decoded. */
export function mergeTables(tables: readonly StringTable[]): MergedTable {
  const sumOf = (size: "count" | "fullLength"): number => tables.reduce((sum, table) => sum + table[size], 0);
  const writer = new StringWriter(sumOf("count"), sumOf("fullLength"));
  const newIds = tables.map((table) => new Uint32Array(table.count));
  const heap = tables.flatMap((table, at): MergeInput[] => {
    if (table.count === 0) return [];
    const reader = new StringReader();
    reader.seek(table, 0);
    return [{ table, reader, newIds: newIds[at] }];
  });
  // A binary heap of the inputs, by their next string. A sorted array is a valid start.
  heap.sort(byNextString);
  while (heap.length > 0) {
    const { table, reader, newIds: ids } = heap[0];
    ids[reader.id] = writer.add(reader.current);
    if (reader.id + 1 < ids.length) reader.next(table);
    else {
      heap[0] = heap[heap.length - 1];
      heap.pop();
    }
    siftDown(heap);
  }
  return { table: writer.finish(), newIds };
}

function byNextString(a: MergeInput, b: MergeInput): number {
  return a.reader.current.compare(b.reader.current);
}

function siftDown(heap: MergeInput[]): void {
  for (let parent = 0, child = 1; child < heap.length; parent = child, child = 2 * child + 1) {
    if (child + 1 < heap.length && byNextString(heap[child + 1], heap[child]) < 0) child++;
    const above = heap[parent];
    if (byNextString(above, heap[child]) <= 0) return;
    heap[parent] = heap[child];
    heap[child] = above;
  }
}

/** The bytes of one string, at the start of a buffer that is used again for the next. */
class Utf8Buffer {
  bytes = Buffer.allocUnsafeSlow(256);
  length = 0;

  set(text: string): this {
    this.reserve(3 * text.length);
    this.length = this.bytes.write(text);
    return this;
  }

  /** Replaces all but the first `kept` bytes. */
  splice(kept: number, source: Uint8Array, from: number, count: number): void {
    this.reserve(kept + count);
    const { bytes } = this;
    for (let at = 0; at < count; at++) bytes[kept + at] = source[from + at];
    this.length = kept + count;
  }

  commonPrefixLength(other: Utf8Buffer): number {
    const [ours, theirs, most] = [this.bytes, other.bytes, Math.min(this.length, other.length)];
    let count = 0;
    while (count < most && ours[count] === theirs[count]) count++;
    return count;
  }

  compare(other: Utf8Buffer): number {
    const at = this.commonPrefixLength(other);
    const isPrefix = at === this.length || at === other.length;
    return isPrefix ? this.length - other.length : utf16Rank(this.bytes[at]) - utf16Rank(other.bytes[at]);
  }

  private reserve(length: number): void {
    if (length > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * length);
  }
}

/** JavaScript compares UTF-16 units, so U+E000 to U+FFFF come after all the characters of four bytes. */
function utf16Rank(byte: number): number {
  return byte === 0xee || byte === 0xef ? byte + 0x10 : byte;
}

/** Steps through a table's strings. It does not hold the table, so one reader can serve all and keep none alive. */
class StringReader {
  readonly current = new Utf8Buffer();
  /** The id of `current`. */
  id = NONE;
  private position = 0;

  seek(table: StringTable, id: number): Utf8Buffer {
    const block = Math.floor(id / STRINGS_IN_A_BLOCK);
    this.position = table.blocks[block];
    this.id = block * STRINGS_IN_A_BLOCK - 1;
    while (this.id < id) this.next(table);
    return this.current;
  }

  next({ bytes }: StringTable): void {
    const shared = this.readNumber(bytes);
    const count = this.readNumber(bytes);
    this.current.splice(shared, bytes, this.position, count);
    this.position += count;
    this.id++;
  }

  private readNumber(bytes: Uint8Array): number {
    let byte = bytes[this.position++];
    let number = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) number |= ((byte = bytes[this.position++]) & 0x7f) << shift;
    return number;
  }
}

/** Takes strings in ascending order. */
class StringWriter {
  private count = 0;
  private length = 0;
  private fullLength = 0;
  private readonly blocks: Uint32Array;
  private readonly bytes: Uint8Array;
  private readonly last = new Utf8Buffer();

  /** Both are upper bounds: memory that is never written to is never taken from the system. */
  constructor(mostStrings: number, mostBytes: number) {
    this.blocks = new Uint32Array(Math.ceil(mostStrings / STRINGS_IN_A_BLOCK));
    this.bytes = new Uint8Array(Math.min(mostBytes + mostStrings * MOST_LENGTH_BYTES, LARGEST_STRING_TABLE));
  }

  /** Returns the string's id. One that repeats the last is not added again. */
  add(buffer: Utf8Buffer): number {
    const { bytes, length } = buffer;
    const common = buffer.commonPrefixLength(this.last);
    if (this.count > 0 && common === length && common === this.last.length) return this.count - 1;
    const opensBlock = this.count % STRINGS_IN_A_BLOCK === 0;
    if (opensBlock) this.blocks[this.count / STRINGS_IN_A_BLOCK] = this.length;
    const shared = opensBlock ? 0 : common;
    this.writeNumber(shared);
    this.writeNumber(length - shared);
    for (let at = shared; at < length; at++) this.bytes[this.length++] = bytes[at];
    if (this.length > LARGEST_STRING_TABLE) {
      const message = "The crawl has over 4 GiB of distinct URLs, ids or words. Give fewer files at once.";
      throw new SitecarveError("too-large", message);
    }
    this.last.splice(common, bytes, common, length - common);
    this.fullLength += length;
    return this.count++;
  }

  finish(): StringTable {
    const { count, fullLength } = this;
    const blocks = this.blocks.subarray(0, Math.ceil(count / STRINGS_IN_A_BLOCK));
    return { count, fullLength, blocks, bytes: this.bytes.subarray(0, this.length) };
  }

  private writeNumber(number: number): void {
    for (; number > 0x7f; number >>>= 7) this.bytes[this.length++] = number | 0x80;
    this.bytes[this.length++] = number;
  }
}

/** Reused by `stringAt` and `findString`, which are called millions of times. */
const [reader, wanted] = [new StringReader(), new Utf8Buffer()];
