// Where the groups lie: which has each folder, and so which is inside which.
import { countWhere, groupBy, memoised } from "../../../run/collections.js";
import { hostRoot, lineage, sizeOf, type Folder } from "../folders.js";
import type { Signs } from "../signs.js";
import { BULK, FEWEST_PAGES, MAX_CANDIDATES } from "../thresholds.js";
import type { Banner } from "./banners.js";
import { regroup, type Grouping } from "./grouping.js";
import {
  bySize,
  hasDesign,
  hasFront,
  isEstablished,
  isNamed,
  isOpaque,
  shareName,
  type PageGroup,
} from "./page-group.js";

export interface Layout extends Grouping {
  /** Every group once, the largest first. */
  readonly all: readonly PageGroup[];
  readonly banners: ReadonlyMap<PageGroup, Banner>;
  /** The groups whose banner, account or folders a group lies under, the nearest first. */
  readonly around: (group: PageGroup) => readonly PageGroup[];
  /** The main group of the nearest host above a group's own: that of `uni.example`, for `lab.uni.example`. */
  readonly hostAbove: (group: PageGroup) => PageGroup | undefined;
  /** The few largest groups with a design on a group's host. */
  readonly largestNear: (group: PageGroup) => readonly PageGroup[];
  /** The largest group with a group's host and name that lies under no other, and has no folder of its own. */
  readonly homelessLike: (group: PageGroup) => PageGroup | undefined;
  /** Whether a group's folder may hold several sites, as under one content management system. */
  readonly sharesFolder: (group: PageGroup) => boolean;
  /** How many groups directly under a group have a front page and a way back to it. */
  readonly frontsUnder: (group: PageGroup) => number;
  /** The main group of a domain's largest host, if that is a heap: see `isHeap`. */
  readonly heapOf: (domain: string) => PageGroup | undefined;
}

export function layOut(signs: Signs, groups: PageGroup[], banners: ReadonlyMap<PageGroup, Banner>): Layout {
  const hasBanner = new Set([...banners.values()].map(({ owner }) => owner));
  // Two pages may have merged by chance.
  for (const page of groups.keys())
    if (groups[page].pages.length === 2 && !hasBanner.has(groups[page])) regroup(signs, groups, [page]);
  const direct = groupBy(groups.keys(), (page) => signs.folders[page].key);
  for (const pages of direct.values()) poolLoosePages(signs, groups, pages, hasBanner);
  const grouping = { ...signs, groups };
  const all = [...new Set(groups)].sort(bySize);
  const mains = mainGroups(grouping, all, direct);
  const around = memoised((group: PageGroup) => groupsAround(group, mains, banners));
  const shared = new Set(
    all.filter((group) => showsSharing(signs, group, mains.get(group.folder.key))).map(({ folder }) => folder.key),
  );
  const fronts = groupBy(
    all.filter((group) => isEstablished(group) && hasFront(signs, group) && group.ownMenu.length > 0),
    (group) => around(group).at(0),
  );
  const designed = groupBy(all.filter(hasDesign), ({ folder }) => folder.host);
  const kindOf = ({ folder, names }: PageGroup): string =>
    `${folder.account?.key ?? folder.host} ${names.at(-1) ?? ""}`;
  const homeless = groupBy(
    all.filter((group) => around(group).length === 0 && !(isEstablished(group) && hasFront(signs, group))),
    kindOf,
  );
  const hosts = groupBy(new Set(all.map(({ folder }) => hostRoot(folder))), ({ domain }) => domain);

  return {
    ...grouping,
    all,
    banners,
    around,
    hostAbove: ({ folder }) => hostsAbove(folder).flatMap((host) => mains.get(`${host}/`) ?? [])[0],
    largestNear: ({ folder }) => designed.get(folder.host)?.slice(0, MAX_CANDIDATES) ?? [],
    homelessLike: (group) => homeless.get(kindOf(group))?.[0],
    sharesFolder: ({ folder }) => shared.has(folder.key),
    frontsUnder: (group) => fronts.get(group)?.length ?? 0,
    heapOf: memoised((domain: string) => {
      const host = hosts.get(domain)?.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
      const main = host && mains.get(host.key);
      return host && main?.marks.length === 0 && isHeap(grouping, host) ? main : undefined;
    }),
  };
}

/** Where most pages of a folder have no name or template to join them, as hand-made ones do not, they make one group. */
function poolLoosePages(
  signs: Signs,
  groups: PageGroup[],
  pages: readonly number[],
  hasBanner: ReadonlySet<PageGroup>,
): void {
  const owners = new Set([...new Set(pages.map((page) => groups[page]))].filter(isEstablished));
  const loose = pages.filter((page) => groups[page].pages.length === 1 && !hasBanner.has(groups[page]));
  if (loose.length < 2 || loose.length * 2 <= pages.length) return;
  if ([...owners].some((owner) => isOpaque(signs, owner))) return;
  regroup(signs, groups, loose);
}

/** By each folder's key: the group of its front page, else the one with most pages directly in it, a design first. */
function mainGroups(
  { groups, isFront }: Grouping,
  all: readonly PageGroup[],
  direct: ReadonlyMap<string, number[]>,
): Map<string, PageGroup> {
  const mains = new Map<string, PageGroup>();
  for (const [key, pages] of direct) {
    const byShare = [...groupBy(pages, (page) => groups[page])].sort(([, a], [, b]) => b.length - a.length);
    const present = byShare.map(([group]) => group);
    const ranked = [...pages.filter(isFront).map((page) => groups[page]), ...present.filter(hasDesign), ...present];
    mains.set(key, ranked.find(isEstablished) ?? ranked[0]);
  }
  const accounts = new Set<string>();
  for (const group of all) {
    const { key, account } = group.folder;
    // A group in /club/a/ and /club/b/ has /club/ too, though no page lies directly in it.
    if (!mains.has(key) && group.pages.length >= BULK * sizeOf(group.folder)) mains.set(key, group);
    if (!account || accounts.has(account.key)) continue;
    accounts.add(account.key);
    const main = mains.get(account.key);
    if (!main || !isEstablished(main)) mains.set(account.key, group);
  }
  return mains;
}

function groupsAround(
  group: PageGroup,
  mains: ReadonlyMap<string, PageGroup>,
  banners: ReadonlyMap<PageGroup, Banner>,
): PageGroup[] {
  const { folder } = group;
  const way = lineage(folder.account ?? folder).flatMap(({ key }) => mains.get(key) ?? []);
  const others = [...new Set(way)].filter((other) => other !== group && banners.get(other)?.owner !== group);
  // A bare index at /docs/ does not come between /docs/v1/ and the site at the top.
  const matter = others.filter((other) => isEstablished(other) || (folder.account && other.folder.account));
  const owner = banners.get(group)?.owner;
  return [...(owner ? [owner] : []), ...(matter.length > 0 ? matter : others)];
}

/** Opaque addresses show it, and so does a second group with a name and a menu. Under a name in common, a full menu. */
function showsSharing(signs: Signs, group: PageGroup, main = group): boolean {
  if (group === main) return hasDesign(main) && isOpaque(signs, main);
  if (!isNamed(group) || !isNamed(main) || group.folder !== main.folder) return false;
  return Math.min(main.ownMenu.length, group.ownMenu.length) >= (shareName(main, group) ? FEWEST_PAGES : 1);
}

function hostsAbove({ key, domain }: Folder): string[] {
  const labels = key.slice(0, key.indexOf("/")).split(".");
  return labels.map((_, at) => labels.slice(at + 1).join(".")).filter((host) => host.endsWith(domain));
}

/**
 * Whether a host is a loose heap of many people's pages, as early university servers were: it has no template, no page
 * that half the others link with, and no folder or account that is a real site's worth of it.
 */
function isHeap({ groups, linksFrom, linksTo }: Grouping, host: Folder): boolean {
  const size = sizeOf(host);
  const pages = Array.from({ length: size }, (_, index) => host.first + index);
  const isHub = (page: number): boolean => Math.max(linksFrom(page).length, linksTo(page).length) * 2 >= size - 1;
  const isLarge = ({ pages, folder }: PageGroup): boolean =>
    (folder.account ? sizeOf(folder.account) : pages.length) > (1 - BULK) * size;
  return (
    countWhere(pages, (page) => hasDesign(groups[page])) * 2 <= size &&
    !pages.some((page) => isHub(page) || isLarge(groups[page]))
  );
}
