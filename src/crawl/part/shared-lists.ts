import { NO_IDS } from "../../run/matrix.js";
import { GrowingList } from "../../run/packed.js";

/**
 * Lists of ids that store what they have in common once, such as the menu of a thousand pages. Each list is made of
 * runs, which are slices of `ids`, and a later list can reuse the ids that an earlier one added.
 */
export interface SharedLists {
  /** List `i` has the runs from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Uint32Array;
  /** Two numbers for each run: where in `ids` it starts, and where it ends. */
  readonly runs: Uint32Array;
  readonly ids: Uint32Array;
}

/** Sharing costs four numbers: two for the run, and two because it splits the unshared ids around it. */
const SHORTEST_SHARED_RUN = 5;

const SLOT_BITS = 16;

export function listLength({ starts, runs }: SharedLists, list: number): number {
  let length = 0;
  for (let run = starts[list]; run < starts[list + 1]; run++) length += runs[2 * run + 1] - runs[2 * run];
  return length;
}

/** The sum of the lists' lengths. */
export function totalLength({ runs }: SharedLists): number {
  return runs.reduce((sum, position, at) => (at % 2 === 0 ? sum - position : sum + position), 0);
}

/** One list. It may be a view of `ids`, so do not change it. */
export function sharedList(lists: SharedLists, list: number): Uint32Array {
  const { starts, runs, ids } = lists;
  const [first, end] = [starts[list], starts[list + 1]];
  if (first === end) return NO_IDS;
  if (first + 1 === end) return ids.subarray(runs[2 * first], runs[2 * first + 1]);
  const whole = new Uint32Array(listLength(lists, list));
  for (let run = first, length = 0; run < end; run++) {
    for (let at = runs[2 * run]; at < runs[2 * run + 1]; at++) whole[length++] = ids[at];
  }
  return whole;
}

export function forEachId({ starts, runs, ids }: SharedLists, list: number, visit: (id: number) => void): void {
  for (let run = starts[list]; run < starts[list + 1]; run++) {
    for (let at = runs[2 * run]; at < runs[2 * run + 1]; at++) visit(ids[at]);
  }
}

/** Finds the shared runs as LZ77 does: by where the next two ids last stood side by side. */
export class SharedListsBuilder {
  readonly #starts = new GrowingList();
  readonly #runs = new GrowingList();
  readonly #ids = new GrowingList();
  /** By the hash of two ids, where in `#ids` they last stood. A collision costs only a comparison. */
  readonly #lastSeen = new Uint32Array(2 ** SLOT_BITS);

  constructor() {
    this.#starts.push(0);
  }

  add(list: readonly number[]): void {
    const ids = this.#ids;
    let unshared = ids.length;
    for (let at = 0; at < list.length;) {
      const slot = at + 1 < list.length ? slotOf(list[at], list[at + 1]) : 0;
      const position = this.#lastSeen[slot];
      let length = 0;
      while (
        at + length < list.length &&
        position + length < ids.length &&
        ids.at(position + length) === list[at + length]
      )
        length++;
      if (length < SHORTEST_SHARED_RUN) {
        this.#lastSeen[slot] = ids.length;
        ids.push(list[at++]);
      } else {
        this.#addRun(unshared, ids.length);
        this.#addRun(position, position + length);
        unshared = ids.length;
        at += length;
      }
    }
    this.#addRun(unshared, ids.length);
    this.#starts.push(this.#runs.length / 2);
  }

  finish(): SharedLists {
    return { starts: this.#starts.finish(), runs: this.#runs.finish(), ids: this.#ids.finish() };
  }

  #addRun(start: number, end: number): void {
    if (start === end) return;
    this.#runs.push(start);
    this.#runs.push(end);
  }
}

function slotOf(id: number, next: number): number {
  return Math.imul(Math.imul(id, 0x9e3779b1) ^ next, 0x85ebca6b) >>> (32 - SLOT_BITS);
}
