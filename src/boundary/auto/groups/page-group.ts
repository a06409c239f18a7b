// A group of pages, and the questions that grouping and the rules ask about one group or two.
import { countBelow, countWhere, most, sortedIncludes } from "../../../run/collections.js";
import { withAncestors, type Folder } from "../folders.js";
import { pageAt, type Signs } from "../signs.js";
import { NEARLY_ALL, SEVERAL } from "../thresholds.js";

/** An address such as `/node/123` or `/?id=7`, which a database gives to the pages of every site that it holds. */
const OPAQUE_ADDRESS = /\?|(?:\/\d+|\d{3})(?:\.\w+|\/)?$/;

/** Two templates are similar when they share this much of the smaller one's tokens. */
const SIMILAR_TEMPLATE = 0.4;

/** Pages that are surely of one site, described by what most of them have. */
export interface PageGroup {
  /** Ascending. */
  readonly pages: readonly number[];
  /** The deepest folder that has its front page and nearly all its pages on that host. */
  readonly folder: Folder;
  /** That folder's front page, else the first entry of its own menu. */
  readonly home: number;
  /** The pages that most of them link to, in the order of the links. */
  readonly menu: Uint32Array;
  /** The entries of the menu that lie in the group itself: a department's own, without its university's banner. */
  readonly ownMenu: readonly number[];
  /** The template tokens that most of them have. */
  readonly template: Uint32Array;
  /** What most of their titles share, longest first: "Physics | Uni", then "Uni". */
  readonly names: readonly string[];
  /** The folder that their first link leads up to, whether or not its page was captured. */
  readonly homeFolder: string | undefined;
  /** The addresses that their logo and "Home" links lead to. */
  readonly homeLinks: readonly string[];
  /** Whether nearly every page opens with a link to the first entry of its own menu. */
  readonly linksHomeFirst: boolean;
}

/** Describes some pages, which must ascend, as a group. */
export function makeGroup(signs: Signs, pages: readonly number[]): PageGroup {
  if (pages.length === 1) return singlePageGroup(signs, pages[0]);
  const menu = sharedByMost(pages, signs.linksFrom);
  const ownMenu = menu.filter((entry) => sortedIncludes(pages, entry));
  const homeFirstCount = countWhere(pages, (page) => page === ownMenu[0] || signs.linksFrom(page)[0] === ownMenu[0]);
  return {
    pages,
    ...locate(signs, pages, ownMenu.at(0) ?? pages[0]),
    menu: Uint32Array.from(menu),
    ownMenu,
    template: Uint32Array.from(sharedByMost(pages, signs.template)),
    names: sharedByMost(pages, (page) => signs.names[page]).sort((a, b) => b.length - a.length),
    homeFolder: sharedByMost(pages, (page) => [signs.homeFolder(page)]).at(0),
    homeLinks: sharedByMost(pages, signs.homeLinks),
    linksHomeFirst: ownMenu.length > 0 && homeFirstCount >= NEARLY_ALL * pages.length,
  };
}

function singlePageGroup(signs: Signs, page: number): PageGroup {
  return {
    pages: [page],
    folder: signs.folders[page],
    home: page,
    menu: signs.linksFrom(page),
    ownMenu: [],
    template: signs.template(page),
    names: signs.names[page],
    homeFolder: signs.homeFolder(page),
    homeLinks: signs.homeLinks(page),
    linksHomeFirst: false,
  };
}

/** A group's folder and home page, looked for from the folder of the page `start` upwards. */
function locate(
  { folders, isFrontPage }: Signs,
  pages: readonly number[],
  start: number,
): Pick<PageGroup, "folder" | "home"> {
  const upwards = withAncestors(folders[start]);
  const frontPages = new Map(pages.filter(isFrontPage).map((page) => [folders[page], page]));
  const counts = upwards.map((folder) => countBelow(pages, folder.end) - countBelow(pages, folder.first));
  const onHost = counts[counts.length - 1];
  // A front page at /club.html is not under /club/, and must not pull the group up to the folder above.
  const withNearlyAll = counts.findIndex(
    (count, at) => count + Number(frontPages.has(upwards[at])) >= NEARLY_ALL * onHost,
  );
  const withHighestFrontPage = upwards.findLastIndex((above) => frontPages.has(above));
  const folder = upwards[Math.max(withNearlyAll, withHighestFrontPage)];
  return { folder, home: frontPages.get(folder) ?? start };
}

/** The items that most pages list, in order of their mean position in the lists. */
function sharedByMost<Item>(pages: readonly number[], listOf: (page: number) => ArrayLike<Item>): Item[] {
  const seen = new Map<Item, { count: number; positionSum: number }>();
  pages.forEach((page, index) => {
    // An item first met in the second half can no longer reach a majority.
    const early = index * 2 < pages.length;
    const list = listOf(page);
    for (let position = 0; position < list.length; position++) {
      const item = list[position];
      const found = seen.get(item);
      if (found) {
        found.count++;
        found.positionSum += position;
      } else if (early) {
        seen.set(item, { count: 1, positionSum: position });
      }
    }
  });
  return [...seen]
    .filter(([, { count }]) => count * 2 > pages.length)
    .sort(([, a], [, b]) => a.positionSum / a.count - b.positionSum / b.count)
    .map(([item]) => item);
}

/** For sorting, the larger first. */
export function bySize(a: PageGroup, b: PageGroup): number {
  return b.pages.length - a.pages.length || a.pages[0] - b.pages[0];
}

// What one group is like.

/** Whether it is large enough that what its pages share is no accident. */
export function hasSeveralPages(group: PageGroup): boolean {
  return group.pages.length >= SEVERAL;
}

export function isNamed(group: PageGroup): boolean {
  return group.names.length > 0;
}

/** Whether several pages share a name or a template. Hand-made pages often have neither. */
export function hasDesign(group: PageGroup): boolean {
  return hasSeveralPages(group) && (isNamed(group) || hasTemplate(group));
}

export function hasTemplate(group: PageGroup): boolean {
  return group.template.length > 0;
}

/** Whether it has a menu of its own, with several entries. */
export function hasMenu(group: PageGroup): boolean {
  return group.ownMenu.length >= SEVERAL;
}

/** Whether its home page is the front page of its folder. */
export function hasFrontPage({ folders, isFrontPage }: Signs, { home, folder }: PageGroup): boolean {
  return isFrontPage(home) && folders[home] === folder;
}

/** Whether its logo or a "Home" link leads to one of its own pages. */
export function hasOwnHomeLink({ crawl }: Signs, { homeLinks, pages }: PageGroup): boolean {
  return homeLinks.some((address) => sortedIncludes(pages, pageAt(crawl, `http://${address}`)));
}

/** Whether most of its addresses, such as `/node/123`, say nothing about whose pages they are. */
export function hasOpaqueAddresses({ addresses }: Signs, { pages }: PageGroup): boolean {
  return most(pages, (page) => OPAQUE_ADDRESS.test(addresses[page]));
}

/** Whether a page links to most entries of a menu. */
export function linksToMost({ linksFrom }: Signs, page: number, menu: readonly number[]): boolean {
  const links = new Set(linksFrom(page));
  return most(menu, (entry) => entry === page || links.has(entry));
}

// How two groups compare.

/** Whether their templates are similar. Groups with no template look like each other, and like no others. */
export function lookAlike({ template: a }: PageGroup, { template: b }: PageGroup): boolean {
  if (a.length === 0 || b.length === 0) return a.length === b.length;
  return countWhere(a, (token) => b.includes(token)) >= SIMILAR_TEMPLATE * Math.min(a.length, b.length);
}

/** Like `lookAlike`, but false for groups with no template. */
export function shareTemplate(a: PageGroup, b: PageGroup): boolean {
  return hasTemplate(a) && lookAlike(a, b);
}

/** Whether their longest names are equal, or neither has a name. */
export function haveSameName(a: PageGroup, b: PageGroup): boolean {
  return a.names[0] === b.names[0];
}

/** Whether one of a group's names is another group's longest, as with "Physics | Uni" and "Uni". */
export function includesNameOf(group: PageGroup, other: PageGroup): boolean {
  return group.names.includes(other.names[0]);
}

/** Whether any name is in both, as "Uni" is for "Physics | Uni" and "History | Uni". */
export function shareName(a: PageGroup, b: PageGroup): boolean {
  return a.names.some((name) => b.names.includes(name));
}

/** How many entries of a group's menu lie in another group. */
export function countMenuLinks(group: PageGroup, other: PageGroup): number {
  return countWhere(group.menu, (page) => sortedIncludes(other.pages, page));
}

export function menuLeadsTo(group: PageGroup, other: PageGroup): boolean {
  return countMenuLinks(group, other) > 0;
}

/** Whether a group's pages link to the first entry of another's menu, and to most of the rest. */
export function repeatsMenuOf(group: PageGroup, { ownMenu }: PageGroup): boolean {
  if (!group.menu.includes(ownMenu[0])) return false;
  const menu = new Set(group.menu);
  return most(ownMenu, (page) => menu.has(page));
}

/**
 * Whether two groups lead their readers to different home pages. The clearest sign that is there decides: the folder
 * that the first links lead up to; then the first link itself; then whether the group lacks all of the other's menu.
 */
export function hasDifferentHome(group: PageGroup, other: PageGroup): boolean {
  if (group.homeFolder !== undefined) return group.homeFolder !== other.homeFolder;
  if (group.linksHomeFirst) return other.linksHomeFirst || other.pages.length < group.pages.length;
  if (!other.linksHomeFirst || !hasMenu(other)) return false;
  const menu = new Set(group.menu);
  return !other.ownMenu.some((page) => menu.has(page));
}
