import { countWhere, firstWhere, most } from "../../../run/collections.js";
import { lineage, type Folder } from "../folders.js";
import { pageAt, type Signs } from "../signs.js";
import { ALIKE, BULK, FEWEST_PAGES } from "../thresholds.js";

/** An address that ends in a query or a number, as a database gives to the pages of any site that it holds. */
const OPAQUE = /\?|(?:\/\d+|\d{3})(?:\.\w+|\/)?$/;

/** Pages that are surely of one site, described by what most of them have. */
export interface PageGroup {
  /** Ascending. */
  readonly pages: readonly number[];
  /** The lowest folder that has its front page and the bulk of its pages on that host. */
  readonly folder: Folder;
  /** That folder's front page, else the first entry of its own menu. */
  readonly home: number;
  /** The pages that most of them link to, in the order of the links. */
  readonly menu: Uint32Array;
  /** The part of the menu that lies in the group. */
  readonly ownMenu: readonly number[];
  /** Of its template. */
  readonly marks: Uint32Array;
  /** Longest first. */
  readonly names: readonly string[];
  /** The folder that their first link leads up to, whether or not its page was captured. */
  readonly homeFolder: string | undefined;
  /** The addresses that their logo and "Home" links lead to. */
  readonly homeLinks: readonly string[];
  /** Whether nearly every page opens with a link to the first entry of its own menu. */
  readonly opensWithHome: boolean;
}

export function groupOf(signs: Signs, pages: readonly number[]): PageGroup {
  if (pages.length === 1) return groupOfOne(signs, pages[0]);
  const menu = sharedByMost(pages, signs.linksFrom);
  const ownMenu = menu.filter((entry) => includes(pages, entry));
  const opening = countWhere(pages, (page) => page === ownMenu[0] || signs.linksFrom(page)[0] === ownMenu[0]);
  return {
    pages,
    ...locate(signs, pages, ownMenu.at(0) ?? pages[0]),
    menu: Uint32Array.from(menu),
    ownMenu,
    marks: Uint32Array.from(sharedByMost(pages, signs.marks)),
    names: sharedByMost(pages, (page) => signs.names[page]).sort((a, b) => b.length - a.length),
    homeFolder: sharedByMost(pages, (page) => [signs.homeFolder(page)]).at(0),
    homeLinks: sharedByMost(pages, signs.homeLinks),
    opensWithHome: ownMenu.length > 0 && opening >= BULK * pages.length,
  };
}

function groupOfOne(signs: Signs, page: number): PageGroup {
  return {
    pages: [page],
    folder: signs.folders[page],
    home: page,
    menu: signs.linksFrom(page),
    ownMenu: [],
    marks: signs.marks(page),
    names: signs.names[page],
    homeFolder: signs.homeFolder(page),
    homeLinks: signs.homeLinks(page),
    opensWithHome: false,
  };
}

function locate(
  { folders, isFront }: Signs,
  pages: readonly number[],
  start: number,
): Pick<PageGroup, "folder" | "home"> {
  const way = lineage(folders[start]);
  const fronts = new Map(pages.filter(isFront).map((page) => [folders[page], page]));
  const held = way.map((folder) => countBelow(pages, folder.end) - countBelow(pages, folder.first));
  // A front page at /club.html is not under /club/, and must not pull the group up to the folder above.
  const bulk = held.findIndex((count, at) => count + Number(fronts.has(way[at])) >= BULK * held[held.length - 1]);
  const folder =
    way[
      Math.max(
        bulk,
        way.findLastIndex((above) => fronts.has(above)),
      )
    ];
  return { folder, home: fronts.get(folder) ?? start };
}

/** The items that most pages list, by their mean place in the lists. */
function sharedByMost<Item>(pages: readonly number[], listOf: (page: number) => ArrayLike<Item>): Item[] {
  const tallies = new Map<Item, { count: number; places: number }>();
  pages.forEach((page, index) => {
    // An item first met in the second half can no longer reach a majority.
    const early = index * 2 < pages.length;
    const list = listOf(page);
    for (let place = 0; place < list.length; place++) {
      const item = list[place];
      const tally = tallies.get(item);
      if (tally) {
        tally.count++;
        tally.places += place;
      } else if (early) {
        tallies.set(item, { count: 1, places: place });
      }
    }
  });
  return [...tallies]
    .filter(([, { count }]) => count * 2 > pages.length)
    .sort(([, a], [, b]) => a.places / a.count - b.places / b.count)
    .map(([item]) => item);
}

/** How many of some ascending pages come before a page. */
export function countBelow(pages: ArrayLike<number>, page: number): number {
  return firstWhere(0, pages.length, (index) => pages[index] >= page);
}

/** Whether some ascending pages include a page. */
export function includes(pages: ArrayLike<number>, page: number): boolean {
  return pages[countBelow(pages, page)] === page;
}

/** For sorting, the larger first. */
export function bySize(a: PageGroup, b: PageGroup): number {
  return b.pages.length - a.pages.length || a.pages[0] - b.pages[0];
}

// What one group is like.

/** Whether what its pages share is a design, and no accident. */
export function isEstablished(group: PageGroup): boolean {
  return group.pages.length >= FEWEST_PAGES;
}

export function isNamed(group: PageGroup): boolean {
  return group.names.length > 0;
}

export function hasDesign(group: PageGroup): boolean {
  return isEstablished(group) && (isNamed(group) || group.marks.length > 0);
}

export function hasMenu(group: PageGroup): boolean {
  return group.ownMenu.length >= FEWEST_PAGES;
}

export function hasFront({ folders, isFront }: Signs, { home, folder }: PageGroup): boolean {
  return isFront(home) && folders[home] === folder;
}

/** Whether its logo or a "Home" link leads to one of its own pages. */
export function hasOwnHome({ crawl }: Signs, { homeLinks, pages }: PageGroup): boolean {
  return homeLinks.some((address) => includes(pages, pageAt(crawl, `http://${address}`)));
}

export function isOpaque({ addresses }: Signs, { pages }: PageGroup): boolean {
  return most(pages, (page) => OPAQUE.test(addresses[page]));
}

export function linksToMost({ linksFrom }: Signs, page: number, menu: readonly number[]): boolean {
  const links = new Set(linksFrom(page));
  return most(menu, (entry) => entry === page || links.has(entry));
}

// How two groups stand to each other.

/** Pages with no template at all are like each other, and like no others. */
export function lookAlike({ marks: a }: PageGroup, { marks: b }: PageGroup): boolean {
  if (a.length === 0 || b.length === 0) return a.length === b.length;
  return countWhere(a, (mark) => b.includes(mark)) >= ALIKE * Math.min(a.length, b.length);
}

export function shareTemplate(a: PageGroup, b: PageGroup): boolean {
  return a.marks.length > 0 && lookAlike(a, b);
}

/** Also true of two groups with no name. */
export function haveSameName(a: PageGroup, b: PageGroup): boolean {
  return a.names[0] === b.names[0];
}

/** Whether a group has another's name, if only beside a longer one of its own. */
export function bearsNameOf(group: PageGroup, other: PageGroup): boolean {
  return group.names.includes(other.names[0]);
}

export function shareName(a: PageGroup, b: PageGroup): boolean {
  return a.names.some((name) => b.names.includes(name));
}

/** How many entries of a group's menu lie in another group. */
export function entriesIn(group: PageGroup, other: PageGroup): number {
  return countWhere(group.menu, (page) => includes(other.pages, page));
}

/** Whether a group's pages link to the first entry of another's menu, and to most of the rest. */
export function repeatsMenuOf(group: PageGroup, { ownMenu }: PageGroup): boolean {
  if (!group.menu.includes(ownMenu[0])) return false;
  const menu = new Set(group.menu);
  return most(ownMenu, (page) => menu.has(page));
}

/** Whether a group's pages open with another home link than another group's do, or lack that one's whole menu. */
export function hasAnotherHome(group: PageGroup, other: PageGroup): boolean {
  if (group.homeFolder !== undefined) return group.homeFolder !== other.homeFolder;
  if (group.opensWithHome) return other.opensWithHome || other.pages.length < group.pages.length;
  if (!other.opensWithHome || !hasMenu(other)) return false;
  const menu = new Set(group.menu);
  return !other.ownMenu.some((page) => menu.has(page));
}
