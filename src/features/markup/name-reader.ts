import { byteSet, type PageBytes } from "./page-bytes.js";

const MAX_NODES = 2000;
const LONGEST_CACHED = 64;

/**
 * Reads the names of tags, or those of attributes. The spellings met so far are in a trie, so one walk over a name's
 * bytes finds both its end and its string.
 */
export class NameReader {
  /** The name last read, in lower case. */
  name = "";
  readonly #ends: Uint8Array;
  /** At `byte * MAX_NODES + node`, the node that follows, or 0, which is also the root. */
  readonly #next = new Uint16Array(256 * MAX_NODES);
  /** For each node, the name that ends there. */
  #names: (string | undefined)[] = [undefined];

  /** @param ends The characters that end a name, unless one is its first. */
  constructor(ends: string) {
    this.#ends = byteSet(ends);
  }

  /** Returns where the name ends. */
  read(page: PageBytes, start: number): number {
    const { bytes, length } = page;
    const next = this.#next;
    for (let at = start, node = 0; at < length; at++) {
      const byte = bytes[at];
      const following = next[byte * MAX_NODES + node];
      if (following === 0) {
        const name = this.#names[node];
        if (name === undefined || this.#ends[byte] === 0) break;
        this.name = name;
        return at;
      }
      node = following;
    }
    return this.#readNew(page, start);
  }

  #readNew(page: PageBytes, start: number): number {
    let end = start + 1;
    while (end < page.length && this.#ends[page.bytes[end]] === 0) end++;
    this.name = page.text(start, end).toLowerCase();
    if (end - start <= LONGEST_CACHED) this.#remember(page.bytes.subarray(start, end));
    return end;
  }

  #remember(spelling: Uint8Array): void {
    if (this.#names.length + spelling.length > MAX_NODES) {
      this.#next.fill(0);
      this.#names = [undefined];
    }
    let node = 0;
    for (const byte of spelling) node = this.#next[byte * MAX_NODES + node] ||= this.#names.push(undefined) - 1;
    this.#names[node] = this.name = interned(this.name);
  }
}

/** V8 keeps one copy of a property's name, and compares that with a literal such as "a" by its address alone. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0];
}
