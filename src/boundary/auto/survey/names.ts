import { FEWEST_PAGES } from "../constants.js";
import { MAX_TITLE_LENGTH } from "../limits.js";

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
