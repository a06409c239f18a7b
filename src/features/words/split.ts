import { MAX_WORD_LENGTH } from "../limits.js";

/** A long run comes in pieces, since segmenting and normalising both take time with the square of its length. */
const RUN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,199}/gu;
/** Scripts that are written without spaces, where only a dictionary can find the words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const SOFT_HYPHEN = "\u00AD";

let segmenter: Intl.Segmenter | undefined;

/** The words of a text in any script, in lower case: runs of letters and digits. */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  for (const run of text.replaceAll(SOFT_HYPHEN, "").match(RUN) ?? []) {
    const plain = run.normalize().toLowerCase();
    if (UNSPACED.test(plain)) words.push(...segment(plain));
    else if (plain.length <= MAX_WORD_LENGTH) words.push(plain);
  }
  return words;
}

function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return Array.from(segmenter.segment(run), (word) => word.segment);
}
