// The rules that go by names and menus, mainly for groups on two hosts or in sibling folders. They stand in the order
// of the table, and their helpers follow.
import { NONE } from "../../../crawl/crawl.js";
import { countWhere, most } from "../../../run/collections.js";
import { hostRoot, isDomainRoot, isWithin, type Folder } from "../folders.js";
import {
  countMenuLinks,
  hasMenu,
  hasOwnHomeLink,
  hasSeveralPages,
  lookAlike,
  menuLeadsTo,
  shareName,
  shareTemplate,
  type PageGroup,
} from "../groups/page-group.js";
import { isSectionWord, namesSection } from "../names.js";
import { linksUnder } from "../signs.js";
import { NEARLY_ALL, SUBSTANTIAL } from "../thresholds.js";
import { hasOwnName, inSameDomain, isListedInMenu, listEachOther, namesSameOwner, type GroupPair } from "./pair.js";

/** Names that have this share of their words in common are nearly the same. */
const NEARLY_THE_SAME = 0.75;

/**
 * "Acme Blog" beside "Acme". Siblings in one house style can share an owner's name too, so it takes one more sign:
 * another template inside the whole's folder, or a word such as "blog" in the name or the host.
 */
export function isNamedSection(pair: GroupPair): boolean {
  const { part, whole, relation } = pair;
  if (!hasSeveralPages(part) || !namesSameOwner(pair)) return false;
  if (relation === "inside" && !lookAlike(part, whole)) return true;
  const [ours, theirs = ""] = [part.names[0], whole.names.at(0)];
  const nameSaysSection = ours !== theirs && (namesSection(ours) || namesSection(theirs));
  // Separate manuals on one host may have one name and cite each other, so there the menus must lead both ways.
  if (part.folder.host === whole.folder.host) return nameSaysSection && (relation === "inside" || listEachOther(pair));
  return (nameSaysSection || [part.folder, whole.folder].some(isSectionHost)) && eitherListsOther(pair);
}

/**
 * One menu spans both: a third or more of `club.example`'s leads to `annex.club.example`, whose menu leads back.
 *
 * The reverse counts too, unless the part has its own name and menu: a department's menu is often mostly its
 * university's banner.
 */
export function shareOneMenu(pair: GroupPair): boolean {
  const { structure, part, whole, relation, inWhole } = pair;
  const fillsMenuOf = (group: PageGroup, other: PageGroup): boolean =>
    countMenuLinks(other, group) >= Math.max(2, SUBSTANTIAL * other.menu.length);
  if (relation !== "elsewhere" || !inSameDomain(pair) || !hasSeveralPages(part) || !hasSeveralPages(whole))
    return false;
  if (fillsMenuOf(part, whole)) return part.menu.some(inWhole);
  const isDepartment = !part.folder.userFolder && hasOwnName(pair) && hasMenu(part);
  const leadsBack = whole.menu.some(
    (page) => isWithin(structure.folders[page], part.folder) || structure.groups[page] === part,
  );
  return fillsMenuOf(whole, part) && leadsBack && !isDepartment;
}

/** `events.club.example` has no name of its own, and its menu and the club's lead to each other. */
export function isOnSectionHost(pair: GroupPair): boolean {
  const { part, whole } = pair;
  return part.folder.host !== whole.folder.host && isSectionHost(part.folder) && isNamelessNeighbour(pair);
}

/**
 * The club's home page links to `/youth/`, which now redirects to `youth.club.example`. That links back, and has no
 * name of its own, or one that starts with the club's.
 */
export function hasMovedOut(pair: GroupPair): boolean {
  const { structure, part, whole, relation } = pair;
  if (relation !== "elsewhere" || !inSameDomain(pair) || !hasSeveralPages(part) || !menuLeadsTo(part, whole))
    return false;
  if (hasOwnName(pair) && !(whole.names.length > 0 && part.names[0].startsWith(whole.names[0]))) return false;
  const { addresses, pages } = structure.crawl;
  const leadsToPart = (target: number): boolean => structure.groups[addresses.page(addresses.landing(target))] === part;
  return addresses
    .links(pages.address(whole.home))
    .some((link) => addresses.text(link).startsWith(whole.folder.path) && addresses.redirects(link).some(leadsToPart));
}

/**
 * Two nameless neighbours make up nearly all of the crawl, and the part was captured in full, so whoever crawled them
 * most likely meant both. A crawl that strays into a neighbour stops halfway through it.
 */
export function wereCrawledTogether(pair: GroupPair): boolean {
  const { structure, part, whole } = pair;
  if (part.pages.length + whole.pages.length < NEARLY_ALL * structure.groups.length || !isNamelessNeighbour(pair))
    return false;
  const targets = part.pages.flatMap((page) => linksUnder(structure, page, hostRoot(part.folder)));
  return most(targets, (target) => target !== NONE);
}

/**
 * "Sport | Club" and "Arts | Club" in one database have one logo, which leads to neither, and list each other in their
 * menus.
 */
export function areSiblingSections(pair: GroupPair): boolean {
  const { structure, part, whole, relation } = pair;
  const haveOneLogo = part.homeLinks.length > 0 && part.homeLinks.join() === whole.homeLinks.join();
  return (
    relation === "beside" &&
    haveOneLogo &&
    !hasOwnHomeLink(structure, part) &&
    shareName(part, whole) &&
    listEachOther(pair)
  );
}

/**
 * "The Acme Engine Manual" and "The Acme Gearbox Manual", in one template. Two such may be the halves of one site. With
 * a third, they are separate sites in a house style.
 */
export function isOnlyNearNamesake(pair: GroupPair): boolean {
  const { structure, part, whole } = pair;
  if (!inSameDomain(pair) || !areNamesakes(part, whole)) return false;
  const near = new Set([...structure.largestOnHost(part), ...structure.largestOnHost(whole)]);
  return ![...near].some((other) => other !== part && other !== whole && areNamesakes(part, other));
}

/** `annex.club.example` has no name of its own, and its menu and the club's lead to each other. */
export function isNamelessNeighbour(pair: GroupPair): boolean {
  return listEachOther(pair) && !hasOwnName(pair);
}

/**
 * Any other group in the domain, if the menu of either leads to the other. On another domain it takes one template, and
 * menus that lead both ways. This joins nothing, but makes the neighbour an alternative.
 */
export function isNeighbour(pair: GroupPair): boolean {
  const { part, whole } = pair;
  return (
    eitherListsOther(pair) ||
    (hasSeveralPages(part) && shareTemplate(part, whole) && isListedInMenu(pair) && menuLeadsTo(part, whole))
  );
}

/** `blog.club.example` is, and `blog.example` is not. */
function isSectionHost(folder: Folder): boolean {
  return !isDomainRoot(hostRoot(folder)) && isSectionWord(folder.key.split(".")[0]);
}

function eitherListsOther(pair: GroupPair): boolean {
  const { part, whole } = pair;
  return inSameDomain(pair) && hasSeveralPages(part) && (isListedInMenu(pair) || menuLeadsTo(part, whole));
}

/**
 * Whether look-alikes have nearly the same name. Only what comes before " | " counts, since departments all end theirs
 * alike.
 */
function areNamesakes(a: PageGroup, b: PageGroup): boolean {
  const [ours, theirs] = [a, b].map(({ names }) => names.at(0)?.split(" | ")[0].split(" ") ?? []);
  const shared = countWhere(ours, (word) => theirs.includes(word));
  return shared < ours.length && shared >= NEARLY_THE_SAME * Math.max(ours.length, theirs.length) && lookAlike(a, b);
}
