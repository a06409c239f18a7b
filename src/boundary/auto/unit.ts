import { ALIKE, FEWEST_PAGES } from "./constants.js";
import type { Signs } from "./signs.js";

/** Pages that are surely of one site, described by what most of them have. */
export interface Unit {
  readonly pages: readonly number[];
  /** The pages that most of them link to, in the order that they appear. The first of its own is its home. */
  readonly menu: readonly number[];
  readonly marks: readonly number[];
  /** Longest first. */
  readonly names: readonly string[];
}

export function unitOf(signs: Signs, pages: readonly number[]): Unit {
  return {
    pages,
    menu: sharedByMost(pages, signs.linksFrom),
    marks: sharedByMost(pages, signs.marks),
    names: sharedByMost(pages, (page) => signs.names[page]),
  };
}

/** Whether it is large enough for its menu and marks to be a template's, and no accident. */
export function isEstablished(unit: Unit): boolean {
  return unit.pages.length >= FEWEST_PAGES;
}

export function lookAlike(a: Unit, b: Unit): boolean {
  const shared = a.marks.filter((mark) => b.marks.includes(mark)).length;
  const [fewer, more] = [Math.min(a.marks.length, b.marks.length), Math.max(a.marks.length, b.marks.length)];
  return fewer === 0 ? more === 0 : shared >= ALIKE * fewer;
}

export function most<Item>(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}

/** The items that most pages list, by their mean place in the lists. */
function sharedByMost<Item>(pages: readonly number[], listOf: (page: number) => Iterable<Item>): Item[] {
  if (pages.length === 1) return [...listOf(pages[0])];
  const tallies = new Map<Item, { count: number; places: number }>();
  pages.forEach((page, index) => {
    let place = 0;
    for (const item of listOf(page)) {
      const tally = tallies.get(item);
      if (tally) {
        tally.count++;
        tally.places += place;
      } else if (index * 2 < pages.length) {
        tallies.set(item, { count: 1, places: place });
      }
      place++;
    }
  });
  return [...tallies]
    .filter(([, { count }]) => count * 2 > pages.length)
    .sort(([, a], [, b]) => a.places / a.count - b.places / b.count)
    .map(([item]) => item);
}
