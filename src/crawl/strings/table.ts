import { firstWhere } from "../../run/collections.js";
import { SitecarveError } from "../../run/errors.js";
import { NONE } from "../crawl.js";
import { LARGEST_STRING_TABLE } from "../limits.js";

/**
 * Distinct strings in the order of JavaScript's `<`, as UTF-8 outside the heap. A string's id is its rank, so ids do not
 * depend on the order in which the strings were met.
 *
 * Sorted URLs differ only near their ends, so they are front-coded: each string is the number of bytes that it shares
 * with the one before it, the number that follow, and those. The first of each block shares none.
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

/** Two numbers of up to 32 bits, at seven bits to a byte. */
const LONGEST_HEAD = 10;

/** The bytes of one string, at the start of a buffer that is used again for the next. */
export class Spelling {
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

  /** How many bytes the two start with alike. */
  shares(other: Spelling): number {
    const [ours, theirs, most] = [this.bytes, other.bytes, Math.min(this.length, other.length)];
    let count = 0;
    while (count < most && ours[count] === theirs[count]) count++;
    return count;
  }

  compare(other: Spelling): number {
    const at = this.shares(other);
    const isPrefix = at === this.length || at === other.length;
    return isPrefix ? this.length - other.length : weight(this.bytes[at]) - weight(other.bytes[at]);
  }

  private reserve(length: number): void {
    if (length > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * length);
  }
}

/** JavaScript compares UTF-16 units, so U+E000 to U+FFFF come after all the characters of four bytes. */
function weight(byte: number): number {
  return byte === 0xee || byte === 0xef ? byte + 0x10 : byte;
}

/** Steps through a table's strings. It does not hold the table, so one reader can serve all and keep none alive. */
export class TableReader {
  readonly current = new Spelling();
  /** That of `current`. */
  id = NONE;
  private position = 0;

  seek(table: StringTable, id: number): Spelling {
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
export class TableWriter {
  private count = 0;
  private length = 0;
  private fullLength = 0;
  private readonly blocks: Uint32Array;
  private readonly bytes: Uint8Array;
  private readonly last = new Spelling();

  /** Both are upper bounds: memory that is never written to is never taken from the system. */
  constructor(mostStrings: number, mostBytes: number) {
    this.blocks = new Uint32Array(Math.ceil(mostStrings / STRINGS_IN_A_BLOCK));
    this.bytes = new Uint8Array(Math.min(mostBytes + mostStrings * LONGEST_HEAD, LARGEST_STRING_TABLE));
  }

  /** Returns the string's id. One that repeats the last is not added again. */
  add(spelling: Spelling): number {
    const { bytes, length } = spelling;
    const alike = spelling.shares(this.last);
    if (this.count > 0 && alike === length && alike === this.last.length) return this.count - 1;
    const opensBlock = this.count % STRINGS_IN_A_BLOCK === 0;
    if (opensBlock) this.blocks[this.count / STRINGS_IN_A_BLOCK] = this.length;
    const shared = opensBlock ? 0 : alike;
    this.writeNumber(shared);
    this.writeNumber(length - shared);
    for (let at = shared; at < length; at++) this.bytes[this.length++] = bytes[at];
    if (this.length > LARGEST_STRING_TABLE) {
      const message = "The crawl has over 4 GiB of distinct URLs, ids or words. Give fewer files at once.";
      throw new SitecarveError("too-large", message);
    }
    this.last.splice(alike, bytes, alike, length - alike);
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

const [reader, wanted] = [new TableReader(), new Spelling()];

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
  const candidate = reader.seek(table, block * STRINGS_IN_A_BLOCK);
  while (candidate.compare(wanted) < 0 && reader.id + 1 < table.count) reader.next(table);
  return candidate.compare(wanted) === 0 ? reader.id : NONE;
}

/** `sorted` must be distinct and ascending. */
export function packStrings(sorted: readonly string[]): StringTable {
  const text = sorted.join("");
  const bytes = Buffer.from(text);
  const writer = new TableWriter(sorted.length, bytes.length);
  const spelling = new Spelling();
  let start = 0;
  for (const string of sorted) {
    spelling.splice(0, bytes, start, bytes.length === text.length ? string.length : Buffer.byteLength(string));
    start += spelling.length;
    writer.add(spelling);
  }
  const table = writer.finish();
  // A view would take all of its buffer along to another thread.
  return { ...table, bytes: table.bytes.slice() };
}
