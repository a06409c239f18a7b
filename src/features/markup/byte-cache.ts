import type { PageBytes } from "./page-bytes.js";

/** An entry is its partition, its length in bytes and the number of its value, then its bytes. */
const HEADER_WORDS = 3;
const PROBES = 8;
/** About what V8 takes for a value, apart from its characters. */
const VALUE_BYTES = 48;

/**
 * Remembers something about spans of markup that pages repeat, such as links and scripts. Unlike a Map it is asked
 * with a range of a page, so a hit decodes nothing and makes no string. When it is full it starts again, and a span
 * whose slots are all taken is not remembered.
 */
export class ByteCache<Value> {
  /** Pairs: where an entry starts in `#words`, or 0, and its hash. */
  readonly #slots: Int32Array;
  readonly #words: Int32Array;
  #usedWords = 1;
  #values: Value[] = [];
  #valueBytes = 0;

  /** @param capacity A power of two: the most bytes of spans and values together. */
  constructor(private readonly capacity: number) {
    this.#slots = new Int32Array(capacity / 32);
    this.#words = new Int32Array(capacity / 4);
  }

  /** @param partition The same bytes in another partition are another entry. */
  get(page: PageBytes, start: number, end: number, partition: number): Value | undefined {
    const entry = this.#slots[this.#slotOf(page, start, end, partition, hashOf(page, start, end, partition))];
    return entry > 0 ? this.#values[this.#words[entry + 2]] : undefined;
  }

  /** @param characters How many the value holds. */
  set(page: PageBytes, start: number, end: number, partition: number, value: Value, characters: number): void {
    const size = 4 * (HEADER_WORDS + 2) + (end - start) + VALUE_BYTES + characters;
    if (size > this.capacity) return;
    if (4 * this.#usedWords + this.#valueBytes + size > this.capacity) this.#clear();
    const hash = hashOf(page, start, end, partition);
    const slot = this.#slotOf(page, start, end, partition, hash);
    if (slot === 0) return;
    this.#slots[slot + 1] = hash;
    const words = this.#words;
    let used = (this.#slots[slot] = this.#usedWords);
    words[used++] = partition;
    words[used++] = end - start;
    words[used++] = this.#values.push(value) - 1;
    let at = start;
    for (; at + 4 <= end; at += 4) words[used++] = page.view.getInt32(at, true);
    words[used++] = lastWord(page, at, end);
    this.#usedWords = used;
    this.#valueBytes += VALUE_BYTES + characters;
  }

  #clear(): void {
    this.#slots.fill(0);
    this.#usedWords = 1;
    this.#values = [];
    this.#valueBytes = 0;
  }

  /** The slot that holds a span, or else a free one, or else 0, which stays empty. */
  #slotOf(page: PageBytes, start: number, end: number, partition: number, hash: number): number {
    const slots = this.#slots;
    for (let probe = 0; probe < PROBES; probe++) {
      const slot = ((hash + probe) << 1) & (slots.length - 1) || 2;
      if (slots[slot] === 0) return slot;
      if (slots[slot + 1] === hash && this.#holds(slots[slot], page, start, end, partition)) return slot;
    }
    return 0;
  }

  #holds(entry: number, page: PageBytes, start: number, end: number, partition: number): boolean {
    const words = this.#words;
    if (words[entry] !== partition || words[entry + 1] !== end - start) return false;
    const { view } = page;
    let word = entry + HEADER_WORDS;
    let at = start;
    for (; at + 4 <= end; at += 4) if (words[word++] !== view.getInt32(at, true)) return false;
    return words[word] === lastWord(page, at, end);
  }
}

function hashOf(page: PageBytes, start: number, end: number, partition: number): number {
  const { view } = page;
  let hash = mix(0, partition);
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash, view.getInt32(at, true));
  return mix(mix(hash, lastWord(page, at, end)), end - start) >>> 2;
}

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1 | 0);
  return product ^ (product >>> 15);
}

/** The bytes that are left after the whole words: three at most. */
function lastWord({ bytes }: PageBytes, start: number, end: number): number {
  let word = 0;
  for (let at = start; at < end; at++) word = (word << 8) | bytes[at];
  return word;
}
