// Collections of ids that grow with the crawl. They lie outside the heap, in a fraction of an array's or a Map's bytes.
import { firstWhere } from "./collections.js";

/** Whole numbers below 2³². Zeros are not written, so a list of nothing else takes no memory from the system. */
export class GrowingList {
  length = 0;
  #values = new Uint32Array(16);
  #written = 0;

  at(index: number): number {
    return this.#values[index];
  }

  /** Returns its index. */
  push(value: number): number {
    if (this.length === this.#values.length) this.#values = this.#copy(2 * this.length);
    if (value !== 0) this.set(this.length, value);
    return this.length++;
  }

  set(index: number, value: number): void {
    this.#values[index] = value;
    if (index >= this.#written) this.#written = index + 1;
  }

  /** Not a copy. */
  view(start = 0, end = this.length): Uint32Array {
    return this.#values.subarray(start, end);
  }

  /** A copy with no room to spare. */
  finish(): Uint32Array {
    return this.#copy(this.length);
  }

  #copy(length: number): Uint32Array<ArrayBuffer> {
    const copy = new Uint32Array(length);
    copy.set(this.#values.subarray(0, this.#written));
    return copy;
  }
}

/** A map from ids to whole numbers. Like a Map it keeps their order, and iteration also visits what is added meanwhile. */
export class IdMap {
  readonly #keys = new GrowingList();
  readonly #values = new GrowingList();
  /** A hash table with linear probing, of places in `#keys` counted from 1. */
  #slots = new Uint32Array(16);

  get size(): number {
    return this.#keys.length;
  }

  keys(): Uint32Array {
    return this.#keys.view();
  }

  has(key: number): boolean {
    return this.#slots[this.#slotOf(key)] > 0;
  }

  get(key: number): number | undefined {
    const place = this.#slots[this.#slotOf(key)];
    return place === 0 ? undefined : this.#values.at(place - 1);
  }

  set(key: number, value: number): void {
    const slot = this.#slotOf(key);
    if (this.#slots[slot] === 0) {
      this.#slots[slot] = this.#keys.push(key) + 1;
      this.#values.push(value);
    } else this.#values.set(this.#slots[slot] - 1, value);
    if (this.size <= 0.75 * this.#slots.length) return;
    this.#slots = new Uint32Array(2 * this.#slots.length);
    for (let place = 0; place < this.size; place++) this.#slots[this.#slotOf(this.#keys.at(place))] = place + 1;
  }

  *[Symbol.iterator](): Generator<[key: number, value: number]> {
    for (let place = 0; place < this.size; place++) yield [this.#keys.at(place), this.#values.at(place)];
  }

  #slotOf(key: number): number {
    const slots = this.#slots;
    let slot = Math.imul(key, GOLDEN_RATIO) >>> (Math.clz32(slots.length) + 1);
    while (slots[slot] > 0 && this.#keys.at(slots[slot] - 1) !== key) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }
}

/** Of 2³². Multiplying by it spreads neighbouring ids evenly. */
const GOLDEN_RATIO = 0x9e3779b1;

/** A list of ids under each of some ids. Both come back in the order in which they were added. */
export class PackedLists {
  /** Each list is a chain from its last item back. Links are places in `#items` counted from 1, and 0 ends a chain. */
  readonly #lastLinks = new IdMap();
  readonly #items = new GrowingList();
  readonly #earlierLinks = new GrowingList();

  add(key: number, item: number): void {
    this.#earlierLinks.push(this.#lastLinks.get(key) ?? 0);
    this.#lastLinks.set(key, this.#items.push(item) + 1);
  }

  keys(): Uint32Array {
    return this.#lastLinks.keys();
  }

  get(key: number): number[] {
    const items: number[] = [];
    for (let link = this.#lastLinks.get(key) ?? 0; link > 0; link = this.#earlierLinks.at(link - 1))
      items.push(this.#items.at(link - 1));
    return items.reverse();
  }

  *[Symbol.iterator](): Generator<[key: number, items: number[]]> {
    for (const key of this.keys()) yield [key, this.get(key)];
  }
}

/** Turns a map's values into whole numbers and back. */
export interface Codec<Value> {
  pack: (value: Value) => number;
  unpack: (packed: number) => Value;
}

/** For values that are one of a few. */
export function codecOf<Value>(values: readonly Value[]): Codec<Value> {
  return { pack: (value) => values.indexOf(value), unpack: (packed) => values[packed] };
}

/** A finished map from ids, in 12 bytes for each entry and outside the heap. It keeps their order. */
export class PackedMap<Value> {
  readonly #keys: Uint32Array;
  readonly #values: Int32Array;
  /** The places of the keys, from the least key to the greatest. */
  readonly #order: Uint32Array;

  constructor(
    entries: ReadonlyMap<number, Value>,
    private readonly codec: Codec<Value>,
  ) {
    const keys = (this.#keys = new Uint32Array(entries.size));
    this.#values = new Int32Array(entries.size);
    let count = 0;
    entries.forEach((value, key) => {
      keys[count] = key;
      this.#values[count++] = codec.pack(value);
    });
    this.#order = keys.map((_, at) => at).sort((a, b) => keys[a] - keys[b]);
  }

  get size(): number {
    return this.#keys.length;
  }

  /** Not a copy. */
  keys(): Uint32Array {
    return this.#keys;
  }

  has(key: number): boolean {
    return this.#placeOf(key) !== undefined;
  }

  get(key: number): Value | undefined {
    const at = this.#placeOf(key);
    return at === undefined ? undefined : this.codec.unpack(this.#values[at]);
  }

  forEach(visit: (value: Value, key: number) => void): void {
    this.#keys.forEach((key, at) => visit(this.codec.unpack(this.#values[at]), key));
  }

  *[Symbol.iterator](): Generator<[key: number, value: Value]> {
    for (let at = 0; at < this.size; at++) yield [this.#keys[at], this.codec.unpack(this.#values[at])];
  }

  #placeOf(key: number): number | undefined {
    const [keys, order] = [this.#keys, this.#order];
    const rank = firstWhere(0, order.length, (each) => keys[order[each]] >= key);
    return rank < order.length && keys[order[rank]] === key ? order[rank] : undefined;
  }
}
