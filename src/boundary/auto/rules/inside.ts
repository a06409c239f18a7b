// The rules for a group under another's folder or banner: is it a section, or a site of its own?
import { most } from "../../../run/collections.js";
import { sizeOf } from "../folders.js";
import {
  bearsNameOf,
  entriesIn,
  hasDesign,
  hasFront,
  hasMenu,
  hasOwnHome,
  isEstablished,
  isNamed,
  lookAlike,
  repeatsMenuOf,
  shareTemplate,
} from "../groups/page-group.js";
import { isSectionWord, namesSection, properWords } from "../names.js";
import { FEWEST_PAGES } from "../thresholds.js";
import { bannerOf, hasMainMenu, hasOwnName, isInMainMenu, isListed, namesOneOwner, type Pair } from "./pair.js";

const PAGE_NUMBER = /(?:page|paged|offset|start)[=/-]\d*(?:\/|&|$)/i;

export function isInside({ place }: Pair): boolean {
  return place === "inside";
}

export function inOneAccount({ part, whole }: Pair): boolean {
  return part.folder.account !== undefined && part.folder.account.key === whole.folder.account?.key;
}

export function isAccount({ part, place }: Pair): boolean {
  return place !== "elsewhere" && part.folder.account !== undefined;
}

export function isWwwTwin({ part, whole, place }: Pair): boolean {
  return place === "inside" && part.folder.key === whole.folder.key && part.folder.host !== whole.folder.host;
}

/** Nothing marks the edge of a heap, so it takes in the other hosts of its domain that have no design either. */
export function inHeap({ layout, part, whole, place }: Pair): boolean {
  const heap = layout.heapOf(part.folder.domain);
  if (!heap) return false;
  if (part.folder.host === heap.folder.host) return place === "inside";
  return !hasDesign(part) && (whole === heap || (place === "inside" && !hasDesign(whole)));
}

/** Whether the way down to it starts with a folder such as `blog` or `docs`, and it does not present itself as a site. */
export function inSectionFolder(pair: Pair): boolean {
  const { layout, part, whole } = pair;
  if (!isSectionWord(wayDown(pair)[0])) return false;
  return !hasOwnName(pair) || (isEstablished(whole) && (!hasOwnHome(layout, part) || namesSection(part.names[0])));
}

/** The names of the folders from the whole's down to the part's. */
function wayDown({ part, whole, place }: Pair): string[] {
  return place === "inside" ? part.folder.key.slice(whole.folder.key.length, -1).split("/") : [""];
}

/** The pages of a paginated list, or the translations of one page, link to each other and only seem to have a menu. */
export function hasOnlyMainMenu(pair: Pair): boolean {
  const { layout, part, whole } = pair;
  if (!hasMenu(whole) || !repeatsMenuOf(part, whole) || !lookAlike(part, whole)) return false;
  if (part.homeFolder !== undefined && part.homeFolder !== whole.homeFolder) return false;
  const entries = part.ownMenu.filter((page) => !PAGE_NUMBER.test(layout.addresses[page]));
  const titles = new Set(entries.map((page) => layout.crawl.pages.title(page)));
  return titles.size < FEWEST_PAGES || most(part.ownMenu, (page) => whole.menu.includes(page));
}

export function hasOwnHomeLink(pair: Pair): boolean {
  return bannerOf(pair)?.sign === "home links" && !namesOneOwner(pair);
}

export function hasSecondMenu(pair: Pair): boolean {
  return bannerOf(pair)?.sign === "second menus" && !isListed(pair) && !hasMainMenu(pair);
}

export function isListedSection(pair: Pair): boolean {
  return isInside(pair) && isInMainMenu(pair) && !hasHome(pair);
}

/**
 * It has the whole's name and menu, though also a home of its own or no place in that menu; or it is the one site in a folder such as `/blog/`; or
 * it is "Acme Help" under a lone landing page that is all of Acme's own site.
 */
export function seemsSection(pair: Pair): boolean {
  const { layout, part, whole } = pair;
  if (!isInside(pair) || !hasDesign(part)) return false;
  if (isInMainMenu(pair) ? !hasOwnName(pair) : hasMainMenu(pair) && namesOneOwner(pair) && !hasHome(pair)) return true;
  if (isEstablished(whole)) return wayDown(pair).length === 1 && isSectionWord(wayDown(pair)[0]);
  const [owner, ...rest] = properWords(part.names.at(0) ?? "");
  const isOwners = owner === properWords(layout.crawl.pages.title(whole.home) ?? "").at(0) && !/\d/.test(rest.join());
  return isNamed(part) && isOwners && entriesIn(part, whole) > 0 && entriesIn(whole, part) > 0;
}

/** Whether the whole is a page or two above a site: a portal, or all that the crawl has of a parent site. */
export function isUnderLonePage(pair: Pair): boolean {
  const { layout, part, whole } = pair;
  const isSite = hasDesign(part) && (hasFront(layout, part) || isNamed(part)) && part.ownMenu.length > 0;
  return hasOwnFolder(pair) && isSite && !isEstablished(whole);
}

/** Whether it has siblings, or outweighs the whole, beside the signs of `seemsSubsite`. */
export function isSubsite(pair: Pair): boolean {
  const isLarger = pair.part.pages.length > pair.whole.pages.length && hasOwnName(pair);
  // A department may carry its university's menu, but has a name of its own and no place in that menu.
  const couldBeSection = hasMainMenu(pair) && !hasHome(pair) && (!hasOwnName(pair) || isListed(pair));
  return standsAlone(pair) && showsOwnIdentity(pair) && !couldBeSection && (isOneOfSeveral(pair) || isLarger);
}

export function seemsSubsite(pair: Pair): boolean {
  const { part } = pair;
  if (bannerOf(pair)?.sign === "home links") return true;
  if (!hasDesign(part)) return keepsToItsFolder(pair) && isOneOfSeveral(pair) && !isListed(pair);
  const isClique = part.pages.length === part.ownMenu.length && part.pages.length < 2 * FEWEST_PAGES;
  // A trust lists its museum in its menu, and the museum still has a name and a design of its own.
  const hasIdentity = showsOwnIdentity(pair) || (hasOwnName(pair) && !hasMainMenu(pair));
  return standsAlone(pair) && !isClique && (hasIdentity || (isOneOfSeveral(pair) && !isListed(pair)));
}

export function hasOwnNavigation(pair: Pair): boolean {
  const { part, whole } = pair;
  const isSecondDesign =
    isInside(pair) && isEstablished(whole) && hasDesign(part) && hasMenu(part) && !lookAlike(part, whole);
  return standsAlone(pair) || isSecondDesign || (keepsToItsFolder(pair) && hasDesign(whole));
}

/** A folder's lone front page that nothing on its host links to, with neither the name nor the template around it. */
export function isUnlinkedFront({ layout, part, whole, place }: Pair): boolean {
  if (place !== "inside" || sizeOf(part.folder) > 1 || !hasFront(layout, part) || !hasDesign(whole)) return false;
  const isLinked = layout.linksTo(part.home).some((page) => layout.folders[page].host === part.folder.host);
  return !isLinked && part.menu.length > 0 && !shareTemplate(whole, part) && !bearsNameOf(part, whole);
}

function hasHome(pair: Pair): boolean {
  return hasOwnHome(pair.layout, pair.part) || bannerOf(pair)?.sign === "home links";
}

function hasOwnFolder({ part, whole, place }: Pair): boolean {
  return place === "inside" && part.folder.key !== whole.folder.key;
}

/** Whether it has a folder and a menu of its own, and a front page or a name. */
function standsAlone(pair: Pair): boolean {
  const { layout, part } = pair;
  return hasOwnFolder(pair) && hasMenu(part) && (hasFront(layout, part) || isNamed(part));
}

/**
 * One template with another menu is a house style. Another template may only be another program, such as a wiki, so
 * there it takes a name of its own, and no place in the main menu.
 */
function showsOwnIdentity(pair: Pair): boolean {
  if (!hasDesign(pair.part)) return false;
  if (lookAlike(pair.part, pair.whole)) return !hasMainMenu(pair) || hasOwnName(pair);
  return hasOwnName(pair) && !isListed(pair);
}

/** Whether its pages lead back to its own front page, and not to the whole. */
function keepsToItsFolder(pair: Pair): boolean {
  const { layout, part, whole } = pair;
  const leadsBack = isEstablished(part) && hasFront(layout, part) && part.ownMenu.length > 0;
  return hasOwnFolder(pair) && leadsBack && entriesIn(part, whole) === 0;
}

/** A hand-made site has such folders as its sections, so they count only under a design or a mere list. */
function isOneOfSeveral({ layout, whole }: Pair): boolean {
  return layout.frontsUnder(whole) > 1 && (hasDesign(whole) || !isEstablished(whole));
}
