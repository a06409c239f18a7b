import { SpanCache } from "../span-cache.js";
import type { Tally } from "../tally.js";
import { checkLanguage, loadStemmer, loadStopWords } from "./language.js";
import { splitWords } from "./split.js";

export type CountTerms = (text: string, group: Tally | undefined) => void;

/** A stretch of text between ASCII spaces or punctuation. Most are one word. */
interface Chunk {
  readonly terms: readonly string[];
  /** Occurrences in the text being counted. */
  count: number;
}

/** For each ASCII code, 1 if it can be no part of a word. */
const SEPARATES = Uint8Array.from({ length: 128 }, (_, code) => Number(!/[a-z\d]/i.test(String.fromCharCode(code))));

/**
 * Makes the function that counts a text's words, less stop words, and stemmed if asked. Splitting by script, the stop
 * list and the stemmer are all slow, so they are applied once for each distinct chunk and remembered.
 */
export function createTermCounter(language: string, stem: boolean): CountTerms {
  checkLanguage(language, stem);
  let chunks: SpanCache<Chunk> | undefined;

  return (text, group) => {
    chunks ??= createChunkCache(language, stem);
    for (const chunk of countChunks(text, chunks)) {
      for (const term of chunk.terms) group?.addDetached(term, chunk.count);
      chunk.count = 0;
    }
  };
}

function createChunkCache(language: string, stem: boolean): SpanCache<Chunk> {
  const stopWords = loadStopWords(language);
  const stemOf = stem ? loadStemmer(language) : undefined;
  return new SpanCache(2 ** 16, (spelling) => {
    const words = splitWords(spelling).filter((word) => !stopWords.has(word));
    return { terms: stemOf ? words.map((word) => stemOf(word) || word) : words, count: 0 };
  });
}

/** The chunks of a text in order of first appearance, with their counts set. */
function countChunks(text: string, chunks: SpanCache<Chunk>): Chunk[] {
  const met: Chunk[] = [];
  let start = 0;
  let hash = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code >= 128 || SEPARATES[code] === 0) {
      hash = Math.imul(hash ^ code, 0x9e3779b1);
      continue;
    }
    if (at > start) {
      const chunk = chunks.get(text, start, at, hash >>> 16);
      if (chunk.count++ === 0) met.push(chunk);
    }
    start = at + 1;
    hash = 0;
  }
  return met;
}
