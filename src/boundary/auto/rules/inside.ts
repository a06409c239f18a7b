// The rules for a group under another's folder or banner: is it a section, or a site of its own? They stand in the
// order of the table, and their helpers follow.
import { most } from "../../../run/collections.js";
import { countPagesIn } from "../folders.js";
import {
  hasDesign,
  hasFrontPage,
  hasMenu,
  hasOwnHomeLink,
  hasSeveralPages,
  includesNameOf,
  isNamed,
  lookAlike,
  menuLeadsTo,
  repeatsMenuOf,
  shareTemplate,
} from "../groups/page-group.js";
import { isSectionWord, namesSection, ownerWords } from "../names.js";
import { SEVERAL } from "../thresholds.js";
import {
  bannerOf,
  hasMainMenu,
  hasOwnName,
  isInMainMenu,
  isListedInMenu,
  namesSameOwner,
  type GroupPair,
} from "./pair.js";

/** As in `?page=2` or `/page/2/`. */
const PAGE_NUMBER = /(?:page|paged|offset|start)[=/-]\d*(?:\/|&|$)/i;

/** `/~ada/` and `/~ada/logic/` are one person's site, however different they look. */
export function inSameUserFolder({ part, whole }: GroupPair): boolean {
  return part.folder.userFolder !== undefined && part.folder.userFolder.key === whole.folder.userFolder?.key;
}

/** `club.example/` and `www.club.example/`. */
export function isWwwTwin({ part, whole, relation }: GroupPair): boolean {
  return relation === "inside" && part.folder.key === whole.folder.key && part.folder.host !== whole.folder.host;
}

/**
 * The part has the whole's template and menu, and only seems to have a menu of its own: `?page=1` to `?page=6` link to
 * each other, and so do the translations of one page.
 */
export function hasOnlyMainMenu(pair: GroupPair): boolean {
  const { structure, part, whole } = pair;
  if (!hasMenu(whole) || !repeatsMenuOf(part, whole) || !lookAlike(part, whole)) return false;
  if (part.homeFolder !== undefined && part.homeFolder !== whole.homeFolder) return false;
  const entries = part.ownMenu.filter((page) => !PAGE_NUMBER.test(structure.addresses[page]));
  const titles = new Set(entries.map((page) => structure.crawl.pages.title(page)));
  return titles.size < SEVERAL || most(part.ownMenu, (page) => whole.menu.includes(page));
}

/**
 * On a host that is a loose heap of hand-made pages, nothing shows where one site ends. So the host is one site, with
 * its users' folders, and with the domain's other hosts that have no design either.
 */
export function isInUnstructuredDomain({ structure, part, whole, relation }: GroupPair): boolean {
  const unstructured = structure.unstructuredHostGroup(part.folder.domain);
  if (!unstructured) return false;
  if (part.folder.host === unstructured.folder.host) return relation === "inside";
  return !hasDesign(part) && (whole === unstructured || (relation === "inside" && !hasDesign(whole)));
}

/** `/~ada/` is not part of the site at `/`. */
export function isUserFolder({ part, relation }: GroupPair): boolean {
  return relation !== "elsewhere" && part.folder.userFolder !== undefined;
}

/**
 * The part lies under a folder such as `/docs/` or `/blog/`. Even under a name of its own, such as "By Docgen", it is a
 * section, unless it has its own logo too, as "Ada writes" at `/blogs/ada/` does.
 */
export function inSectionFolder(pair: GroupPair): boolean {
  const { structure, part, whole } = pair;
  if (!isSectionWord(foldersDown(pair)[0])) return false;
  return (
    !hasOwnName(pair) || (hasSeveralPages(whole) && (!hasOwnHomeLink(structure, part) || namesSection(part.names[0])))
  );
}

/** A school at `/node/200` has its district's banner, but its own "Home" link and menu, and not the district's name. */
export function wasSplitByHomeLink(pair: GroupPair): boolean {
  return bannerOf(pair)?.sign === "home links" && !namesSameOwner(pair);
}

/** A manual at `/pumps/` has its publisher's logo and its own table of contents, but no tie to the main menu. */
export function wasSplitBySecondMenu(pair: GroupPair): boolean {
  return bannerOf(pair)?.sign === "second menus" && !isListedInMenu(pair) && !hasMainMenu(pair);
}

/** A newspaper's `/sport/` repeats the main menu, is listed in it, and has no "Home" link of its own. */
export function isListedSection(pair: GroupPair): boolean {
  return isInside(pair) && isInMainMenu(pair) && !hasHome(pair);
}

/** Weaker signs of a section, for a part that has a design. */
export function seemsSection(pair: GroupPair): boolean {
  const { structure, part, whole } = pair;
  if (!isInside(pair) || !hasDesign(part)) return false;
  // It has the main menu and no name of its own. It may have a "Home" link of its own or be unlisted, but not both.
  if (isInMainMenu(pair) ? !hasOwnName(pair) : hasMainMenu(pair) && namesSameOwner(pair) && !hasHome(pair)) return true;
  // It lies directly in a folder such as /blog/, though with its own name and logo.
  if (hasSeveralPages(whole)) return foldersDown(pair).length === 1 && isSectionWord(foldersDown(pair)[0]);
  // It is "Acme Hilfe" under a lone landing page titled "Acme", and they link to each other. "Acme 2019" is no section.
  const [owner, ...rest] = ownerWords(part.names.at(0) ?? "");
  const hasSameOwner =
    owner === ownerWords(structure.crawl.pages.title(whole.home) ?? "").at(0) && !/\d/.test(rest.join());
  return isNamed(part) && hasSameOwner && menuLeadsTo(part, whole) && menuLeadsTo(whole, part);
}

/**
 * A full site at `/books/a/` lies under only a page or two at `/books/`: a portal, or all that the crawl has of a
 * parent site.
 */
export function isUnderLonePage(pair: GroupPair): boolean {
  const { structure, part, whole } = pair;
  const isSite = hasDesign(part) && (hasFrontPage(structure, part) || isNamed(part)) && part.ownMenu.length > 0;
  return hasOwnFolder(pair) && isSite && !hasSeveralPages(whole);
}

/**
 * A department at `/physics/` has its own folder, menu and identity. It also has siblings such as `/history/`, or a
 * name of its own and more pages than the whole.
 */
export function isSubsite(pair: GroupPair): boolean {
  const isLarger = pair.part.pages.length > pair.whole.pages.length && hasOwnName(pair);
  // A department may repeat its university's menu too, but it has a name of its own and is not listed there.
  const couldBeSection = hasMainMenu(pair) && !hasHome(pair) && (!hasOwnName(pair) || isListedInMenu(pair));
  return isSelfContained(pair) && showsOwnIdentity(pair) && !couldBeSection && (hasSiblingSites(pair) || isLarger);
}

/**
 * Weaker signs of a subsite: a project at `/rocket/` with its own name and menu but no siblings, or one of several
 * self-contained folders that the main menu does not list.
 */
export function seemsSubsite(pair: GroupPair): boolean {
  const { part } = pair;
  if (bannerOf(pair)?.sign === "home links") return true;
  if (!hasDesign(part)) return keepsToItsFolder(pair) && hasSiblingSites(pair) && !isListedInMenu(pair);
  // A few pages that all link to each other only seem to have a menu.
  const isClique = part.pages.length === part.ownMenu.length && part.pages.length < 2 * SEVERAL;
  // A trust lists its museum in its menu, and the museum still has a name and a design of its own.
  const hasIdentity = showsOwnIdentity(pair) || (hasOwnName(pair) && !hasMainMenu(pair));
  return isSelfContained(pair) && !isClique && (hasIdentity || (hasSiblingSites(pair) && !isListedInMenu(pair)));
}

/**
 * A booking program at `/rota/` has its own menu, but no other sign of being a site. It stays in, but only just, so a
 * large one gets a warning.
 */
export function hasOwnNavigation(pair: GroupPair): boolean {
  const { part, whole } = pair;
  const isSecondDesign =
    isInside(pair) && hasSeveralPages(whole) && hasDesign(part) && hasMenu(part) && !lookAlike(part, whole);
  return isSelfContained(pair) || isSecondDesign || (keepsToItsFolder(pair) && hasDesign(whole));
}

/**
 * A single page at `/ada/` that nothing on its host links to, with neither the name nor the template of the site around
 * it. The crawler must have come to it as a seed, or from another host.
 */
export function isUnlinkedFrontPage({ structure, part, whole, relation }: GroupPair): boolean {
  if (relation !== "inside" || countPagesIn(part.folder) > 1 || !hasFrontPage(structure, part) || !hasDesign(whole))
    return false;
  const isLinked = structure.linksTo(part.home).some((page) => structure.folders[page].host === part.folder.host);
  return !isLinked && part.menu.length > 0 && !shareTemplate(whole, part) && !includesNameOf(part, whole);
}

/** Whatever else lies in the site's folder, such as an unstyled `/minutes/may.html`. */
export function isInside({ relation }: GroupPair): boolean {
  return relation === "inside";
}

/** The folders from the whole's down to the part's: `docs` and `v1`, for `/club/docs/v1/` under `/club/`. */
function foldersDown({ part, whole, relation }: GroupPair): string[] {
  return relation === "inside" ? part.folder.key.slice(whole.folder.key.length, -1).split("/") : [""];
}

/** Whether the part's logo or "Home" link leads to a home page of its own, captured or not. */
function hasHome(pair: GroupPair): boolean {
  return hasOwnHomeLink(pair.structure, pair.part) || bannerOf(pair)?.sign === "home links";
}

function hasOwnFolder({ part, whole, relation }: GroupPair): boolean {
  return relation === "inside" && part.folder.key !== whole.folder.key;
}

/** Whether it has a folder and a menu of its own, and a front page or a name. */
function isSelfContained(pair: GroupPair): boolean {
  const { structure, part } = pair;
  return hasOwnFolder(pair) && hasMenu(part) && (hasFrontPage(structure, part) || isNamed(part));
}

/**
 * Sites in one house style share a template, so there another menu or name is enough. A different template may only be
 * another program, such as a wiki, so there it takes a name of its own and no entry in the main menu.
 */
function showsOwnIdentity(pair: GroupPair): boolean {
  if (!hasDesign(pair.part)) return false;
  if (lookAlike(pair.part, pair.whole)) return !hasMainMenu(pair) || hasOwnName(pair);
  return hasOwnName(pair) && !isListedInMenu(pair);
}

/** Whether it has a folder with a front page, and a menu that leads to its own pages and never to the whole. */
function keepsToItsFolder(pair: GroupPair): boolean {
  const { structure, part, whole } = pair;
  const leadsBack = hasSeveralPages(part) && hasFrontPage(structure, part) && part.ownMenu.length > 0;
  return hasOwnFolder(pair) && leadsBack && !menuLeadsTo(part, whole);
}

/**
 * Whether several site-like folders lie under the whole. In a hand-made site those are just its sections, so they count
 * only if the whole has a design or is a mere list of them.
 */
function hasSiblingSites({ structure, whole }: GroupPair): boolean {
  return structure.countSiteLikeChildren(whole) > 1 && (hasDesign(whole) || !hasSeveralPages(whole));
}
