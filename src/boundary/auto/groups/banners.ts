// Sites under one banner all link first to their parent, so where no name tells them apart they form one group.
import { NONE } from "../../../crawl/crawl.js";
import { addTo, countWhere, DisjointSets, groupBy } from "../../../run/collections.js";
import { pageAt, type Signs } from "../signs.js";
import { FEWEST_PAGES, REAL_PART } from "../thresholds.js";
import { regroup, type Grouping } from "./grouping.js";
import {
  countBelow,
  groupOf,
  hasFront,
  hasMenu,
  includes,
  isEstablished,
  isNamed,
  linksToMost,
  type PageGroup,
} from "./page-group.js";

/** Where a group was cut from. The rules decide whether it is a section or a site. */
export interface Banner {
  /** What is left of the group. It has the page that the banner leads to. */
  readonly owner: PageGroup;
  /** The menu that the whole group has. */
  readonly menu: readonly number[];
  /** The sign that told the parts apart. */
  readonly sign: keyof typeof SPLITS;
}

type Split = (grouping: Grouping, whole: PageGroup) => (readonly number[])[];

/** Ways to find the parts of a group. The first that finds any is used. */
export const SPLITS = { "home links": byHomeLinks, "second menus": bySecondMenus } satisfies Record<string, Split>;

/** Cuts the parts out of each group, in place. */
export function splitGroups(signs: Signs, groups: PageGroup[], using: Banner["sign"][]): Map<PageGroup, Banner> {
  const banners = new Map<PageGroup, Banner>();
  const grouping = { ...signs, groups };
  for (const whole of new Set(groups.filter(isEstablished))) {
    const top = whole.ownMenu.at(0) ?? whole.home;
    for (const sign of using) {
      const parts = SPLITS[sign](grouping, whole).filter((pages) => !includes(pages, top));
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

/** Pages whose logo or "Home" link leads to a page of their own, and that have a menu which the others lack. */
function byHomeLinks(grouping: Grouping, whole: PageGroup): (readonly number[])[] {
  const linking = new Map<string, number[]>();
  for (const page of whole.pages) for (const address of grouping.homeLinks(page)) addTo(linking, address, page);
  const taken = new Set<number>();
  // A department's pages have the university's logo too, so the rarer link counts.
  const rarestFirst = [...linking].sort(([a, ours], [b, theirs]) => ours.length - theirs.length || (a < b ? -1 : 1));
  return rarestFirst.flatMap(([address, pages]) => {
    if (pages.length < FEWEST_PAGES || pages.length === whole.pages.length) return [];
    const home = pageAt(grouping.crawl, `http://${address}`);
    if (home !== NONE && grouping.groups[home] !== whole) return [];
    const members = [...new Set(home === NONE ? pages : [...pages, home])].filter((page) => !taken.has(page));
    if (members.length < FEWEST_PAGES) return [];
    members.sort((a, b) => a - b);
    const menu = exclusiveMenu(grouping, groupOf(grouping, members), whole);
    if (menu.length < FEWEST_PAGES || (home !== NONE && !linksToMost(grouping, home, menu))) return [];
    for (const page of members) taken.add(page);
    return [members];
  });
}

/** The entries of a part's own menu that most other pages of the whole do not link to. */
function exclusiveMenu({ groups, linksTo }: Grouping, part: PageGroup, whole: PageGroup): number[] {
  const isOther = (page: number): boolean => groups[page] === whole && !includes(part.pages, page);
  const others = whole.pages.length - part.pages.length;
  const banner = new Set(whole.ownMenu);
  // A part that is most of the whole has put its own menu into the banner.
  const isMajority = part.pages.length > others;
  return part.ownMenu.filter(
    (entry) => !banner.has(entry) || (isMajority && countWhere(linksTo(entry), isOther) * 2 < others),
  );
}

/**
 * Pages that lead to each other by their first links outside the banner, with a much longer menu that has a folder's
 * front page. Under one name that is only a section with a side menu, unless several such make up most of the group.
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
    .filter((pages) => pages.length >= FEWEST_PAGES && pages.some(grouping.isFront))
    .map((pages) => groupOf(grouping, pages))
    .filter((part) => hasMenu(part) && part.ownMenu.some(grouping.isFront))
    .filter(({ ownMenu }) => banner.size <= REAL_PART * (banner.size + ownMenu.length));
  const size = parts.reduce((sum, { pages }) => sum + pages.length, 0);
  const isFamily = parts.length >= FEWEST_PAGES && size * 2 > whole.pages.length;
  const hasPlace = (part: PageGroup): boolean =>
    part.folder !== whole.folder && hasFront(grouping, part) && banner.has(part.menu[0]);
  return parts.filter((part) => isFamily || (!isNamed(whole) && hasPlace(part))).map(({ pages }) => pages);
}
