// A banner is a parent's navigation at the top of its children's pages, as a university's is on its departments'. All
// those pages link first to the parent, so where no name tells them apart they end up in one group. This splits it
// again.
import { NONE } from "../../../crawl/crawl.js";
import { addTo, countBelow, countWhere, DisjointSets, groupBy, sortedIncludes } from "../../../run/collections.js";
import { pageAt, type Signs } from "../signs.js";
import { SEVERAL, SUBSTANTIAL } from "../thresholds.js";
import { regroup, type Grouping } from "./grouping.js";
import {
  hasFrontPage,
  hasMenu,
  hasSeveralPages,
  isNamed,
  linksToMost,
  makeGroup,
  type PageGroup,
} from "./page-group.js";

/** The group that a part was split from. The rules decide whether the part is a section of it or a site. */
export interface Banner {
  /** What is left of that group. It has the page that the banner leads to. */
  readonly owner: PageGroup;
  /** The menu that the group had before the split. */
  readonly menu: readonly number[];
  /** The sign that told the parts apart. */
  readonly sign: keyof typeof SPLITS;
}

type FindParts = (grouping: Grouping, whole: PageGroup) => (readonly number[])[];

/** Ways to find the parts of a group. The first that finds any is used. */
export const SPLITS = { "home links": byHomeLinks, "second menus": bySecondMenus } satisfies Record<string, FindParts>;

/** Splits the parts out of each group, in place, and gives the banner of each part. */
export function splitGroups(signs: Signs, groups: PageGroup[], using: Banner["sign"][]): Map<PageGroup, Banner> {
  const banners = new Map<PageGroup, Banner>();
  const grouping = { ...signs, groups };
  for (const whole of new Set(groups.filter(hasSeveralPages))) {
    const bannerHome = whole.ownMenu.at(0) ?? whole.home;
    for (const sign of using) {
      const parts = SPLITS[sign](grouping, whole).filter((pages) => !sortedIncludes(pages, bannerHome));
      if (parts.length === 0) continue;
      const cut = parts.map((pages) => regroup(signs, groups, pages));
      const rest = whole.pages.filter((page) => groups[page] === whole);
      const banner = { owner: regroup(signs, groups, rest), menu: whole.ownMenu, sign };
      for (const part of cut) banners.set(part, banner);
      break;
    }
  }
  return banners;
}

/**
 * Pages whose logo or "Home" link leads to a page of their own, and that have a menu which the others lack: a school at
 * `/node/200` in its district's database.
 */
function byHomeLinks(grouping: Grouping, whole: PageGroup): (readonly number[])[] {
  const linking = new Map<string, number[]>();
  for (const page of whole.pages) for (const address of grouping.homeLinks(page)) addTo(linking, address, page);
  const taken = new Set<number>();
  // A department's pages have the university's logo too, so the rarer link counts.
  const rarestFirst = [...linking].sort(([a, ours], [b, theirs]) => ours.length - theirs.length || (a < b ? -1 : 1));
  return rarestFirst.flatMap(([address, pages]) => {
    if (pages.length < SEVERAL || pages.length === whole.pages.length) return [];
    const home = pageAt(grouping.crawl, `http://${address}`);
    if (home !== NONE && grouping.groups[home] !== whole) return [];
    const members = [...new Set(home === NONE ? pages : [...pages, home])].filter((page) => !taken.has(page));
    if (members.length < SEVERAL) return [];
    members.sort((a, b) => a - b);
    const menu = exclusiveMenu(grouping, makeGroup(grouping, members), whole);
    if (menu.length < SEVERAL || (home !== NONE && !linksToMost(grouping, home, menu))) return [];
    for (const page of members) taken.add(page);
    return [members];
  });
}

/** The entries of a part's own menu that most other pages of the whole do not link to. */
function exclusiveMenu({ groups, linksTo }: Grouping, part: PageGroup, whole: PageGroup): number[] {
  const isOther = (page: number): boolean => groups[page] === whole && !sortedIncludes(part.pages, page);
  const others = whole.pages.length - part.pages.length;
  const banner = new Set(whole.ownMenu);
  // The banner is what most pages link to. If this part is most of the pages, its own menu is in there too.
  const isMajority = part.pages.length > others;
  return part.ownMenu.filter(
    (entry) => !banner.has(entry) || (isMajority && countWhere(linksTo(entry), isOther) * 2 < others),
  );
}

/**
 * Pages whose first links after the banner lead to each other, and whose own menu is at least twice as long as the
 * banner and has a folder's front page: manuals under one logo, each with its table of contents on every page.
 *
 * In a group with a name, one such part is only a section with a side menu. It takes several that make up most of the
 * group.
 */
function bySecondMenus(grouping: Grouping, whole: PageGroup): (readonly number[])[] {
  const banner = new Set(whole.ownMenu);
  const chains = new DisjointSets(whole.pages.length);
  whole.pages.forEach((page, position) => {
    if (banner.has(page)) return;
    const next = grouping.linksFrom(page).find((link) => grouping.groups[link] === whole && !banner.has(link));
    if (next !== undefined) chains.join(position, countBelow(whole.pages, next));
  });
  const parts = [...groupBy(whole.pages, (page) => chains.rootOf(countBelow(whole.pages, page))).values()]
    .filter((pages) => pages.length >= SEVERAL && pages.some(grouping.isFrontPage))
    .map((pages) => makeGroup(grouping, pages))
    .filter((part) => hasMenu(part) && part.ownMenu.some(grouping.isFrontPage))
    .filter(({ ownMenu }) => banner.size <= SUBSTANTIAL * (banner.size + ownMenu.length));
  const size = parts.reduce((sum, { pages }) => sum + pages.length, 0);
  const isFamily = parts.length >= SEVERAL && size * 2 > whole.pages.length;
  const hasOwnFolder = (part: PageGroup): boolean =>
    part.folder !== whole.folder && hasFrontPage(grouping, part) && banner.has(part.menu[0]);
  return parts.filter((part) => isFamily || (!isNamed(whole) && hasOwnFolder(part))).map(({ pages }) => pages);
}
