import { firstWhere } from "../../../run/collections.js";
import { countWhere, most } from "../collections.js";
import { BULK, FEWEST_PAGES } from "../constants.js";
import type { Folder } from "./folders.js";
import type { Signs } from "./signs.js";

/** An address that ends in a query or a number, as a database gives to the pages of any site that it holds. */
const OPAQUE = /\?|(?:\/\d+|\d{3})(?:\.\w+|\/)?$/;

/** Pages that are surely of one site, described by what most of them have. */
export interface Unit {
  /** Ascending. */
  readonly pages: readonly number[];
  /** The pages that most of them link to, in the order of the links. */
  readonly menu: Uint32Array;
  /** The part of the menu that lies in the unit. The first entry is the unit's home. */
  readonly ownMenu: readonly number[];
  /** Of its template. */
  readonly marks: Uint32Array;
  /** Longest first. */
  readonly names: readonly string[];
  /** The folder that their first link leads up to, whether or not its page was captured. */
  readonly homeFolder: string | undefined;
  /** Whether nearly every page opens with a link to the unit's home. */
  readonly opensWithHome: boolean;
}

export function loneUnit(signs: Signs, page: number): Unit {
  return {
    pages: [page],
    menu: signs.linksFrom(page),
    ownMenu: [],
    marks: signs.marks(page),
    names: signs.names[page],
    homeFolder: signs.homeFolder(page),
    opensWithHome: false,
  };
}

export function unitOf(signs: Signs, pages: readonly number[]): Unit {
  const menu = sharedByMost(pages, signs.linksFrom);
  const ownMenu = menu.filter((entry) => pages[countBelow(pages, entry)] === entry);
  const opening = countWhere(pages, (page) => page === ownMenu[0] || signs.linksFrom(page)[0] === ownMenu[0]);
  return {
    pages,
    menu: Uint32Array.from(menu),
    ownMenu,
    marks: Uint32Array.from(sharedByMost(pages, signs.marks)),
    names: sharedByMost(pages, (page) => signs.names[page]).sort((a, b) => b.length - a.length),
    homeFolder: sharedByMost(pages, (page) => [signs.homeFolder(page)]).at(0),
    opensWithHome: ownMenu.length > 0 && opening >= BULK * pages.length,
  };
}

/** Whether what its pages share is a design, and no accident. */
export function isEstablished(unit: Unit): boolean {
  return unit.pages.length >= FEWEST_PAGES;
}

export function isNamed(unit: Unit): boolean {
  return unit.names.length > 0;
}

/** Where a site has no design, no page can stand out from it. */
export function hasDesign(unit: Unit): boolean {
  return isEstablished(unit) && (isNamed(unit) || unit.marks.length > 0);
}

export function isOpaque({ addresses }: Signs, { pages }: Unit): boolean {
  return most(pages, (page) => OPAQUE.test(addresses[page]));
}

export function homeOf({ ownMenu, pages }: Unit): number {
  return ownMenu.at(0) ?? pages[0];
}

export function countUnder({ pages }: Unit, folder: Folder): number {
  return countBelow(pages, folder.end) - countBelow(pages, folder.first);
}

/** How many of some ascending pages come before a page. */
export function countBelow(pages: ArrayLike<number>, page: number): number {
  return firstWhere(0, pages.length, (index) => pages[index] >= page);
}

/** The items that most pages list, by their mean place in the lists. */
function sharedByMost<Item>(pages: readonly number[], listOf: (page: number) => Iterable<Item>): Item[] {
  const tallies = new Map<Item, { count: number; places: number }>();
  pages.forEach((page, index) => {
    // An item first met in the second half can no longer reach a majority.
    const early = index * 2 < pages.length;
    let place = 0;
    for (const item of listOf(page)) {
      const tally = tallies.get(item);
      if (tally) {
        tally.count++;
        tally.places += place;
      } else if (early) {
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
