import { createRequire } from "node:module";
import { UsageError } from "../../run/errors.js";

/** natural's root import takes half a second, so its files are loaded one by one, and only when needed. */
const load = createRequire(import.meta.url);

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

interface Stemmer {
  stem(word: string): string;
}

/** Refuses a language that has no stop list, or no stemmer where one is wanted. */
export function checkLanguage(language: string, stem: boolean): void {
  const offered = [...STEMMERS.keys()].filter((code) => !stem || STEMMERS.get(code));
  if (offered.includes(language)) return;
  const missing = stem ? "stemmer" : "stop list";
  throw new UsageError(`There is no ${missing} for the language "${language}". Choose from ${offered.join(", ")}.`);
}

export function loadStopWords(language: string): Set<string> {
  // natural has no German list of its own: its German stemmer reads this one.
  if (language === "de") return new Set((load("stopwords-iso") as { de: string[] }).de);
  const file = language === "en" ? "stopwords" : `stopwords_${language}`;
  return new Set((load(`natural/lib/natural/util/${file}.js`) as { words: string[] }).words);
}

export function loadStemmer(language: string): (word: string) => string {
  const exported = load(`natural/lib/natural/stemmers/${String(STEMMERS.get(language))}.js`) as
    Stemmer | (new () => Stemmer);
  const stemmer = typeof exported === "function" ? new exported() : exported;
  return (word) => stemmer.stem(word);
}
