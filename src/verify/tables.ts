/// <reference lib="es2024.arraybuffer" />
import { randomInt } from "node:crypto";
import { firstWhere } from "../run/collections.js";

type Numbers = Uint8Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | Float64Array<ArrayBuffer>;

interface NumberType {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Numbers;
}

const FIRST_LENGTH = 512;
const KEY_WORDS = 4;

/** Makes the tables of one phase of the work, which lie outside the JavaScript heap and are given back together. */
export class Tables {
  readonly #columns: Column[] = [];

  column(type: NumberType): Column {
    const column = new Column(type);
    this.#columns.push(column);
    return column;
  }

  keys(): KeyTable {
    return new KeyTable(this.column(Uint32Array), this.column(Uint32Array));
  }

  /** None of its tables may be used after this. */
  release(): void {
    for (const column of this.#columns) column.clear();
  }
}

/**
 * A number for each row, which is 0 until it is set. Its buffers are resizable only so that they can shrink to nothing:
 * that returns their memory to the system at once, where a plain buffer waits for a full garbage collection.
 */
export class Column {
  #values: Numbers;

  constructor(private readonly type: NumberType) {
    this.#values = this.#allocate(0);
  }

  get(row: number): number {
    return row < this.#values.length ? this.#values[row] : 0;
  }

  set(row: number, value: number): void {
    if (row >= this.#values.length) {
      if (value === 0) return;
      const longer = this.#allocate(Math.max(FIRST_LENGTH, Math.ceil(1.5 * (row + 1))));
      longer.set(this.#values);
      this.clear();
      this.#values = longer;
    }
    this.#values[row] = value;
  }

  /** Sets every row to 0. */
  clear(): void {
    this.#values.buffer.resize(0);
    this.#values = this.#allocate(0);
  }

  #allocate(length: number): Numbers {
    const bytes = length * this.type.BYTES_PER_ELEMENT;
    return new this.type(new ArrayBuffer(bytes, { maxByteLength: bytes }), 0, length);
  }
}

/**
 * Numbers the keys that `keyOf` gives, from 1 in the order in which they come, so that columns can hold their values.
 * It keeps the first 128 bits of each, and takes about 25 bytes a key.
 */
export class KeyTable {
  #size = 0;
  #slotBits = 8;
  /** Unknown to whoever wrote an archive, who could otherwise crowd its keys into a few slots. */
  readonly #multiplier = 2 * randomInt(2 ** 31) + 1;

  /** `slots` is a hash table of the keys' numbers, with linear probing. */
  constructor(
    private readonly words: Column,
    private readonly slots: Column,
  ) {}

  get size(): number {
    return this.#size;
  }

  /** The number of a key, or 0 if it has none. */
  find(key: string): number {
    return this.slots.get(this.#slotOf(key));
  }

  /** The number of a key, which is given one if it is new. */
  add(key: string): number {
    const slot = this.#slotOf(key);
    const known = this.slots.get(slot);
    if (known) return known;
    const number = ++this.#size;
    for (let word = 0; word < KEY_WORDS; word++) this.words.set(number * KEY_WORDS + word, wordOf(key, word));
    this.slots.set(slot, number);
    if (number > 0.75 * 2 ** this.#slotBits) this.#doubleSlots();
    return number;
  }

  #slotOf(key: string): number {
    for (let slot = this.#firstSlot(wordOf(key, 0)); ; slot = this.#nextSlot(slot)) {
      const number = this.slots.get(slot);
      if (number === 0 || this.#isKey(number, key)) return slot;
    }
  }

  #isKey(number: number, key: string): boolean {
    for (let word = 0; word < KEY_WORDS; word++)
      if (this.words.get(number * KEY_WORDS + word) !== wordOf(key, word)) return false;
    return true;
  }

  #doubleSlots(): void {
    this.slots.clear();
    this.#slotBits++;
    for (let number = 1; number <= this.#size; number++) {
      let slot = this.#firstSlot(this.words.get(number * KEY_WORDS));
      while (this.slots.get(slot) !== 0) slot = this.#nextSlot(slot);
      this.slots.set(slot, number);
    }
  }

  #firstSlot(word: number): number {
    return Math.imul(word, this.#multiplier) >>> (32 - this.#slotBits);
  }

  #nextSlot(slot: number): number {
    return (slot + 1) & ((1 << this.#slotBits) - 1);
  }
}

/** Four bytes of a key as a number. */
export function wordOf(key: string, word: number): number {
  const at = 4 * word;
  const bits = key.charCodeAt(at) | (key.charCodeAt(at + 1) << 8) | (key.charCodeAt(at + 2) << 16);
  return (bits | (key.charCodeAt(at + 3) << 24)) >>> 0;
}

/** The distinct numbers of a list. Its size follows the list's, however large the numbers are. */
export class NumberSet {
  /** In the order in which each first comes. */
  readonly values: Uint32Array;
  readonly #sorted: Uint32Array;
  /** Beside each of `#sorted`. */
  readonly #firstIndexes: Int32Array;

  constructor(list: Uint32Array) {
    const sorted = list.toSorted();
    let size = 0;
    for (const value of sorted) if (size === 0 || sorted[size - 1] !== value) sorted[size++] = value;
    this.#sorted = sorted.slice(0, size);
    this.#firstIndexes = new Int32Array(size).fill(-1);
    this.values = new Uint32Array(size);
    let count = 0;
    list.forEach((value, index) => {
      const rank = this.#rankOf(value);
      if (this.#firstIndexes[rank] >= 0) return;
      this.#firstIndexes[rank] = index;
      this.values[count++] = value;
    });
  }

  has(value: number): boolean {
    return this.indexOf(value) >= 0;
  }

  /** Where a number first comes in the list, or -1. */
  indexOf(value: number): number {
    const rank = this.#rankOf(value);
    return this.#sorted[rank] === value ? this.#firstIndexes[rank] : -1;
  }

  #rankOf(value: number): number {
    return firstWhere(0, this.#sorted.length, (rank) => this.#sorted[rank] >= value);
  }
}
