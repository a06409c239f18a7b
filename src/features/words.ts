import { createRequire } from "node:module";
import { detach } from "../run/detach.js";
import { UsageError } from "../run/errors.js";
import type { TokenCounter } from "./lists.js";

/** Characters in a word. A longer run of letters is encoded data or the like, and no word. */
const MAX_WORD_LENGTH = 64;

/** A power of two. */
const CACHE_SLOTS = 2 ** 16;
const LONGEST_CACHED_CHUNK = 64;

/** For each ASCII code, 1 if it can be no part of a word. */
const IS_SEPARATOR = Uint8Array.from({ length: 128 }, (_, code) => Number(!/[a-z\d]/i.test(String.fromCharCode(code))));

/** A long run comes in pieces, since segmenting and normalising both take time with the square of its length. */
const LETTER_RUN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,199}/gu;
/** Scripts that are written without spaces, where only a dictionary can find the words. */
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const SOFT_HYPHEN = "\u00AD";

/** The languages that have a stop list, each with the file of its stemmer where natural has one. */
const STEMMERS = new Map([
  ["de", "porter_stemmer_de"],
  ["en", "porter_stemmer"],
  ["es", "porter_stemmer_es"],
  ["fa", null],
  ["fr", "porter_stemmer_fr"],
  ["id", "indonesian/stemmer_id"],
  ["it", "porter_stemmer_it"],
  ["ja", "stemmer_ja"],
  ["nl", "porter_stemmer_nl"],
  ["no", "porter_stemmer_no"],
  ["pl", null],
  ["pt", "porter_stemmer_pt"],
  ["ru", "porter_stemmer_ru"],
  ["sv", "porter_stemmer_sv"],
  ["uk", "porter_stemmer_uk"],
  ["zh", null],
]);

export type CountWords = (text: string, group: TokenCounter | undefined) => void;

/** The text between ASCII spaces or punctuation. Most are one word, but a Chinese sentence is one chunk too. */
interface Chunk {
  readonly words: readonly string[];
  /** Occurrences in the text being counted. */
  count: number;
}

interface Stemmer {
  stem(word: string): string;
}

/** natural's root import takes half a second, so its files are loaded one by one, and only when needed. */
const loadModule = createRequire(import.meta.url);

let segmenter: Intl.Segmenter | undefined;

/**
 * Makes the function that counts a text's words, less stop words, and stemmed if asked. Splitting by script, the stop
 * list and the stemmer are all slow, so they are applied once for each distinct chunk and remembered.
 */
export function createWordCounter(language: string, stem: boolean): CountWords {
  checkLanguage(language, stem);
  let chunks: ChunkCache | undefined;

  return (text, group) => {
    chunks ??= createChunkCache(language, stem);
    for (const chunk of countChunks(text, chunks)) {
      for (const word of chunk.words) group?.addDetached(word, chunk.count);
      chunk.count = 0;
    }
  };
}

/** The words of a text in any script, in lower case: runs of letters and digits. */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  for (const run of text.replaceAll(SOFT_HYPHEN, "").match(LETTER_RUN) ?? []) {
    const plain = run.normalize().toLowerCase();
    if (UNSPACED_SCRIPT.test(plain)) words.push(...segment(plain));
    else if (plain.length <= MAX_WORD_LENGTH) words.push(plain);
  }
  return words;
}

function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return Array.from(segmenter.segment(run), (word) => word.segment);
}

function createChunkCache(language: string, stem: boolean): ChunkCache {
  const stopWords = loadStopWords(language);
  const stemOf = stem ? loadStemmer(language) : undefined;
  return new ChunkCache((spelling) => {
    const words = splitWords(spelling).filter((word) => !stopWords.has(word));
    return { words: stemOf ? words.map((word) => stemOf(word) || word) : words, count: 0 };
  });
}

/** The chunks of a text in order of first appearance, with their counts set. */
function countChunks(text: string, chunks: ChunkCache): Chunk[] {
  const seen: Chunk[] = [];
  let start = 0;
  let hash = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code >= 128 || IS_SEPARATOR[code] === 0) {
      hash = Math.imul(hash ^ code, 0x9e3779b1);
      continue;
    }
    if (at > start) {
      const chunk = chunks.get(text, start, at, hash >>> 16);
      if (chunk.count++ === 0) seen.push(chunk);
    }
    start = at + 1;
    hash = 0;
  }
  return seen;
}

/**
 * Chunks come millions of times. Unlike a Map, this is asked with a position in a text, so a hit makes no string. Each
 * slot keeps the last chunk that fell into it.
 */
class ChunkCache {
  private readonly spellings: string[];
  private readonly chunks: Chunk[];

  constructor(private readonly compute: (spelling: string) => Chunk) {
    this.spellings = new Array<string>(CACHE_SLOTS).fill("");
    this.chunks = new Array<Chunk>(CACHE_SLOTS).fill(compute(""));
  }

  /** @param hash Any whole number that depends on the chunk's text alone. */
  get(text: string, start: number, end: number, hash: number): Chunk {
    const slot = hash & (CACHE_SLOTS - 1);
    if (isAt(this.spellings[slot], text, start, end)) return this.chunks[slot];
    const spelling = detach(text.slice(start, end));
    if (spelling.length > LONGEST_CACHED_CHUNK) return this.compute(spelling);
    this.spellings[slot] = spelling;
    return (this.chunks[slot] = this.compute(spelling));
  }
}

function isAt(spelling: string, text: string, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let at = 0; at < spelling.length; at++) {
    if (spelling.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  }
  return true;
}

/** Refuses a language that has no stop list, or no stemmer where one is wanted. */
function checkLanguage(language: string, stem: boolean): void {
  const offered = [...STEMMERS.keys()].filter((code) => !stem || STEMMERS.get(code));
  if (offered.includes(language)) return;
  const missing = stem ? "stemmer" : "stop list";
  throw new UsageError(`There is no ${missing} for the language "${language}". Choose from ${offered.join(", ")}.`);
}

function loadStopWords(language: string): Set<string> {
  // natural has no German list of its own: its German stemmer reads this one.
  if (language === "de") return new Set((loadModule("stopwords-iso") as { de: string[] }).de);
  const file = language === "en" ? "stopwords" : `stopwords_${language}`;
  return new Set((loadModule(`natural/lib/natural/util/${file}.js`) as { words: string[] }).words);
}

function loadStemmer(language: string): (word: string) => string {
  const exported = loadModule(`natural/lib/natural/stemmers/${String(STEMMERS.get(language))}.js`) as
    Stemmer | (new () => Stemmer);
  const stemmer = typeof exported === "function" ? new exported() : exported;
  return (word) => stemmer.stem(word);
}
