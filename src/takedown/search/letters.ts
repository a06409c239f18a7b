// Text as the search compares it: letters and digits alone, so that no escape, space, case, accent or tag hides a copy.
import { unescape as percentDecode } from "node:querystring";
import { decodeHTML } from "entities/decode";
import { withoutBackslashEscapes } from "../../features/mentions.js";
import { memoised } from "../../run/collections.js";

/** HTML in JSON in an attribute of a feed's HTML is as deep as real text goes. */
const MOST_ROUNDS = 4;

const SPACE = 0x20;
const SLASH = 0x2f;
const BACKSLASH = 0x5c;
const LESS_THAN = 0x3c;
const GREATER_THAN = 0x3e;

/** A Chinese, Japanese or Korean character says about as much as three letters, and is counted three times. */
const FIRST_WIDE = 0x3000;
const WIDE_WEIGHT = 3;

/** What a UTF-16 code counts as, or 0 if it is no letter. */
const letterOf = memoised((code: number): number => {
  const character = String.fromCharCode(code);
  if (!/[\p{L}\p{N}]/u.test(character)) return 0;
  return code < FIRST_WIDE ? character.normalize("NFD").toLowerCase().charCodeAt(0) : code;
});

/** The same by byte. One that opens or closes a tag, starts an escape or is not ASCII needs a closer look. */
const SPECIAL = 0xff;
const BYTES = new Uint8Array(256).map((_, byte) =>
  /[<>&\\%\x80-\xff]/.test(String.fromCharCode(byte)) ? SPECIAL : letterOf(byte),
);

/** Pages repeat their escapes: `&nbsp;`, `&lt;T&gt;`. */
const plainWords = new Map<string, string>();
const REMEMBERED = { words: 10_000, length: 40 };

/** The letters of one kind, in a buffer that is used again for the next text. */
interface Run {
  letters: Uint16Array;
  length: number;
}

const between: Run = { letters: new Uint16Array(0), length: 0 };
const inside: Run = { letters: new Uint16Array(0), length: 0 };

/**
 * The letters between the tags of some UTF-8, and those inside them, where an attribute can hold a copy too. Keeping
 * them apart lets a sentence run on through `<a href="…">`. They hold until the next call.
 */
export function lettersOf(text: Buffer): [between: Uint16Array, inside: Uint16Array] {
  for (const run of [between, inside]) {
    // A wide character takes three bytes at least, however it is written.
    if (run.letters.length <= text.length) run.letters = new Uint16Array(text.length + 1);
    run.length = 0;
  }
  let run = between;
  for (let at = readPlain(text, 0, run); at < text.length; at = readPlain(text, at, run)) {
    if (isBracket(text[at])) {
      run = runAfter(text[at], ++at < text.length ? text[at] : SPACE, run);
      continue;
    }
    // Only the rest of this word is made a string, since decoding and unescaping the whole would take twice the time.
    const start = at;
    while (at < text.length && text[at] > SPACE && !isBracket(text[at])) at++;
    run = readWord(plainWord(text.toString("utf8", start, at)), run);
  }
  return [between.letters.subarray(0, between.length), inside.letters.subarray(0, inside.length)];
}

/** Without the escapes of HTML, XML, JSON and URLs, in whatever order they were applied. */
export function unescaped(written: string): string {
  let text = written;
  for (let round = 0, length = -1; round < MOST_ROUNDS && text.length !== length; round++) {
    length = text.length;
    text = decodeHTML(withoutBackslashEscapes(text)).replace(/(?:%[\da-f]{2})+/gi, (run) => percentDecode(run));
  }
  return text;
}

/** Reads up to the next special byte. Letters come too irregularly for a branch, so each byte is written, and counted or not. */
function readPlain(text: Buffer, start: number, run: Run): number {
  const { letters } = run;
  let { length } = run;
  let at = start;
  for (let letter; at < text.length && (letter = BYTES[text[at]]) !== SPECIAL; at++) {
    letters[length] = letter;
    length += (letter + 0xff) >> 8;
  }
  run.length = length;
  return at;
}

/** Returns the run that the text goes on in, since a feed escapes whole tags. */
function readWord(word: string, start: Run): Run {
  let run = start;
  for (let at = 0; at < word.length; at++) {
    const code = word.charCodeAt(at);
    if (isBracket(code)) run = runAfter(code, at + 1 < word.length ? word.charCodeAt(at + 1) : SPACE, run);
    const letter = code < 0x80 ? BYTES[code] % SPECIAL : letterOf(code);
    for (let times = letter < FIRST_WIDE ? Math.sign(letter) : WIDE_WEIGHT; times > 0; times--)
      run.letters[run.length++] = letter;
  }
  return run;
}

function plainWord(written: string): string {
  if (written.length > REMEMBERED.length) return unescaped(written);
  const word = plainWords.get(written);
  if (word !== undefined) return word;
  if (plainWords.size >= REMEMBERED.words) plainWords.clear();
  return plainWords.set(written, unescaped(written)).get(written) as string;
}

function isBracket(code: number): boolean {
  return code === LESS_THAN || code === GREATER_THAN;
}

/** `<![CDATA[` and `a < b` open no tag. JSON closes one with `<\/`. */
function runAfter(bracket: number, next: number, run: Run): Run {
  if (bracket === GREATER_THAN) return between;
  return next === SLASH || next === BACKSLASH || (next < 0x80 && BYTES[next] >= 0x61 && BYTES[next] !== SPECIAL)
    ? inside
    : run;
}
