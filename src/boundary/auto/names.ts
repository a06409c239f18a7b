// A site's name, as its pages' titles show it: "Acme" in "Contact | Acme" and "Prices | Acme".
import { countIn, entryOf, tally } from "../../run/collections.js";
import { SEVERAL } from "./thresholds.js";

type Names = readonly string[];

/** A site's name is looked for in this many characters at the end of a title. */
const TITLE_END_LENGTH = 300;

/** What stands between a page's heading and its site's name. The `>` in "Class List<T> members" is no separator. */
const SEPARATOR = / (?:[-–—|·•»«›‹/~@]|--|::?|(?<!<.*)>) |: |[|｜]/g;

const BRACKETED = / \((.+)\)$/;

/** Counts stop at `SEVERAL`, so two of them fit in one number, as its digits in this base. */
const BASE = SEVERAL + 1;

/** What sites call their parts, in names, folders and hosts. */
const SECTION_WORD = new RegExp(
  `^(?:${[
    "blogs?|weblog|news|events|press|forums?|wiki|bugs|issues|shop|store|downloads?|gallery|photos|files|help|support",
    "docs?|documentation|api|apidocs?|javadoc|reference|manuals?|handbook|guides?|tutorials?|examples|learn|kb|faqs?|answers",
  ].join("|")})$`,
  "i",
);

/** Words that say nothing of the owner, as in "The Official Acme Website". */
const FILLER = /^(?:the|official|project|home|site|website)$/;

/** "2.1" or "v3", but not a year: "Conference 2019" and "Conference '19" are sites of their own. */
const VERSION = /\bv?\d+(?:\.[\dx]+)+|\bv?\d\b/gi;

/**
 * For each title, the beginnings and endings that it shares with several other titles, longest first. A title such as
 * "Staff | Physics | Uni" may give "Physics | Uni" and "Uni".
 *
 * Whole titles recur too: each version of a manual has its "Installing | Acme". So "Installing" counts as a name only
 * if the page has none that different titles share.
 */
export function namesOf(titles: readonly (string | null)[]): Names[] {
  const copies = tally(titles.map(endOf));
  // How many titles and how many pages have each affix. One number holds both, since nearly every title adds an entry.
  const counts = new Map<string, number>();
  const titlesWith = (affix: string): number => Math.floor((counts.get(affix) ?? 0) / BASE);
  const pagesWith = (affix: string): number => (counts.get(affix) ?? 0) % BASE;
  const capped = (count: number): number => Math.min(count, SEVERAL);
  for (const [title, pages] of copies) {
    for (const affix of affixesOf(title))
      counts.set(affix, capped(titlesWith(affix) + 1) * BASE + capped(pagesWith(affix) + pages));
  }
  const intern = interner();
  return titles.map((title) => {
    const affixes = affixesOf(endOf(title));
    const shared = affixes.filter((affix) => titlesWith(affix) >= SEVERAL);
    const own = shared.length > 0 ? shared : affixes.filter((affix) => pagesWith(affix) >= SEVERAL);
    return intern(own.sort((a, b) => b.length - a.length));
  });
}

/**
 * Takes headings out of `names`, in place. In a crawl of many sites, "Contact" recurs because each host has it once. It
 * is no name in "Contact | Acme" if that host repeats "Acme" and not "Contact".
 */
export function dropHeadings(
  names: Names[],
  titles: readonly (string | null)[],
  hosts: Iterable<readonly number[]>,
): Names[] {
  const intern = interner();
  for (const pages of hosts) {
    const partsOf = (page: number): string[] => affixesOf(endOf(titles[page]));
    const counts = new Map<string, number>();
    for (const page of pages) for (const part of partsOf(page)) countIn(counts, part);
    const countOf = (part: string): number => counts.get(part) ?? 0;
    const repeats = pages.length === 2 ? 2 : SEVERAL;
    for (const page of pages) {
      if (names[page].some((name) => countOf(name) === 1) && partsOf(page).some((part) => countOf(part) >= repeats))
        names[page] = intern(names[page].filter((name) => countOf(name) > 1));
    }
  }
  return names;
}

/** Gives one array for all equal lists: the pages of a site have the same few names. */
function interner(): (names: Names) => Names {
  const known = new Map<string, Names>();
  // No title has a line break.
  return (names) => entryOf(known, names.join("\n"), () => [...names]);
}

function endOf(title: string | null): string {
  return title?.slice(-TITLE_END_LENGTH) ?? "";
}

/**
 * The title, and all that stands before and after each separator. A title with none, such as "Maps (Acme)", gives what
 * is in its closing brackets.
 */
function affixesOf(title: string): string[] {
  const affixes = new Set([title]);
  for (let found; (found = SEPARATOR.exec(title));) {
    affixes.add(title.slice(SEPARATOR.lastIndex).trim()).add(title.slice(0, found.index).trim());
  }
  if (affixes.size === 1) affixes.add(BRACKETED.exec(title)?.[1] ?? title);
  affixes.delete("");
  return [...affixes];
}

/** The words of a name that say whose it is: "Acme" in "The Acme 2.1 Manual". */
export function ownerWords(name: string): string[] {
  return wordsOf(name.replace(VERSION, "")).filter((word) => !isSectionWord(word) && !FILLER.test(word));
}

/** Whether a name has a word such as "Blog" or "Documentation". */
export function namesSection(name: string): boolean {
  return wordsOf(name).some(isSectionWord);
}

export function isSectionWord(word: string): boolean {
  return SECTION_WORD.test(word);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
