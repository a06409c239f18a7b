// Text as the search compares it: letters and digits alone, so that no escape, space, case, accent or tag hides a copy.
import { unescape as percentDecode } from "node:querystring";
import { decodeHTML } from "entities/decode";
import { withoutBackslashEscapes } from "../../features/mentions.js";

/** HTML in JSON in an attribute of a feed's HTML is as deep as real text goes. */
const MOST_ESCAPES = 4;
const PERCENT_ESCAPES = /(?:%[\da-f]{2})+/gi;

const [LESS_THAN, GREATER_THAN, SLASH] = Array.from("<>/", (character) => character.charCodeAt(0));

/** A Chinese, Japanese or Korean character says about as much as three letters, and is written three times. */
const [FIRST_WIDE, WIDTH] = [0x3000, 3];

const [UNKNOWN, NO_LETTER] = [0, 1];
/** By UTF-16 code, what it counts as. It is filled as characters are met. */
const folded = new Uint16Array(0x10000);

/**
 * The letters between a text's tags, and those inside them, where an attribute can hold a copy too. Keeping them apart
 * lets a sentence run on through `<a href="…">`.
 */
export function lettersOf(written: string): [between: Uint16Array, inside: Uint16Array] {
  const text = unescaped(written);
  const room = /[\u3000-\uffff]/.test(text) ? WIDTH * text.length : text.length;
  const letters = [new Uint16Array(room), new Uint16Array(room)];
  const lengths = [0, 0];
  let [stream, length, into] = [0, 0, letters[0]];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const letter = folded[code] === UNKNOWN ? (folded[code] = fold(code)) : folded[code];
    if (letter !== NO_LETTER) {
      into[length++] = letter;
      if (letter >= FIRST_WIDE) into.fill(letter, length, (length += WIDTH - 1));
    } else if (stream === 0 ? code === LESS_THAN && opensTag(text.charCodeAt(at + 1)) : code === GREATER_THAN) {
      lengths[stream] = length;
      stream = 1 - stream;
      length = lengths[stream];
      into = letters[stream];
    }
  }
  lengths[stream] = length;
  return [letters[0].subarray(0, lengths[0]), letters[1].subarray(0, lengths[1])];
}

/** Without the escapes of HTML, XML, JSON and URLs, in whatever order they were applied. */
export function unescaped(written: string): string {
  let text = written;
  for (let round = 0; round < MOST_ESCAPES; round++) {
    const plainer = decodeHTML(withoutBackslashEscapes(text)).replace(PERCENT_ESCAPES, (run) => percentDecode(run));
    if (plainer.length === text.length) break;
    text = plainer;
  }
  return text;
}

/** `<![CDATA[` and `a < b` open none. */
function opensTag(next: number): boolean {
  return next === SLASH || ((next | 0x20) >= 0x61 && (next | 0x20) <= 0x7a);
}

function fold(code: number): number {
  const character = String.fromCharCode(code);
  if (!/[\p{L}\p{N}]/u.test(character)) return NO_LETTER;
  // Taken apart, a Korean syllable would leave only its first sound.
  return code >= FIRST_WIDE ? code : character.normalize("NFD").toLowerCase().charCodeAt(0);
}
