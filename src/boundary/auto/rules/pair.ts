import { most } from "../../../run/collections.js";
import { isDomainRoot, liesIn } from "../folders.js";
import type { Banner } from "../groups/banners.js";
import { entriesIn, hasMenu, isEstablished, repeatsMenuOf, type PageGroup } from "../groups/page-group.js";
import type { Layout } from "../groups/structure.js";
import { properWords } from "../names.js";
import { FEWEST_PAGES } from "../thresholds.js";

/** Under the whole's folder or banner; beside it in a folder that sites share; or elsewhere. */
export type Place = "inside" | "beside" | "elsewhere";

/** What a rule is asked about: a group, and another that it might be a part of. */
export interface Pair {
  readonly layout: Layout;
  readonly part: PageGroup;
  readonly whole: PageGroup;
  readonly place: Place;
  /** Whether a page is known by now to be in the whole's site. NONE is not. */
  readonly inWhole: (page: number) => boolean;
}

export function inOneDomain({ part, whole }: Pair): boolean {
  return part.folder.domain === whole.folder.domain;
}

/** The banner of the whole that the part was cut from, if it was. */
export function bannerOf({ layout, part, whole }: Pair): Banner | undefined {
  const banner = layout.banners.get(part);
  return banner?.owner === whole ? banner : undefined;
}

/** Whether both names say the same owner, as "Acme Blog" and "Acme Guides" do. */
export function namesOneOwner(pair: Pair): boolean {
  const { layout, part, whole, place } = pair;
  const ours = ownerIn(part);
  if (ours.length === 0 || !inOneDomain(pair)) return false;
  const theirs = ownerIn(whole);
  if (ours.join() === theirs.join()) return true;
  // A part below may use a shorter name, or the domain's.
  if (isDomainRoot(whole.folder)) theirs.push(...properWords(whole.folder.domain));
  return (place === "inside" || layout.hostAbove(part) === whole) && ours.every((word) => theirs.includes(word));
}

export function hasOwnName(pair: Pair): boolean {
  return ownerIn(pair.part).length > 0 && !namesOneOwner(pair);
}

function ownerIn({ names }: PageGroup): string[] {
  return names.length === 0 ? [] : properWords(names[0]);
}

/** Whether the whole's menu leads to the part, or into its folder. */
export function isListed(pair: Pair): boolean {
  const hasAnyMenu = isEstablished(pair.whole) || bannerOf(pair) !== undefined;
  return hasAnyMenu && mainMenu(pair).some((page) => leadsToPart(pair, page));
}

/** Whether the part has most of the whole's menu, and a place in it. The whole may be a home page alone. */
export function isInMainMenu(pair: Pair): boolean {
  return hasMainMenu(pair) && mainMenu(pair).some((page) => leadsToPart(pair, page));
}

function leadsToPart({ layout, part, whole, place }: Pair, page: number): boolean {
  const hasFolder = place === "inside" && part.folder.key !== whole.folder.key;
  return layout.groups[page] === part || (hasFolder && liesIn(layout.folders[page], part.folder));
}

function mainMenu(pair: Pair): readonly number[] {
  return bannerOf(pair)?.menu ?? [...pair.whole.menu];
}

/** Whether the menu of each, in one domain, leads to the other. */
export function listEachOther(pair: Pair): boolean {
  return inOneDomain(pair) && isEstablished(pair.part) && isListed(pair) && entriesIn(pair.part, pair.whole) > 0;
}

/** Whether the part has most of the whole's menu, which may lead mostly to other groups on its host. */
export function hasMainMenu(pair: Pair): boolean {
  const { layout, part, whole } = pair;
  if (hasMenu(whole) && repeatsMenuOf(part, whole)) return true;
  if (whole.menu.length > 2 * part.menu.length) return false;
  const entries = mainMenu(pair).filter((page) => layout.folders[page].host === whole.folder.host);
  const menu = new Set(part.menu);
  return entries.length >= FEWEST_PAGES && most(entries, (page) => menu.has(page));
}
