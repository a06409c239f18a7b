import { firstWhere } from "./collections.js";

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
