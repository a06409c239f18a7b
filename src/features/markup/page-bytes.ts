import { decodeHTMLAttribute } from "entities/decode";

/** Slicing a string is far quicker than making one from bytes, so this many bytes are made into a string at once. */
const WINDOW_BYTES = 8192;
const EACH_BYTE = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;

/**
 * Markup as valid UTF-8. All that gives markup its structure is ASCII, so a page is scanned as bytes, and only the
 * parts that somebody reads are decoded. Every position is that of a byte.
 */
export class PageBytes {
  readonly length: number;
  /** For reading four bytes at a time. */
  readonly view: DataView;
  /** A character for each byte of a part of the page, so it is the text itself wherever that is ASCII. */
  #window = "";
  #windowStart = 0;

  constructor(readonly bytes: Buffer) {
    this.length = bytes.length;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** The result may keep more of the page in memory: see `detach`. */
  text(start: number, end: number): string {
    if (end - start > WINDOW_BYTES || !this.#isAscii(start, end)) return this.bytes.toString("utf8", start, end);
    if (start < this.#windowStart) return this.bytes.toString("latin1", start, end);
    if (end > this.#windowStart + this.#window.length) {
      this.#windowStart = start;
      this.#window = this.bytes.toString("latin1", start, start + WINDOW_BYTES);
    }
    return this.#window.slice(start - this.#windowStart, end - this.#windowStart);
  }

  #isAscii(start: number, end: number): boolean {
    const { view, bytes } = this;
    let bits = 0;
    let at = start;
    for (; at + 4 <= end; at += 4) bits |= view.getInt32(at, true);
    for (; at < end; at++) bits |= bytes[at];
    return (bits & HIGH_BITS) === 0;
  }

  /** The first position of a byte, or else `end`. Most searches are so short that a call of `indexOf` would cost more. */
  find(byte: number, start: number, end: number): number {
    const { view, bytes } = this;
    const fourTimes = Math.imul(byte, EACH_BYTE);
    let at = start;
    for (; at + 4 <= end; at += 4) {
      // A byte that matches becomes zero, and the first zero is the first to gain its high bit by the subtraction.
      const word = view.getInt32(at, true) ^ fourTimes;
      const matches = ((word - EACH_BYTE) | 0) & ~word & HIGH_BITS;
      if (matches !== 0) return at + ((32 - Math.clz32(~matches & ((matches - 1) | 0))) >> 3);
    }
    for (; at < end; at++) if (bytes[at] === byte) return at;
    return end;
  }
}

/**
 * An attribute's value or an element's raw content, as a range of the page's bytes. It is valid only as long as its tag
 * is.
 */
export class Span {
  start = 0;
  end = 0;
  #text: string | undefined;

  /** Entities count in an attribute, and not in raw content. */
  constructor(
    readonly page: PageBytes,
    readonly isAttribute: boolean,
  ) {}

  moveTo(start: number, end: number): this {
    this.start = start;
    this.end = end;
    this.#text = undefined;
    return this;
  }

  text(): string {
    if (this.#text !== undefined) return this.#text;
    const written = this.page.text(this.start, this.end);
    return (this.#text = this.isAttribute && written.includes("&") ? decodeHTMLAttribute(written) : written);
  }

  /** Whether it is written with this ASCII at its start. */
  startsWith(prefix: string): boolean {
    if (prefix.length > this.end - this.start) return false;
    for (let at = 0; at < prefix.length; at++) {
      if (this.page.bytes[this.start + at] !== prefix.charCodeAt(at)) return false;
    }
    return true;
  }

  /** Whether it is written with any byte of a `byteSet`. */
  hasAny(set: Uint8Array): boolean {
    const { bytes } = this.page;
    for (let at = this.start, end = this.end; at < end; at++) if (set[bytes[at]] === 1) return true;
    return false;
  }
}

/** For each byte, 1 if it is one of these ASCII characters. */
export function byteSet(characters: string): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(characters.includes(String.fromCharCode(byte))));
}
