// What the checks remember of millions of records: numbers and hashes, outside the JavaScript heap.
/// <reference lib="es2024.arraybuffer" />
import { hash, randomInt } from "node:crypto";

type NumberArray = Uint8Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | Float64Array<ArrayBuffer>;

interface NumberArrayType {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): NumberArray;
}

const FIRST_LENGTH = 512;
const KEY_WORDS = 4;

/** Makes the arrays of one phase of the work, and releases them together when that is over. */
export class Arena {
  readonly #arrays: ReleasableArray[] = [];

  array(type: NumberArrayType): ReleasableArray {
    const array = new ReleasableArray(type);
    this.#arrays.push(array);
    return array;
  }

  numberedKeys(): NumberedKeys {
    return new NumberedKeys(this.array(Uint32Array), this.array(Uint32Array));
  }

  /** Nothing that it made may be used after this. */
  release(): void {
    for (const array of this.#arrays) array.clear();
  }
}

/**
 * A number for each row, which is 0 until it is set. Unlike a `GrowingList`, it takes bytes and file offsets too, and
 * returns its memory to the system as soon as it grows or is cleared. That is the only reason why its buffers are
 * resizable: one that shrinks to nothing is freed at once, where a plain one waits for a full garbage collection.
 */
export class ReleasableArray {
  #values: NumberArray;

  constructor(private readonly type: NumberArrayType) {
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

  #allocate(length: number): NumberArray {
    const bytes = length * this.type.BYTES_PER_ELEMENT;
    return new this.type(new ArrayBuffer(bytes, { maxByteLength: bytes }), 0, length);
  }
}

/**
 * Numbers the keys that `keyOf` gives, from 1 in the order in which they come, so that arrays can hold their values. It
 * keeps the first 128 bits of each, where an `IdMap` has room for 32, and takes about 25 bytes a key.
 */
export class NumberedKeys {
  #size = 0;
  #slotBits = 8;
  /** Random, so that nobody can craft an archive whose keys all fall into a few slots. */
  readonly #multiplier = 2 * randomInt(2 ** 31) + 1;

  /** `words` has the bits of the keys. `slots` is a hash table of their numbers, with linear probing. */
  constructor(
    private readonly words: ReleasableArray,
    private readonly slots: ReleasableArray,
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

/** A hash that stands for some text in `NumberedKeys` or a map. A slice of a header would keep all of it in memory. */
export function keyOf(...parts: (string | undefined)[]): string {
  return hash("sha256", parts.length === 1 ? (parts[0] ?? "") : parts.join("\n"), "binary");
}

export function keyOfBytes(bytes: Buffer): string {
  return hash("sha256", bytes, "binary");
}

/** Four bytes of a key as a number. */
export function wordOf(key: string, word: number): number {
  const at = 4 * word;
  const bits = key.charCodeAt(at) | (key.charCodeAt(at + 1) << 8) | (key.charCodeAt(at + 2) << 16);
  return (bits | (key.charCodeAt(at + 3) << 24)) >>> 0;
}
