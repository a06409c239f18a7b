import { MAX_WORD_LENGTH } from "../limits.js";

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
/** Scripts that are written without spaces, where only a dictionary can find the words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** `Intl.Segmenter` takes time with the square of a string's length, so it is given short pieces. */
const PIECE = /[^]{1,200}/gu;
const SOFT_HYPHEN = "\u00AD";

let segmenter: Intl.Segmenter | undefined;

/** The words of a text in any script, in lower case: runs of letters and digits. */
export function splitWords(text: string): string[] {
  const runs = text.replaceAll(SOFT_HYPHEN, "").toLowerCase().match(WORD) ?? [];
  const words = UNSPACED.test(text) ? runs.flatMap((run) => (UNSPACED.test(run) ? segment(run) : run)) : runs;
  return words.filter((word) => word.length <= MAX_WORD_LENGTH);
}

function segment(run: string): string[] {
  const words = (segmenter ??= new Intl.Segmenter("en", { granularity: "word" }));
  return (run.match(PIECE) ?? []).flatMap((piece) => Array.from(words.segment(piece), (word) => word.segment));
}
