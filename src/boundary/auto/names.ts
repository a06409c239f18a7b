import { entryOf, groupBy, tally } from "../../run/collections.js";
import { FEWEST_PAGES } from "./constants.js";

/** A site's name is looked for in this many characters at the end of a title. */
const MAX_TITLE_LENGTH = 300;

/** What parts a page's own heading from its site's name. A `>` that closes a `<` belongs to the heading. */
const SEPARATOR = / (?:[-–—|·•»«›‹/~@]|--|::?|(?<!<.*)>) |: |[|｜]/g;
const BRACKETED = / \((.+)\)$/;

/**
 * For each title, the beginnings and endings that it shares with other titles, longest first. Siblings and versions
 * repeat whole titles, such as "Contact | Acme", so those count as a name only for a page that has no other.
 */
export function namesOf(titles: readonly (string | null)[]): string[][] {
  const copies = groupBy(titles.keys(), (page) => endOf(titles[page]));
  const affixes = new Map([...copies.keys()].map((title) => [title, affixesOf(title)]));
  const bearers = new Map<string, { titles: number; pages: number }>();
  for (const [title, pages] of copies) {
    for (const affix of affixes.get(title) ?? []) {
      const count = entryOf(bearers, affix, () => ({ titles: 0, pages: 0 }));
      count.titles++;
      count.pages += pages.length;
    }
  }
  const names = new Array<string[]>(titles.length);
  for (const [title, pages] of copies) {
    const sharedBy = (unit: "titles" | "pages"): string[] =>
      (affixes.get(title) ?? []).filter((affix) => (bearers.get(affix)?.[unit] ?? 0) >= FEWEST_PAGES);
    const own = (sharedBy("titles").length > 0 ? sharedBy("titles") : sharedBy("pages")).sort(
      (a, b) => b.length - a.length,
    );
    for (const page of pages) names[page] = own;
  }
  return names;
}

/**
 * In a crawl of many sites, "Contact" is in as many titles as there are sites, and once on each host. It is a heading,
 * if the same title has a part that its own host repeats. It changes `names` in place.
 */
export function dropHeadings(
  names: string[][],
  titles: readonly (string | null)[],
  hosts: Iterable<readonly number[]>,
): string[][] {
  for (const pages of hosts) {
    const parts = pages.map((page) => affixesOf(endOf(titles[page])));
    const counts = tally(parts.flat());
    const countOf = (part: string): number => counts.get(part) ?? 0;
    const repeats = pages.length === 2 ? 2 : FEWEST_PAGES;
    for (const [at, page] of pages.entries()) {
      if (parts[at].some((part) => countOf(part) >= repeats) && names[page].some((name) => countOf(name) === 1))
        names[page] = names[page].filter((name) => countOf(name) > 1);
    }
  }
  return names;
}

function endOf(title: string | null): string {
  return title?.slice(-MAX_TITLE_LENGTH) ?? "";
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
    "docs?|documentation|api|apidocs?|javadoc|reference|manuals?|handbook|guides?|tutorials?|examples|learn|kb|faqs?|answers",
  ].join("|")})$`,
  "i",
);
const FILLER = /^(?:the|official|project|home|site|website)$/;
/** But not a year: "Conference 2019" and "Conference '19" are sites of their own. */
const VERSION = /\bv?\d+(?:\.[\dx]+)+|\bv?\d\b/gi;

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
  return wordsOf(name.replace(VERSION, "")).filter((word) => !isSectionWord(word) && !FILLER.test(word));
}
