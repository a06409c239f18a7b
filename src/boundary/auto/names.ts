import { countIn, entryOf, tally } from "../../run/collections.js";
import { FEWEST_PAGES } from "./thresholds.js";

type Names = readonly string[];

/** A site's name is looked for in this many characters at the end of a title. */
const MAX_TITLE_LENGTH = 300;

/** What parts a page's own heading from its site's name. A `>` that closes a `<` belongs to the heading. */
const SEPARATOR = / (?:[-–—|·•»«›‹/~@]|--|::?|(?<!<.*)>) |: |[|｜]/g;
const BRACKETED = / \((.+)\)$/;

/** Counts stop at `FEWEST_PAGES`, so two fit in one number as its digits. */
const BASE = FEWEST_PAGES + 1;

/**
 * For each title, the beginnings and endings that it shares with other titles, longest first. Siblings and versions
 * repeat whole titles, such as "Contact | Acme", so those count as a name only for a page that has no other.
 */
export function namesOf(titles: readonly (string | null)[]): Names[] {
  const copies = tally(titles.map(endOf));
  // For each affix, the titles and the pages that bear it, both in one number, since nearly every title has its own.
  const bearers = new Map<string, number>();
  const titlesWith = (affix: string): number => Math.floor((bearers.get(affix) ?? 0) / BASE);
  const pagesWith = (affix: string): number => (bearers.get(affix) ?? 0) % BASE;
  const capped = (count: number): number => Math.min(count, FEWEST_PAGES);
  for (const [title, pages] of copies) {
    for (const affix of affixesOf(title))
      bearers.set(affix, capped(titlesWith(affix) + 1) * BASE + capped(pagesWith(affix) + pages));
  }
  const once = sharer();
  return titles.map((title) => {
    const affixes = affixesOf(endOf(title));
    const shared = affixes.filter((affix) => titlesWith(affix) >= FEWEST_PAGES);
    const own = shared.length > 0 ? shared : affixes.filter((affix) => pagesWith(affix) >= FEWEST_PAGES);
    return once(own.sort((a, b) => b.length - a.length));
  });
}

/** Gives one array for all equal lists: the pages of a site have the same few names. */
function sharer(): (names: Names) => Names {
  const known = new Map<string, Names>();
  // No title has a line break.
  return (names) => entryOf(known, names.join("\n"), () => [...names]);
}

/**
 * In a crawl of many sites, "Contact" is in as many titles as there are sites, and once on each host. It is a heading,
 * if the same title has a part that its own host repeats. It changes `names` in place.
 */
export function dropHeadings(
  names: Names[],
  titles: readonly (string | null)[],
  hosts: Iterable<readonly number[]>,
): Names[] {
  const once = sharer();
  for (const pages of hosts) {
    const partsOf = (page: number): string[] => affixesOf(endOf(titles[page]));
    const counts = new Map<string, number>();
    for (const page of pages) for (const part of partsOf(page)) countIn(counts, part);
    const countOf = (part: string): number => counts.get(part) ?? 0;
    const repeats = pages.length === 2 ? 2 : FEWEST_PAGES;
    for (const page of pages) {
      if (names[page].some((name) => countOf(name) === 1) && partsOf(page).some((part) => countOf(part) >= repeats))
        names[page] = once(names[page].filter((name) => countOf(name) > 1));
    }
  }
  return names;
}

function endOf(title: string | null): string {
  return title?.slice(-MAX_TITLE_LENGTH) ?? "";
}

function affixesOf(title: string): string[] {
  const affixes = new Set([title]);
  for (let found; (found = SEPARATOR.exec(title));) {
    affixes.add(title.slice(SEPARATOR.lastIndex).trim()).add(title.slice(0, found.index).trim());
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
