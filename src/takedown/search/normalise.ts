// Text as the search compares it: letters and digits alone, so that no escape, space, case, accent or tag hides a copy.
import { unescape as percentDecode } from "node:querystring";
import { decodeHTML } from "entities/decode";
import { withoutBackslashEscapes } from "../../features/mentions.js";
import { memoised } from "../../run/collections.js";

/** HTML in JSON in an attribute of a feed's HTML is as deep as real text goes. */
const MAX_ESCAPE_DEPTH = 4;

const SPACE = 0x20;
const SLASH = 0x2f;
const BACKSLASH = 0x5c;
const LESS_THAN = 0x3c;
const GREATER_THAN = 0x3e;
const LOWER_CASE_A = 0x61;

/** A Chinese, Japanese or Korean character says about as much as three letters, and is counted three times. */
const FIRST_CJK = 0x3000;
const CJK_WEIGHT = 3;

/** A UTF-16 code in lower case and without its accent, or 0 if it is no letter or digit. */
const normalisedCode = memoised((code: number): number => {
  const character = String.fromCharCode(code);
  if (!/[\p{L}\p{N}]/u.test(character)) return 0;
  return code < FIRST_CJK ? character.normalize("NFD").toLowerCase().charCodeAt(0) : code;
});

/** Marks a byte that needs a closer look: it opens or closes a tag, starts an escape, or is not ASCII. */
const SPECIAL = 0xff;
const NORMALISED_BYTES = new Uint8Array(256).map((_, byte) =>
  /[<>&\\%\x80-\xff]/.test(String.fromCharCode(byte)) ? SPECIAL : normalisedCode(byte),
);

/** Pages repeat their escapes: `&nbsp;`, `&lt;T&gt;`. */
const unescapedWords = new Map<string, string>();
const CACHE_LIMITS = { words: 10_000, length: 40 };

/** Normalised text, in a buffer that is used again for the next text. */
interface Output {
  codes: Uint16Array;
  length: number;
}

const betweenTags: Output = { codes: new Uint16Array(0), length: 0 };
const insideTags: Output = { codes: new Uint16Array(0), length: 0 };

/**
 * Normalises some UTF-8: `Caf&eacute; <a href="/x">No. 5</a>` gives "cafeno5" and "ahrefxa". The first is the text
 * between tags, and the second that inside them, where an attribute can hold a copy too. Keeping them apart lets a
 * sentence run on through a link. Both are valid only until the next call.
 */
export function normalise(text: Buffer): [betweenTags: Uint16Array, insideTags: Uint16Array] {
  for (const output of [betweenTags, insideTags]) {
    // A character that counts three times takes three bytes at least, however it is written.
    if (output.codes.length <= text.length) output.codes = new Uint16Array(text.length + 1);
    output.length = 0;
  }
  let output = betweenTags;
  for (let at = readAscii(text, 0, output); at < text.length; at = readAscii(text, at, output)) {
    if (isBracket(text[at])) {
      output = outputAfter(text[at], ++at < text.length ? text[at] : SPACE, output);
      continue;
    }
    // Only the rest of this word is made a string, since decoding and unescaping the whole would take twice the time.
    const start = at;
    while (at < text.length && text[at] > SPACE && !isBracket(text[at])) at++;
    output = readWord(unescapedWord(text.toString("utf8", start, at)), output);
  }
  return [betweenTags.codes.subarray(0, betweenTags.length), insideTags.codes.subarray(0, insideTags.length)];
}

/** Without the escapes of HTML, XML, JSON and URLs, in whatever order they were applied. */
export function unescaped(written: string): string {
  let text = written;
  for (let round = 0, length = -1; round < MAX_ESCAPE_DEPTH && text.length !== length; round++) {
    length = text.length;
    text = decodeHTML(withoutBackslashEscapes(text)).replace(/(?:%[\da-f]{2})+/gi, (escapes) => percentDecode(escapes));
  }
  return text;
}

/**
 * Reads up to the next special byte. A branch would often be mispredicted, so every byte is written, but only a letter
 * or digit adds to the length.
 */
function readAscii(text: Buffer, start: number, output: Output): number {
  const { codes } = output;
  let { length } = output;
  let at = start;
  for (let normalised; at < text.length && (normalised = NORMALISED_BYTES[text[at]]) !== SPECIAL; at++) {
    codes[length] = normalised;
    length += (normalised + 0xff) >> 8;
  }
  output.length = length;
  return at;
}

/** Returns the output that the text goes on in. That can change within a word, since a feed escapes whole tags. */
function readWord(word: string, start: Output): Output {
  let output = start;
  for (let at = 0; at < word.length; at++) {
    const code = word.charCodeAt(at);
    if (isBracket(code)) output = outputAfter(code, at + 1 < word.length ? word.charCodeAt(at + 1) : SPACE, output);
    const normalised = code < 0x80 ? NORMALISED_BYTES[code] % SPECIAL : normalisedCode(code);
    for (let times = normalised < FIRST_CJK ? Math.sign(normalised) : CJK_WEIGHT; times > 0; times--)
      output.codes[output.length++] = normalised;
  }
  return output;
}

function unescapedWord(written: string): string {
  if (written.length > CACHE_LIMITS.length) return unescaped(written);
  const word = unescapedWords.get(written);
  if (word !== undefined) return word;
  if (unescapedWords.size >= CACHE_LIMITS.words) unescapedWords.clear();
  return unescapedWords.set(written, unescaped(written)).get(written) as string;
}

function isBracket(code: number): boolean {
  return code === LESS_THAN || code === GREATER_THAN;
}

/** Where the text after a bracket goes. `<![CDATA[` and `a < b` open no tag. In JSON, an end tag starts with `<\/`. */
function outputAfter(bracket: number, next: number, output: Output): Output {
  if (bracket === GREATER_THAN) return betweenTags;
  const isLetter = next < 0x80 && NORMALISED_BYTES[next] >= LOWER_CASE_A && NORMALISED_BYTES[next] !== SPECIAL;
  return next === SLASH || next === BACKSLASH || isLetter ? insideTags : output;
}
