import type { IdLists } from "../../run/matrix.js";
import type { Interner } from "./string-table.js";

/** Token ids, ascending in each row, and how often each occurs. */
export interface TokenRows extends IdLists {
  readonly values: Float32Array;
}

/** Collects one feature group, a row for each parsed payload. */
export class TokenRowsBuilder {
  readonly #starts = [0];
  readonly #ids: number[] = [];
  readonly #values: number[] = [];

  constructor(private readonly tokens: Interner) {}

  addRow(counts: Iterable<[string, number]>): void {
    for (const [token, count] of counts) {
      this.#ids.push(this.tokens.idOf(token));
      this.#values.push(count);
    }
    this.#starts.push(this.#ids.length);
  }

  /** The rows are not yet in order: see `sortRows`. */
  finish(): TokenRows {
    return {
      starts: new Uint32Array(this.#starts),
      ids: new Uint32Array(this.#ids),
      values: new Float32Array(this.#values),
    };
  }
}

/** Puts each row's ids in ascending order, and adds up the values of an id that repeats. It works in place. */
export function sortRows({ starts, ids, values }: TokenRows): TokenRows {
  let highest = 0;
  for (let at = 0; at < ids.length; at++) highest = Math.max(highest, ids[at]);
  const sums = new Float32Array(highest + 1);
  let length = 0;
  for (let row = 0, start = 0; row + 1 < starts.length; row++) {
    const end = starts[row + 1];
    let ascending = true;
    for (let at = start; at < end; at++) {
      sums[ids[at]] += values[at];
      if (at > start && ids[at] < ids[at - 1]) ascending = false;
    }
    if (!ascending) ids.subarray(start, end).sort();
    for (let at = start; at < end; at++) {
      const id = ids[at];
      if (sums[id] === 0) continue;
      ids[length] = id;
      values[length++] = sums[id];
      sums[id] = 0;
    }
    starts[row + 1] = length;
    start = end;
  }
  return { starts, ids: ids.subarray(0, length), values: values.subarray(0, length) };
}
