import { countBelow } from "../../run/collections.js";

/**
 * The distinct ids of a finished list, in 12 bytes each and outside the heap, however large the ids are. An `IdMap`
 * can grow, and takes more for that; a `PackedMap` is built from a Map, which lies in the heap.
 */
export class PackedSet {
  /** In the order in which each first comes. */
  readonly values: Uint32Array;
  readonly #sorted: Uint32Array;
  /** For each of `#sorted`, where it first comes in the list. */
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
    return countBelow(this.#sorted, value);
  }
}
