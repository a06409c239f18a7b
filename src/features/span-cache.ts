import { detach } from "./detach.js";

const LONGEST_REMEMBERED = 64;

/**
 * Remembers a function of short stretches of text, such as tag names and words, which come millions of times. Unlike
 * a Map it is asked with a position in a text, so a hit makes no string. Each slot keeps the last that fell into it.
 */
export class SpanCache<Value> {
  private readonly spellings: string[];
  private readonly values: Value[];

  /** @param slots A power of two. */
  constructor(
    private readonly slots: number,
    private readonly compute: (spelling: string) => Value,
  ) {
    this.spellings = new Array<string>(slots).fill("");
    this.values = new Array<Value>(slots).fill(compute(""));
  }

  /** @param hash Any whole number that depends on the stretch alone. */
  get(text: string, start: number, end: number, hash: number): Value {
    const slot = hash & (this.slots - 1);
    if (isAt(this.spellings[slot], text, start, end)) return this.values[slot];
    const spelling = detach(text.slice(start, end));
    if (spelling.length > LONGEST_REMEMBERED) return this.compute(spelling);
    this.spellings[slot] = spelling;
    return (this.values[slot] = this.compute(spelling));
  }
}

function isAt(spelling: string, text: string, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let at = 0; at < spelling.length; at++) {
    if (spelling.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  }
  return true;
}
