import type { Source } from "./markup/source.js";

/** An entry is its scope, its length in bytes and the number of its value, then its bytes. */
const HEADER_WORDS = 3;
const PROBES = 8;
/** About what V8 takes for a value, apart from its characters. */
const VALUE_BYTES = 48;

/**
 * Remembers something about stretches of markup that pages repeat, such as links and scripts. Unlike a Map it is asked
 * with a place in a page, so a hit decodes nothing and makes no string. When it is full it starts again, and a stretch
 * whose slots are all taken is not remembered.
 */
export class ByteCache<Value> {
  /** Pairs: where an entry starts in `#words`, or 0, and its hash. */
  readonly #slots: Int32Array;
  readonly #words: Int32Array;
  #usedWords = 1;
  #values: Value[] = [];
  #valueBytes = 0;

  /** @param capacity A power of two: the most bytes of stretches and values together. */
  constructor(private readonly capacity: number) {
    this.#slots = new Int32Array(capacity / 32);
    this.#words = new Int32Array(capacity / 4);
  }

  /** @param scope The same bytes in another scope are another entry. */
  get(source: Source, start: number, end: number, scope: number): Value | undefined {
    const entry = this.#slots[this.#slotOf(source, start, end, scope, hashOf(source, start, end, scope))];
    return entry > 0 ? this.#values[this.#words[entry + 2]] : undefined;
  }

  /** @param characters How many the value holds. */
  set(source: Source, start: number, end: number, scope: number, value: Value, characters: number): void {
    const size = 4 * (HEADER_WORDS + 2) + (end - start) + VALUE_BYTES + characters;
    if (size > this.capacity) return;
    if (4 * this.#usedWords + this.#valueBytes + size > this.capacity) this.#clear();
    const hash = hashOf(source, start, end, scope);
    const slot = this.#slotOf(source, start, end, scope, hash);
    if (slot === 0) return;
    this.#slots[slot + 1] = hash;
    const words = this.#words;
    let used = (this.#slots[slot] = this.#usedWords);
    words[used++] = scope;
    words[used++] = end - start;
    words[used++] = this.#values.push(value) - 1;
    let at = start;
    for (; at + 4 <= end; at += 4) words[used++] = source.view.getInt32(at, true);
    words[used++] = lastWord(source, at, end);
    this.#usedWords = used;
    this.#valueBytes += VALUE_BYTES + characters;
  }

  #clear(): void {
    this.#slots.fill(0);
    this.#usedWords = 1;
    this.#values = [];
    this.#valueBytes = 0;
  }

  /** The slot that holds a stretch, or else a free one, or else 0, which stays empty. */
  #slotOf(source: Source, start: number, end: number, scope: number, hash: number): number {
    const slots = this.#slots;
    for (let probe = 0; probe < PROBES; probe++) {
      const slot = ((hash + probe) << 1) & (slots.length - 1) || 2;
      if (slots[slot] === 0) return slot;
      if (slots[slot + 1] === hash && this.#holds(slots[slot], source, start, end, scope)) return slot;
    }
    return 0;
  }

  #holds(entry: number, source: Source, start: number, end: number, scope: number): boolean {
    const words = this.#words;
    if (words[entry] !== scope || words[entry + 1] !== end - start) return false;
    const { view } = source;
    let word = entry + HEADER_WORDS;
    let at = start;
    for (; at + 4 <= end; at += 4) if (words[word++] !== view.getInt32(at, true)) return false;
    return words[word] === lastWord(source, at, end);
  }
}

function hashOf(source: Source, start: number, end: number, scope: number): number {
  const { view } = source;
  let hash = mix(0, scope);
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash, view.getInt32(at, true));
  return mix(mix(hash, lastWord(source, at, end)), end - start) >>> 2;
}

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1 | 0);
  return product ^ (product >>> 15);
}

/** The bytes that are left after the whole words: three at most. */
function lastWord({ bytes }: Source, start: number, end: number): number {
  let word = 0;
  for (let at = start; at < end; at++) word = (word << 8) | bytes[at];
  return word;
}
