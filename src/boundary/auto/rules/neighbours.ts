// The rules for groups on two hosts, or in two folders side by side, that go by names and menus.
import { NONE } from "../../../crawl/crawl.js";
import { countWhere, most } from "../../../run/collections.js";
import { hostRoot, isDomainRoot, liesIn, type Folder } from "../folders.js";
import {
  entriesIn,
  hasMenu,
  hasOwnHome,
  isEstablished,
  lookAlike,
  shareName,
  shareTemplate,
  type PageGroup,
} from "../groups/page-group.js";
import { isSectionWord, namesSection } from "../names.js";
import { linksUnder } from "../signs.js";
import { BULK, REAL_PART } from "../thresholds.js";
import { hasOwnName, inOneDomain, isListed, listEachOther, namesOneOwner, type Pair } from "./pair.js";

/** Names that have this share of their words in common are nearly the same. */
const NEARLY_THE_SAME = 0.75;

/** Whether it has the whole's name, and something shows that it is a section and not a sibling in one house style. */
export function isNamedSection(pair: Pair): boolean {
  const { part, whole, place } = pair;
  if (!isEstablished(part) || !namesOneOwner(pair)) return false;
  if (place === "inside" && !lookAlike(part, whole)) return true;
  const [ours, theirs = ""] = [part.names[0], whole.names.at(0)];
  const inName = ours !== theirs && (namesSection(ours) || namesSection(theirs));
  // One host may have a shelf of manuals under one name, which cite each other.
  if (part.folder.host === whole.folder.host) return inName && (place === "inside" || listEachOther(pair));
  return (inName || [part.folder, whole.folder].some(isSectionHost)) && eitherLists(pair);
}

export function isOnSectionHost(pair: Pair): boolean {
  const { part, whole } = pair;
  return part.folder.host !== whole.folder.host && isSectionHost(part.folder) && isNamelessNeighbour(pair);
}

function isSectionHost(folder: Folder): boolean {
  return !isDomainRoot(hostRoot(folder)) && isSectionWord(folder.key.split(".")[0]);
}

/** Whether an address in the whole's folder now redirects to it, and its name still starts with the whole's. */
export function hasMovedOut(pair: Pair): boolean {
  const { layout, part, whole, place } = pair;
  if (place !== "elsewhere" || !inOneDomain(pair) || !isEstablished(part) || entriesIn(part, whole) === 0) return false;
  if (hasOwnName(pair) && !(whole.names.length > 0 && part.names[0].startsWith(whole.names[0]))) return false;
  const { addresses, pages } = layout.crawl;
  const leadsToPart = (target: number): boolean => layout.groups[addresses.page(addresses.landing(target))] === part;
  return addresses
    .links(pages.address(whole.home))
    .some((link) => addresses.text(link).startsWith(whole.folder.path) && addresses.redirects(link).some(leadsToPart));
}

/** A department has much of its university's menu as a banner, so that way round it must have no name or menu. */
export function splitOneMenu(pair: Pair): boolean {
  const { layout, part, whole, place, inWhole } = pair;
  const fills = (group: PageGroup, other: PageGroup): boolean =>
    entriesIn(other, group) >= Math.max(2, REAL_PART * other.menu.length);
  if (place !== "elsewhere" || !inOneDomain(pair) || !isEstablished(part) || !isEstablished(whole)) return false;
  if (fills(part, whole)) return part.menu.some(inWhole);
  const isDepartment = !part.folder.account && hasOwnName(pair) && hasMenu(part);
  const leadsBack = whole.menu.some(
    (page) => liesIn(layout.folders[page], part.folder) || layout.groups[page] === part,
  );
  return fills(whole, part) && leadsBack && !isDepartment;
}

/** Whoever crawled these two in full, and little else, most likely meant both. A crawl that leaks stops halfway. */
export function wereCrawledTogether(pair: Pair): boolean {
  const { layout, part, whole } = pair;
  if (part.pages.length + whole.pages.length < BULK * layout.groups.length || !isNamelessNeighbour(pair)) return false;
  const targets = part.pages.flatMap((page) => linksUnder(layout, page, hostRoot(part.folder)));
  return most(targets, (target) => target !== NONE);
}

/** Sections in a shared folder: they have a name in common, one logo, and a place in each other's menus. */
export function areFellowSections(pair: Pair): boolean {
  const { layout, part, whole, place } = pair;
  const haveOneLogo = part.homeLinks.length > 0 && part.homeLinks.join() === whole.homeLinks.join();
  return (
    place === "beside" && haveOneLogo && !hasOwnHome(layout, part) && shareName(part, whole) && listEachOther(pair)
  );
}

export function isNamelessNeighbour(pair: Pair): boolean {
  return listEachOther(pair) && !hasOwnName(pair);
}

/** On another domain it takes one template, and menus that lead both ways. */
export function isNeighbour(pair: Pair): boolean {
  const { part, whole } = pair;
  return (
    eitherLists(pair) ||
    (isEstablished(part) && shareTemplate(part, whole) && isListed(pair) && entriesIn(part, whole) > 0)
  );
}

function eitherLists(pair: Pair): boolean {
  const { part, whole } = pair;
  return inOneDomain(pair) && isEstablished(part) && (isListed(pair) || entriesIn(part, whole) > 0);
}

/** Several namesakes are a family with a house style. A single one may be the site's other half. */
export function isOnlyNamesake(pair: Pair): boolean {
  const { layout, part, whole } = pair;
  if (!inOneDomain(pair) || !areNamesakes(part, whole)) return false;
  const near = new Set([...layout.largestNear(part), ...layout.largestNear(whole)]);
  return ![...near].some((other) => other !== part && other !== whole && areNamesakes(part, other));
}

/** Only the start of a title counts: departments all end theirs with the university's name. */
function areNamesakes(a: PageGroup, b: PageGroup): boolean {
  const [ours, theirs] = [a, b].map(({ names }) => names.at(0)?.split(" | ")[0].split(" ") ?? []);
  const shared = countWhere(ours, (word) => theirs.includes(word));
  return shared < ours.length && shared >= NEARLY_THE_SAME * Math.max(ours.length, theirs.length) && lookAlike(a, b);
}
