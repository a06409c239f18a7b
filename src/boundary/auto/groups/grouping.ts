// Gathers pages into groups, each of which is surely of one site. page-group.ts describes a group, banners.ts splits
// the groups that took in too much, and structure.ts works out which lies inside which.
//
// Here and in the rules, `part` is the group in question, and `whole` the one that it might belong to.
import { addTo, countWhere, DisjointSets, entryOf, groupBy, most, sortedIncludes } from "../../../run/collections.js";
import { isWithin, withAncestors } from "../folders.js";
import type { Signs } from "../signs.js";
import { MAX_COMPARED, SEVERAL, SUBSTANTIAL } from "../thresholds.js";
import {
  bySize,
  hasDifferentHome,
  hasFrontPage,
  hasMenu,
  hasOpaqueAddresses,
  hasSeveralPages,
  hasTemplate,
  haveSameName,
  includesNameOf,
  isNamed,
  linksToMost,
  lookAlike,
  makeGroup,
  menuLeadsTo,
  repeatsMenuOf,
  shareName,
  type PageGroup,
} from "./page-group.js";

export interface Grouping extends Signs {
  /** The group of each page. */
  readonly groups: readonly PageGroup[];
}

type MergeTest = (grouping: Grouping, part: PageGroup, whole: PageGroup) => boolean;

/** Any one of these merges a group into a look-alike of several pages that it links to. */
export const MERGES: Readonly<Record<string, MergeTest>> = {
  // Two sets of pages titled "… | Acme", unless each leads to a home page of its own.
  "same name": (grouping, part, whole) =>
    isNamed(part) &&
    haveSameName(part, whole) &&
    (repeatsMenuOf(part, whole) || !hasDifferentHome(part, whole) || isInterlinkedWith(grouping, part, whole)),
  // The chapters of a manual whose titles have nothing in common.
  "no names": (grouping, part, whole) => !isNamed(part) && !isNamed(whole) && isNamelessPart(grouping, part, whole),
  // Pages titled "… | Index | Acme" that have Acme's menu.
  "longer name": (grouping, part, whole) =>
    !haveSameName(part, whole) &&
    includesNameOf(part, whole) &&
    !couldBeSubsite(grouping, part, whole) &&
    (borrowsMenu(part, whole) || isSmallClique(part, whole)),
  // A contact form with Acme's template and menu, but without "Acme" in its title.
  "borrowed menu": (grouping, part, whole) =>
    !includesNameOf(part, whole) && !couldBeSubsite(grouping, part, whole) && reliesOnMenuOf(part, whole),
};

/** Real crawls settle in under ten rounds of merging. Past this, the groups stay as they are. */
const MAX_ROUNDS = 30;

/** Gives the group of each page. Each page starts alone; groups merge along their first links, and then by `merges`. */
export function groupPages(signs: Signs, merges: readonly MergeTest[]): PageGroup[] {
  const groups = signs.addresses.map((_, page) => makeGroup(signs, [page]));
  const grouping = { ...signs, groups };
  const steps = [
    (group: PageGroup): PageGroup | undefined => firstLinkedLookAlike(grouping, group),
    (group: PageGroup): PageGroup | undefined => wholeToMergeInto(grouping, group, merges),
  ];
  for (const targetOf of steps) {
    for (let round = 0; round < MAX_ROUNDS; round++) if (!mergeOnce(signs, groups, targetOf)) break;
  }
  moveMisfiledPagesBack(signs, groups);
  return groups;
}

/**
 * One round of merging, in place. Returns whether anything changed. A group merges into one other at most, so a page
 * that links to two sites can end up in the wrong one, but cannot make them one.
 */
function mergeOnce(signs: Signs, groups: PageGroup[], targetOf: (group: PageGroup) => PageGroup | undefined): boolean {
  // Groups are known here by their first pages. `arriving` counts the pages that are about to merge into each.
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
  // A department's home page may link first to its university. So a group that others are merging into stays put for
  // this round, unless its target is at least as large. By the next round it has a menu, which says more.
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
  const group = makeGroup(signs, pages);
  for (const page of pages) groups[page] = group;
  return group;
}

/**
 * The first group in a group's menu that has the same name and template. Navigation comes before content, so that link
 * nearly always stays in the site, and a chain of such links ends at the home page.
 */
function firstLinkedLookAlike(grouping: Grouping, group: PageGroup): PageGroup | undefined {
  if (!isNamed(group) && !hasTemplate(group)) return undefined;
  const { groups, folders } = grouping;
  // A site may put its name only in the title of its home page.
  const couldBeHome = (page: number): boolean =>
    !isNamed(group) && isWithin(folders[group.pages[0]], folders[page]) && countLinksInto(grouping, page, group) > 0;
  const first = group.menu.find(
    (page) => (haveSameName(group, groups[page]) || couldBeHome(page)) && mayMerge(grouping, group, page),
  );
  return first === undefined ? undefined : groups[first];
}

/** Of the groups of several pages that a group links to most, the first for which one of `merges` holds. */
function wholeToMergeInto(grouping: Grouping, group: PageGroup, merges: readonly MergeTest[]): PageGroup | undefined {
  const links = new Map<PageGroup, { count: number; page: number }>();
  for (const source of group.pages) {
    for (const page of grouping.linksFrom(source)) {
      const other = grouping.groups[page];
      if (other !== group && hasSeveralPages(other)) entryOf(links, other, () => ({ count: 0, page })).count++;
    }
  }
  return [...links]
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MAX_COMPARED)
    .filter(([, { page }]) => mayMerge(grouping, group, page))
    .find(([whole]) => merges.some((test) => test(grouping, group, whole)))?.[0];
}

/** Whether templates, homes and owners allow a group to merge with the group of a page that it links to. */
function mayMerge(grouping: Grouping, group: PageGroup, page: number): boolean {
  const other = grouping.groups[page];
  if (!lookAlike(group, other) && !differOnlyByContent(grouping, group, page)) return false;
  if (haveSeparateHomes(grouping, group, other)) return false;
  // /~ada/ and /~bob/ may use the same theme or editor, so looks alone merge no page across users or hosts.
  const [here, there] = [grouping.folders[group.pages[0]], grouping.folders[page]];
  if (here.userFolder !== there.userFolder) return isNamed(group) && hasSeveralPages(group);
  return (
    here.host === there.host || isNamed(group) || hasSeveralPages(group) || countLinksInto(grouping, page, group) > 0
  );
}

/**
 * Where a template is very short, a page's first styled elements are mostly its content. One token in common is then
 * enough, with the same name, or with the same folder and a link back.
 */
function differOnlyByContent(grouping: Grouping, group: PageGroup, page: number): boolean {
  const other = grouping.groups[page];
  if (!group.template.some((token) => other.template.includes(token))) return false;
  if (isNamed(group)) return haveSameName(group, other);
  return grouping.folders[page] === grouping.folders[group.pages[0]] && countLinksInto(grouping, page, group) > 0;
}

/** `/physics/` and `/history/` may share a template and even a name, but each one's pages lead up to its own folder. */
function haveSeparateHomes({ addresses }: Grouping, group: PageGroup, other: PageGroup): boolean {
  const [ours, theirs] = [group.homeFolder, other.homeFolder];
  if (ours === undefined || theirs === undefined || ours.startsWith(theirs) || theirs.startsWith(ours)) return false;
  return !group.menu.some((page) => addresses[page] === theirs);
}

/**
 * Whether a part might be a site of its own, which is for the rules to decide. It has a name and a menu, and either a
 * front page in another folder, or opaque addresses and no entry in the whole's menu.
 */
function couldBeSubsite(signs: Signs, part: PageGroup, whole: PageGroup): boolean {
  if (!isNamed(part) || !hasMenu(part)) return false;
  if (hasFrontPage(signs, part) && part.folder !== whole.folder) return true;
  return hasOpaqueAddresses(signs, part) && !menuLeadsTo(whole, part);
}

/** Whether a part's navigation is mainly the whole's menu. */
function reliesOnMenuOf(part: PageGroup, whole: PageGroup): boolean {
  if (!repeatsMenuOf(part, whole)) return false;
  // If the whole has no name, the part's name cannot conflict with it.
  if (!isNamed(whole)) return part.menu[0] === whole.ownMenu[0] || borrowsMenu(part, whole);
  return borrowsMenu(part, whole) && (shareName(part, whole) || (hasTemplate(part) && part.ownMenu.length === 0));
}

/** Whether links show that a part belongs to the whole, where neither has a name to go by. */
function isNamelessPart(grouping: Grouping, part: PageGroup, whole: PageGroup): boolean {
  const { groups, folders, linksFrom } = grouping;
  const entries = part.menu.filter((page) => groups[page] === whole);
  // Its menu leads to a page of the whole that lists most of its pages: its table of contents.
  if (entries.some((page) => countLinksInto(grouping, page, part) * 2 > part.pages.length)) return true;
  // Or to an entry of the whole's menu that links back. /kit/lists/ belongs to /kit/ in this way even if its own menu
  // is the longer, since that link leads up.
  const isCommon = (page: number): boolean => whole.ownMenu.includes(page) && countLinksInto(grouping, page, part) > 0;
  const isWayUp = (page: number): boolean => isWithin(part.folder, folders[page]);
  if (entries.some((page) => isCommon(page) && (isWayUp(page) || borrowsMenu(part, whole)))) return true;

  // Or it has no menu of its own, and lies beside the whole's home page or links into the whole from most pages.
  if (!hasSeveralPages(part) || part.ownMenu.length > 0) return false;
  if (folders[part.pages[0]] === folders[whole.home]) return true;
  return most(part.pages, (page) => linksFrom(page).some((link) => groups[link] === whole));
}

/** Whether the whole links to most of a part's pages, and several link back. Sibling sites link to far fewer. */
function isInterlinkedWith({ groups, linksFrom, linksTo }: Grouping, { pages }: PageGroup, whole: PageGroup): boolean {
  const inWhole = (page: number): boolean => groups[page] === whole;
  return (
    most(pages, (page) => linksTo(page).some(inWhole)) &&
    countWhere(pages, (page) => linksFrom(page).some(inWhole)) >= SEVERAL
  );
}

/** Whether a part has at least as many entries from the whole's menu as it has of its own. */
function borrowsMenu(part: PageGroup, whole: PageGroup): boolean {
  const menu = new Set(part.menu);
  return countWhere(whole.menu, (page) => menu.has(page) && !sortedIncludes(part.pages, page)) >= part.ownMenu.length;
}

/** A few pages that all link to each other, such as an index from A to Z, only seem to have a menu. */
function isSmallClique({ pages, ownMenu }: PageGroup, whole: PageGroup): boolean {
  return ownMenu.length > SUBSTANTIAL * pages.length && pages.length < whole.pages.length;
}

/** How many of a group's pages one page links to. */
function countLinksInto({ linksFrom, linksTo, groups }: Grouping, page: number, group: PageGroup): number {
  if (group.pages.length > 1) return countWhere(linksFrom(page), (link) => groups[link] === group);
  // A home page may have thousands of links, and is asked about each of the pages behind them.
  return Number(sortedIncludes(linksTo(group.pages[0]), page));
}

/**
 * Every department has a page titled "Student life", which makes that look like a name and can draw `/law/life.html`
 * into another site's group. It goes back to the group of `/law/` if it has that group's template and menu.
 */
function moveMisfiledPagesBack(signs: Signs, groups: PageGroup[]): void {
  const groupOfFolder = new Map(
    [...new Set(groups)]
      .filter(hasMenu)
      .sort(bySize)
      .reverse()
      .map((group) => [group.folder, group]),
  );
  const corrected = groups.map((group, page) => {
    const owner = withAncestors(signs.folders[page])
      .flatMap((folder) => groupOfFolder.get(folder) ?? [])
      .at(0);
    if (!owner || !hasSeveralPages(group) || isWithin(group.folder, owner.folder) || !lookAlike(group, owner))
      return group;
    return linksToMost(signs, page, owner.ownMenu) && !repeatsMenuOf(group, owner) ? owner : group;
  });
  const changed = new Set(groups.flatMap((group, page) => (group === corrected[page] ? [] : [group, corrected[page]])));
  for (const [group, pages] of groupBy(groups.keys(), (page) => corrected[page])) {
    if (changed.has(group)) regroup(signs, groups, pages);
  }
}
