// What a rule is asked about, and the questions about names and menus that several rules share.
import { most } from "../../../run/collections.js";
import { isDomainRoot, isWithin } from "../folders.js";
import type { Banner } from "../groups/banners.js";
import { hasMenu, hasSeveralPages, menuLeadsTo, repeatsMenuOf, type PageGroup } from "../groups/page-group.js";
import type { CrawlStructure } from "../groups/structure.js";
import { ownerWords } from "../names.js";
import { SEVERAL } from "../thresholds.js";

/**
 * Where the part lies, seen from the whole:
 * - inside: under its folder or banner, as `/physics/` is under `/`;
 * - beside: in the same folder, which several sites may share, as `/?id=100` and `/?id=200` do;
 * - elsewhere: in a sibling folder, or on another host.
 */
export type Relation = "inside" | "beside" | "elsewhere";

/** A group, and another that it might be a part of. */
export interface GroupPair {
  readonly structure: CrawlStructure;
  readonly part: PageGroup;
  readonly whole: PageGroup;
  readonly relation: Relation;
  /** Whether the joins made so far put a page in the whole's site. False for NONE. */
  readonly inWhole: (page: number) => boolean;
}

export function inSameDomain({ part, whole }: GroupPair): boolean {
  return part.folder.domain === whole.folder.domain;
}

/** The part's banner, if it was split from this whole. */
export function bannerOf({ structure, part, whole }: GroupPair): Banner | undefined {
  const banner = structure.banners.get(part);
  return banner?.owner === whole ? banner : undefined;
}

/** Whether both names say the same owner, as "Acme Blog" and "Acme Guides" do. */
export function namesSameOwner(pair: GroupPair): boolean {
  const { structure, part, whole, relation } = pair;
  const ours = ownerWordsOf(part);
  if (ours.length === 0 || !inSameDomain(pair)) return false;
  const theirs = ownerWordsOf(whole);
  if (ours.join() === theirs.join()) return true;
  // A part under "Acme Rocket Company" may call itself "Acme Blog", or take its name from the domain.
  if (isDomainRoot(whole.folder)) theirs.push(...ownerWords(whole.folder.domain));
  return (
    (relation === "inside" || structure.parentHostGroup(part) === whole) && ours.every((word) => theirs.includes(word))
  );
}

/**
 * Whether the part's name gives an owner that is not the whole's: "Museum of Tides" under "Club", but not "Club Blog".
 */
export function hasOwnName(pair: GroupPair): boolean {
  return ownerWordsOf(pair.part).length > 0 && !namesSameOwner(pair);
}

function ownerWordsOf({ names }: PageGroup): string[] {
  return names.length === 0 ? [] : ownerWords(names[0]);
}

/** Whether the whole's menu leads to the part, or into its folder. */
export function isListedInMenu(pair: GroupPair): boolean {
  const hasAnyMenu = hasSeveralPages(pair.whole) || bannerOf(pair) !== undefined;
  return hasAnyMenu && mainMenu(pair).some((page) => leadsToPart(pair, page));
}

/** Whether the menu of each, in one domain, leads to the other. */
export function listEachOther(pair: GroupPair): boolean {
  return inSameDomain(pair) && hasSeveralPages(pair.part) && isListedInMenu(pair) && menuLeadsTo(pair.part, pair.whole);
}

/**
 * Whether the part has most of the whole's menu. That may lead mostly to other groups, as a newspaper's does to its
 * desks.
 */
export function hasMainMenu(pair: GroupPair): boolean {
  const { structure, part, whole } = pair;
  if (hasMenu(whole) && repeatsMenuOf(part, whole)) return true;
  if (whole.menu.length > 2 * part.menu.length) return false;
  const entries = mainMenu(pair).filter((page) => structure.folders[page].host === whole.folder.host);
  const menu = new Set(part.menu);
  return entries.length >= SEVERAL && most(entries, (page) => menu.has(page));
}

/** Whether the part has most of the whole's menu, and a place in it. The whole may be a home page alone. */
export function isInMainMenu(pair: GroupPair): boolean {
  return hasMainMenu(pair) && mainMenu(pair).some((page) => leadsToPart(pair, page));
}

/** The whole's menu, as it was before the part was split from it. */
function mainMenu(pair: GroupPair): readonly number[] {
  return bannerOf(pair)?.menu ?? [...pair.whole.menu];
}

function leadsToPart({ structure, part, whole, relation }: GroupPair, page: number): boolean {
  const hasFolder = relation === "inside" && part.folder.key !== whole.folder.key;
  return structure.groups[page] === part || (hasFolder && isWithin(structure.folders[page], part.folder));
}
