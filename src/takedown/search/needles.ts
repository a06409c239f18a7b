// Finds many short runs of letters in a long one in a single pass, by Rabin and Karp's rolling hash.
import { hash } from "node:crypto";
import { positionsById } from "../../crawl/assemble/lists.js";
import { NONE } from "../../crawl/crawl.js";
import { entryOf } from "../../run/collections.js";
import type { IdLists } from "../../run/matrix.js";

/** The letters in a needle: about eight words, which two texts seldom share by chance. */
export const LONGEST = 40;
/** A needle is looked up by its last letters: so many, or for a name the fewer. */
export const SHORT = 16;
export const SHORTEST = 8;
/** Needles overlap, so that any run of `LONGEST + STEP - 1` letters holds a whole one. */
const STEP = 16;

/** Of a longer payload, only its length and so much of its start are compared. */
const PAYLOAD_BYTES = 16 << 20;

const BASE = 0x01000193;
/** What a letter has been multiplied by when it leaves the last so many. */
const SHORT_POWER = Number(BigInt.asIntN(32, BigInt(BASE) ** BigInt(SHORT)));
const SHORTEST_POWER = Number(BigInt.asIntN(32, BigInt(BASE) ** BigInt(SHORTEST)));

const BUCKETS_FOR_A_NEEDLE = 16;

/** What is looked for, numbered. It is plain data, which a worker can receive. */
export interface Needles {
  /** By needle: the hash of its last letters, that of all of them, and how many they are. A payload has none. */
  readonly tails: Int32Array;
  readonly hashes: Int32Array;
  readonly lengths: Uint8Array;
  /** The needles, by the top bits of their tails. */
  readonly buckets: IdLists;
  readonly isFilled: Uint8Array;
  readonly shift: number;
  /** By their length and then their SHA-256. */
  readonly payloads: ReadonlyMap<number, ReadonlyMap<string, number>>;
}

/** Numbers the needles as they are added. One that comes twice keeps its number. */
export class NeedleList {
  readonly #ids = new Map<number, number>();
  readonly #tails: number[] = [];
  readonly #hashes: number[] = [];
  readonly #lengths: number[] = [];
  readonly #payloads = new Map<number, Map<string, number>>();

  get count(): number {
    return this.#lengths.length;
  }

  /** The needles that cover some letters. There must be `SHORTEST` at least. */
  addText(letters: Uint16Array): number[] {
    const ids: number[] = [];
    for (let end = LONGEST; end < letters.length; end += STEP)
      ids.push(this.#add(letters.subarray(end - LONGEST, end)));
    return [...ids, this.#add(letters.subarray(-LONGEST))];
  }

  addPayload(start: Buffer, length: number): number {
    const ofLength = entryOf(this.#payloads, length, () => new Map<string, number>());
    return entryOf(ofLength, hashOfPayload(start), () => this.#push(0, 0, 0));
  }

  finish(): Needles {
    const bits = Math.max(17, Math.ceil(Math.log2(BUCKETS_FOR_A_NEEDLE * this.count)));
    const [tails, lengths, shift] = [Int32Array.from(this.#tails), Uint8Array.from(this.#lengths), 32 - bits];
    const buckets = positionsById(
      tails.map((tail, id) => (lengths[id] === 0 ? NONE : bucketOf(tail, shift))),
      2 ** bits,
    );
    const isFilled = new Uint8Array(2 ** bits).map((_, bucket) =>
      Number(buckets.starts[bucket] < buckets.starts[bucket + 1]),
    );
    return {
      isFilled,
      tails,
      hashes: Int32Array.from(this.#hashes),
      lengths,
      buckets,
      shift,
      payloads: this.#payloads,
    };
  }

  #add(letters: Uint16Array): number {
    const [whole, tail] = [hashOf(letters), hashOf(letters.subarray(letters.length < SHORT ? -SHORTEST : -SHORT))];
    // As much of the two as a number holds.
    return entryOf(this.#ids, whole * 2 ** 20 + (tail >>> 12), () => this.#push(tail, whole, letters.length));
  }

  #push(tail: number, whole: number, length: number): number {
    this.#tails.push(tail);
    this.#hashes.push(whole);
    return this.#lengths.push(length) - 1;
  }
}

/** Adds to `found` the needles that are in some letters. Half of a search's time is spent in this loop. */
export function findText(needles: Needles, letters: Uint16Array, found: Set<number>): void {
  const { isFilled, shift } = needles;
  let short = 0;
  let shortest = 0;
  for (let at = 0; at < letters.length; at++) {
    const letter = letters[at];
    short = (Math.imul(short, BASE) + letter - (at < SHORT ? 0 : Math.imul(letters[at - SHORT], SHORT_POWER))) | 0;
    shortest =
      (Math.imul(shortest, BASE) + letter - (at < SHORTEST ? 0 : Math.imul(letters[at - SHORTEST], SHORTEST_POWER))) |
      0;
    if (isFilled[bucketOf(short, shift)] !== 0) findEndingAt(needles, letters, at + 1, short, found);
    if (isFilled[bucketOf(shortest, shift)] !== 0) findEndingAt(needles, letters, at + 1, shortest, found);
  }
}

function findEndingAt(needles: Needles, letters: Uint16Array, end: number, tail: number, found: Set<number>): void {
  const { starts, ids } = needles.buckets;
  const bucket = bucketOf(tail, needles.shift);
  for (let at = starts[bucket]; at < starts[bucket + 1]; at++) {
    const id = ids[at];
    if (needles.tails[id] !== tail || needles.lengths[id] > end) continue;
    if (needles.hashes[id] === hashOf(letters, end - needles.lengths[id], end)) found.add(id);
  }
}

/** The needle that a payload is, if any. `start` is as much of it as is at hand. */
export function findPayload({ payloads }: Needles, start: Buffer, length: number): number | undefined {
  return payloads.get(length)?.get(hashOfPayload(start));
}

function hashOf(letters: Uint16Array, start = 0, end = letters.length): number {
  let sum = 0;
  for (let at = start; at < end; at++) sum = (Math.imul(sum, BASE) + letters[at]) | 0;
  return sum;
}

/** The last letter changes only the low bits of a hash, so they are mixed into the high ones. */
function bucketOf(tail: number, shift: number): number {
  return Math.imul(tail, 0x9e3779b1) >>> shift;
}

function hashOfPayload(start: Buffer): string {
  return hash("sha256", start.subarray(0, PAYLOAD_BYTES));
}
