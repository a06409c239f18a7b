// Where the groups lie: which is the main group of each folder, and so which lies inside which.
import { countWhere, groupBy, memoised } from "../../../run/collections.js";
import { countPagesIn, hostRoot, withAncestors, type Folder } from "../folders.js";
import type { Signs } from "../signs.js";
import { MAX_COMPARED, NEARLY_ALL, SEVERAL } from "../thresholds.js";
import type { Banner } from "./banners.js";
import { regroup, type Grouping } from "./grouping.js";
import {
  bySize,
  hasDesign,
  hasFrontPage,
  hasOpaqueAddresses,
  hasSeveralPages,
  hasTemplate,
  isNamed,
  shareName,
  type PageGroup,
} from "./page-group.js";

/** All that the rules know of a crawl: each page's signs and group, and how the groups nest. */
export interface CrawlStructure extends Grouping {
  /** Every group once, the largest first. */
  readonly allGroups: readonly PageGroup[];
  /** For each group that was split from another. */
  readonly banners: ReadonlyMap<PageGroup, Banner>;
  /** The groups whose banner or folders a group lies under, the nearest first. */
  readonly enclosing: (group: PageGroup) => readonly PageGroup[];
  /** The main group of the nearest host above a group's own: that of `uni.example`, for `lab.uni.example`. */
  readonly parentHostGroup: (group: PageGroup) => PageGroup | undefined;
  /** The few largest groups with a design on a group's host. */
  readonly largestOnHost: (group: PageGroup) => readonly PageGroup[];
  /**
   * The largest orphan with a group's host and name. An orphan lies under no other group, and is too small or lacks the
   * front page to be a site by itself.
   */
  readonly largestOrphanLike: (group: PageGroup) => PageGroup | undefined;
  /** Whether a group's folder may hold several sites, as under one content management system. */
  readonly isInSharedFolder: (group: PageGroup) => boolean;
  /** How many groups directly under a group have several pages, a front page and some menu of their own. */
  readonly countSiteLikeChildren: (group: PageGroup) => number;
  /** The main group of a domain's largest host, if that host `isUnstructured`. */
  readonly unstructuredHostGroup: (domain: string) => PageGroup | undefined;
}

/** It first changes `groups` in place: groups of two pages come apart, and each folder's loose pages are pooled. */
export function structureOf(
  signs: Signs,
  groups: PageGroup[],
  banners: ReadonlyMap<PageGroup, Banner>,
): CrawlStructure {
  const bannerOwners = new Set([...banners.values()].map(({ owner }) => owner));
  // Two pages may have merged by chance.
  for (const page of groups.keys())
    if (groups[page].pages.length === 2 && !bannerOwners.has(groups[page])) regroup(signs, groups, [page]);
  const pagesByFolder = groupBy(groups.keys(), (page) => signs.folders[page].key);
  for (const pages of pagesByFolder.values()) poolLoosePages(signs, groups, pages, bannerOwners);
  const grouping = { ...signs, groups };
  const allGroups = [...new Set(groups)].sort(bySize);
  const mainByFolder = mainGroups(grouping, allGroups, pagesByFolder);
  const enclosing = memoised((group: PageGroup) => enclosingGroups(group, mainByFolder, banners));
  const sharedFolders = new Set(
    allGroups
      .filter((group) => showsSharedFolder(signs, group, mainByFolder.get(group.folder.key)))
      .map(({ folder }) => folder.key),
  );
  const siteLikeByParent = groupBy(
    allGroups.filter((group) => hasSeveralPages(group) && hasFrontPage(signs, group) && group.ownMenu.length > 0),
    (group) => enclosing(group).at(0),
  );
  const designedByHost = groupBy(allGroups.filter(hasDesign), ({ folder }) => folder.host);
  const hostAndName = ({ folder, names }: PageGroup): string =>
    `${folder.userFolder?.key ?? folder.host} ${names.at(-1) ?? ""}`;
  const orphans = groupBy(
    allGroups.filter(
      (group) => enclosing(group).length === 0 && !(hasSeveralPages(group) && hasFrontPage(signs, group)),
    ),
    hostAndName,
  );
  const hostsByDomain = groupBy(new Set(allGroups.map(({ folder }) => hostRoot(folder))), ({ domain }) => domain);

  return {
    ...grouping,
    allGroups,
    banners,
    enclosing,
    parentHostGroup: ({ folder }) => hostsAbove(folder).flatMap((host) => mainByFolder.get(`${host}/`) ?? [])[0],
    largestOnHost: ({ folder }) => designedByHost.get(folder.host)?.slice(0, MAX_COMPARED) ?? [],
    largestOrphanLike: (group) => orphans.get(hostAndName(group))?.[0],
    isInSharedFolder: ({ folder }) => sharedFolders.has(folder.key),
    countSiteLikeChildren: (group) => siteLikeByParent.get(group)?.length ?? 0,
    unstructuredHostGroup: memoised((domain: string) => {
      const host = hostsByDomain.get(domain)?.reduce((a, b) => (countPagesIn(b) > countPagesIn(a) ? b : a));
      const main = host && mainByFolder.get(host.key);
      return host && main && !hasTemplate(main) && isUnstructured(grouping, host) ? main : undefined;
    }),
  };
}

/**
 * If most pages directly in a folder are each alone, as hand-made pages with no name or template are, they become one
 * group. Not so beside opaque addresses, where they may belong to any site in the database.
 */
function poolLoosePages(
  signs: Signs,
  groups: PageGroup[],
  pages: readonly number[],
  bannerOwners: ReadonlySet<PageGroup>,
): void {
  const owners = new Set([...new Set(pages.map((page) => groups[page]))].filter(hasSeveralPages));
  const loose = pages.filter((page) => groups[page].pages.length === 1 && !bannerOwners.has(groups[page]));
  if (loose.length < 2 || loose.length * 2 <= pages.length) return;
  if ([...owners].some((owner) => hasOpaqueAddresses(signs, owner))) return;
  regroup(signs, groups, loose);
}

/**
 * The main group of each folder, by the folder's key. In order of preference: the group of its front page, a group with
 * a design, any other. Groups of several pages come first, and then those with more pages directly in the folder.
 */
function mainGroups(
  { groups, isFrontPage }: Grouping,
  allGroups: readonly PageGroup[],
  pagesByFolder: ReadonlyMap<string, number[]>,
): Map<string, PageGroup> {
  const mainByFolder = new Map<string, PageGroup>();
  for (const [key, pages] of pagesByFolder) {
    const byShare = [...groupBy(pages, (page) => groups[page])].sort(([, a], [, b]) => b.length - a.length);
    const present = byShare.map(([group]) => group);
    const ranked = [...pages.filter(isFrontPage).map((page) => groups[page]), ...present.filter(hasDesign), ...present];
    mainByFolder.set(key, ranked.find(hasSeveralPages) ?? ranked[0]);
  }
  const userFolders = new Set<string>();
  for (const group of allGroups) {
    const { key, userFolder } = group.folder;
    // A group in /club/a/ and /club/b/ has /club/ too, though no page lies directly in it.
    if (!mainByFolder.has(key) && group.pages.length >= NEARLY_ALL * countPagesIn(group.folder))
      mainByFolder.set(key, group);
    // A user's folder with no main group of several pages goes to the largest group anywhere under it.
    if (!userFolder || userFolders.has(userFolder.key)) continue;
    userFolders.add(userFolder.key);
    const main = mainByFolder.get(userFolder.key);
    if (!main || !hasSeveralPages(main)) mainByFolder.set(userFolder.key, group);
  }
  return mainByFolder;
}

function enclosingGroups(
  group: PageGroup,
  mainByFolder: ReadonlyMap<string, PageGroup>,
  banners: ReadonlyMap<PageGroup, Banner>,
): PageGroup[] {
  const { folder } = group;
  const upwards = withAncestors(folder.userFolder ?? folder).flatMap(({ key }) => mainByFolder.get(key) ?? []);
  const others = [...new Set(upwards)].filter((other) => other !== group && banners.get(other)?.owner !== group);
  // A bare index at /docs/ does not come between /docs/v1/ and the site at the top.
  const significant = others.filter(
    (other) => hasSeveralPages(other) || (folder.userFolder && other.folder.userFolder),
  );
  const owner = banners.get(group)?.owner;
  return [...(owner ? [owner] : []), ...(significant.length > 0 ? significant : others)];
}

/**
 * Whether a group shows that its folder may hold several sites. The main group does by opaque addresses. Another does
 * if both have a name and a menu, which must be a full one where they have a name in common.
 */
function showsSharedFolder(signs: Signs, group: PageGroup, main = group): boolean {
  if (group === main) return hasDesign(main) && hasOpaqueAddresses(signs, main);
  if (!isNamed(group) || !isNamed(main) || group.folder !== main.folder) return false;
  return Math.min(main.ownMenu.length, group.ownMenu.length) >= (shareName(main, group) ? SEVERAL : 1);
}

/** `physics.uni.example` and `uni.example`, for a folder on `lab.physics.uni.example`. */
function hostsAbove({ key, domain }: Folder): string[] {
  const labels = key.slice(0, key.indexOf("/")).split(".");
  return labels.map((_, at) => labels.slice(at + 1).join(".")).filter((host) => host.endsWith(domain));
}

/**
 * Whether a host is a loose heap of many people's pages, as early university servers were. Most pages have no design,
 * none links with half of the others, and no group or user's folder has more than a tenth of them.
 */
function isUnstructured({ groups, linksFrom, linksTo }: Grouping, host: Folder): boolean {
  const size = countPagesIn(host);
  const pages = Array.from({ length: size }, (_, index) => host.first + index);
  const isHub = (page: number): boolean => Math.max(linksFrom(page).length, linksTo(page).length) * 2 >= size - 1;
  const isLarge = ({ pages, folder }: PageGroup): boolean =>
    (folder.userFolder ? countPagesIn(folder.userFolder) : pages.length) > (1 - NEARLY_ALL) * size;
  return (
    countWhere(pages, (page) => hasDesign(groups[page])) * 2 <= size &&
    !pages.some((page) => isHub(page) || isLarge(groups[page]))
  );
}
