import { addTo, countWhere, DisjointSets, entryOf, groupBy, most } from "../../../run/collections.js";
import { liesIn, lineage } from "../folders.js";
import type { Signs } from "../signs.js";
import { FEWEST_PAGES, MAX_CANDIDATES, REAL_PART } from "../thresholds.js";
import {
  bearsNameOf,
  bySize,
  entriesIn,
  groupOf,
  hasAnotherHome,
  hasFront,
  hasMenu,
  haveSameName,
  includes,
  isEstablished,
  isNamed,
  isOpaque,
  linksToMost,
  lookAlike,
  repeatsMenuOf,
  shareName,
  type PageGroup,
} from "./page-group.js";

export interface Grouping extends Signs {
  /** The group of each page. */
  readonly groups: readonly PageGroup[];
}

type Test = (grouping: Grouping, part: PageGroup, whole: PageGroup) => boolean;

/** Any one of these merges a group into a larger look-alike that it links to. */
export const MERGES: Readonly<Record<string, Test>> = {
  "same name": (grouping, part, whole) =>
    isNamed(part) &&
    haveSameName(part, whole) &&
    (repeatsMenuOf(part, whole) || !hasAnotherHome(part, whole) || isWovenInto(grouping, part, whole)),
  "no names": (grouping, part, whole) => !isNamed(part) && !isNamed(whole) && isNamelessPart(grouping, part, whole),
  "longer name": (grouping, part, whole) =>
    !haveSameName(part, whole) &&
    bearsNameOf(part, whole) &&
    !couldBeSubsite(grouping, part, whole) &&
    (borrowsMenu(part, whole) || isSmallClique(part, whole)),
  "borrowed menu": (grouping, part, whole) =>
    !bearsNameOf(part, whole) && !couldBeSubsite(grouping, part, whole) && livesOnMenuOf(part, whole),
};

/** Real crawls settle in under ten rounds of merging. Past this, the groups stay as they are. */
const MAX_ROUNDS = 30;

/** Starts from a group for each page. They merge along their first links, and then by `MERGES`. */
export function groupPages(signs: Signs, merges: readonly Test[]): PageGroup[] {
  const groups = signs.addresses.map((_, page) => groupOf(signs, [page]));
  const grouping = { ...signs, groups };
  const steps = [
    (group: PageGroup): PageGroup | undefined => firstLinkedAlike(grouping, group),
    (group: PageGroup): PageGroup | undefined => wholeOf(grouping, group, merges),
  ];
  for (const targetOf of steps) {
    for (let round = 0; round < MAX_ROUNDS; round++) if (!mergeOnce(signs, groups, targetOf)) break;
  }
  returnMisfiled(signs, groups);
  return groups;
}

/** Siblings all have a page called "Contact", and that one name can draw each of them out of its own site. */
function returnMisfiled(signs: Signs, groups: PageGroup[]): void {
  const owners = new Map(
    [...new Set(groups)]
      .filter(hasMenu)
      .sort(bySize)
      .reverse()
      .map((group) => [group.folder, group]),
  );
  const rightful = groups.map((group, page) => {
    const owner = lineage(signs.folders[page]).flatMap((folder) => owners.get(folder) ?? [])[0] as
      PageGroup | undefined;
    if (!owner || !isEstablished(group) || liesIn(group.folder, owner.folder) || !lookAlike(group, owner)) return group;
    return linksToMost(signs, page, owner.ownMenu) && !repeatsMenuOf(group, owner) ? owner : group;
  });
  const changed = new Set(groups.flatMap((group, page) => (group === rightful[page] ? [] : [group, rightful[page]])));
  for (const [group, pages] of groupBy(groups.keys(), (page) => rightful[page])) {
    if (changed.has(group)) regroup(signs, groups, pages);
  }
}

/**
 * One round, in place. A group has one target at most, so a stray link can misplace a page, but cannot weld two sites
 * together. Returns whether anything changed.
 */
function mergeOnce(signs: Signs, groups: PageGroup[], targetOf: (group: PageGroup) => PageGroup | undefined): boolean {
  // A group goes by the number of its first page.
  const targets = new Map<number, number>();
  const arriving = new Uint32Array(groups.length);
  const sets = new DisjointSets(groups.length);
  groups.forEach((group, page) => {
    sets.join(page, group.pages[0]);
    const target = group.pages[0] === page ? targetOf(group) : undefined;
    if (!target || target === group) return;
    targets.set(page, target.pages[0]);
    arriving[target.pages[0]] += group.pages.length;
  });

  const weight = (group: number): number => groups[group].pages.length + arriving[group];
  // A home page's own first link says little, so it waits until the pages that lead to it have given it a menu.
  const moves = [...targets].filter(([group, target]) => arriving[group] === 0 || weight(group) <= weight(target));
  for (const [group, target] of moves) sets.join(group, target);

  const moved = new Set(moves.map(([group]) => sets.rootOf(group)));
  const merged = new Map<number, number[]>();
  for (const page of groups.keys()) if (moved.has(sets.rootOf(page))) addTo(merged, sets.rootOf(page), page);
  for (const pages of merged.values()) regroup(signs, groups, pages);
  return merged.size > 0;
}

/** Makes one group of some ascending pages, in place. */
export function regroup(signs: Signs, groups: PageGroup[], pages: readonly number[]): PageGroup {
  const group = groupOf(signs, pages);
  for (const page of pages) groups[page] = group;
  return group;
}

/**
 * The first group in a group's menu with the same name and template. Navigation comes before content, so that link
 * nearly always stays in the site, and chains of them end at the home page.
 */
function firstLinkedAlike(grouping: Grouping, group: PageGroup): PageGroup | undefined {
  if (!isNamed(group) && group.marks.length === 0) return undefined;
  const { groups, folders } = grouping;
  // A home page may be the only one to bear the site's name.
  const couldBeHome = (page: number): boolean =>
    !isNamed(group) && liesIn(folders[group.pages[0]], folders[page]) && linksInto(grouping, page, group) > 0;
  const first = group.menu.find(
    (page) => (haveSameName(group, groups[page]) || couldBeHome(page)) && mayMerge(grouping, group, page),
  );
  return first === undefined ? undefined : groups[first];
}

/** The established group that a group is a section or a loose end of. */
function wholeOf(grouping: Grouping, group: PageGroup, merges: readonly Test[]): PageGroup | undefined {
  const links = new Map<PageGroup, { count: number; page: number }>();
  for (const source of group.pages) {
    for (const page of grouping.linksFrom(source)) {
      const other = grouping.groups[page];
      if (other !== group && isEstablished(other)) entryOf(links, other, () => ({ count: 0, page })).count++;
    }
  }
  return [...links]
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MAX_CANDIDATES)
    .filter(([, { page }]) => mayMerge(grouping, group, page))
    .find(([whole]) => merges.some((test) => test(grouping, group, whole)))?.[0];
}

/** Whether templates, homes and owners allow a group to merge with the group of a page that it links to. */
function mayMerge(grouping: Grouping, group: PageGroup, page: number): boolean {
  const other = grouping.groups[page];
  if (!lookAlike(group, other) && !differByContent(grouping, group, page)) return false;
  if (haveSeparateHomes(grouping, group, other)) return false;
  // Strangers use the same themes and editors, so it takes more than one page's looks to cross to another owner.
  const [here, there] = [grouping.folders[group.pages[0]], grouping.folders[page]];
  if (here.account !== there.account) return isNamed(group) && isEstablished(group);
  return here.host === there.host || isNamed(group) || isEstablished(group) || linksInto(grouping, page, group) > 0;
}

/** A thin template lets a page's content into its marks. Then one mark in common will do, with another sign. */
function differByContent(grouping: Grouping, group: PageGroup, page: number): boolean {
  const other = grouping.groups[page];
  if (!group.marks.some((mark) => other.marks.includes(mark))) return false;
  if (isNamed(group)) return haveSameName(group, other);
  return grouping.folders[page] === grouping.folders[group.pages[0]] && linksInto(grouping, page, group) > 0;
}

/** Look-alike siblings may even share a name, but each one's logo leads to its own folder. */
function haveSeparateHomes({ addresses }: Grouping, group: PageGroup, other: PageGroup): boolean {
  const [ours, theirs] = [group.homeFolder, other.homeFolder];
  if (ours === undefined || theirs === undefined || ours.startsWith(theirs) || theirs.startsWith(ours)) return false;
  return !group.menu.some((page) => addresses[page] === theirs);
}

/** Whether it has a name, a menu, and a front page or, at opaque addresses, no place in the whole's menu. */
function couldBeSubsite(signs: Signs, part: PageGroup, whole: PageGroup): boolean {
  if (!isNamed(part) || !hasMenu(part)) return false;
  if (hasFront(signs, part) && part.folder !== whole.folder) return true;
  return isOpaque(signs, part) && entriesIn(whole, part) === 0;
}

function livesOnMenuOf(part: PageGroup, whole: PageGroup): boolean {
  if (!repeatsMenuOf(part, whole)) return false;
  // Where the whole has no name, having one is no sign of being apart from it.
  if (!isNamed(whole)) return part.menu[0] === whole.ownMenu[0] || borrowsMenu(part, whole);
  return borrowsMenu(part, whole) && (shareName(part, whole) || (part.marks.length > 0 && part.ownMenu.length === 0));
}

/** With no names to go by, links in both directions must show it. */
function isNamelessPart(grouping: Grouping, part: PageGroup, whole: PageGroup): boolean {
  const { groups, folders, linksFrom } = grouping;
  const entries = part.menu.filter((page) => groups[page] === whole);
  // Its table of contents is there, or it has a menu entry in common that leads back.
  if (entries.some((page) => linksInto(grouping, page, part) * 2 > part.pages.length)) return true;
  const isCommon = (page: number): boolean => whole.ownMenu.includes(page) && linksInto(grouping, page, part) > 0;
  // A longer menu of its own does not part it from a page in a folder above: that link is its way up.
  const isWayUp = (page: number): boolean => liesIn(part.folder, folders[page]);
  if (entries.some((page) => isCommon(page) && (isWayUp(page) || borrowsMenu(part, whole)))) return true;

  if (!isEstablished(part) || part.ownMenu.length > 0) return false;
  if (folders[part.pages[0]] === folders[whole.home]) return true;
  return most(part.pages, (page) => linksFrom(page).some((link) => groups[link] === whole));
}

/** Whether the whole links to most of a part's pages, and several link back. Siblings keep more distance. */
function isWovenInto({ groups, linksFrom, linksTo }: Grouping, { pages }: PageGroup, whole: PageGroup): boolean {
  const inWhole = (page: number): boolean => groups[page] === whole;
  return (
    most(pages, (page) => linksTo(page).some(inWhole)) &&
    countWhere(pages, (page) => linksFrom(page).some(inWhole)) >= FEWEST_PAGES
  );
}

/** Whether a part has at least as many entries from the whole's menu as it has of its own. */
function borrowsMenu(part: PageGroup, whole: PageGroup): boolean {
  const menu = new Set(part.menu);
  return countWhere(whole.menu, (page) => menu.has(page) && !includes(part.pages, page)) >= part.ownMenu.length;
}

/** A few pages that all link to each other only seem to have a menu. */
function isSmallClique({ pages, ownMenu }: PageGroup, whole: PageGroup): boolean {
  return ownMenu.length > REAL_PART * pages.length && pages.length < whole.pages.length;
}

/** How many of a group's pages one page links to. */
function linksInto({ linksFrom, linksTo, groups }: Grouping, page: number, group: PageGroup): number {
  if (group.pages.length > 1) return countWhere(linksFrom(page), (link) => groups[link] === group);
  // A home page may have thousands of links, and is asked about each of the pages behind them.
  return Number(includes(linksTo(group.pages[0]), page));
}
