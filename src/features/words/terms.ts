import { detach } from "../detach.js";
import type { Tally } from "../tally.js";
import { checkLanguage, loadStemmer, loadStopWords } from "./language.js";
import { splitWords } from "./split.js";

export type CountTerms = (text: string, group: Tally | undefined) => void;

const REMEMBERED_STEMS = 200_000;

/** Makes the function that counts a text's words, less stop words, and stemmed if asked. */
export function createTermCounter(language: string, stem: boolean): CountTerms {
  checkLanguage(language, stem);
  const termOf = stem ? memoised(loadStemmer(language)) : (word: string) => word;
  let stopWords: Set<string> | undefined;

  return (text, group) => {
    stopWords ??= loadStopWords(language);
    for (const word of splitWords(text)) {
      if (!stopWords.has(word)) group?.add(termOf(word));
    }
  };
}

function memoised(stemOf: (word: string) => string): (word: string) => string {
  const stems = new Map<string, string>();
  return (word) => {
    let stem = stems.get(word);
    if (stem === undefined) {
      if (stems.size === REMEMBERED_STEMS) stems.clear();
      const kept = detach(word);
      stems.set(kept, (stem = stemOf(kept) || kept));
    }
    return stem;
  };
}
