import { FEWEST_PAGES } from "./constants.js";

/** A site's name is looked for in this many characters at the end of a title. */
const MAX_TITLE_LENGTH = 300;

/** What parts a page's own heading from its site's name. A `>` that closes a `<` belongs to the heading. */
const SEPARATOR = / (?:[-–—|·•»«›‹/~@]|--|::?|(?<!<.*)>) |: |[|｜]/g;
const BRACKETED = / \((.+)\)$/;

/** For each title, the beginnings and endings that it shares with other titles, longest first. */
export function namesOf(titles: readonly (string | null)[]): string[][] {
  const affixes = titles.map((title) => (title === null ? [] : affixesOf(title.slice(-MAX_TITLE_LENGTH))));
  const counts = new Map<string, number>();
  for (const list of affixes) for (const affix of list) counts.set(affix, (counts.get(affix) ?? 0) + 1);
  return affixes.map((list) =>
    list.filter((affix) => (counts.get(affix) ?? 0) >= FEWEST_PAGES).sort((a, b) => b.length - a.length),
  );
}

function affixesOf(title: string): string[] {
  const affixes = new Set([title]);
  for (const { index, 0: separator } of title.matchAll(SEPARATOR)) {
    affixes.add(title.slice(index + separator.length).trim()).add(title.slice(0, index).trim());
  }
  if (affixes.size === 1) affixes.add(BRACKETED.exec(title)?.[1] ?? title);
  affixes.delete("");
  return [...affixes];
}

/** What sites call their parts, in names, folders and hosts. */
const SECTION_WORD = new RegExp(
  `^(?:${[
    "blogs?|weblog|news|events|press|forums?|wiki|bugs|issues|shop|store|downloads?|gallery|photos|files|help|support",
    "docs?|documentation|api|apidocs?|javadoc|reference|manuals?|handbook|guides?|tutorials?|examples|learn",
  ].join("|")})$`,
  "i",
);
/** A version number, but not a year: "Conference 2019" is a site of its own. */
const FILLER = /^(?:the|official|project|home|site|website|v?\d{1,3})$/;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Whether a name has a word such as "Blog" or "Documentation". */
export function namesSection(name: string): boolean {
  return wordsOf(name).some(isSectionWord);
}

export function isSectionWord(word: string): boolean {
  return SECTION_WORD.test(word);
}

/** The words of a name that say whose it is: "Acme" in "The Acme 2.1 Manual". */
export function properWords(name: string): string[] {
  return wordsOf(name).filter((word) => !isSectionWord(word) && !FILLER.test(word));
}
