// A fingerprint is the hash of a short run of normalised text, or of a payload. Many of them are found in a long text
// in a single pass, by Rabin and Karp's rolling hash.
import { hash } from "node:crypto";
import { positionsById } from "../../crawl/assemble/lists.js";
import { NONE } from "../../crawl/crawl.js";
import { entryOf } from "../../run/collections.js";
import type { IdLists } from "../../run/matrix.js";

/** The characters in a full run: about eight words, which two texts seldom share by chance. */
export const FINGERPRINT_LENGTH = 40;
/** A run is looked up by the hash of its tail, which is its last characters. */
export const TAIL_LENGTH = 16;
/** The tail of a run that is shorter than `TAIL_LENGTH`, as a person's name can be. */
export const SHORT_TAIL_LENGTH = 8;
/** Runs overlap, so that any stretch of `FINGERPRINT_LENGTH + STEP - 1` characters holds a whole one. */
const STEP = 16;

/** Of a longer payload, only its length and so much of its start are compared. */
const PAYLOAD_BYTES = 16 << 20;

const BASE = 0x01000193;
/** What a character has been multiplied by when it leaves the tail. */
const TAIL_POWER = Number(BigInt.asIntN(32, BigInt(BASE) ** BigInt(TAIL_LENGTH)));
const SHORT_TAIL_POWER = Number(BigInt.asIntN(32, BigInt(BASE) ** BigInt(SHORT_TAIL_LENGTH)));

const BUCKETS_PER_FINGERPRINT = 16;

/** What is looked for, numbered. It is plain data, which a worker can receive. */
export interface Fingerprints {
  /** By fingerprint: the hash of its tail, that of its whole run, and the run's length. All are 0 for a payload. */
  readonly tails: Int32Array;
  readonly hashes: Int32Array;
  readonly lengths: Uint8Array;
  /** The fingerprints, by `bucketOf` their tails. */
  readonly buckets: IdLists;
  /** By bucket, whether it has any: one byte to read at most positions of a text. */
  readonly isFilled: Uint8Array;
  readonly shift: number;
  /** The fingerprints of payloads, by their length and then their SHA-256. */
  readonly payloads: ReadonlyMap<number, ReadonlyMap<string, number>>;
}

/** Numbers the fingerprints as they are added. One that comes twice keeps its number. */
export class FingerprintsBuilder {
  readonly #ids = new Map<number, number>();
  readonly #tails: number[] = [];
  readonly #hashes: number[] = [];
  readonly #lengths: number[] = [];
  readonly #payloads = new Map<number, Map<string, number>>();

  get count(): number {
    return this.#lengths.length;
  }

  /** Returns the fingerprints that cover some normalised text, of `SHORT_TAIL_LENGTH` characters at least. */
  addText(text: Uint16Array): number[] {
    const ids: number[] = [];
    for (let end = FINGERPRINT_LENGTH; end < text.length; end += STEP)
      ids.push(this.#addRun(text.subarray(end - FINGERPRINT_LENGTH, end)));
    return [...ids, this.#addRun(text.subarray(-FINGERPRINT_LENGTH))];
  }

  addPayload(start: Buffer, length: number): number {
    const ofLength = entryOf(this.#payloads, length, () => new Map<string, number>());
    return entryOf(ofLength, hashOfPayload(start), () => this.#push(0, 0, 0));
  }

  finish(): Fingerprints {
    const bits = Math.max(17, Math.ceil(Math.log2(BUCKETS_PER_FINGERPRINT * this.count)));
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

  #addRun(text: Uint16Array): number {
    const whole = hashOf(text);
    const tail = hashOf(text.subarray(text.length < TAIL_LENGTH ? -SHORT_TAIL_LENGTH : -TAIL_LENGTH));
    // The key has 52 bits of the two hashes, which a number can hold exactly.
    return entryOf(this.#ids, whole * 2 ** 20 + (tail >>> 12), () => this.#push(tail, whole, text.length));
  }

  #push(tail: number, whole: number, length: number): number {
    this.#tails.push(tail);
    this.#hashes.push(whole);
    return this.#lengths.push(length) - 1;
  }
}

/** Adds to `found` the fingerprints that are in some normalised text. Half of a search's time is spent in this loop. */
export function findText(fingerprints: Fingerprints, text: Uint16Array, found: Set<number>): void {
  const { isFilled, shift } = fingerprints;
  let tail = 0;
  let shortTail = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text[at];
    const leavingTail = at < TAIL_LENGTH ? 0 : Math.imul(text[at - TAIL_LENGTH], TAIL_POWER);
    const leavingShortTail = at < SHORT_TAIL_LENGTH ? 0 : Math.imul(text[at - SHORT_TAIL_LENGTH], SHORT_TAIL_POWER);
    tail = (Math.imul(tail, BASE) + code - leavingTail) | 0;
    shortTail = (Math.imul(shortTail, BASE) + code - leavingShortTail) | 0;
    if (isFilled[bucketOf(tail, shift)] !== 0) findEndingAt(fingerprints, text, at + 1, tail, found);
    if (isFilled[bucketOf(shortTail, shift)] !== 0) findEndingAt(fingerprints, text, at + 1, shortTail, found);
  }
}

function findEndingAt(
  fingerprints: Fingerprints,
  text: Uint16Array,
  end: number,
  tail: number,
  found: Set<number>,
): void {
  const { starts, ids } = fingerprints.buckets;
  const bucket = bucketOf(tail, fingerprints.shift);
  for (let at = starts[bucket]; at < starts[bucket + 1]; at++) {
    const id = ids[at];
    if (fingerprints.tails[id] !== tail || fingerprints.lengths[id] > end) continue;
    if (fingerprints.hashes[id] === hashOf(text, end - fingerprints.lengths[id], end)) found.add(id);
  }
}

/** The fingerprint of a payload, if it is looked for. `start` is as much of the payload as is at hand. */
export function findPayload({ payloads }: Fingerprints, start: Buffer, length: number): number | undefined {
  return payloads.get(length)?.get(hashOfPayload(start));
}

function hashOf(text: Uint16Array, start = 0, end = text.length): number {
  let sum = 0;
  for (let at = start; at < end; at++) sum = (Math.imul(sum, BASE) + text[at]) | 0;
  return sum;
}

/** The last character changes only the low bits of a hash, so they are mixed into the high ones. */
function bucketOf(tail: number, shift: number): number {
  return Math.imul(tail, 0x9e3779b1) >>> shift;
}

function hashOfPayload(start: Buffer): string {
  return hash("sha256", start.subarray(0, PAYLOAD_BYTES));
}
