// The rules for pages with no menu, where only links show whose they are. They stand in the order of the table.
import { NONE } from "../../../crawl/crawl.js";
import { most } from "../../../run/collections.js";
import { countPagesIn, hostRoot, isDomainRoot, isWithin } from "../folders.js";
import {
  hasDesign,
  hasDifferentHome,
  hasFrontPage,
  hasMenu,
  hasSeveralPages,
  hasTemplate,
  includesNameOf,
  isNamed,
  menuLeadsTo,
  repeatsMenuOf,
  shareName,
  shareTemplate,
} from "../groups/page-group.js";
import { linksUnder } from "../signs.js";
import { SEVERAL } from "../thresholds.js";
import { isNamelessNeighbour } from "./neighbours.js";
import { inSameDomain, type GroupPair } from "./pair.js";

/** The part only leads into the whole: it refreshes to it, frames it, or is a splash page before it. */
export function isEntrance(pair: GroupPair): boolean {
  const { structure, part, inWhole } = pair;
  if (hasDesign(part)) return false;
  const { addresses, pages } = structure.crawl;
  const address = pages.address(part.home);
  const [links, loaded] = [addresses.links(address), addresses.assets(address)];
  // Frames are the links that a page also loads. One among many links is a widget, and makes no frameset.
  const isFrameset = links.length < 2 * loaded.length && most(links, (link) => loaded.includes(link));
  const refresh = pages.refresh(part.home);
  if (refresh === NONE && !isFrameset) return isSplashPage(pair);
  // A forwarding page at /club/old.html belongs to the club, wherever it leads.
  if (!structure.isFrontPage(part.home) && structure.enclosing(part).some(hasDesign)) return false;
  return refresh === NONE ? structure.linksFrom(part.home).some(inWhole) : inWhole(refresh);
}

/** A page at `/club/` whose links in that folder lead mostly into the site at `/club/en/`. */
function isSplashPage(pair: GroupPair): boolean {
  const { structure, part, whole, relation, inWhole } = pair;
  if (isDomainRoot(part.folder) && countPagesIn(part.folder) === 1) {
    // A domain's lone front page is a site of its own, unless all its links lead to one other host of the domain.
    const links = structure.linksFrom(part.home);
    const linkCount = structure.crawl.addresses.links(structure.crawl.pages.address(part.home)).length;
    return inSameDomain(pair) && links.length === linkCount && links.every(inWhole);
  }
  if (relation === "inside" || !hasSeveralPages(whole) || !isWithin(whole.folder, part.folder)) return false;
  if (whole.folder.userFolder !== part.folder.userFolder) return false;
  // A department's crawl may have only the front page of its university, whose captured links then all lead to the
  // department. So for a page with many links, those that were not captured count too.
  const linksInFolder = linksUnder(structure, part.home, part.folder);
  const captured = linksInFolder.filter((page) => page !== NONE);
  const isPortal = linksInFolder.length > SEVERAL && (!menuLeadsTo(whole, part) || captured.length < SEVERAL);
  return most(isPortal ? linksInFolder : captured, inWhole);
}

/**
 * The whole links to most of the part's pages, as a manual does to its source listings on another host. Separate sites
 * link to a few of each other's pages, not to most.
 */
export function isLinkedPageByPage({ structure, part, whole, relation, inWhole }: GroupPair): boolean {
  const { linksFrom, linksTo, groups } = structure;
  if (relation !== "elsewhere" || !hasSeveralPages(part) || isWithin(whole.folder, part.folder)) return false;
  // If the whole has a template, a part with its own name or menu is another site, however often it is linked.
  if (hasTemplate(whole) && (isNamed(part) || hasMenu(part))) return false;
  if (!most(part.pages, (page) => linksTo(page).some(inWhole))) return false;
  if (most(part.pages, (page) => linksFrom(page).some(inWhole))) return true;
  // A crawl that went one hop too far also has only pages that the site links to. But those link on to the rest of
  // their own site, which was not captured.
  const targets = part.pages.flatMap((page) => linksUnder(structure, page, hostRoot(part.folder)));
  return !most(targets, (target) => !inWhole(target) && groups[target] !== part);
}

/** Several sites share one database, and the odd page `/?id=106` is the whole's by its name, menu or links. */
export function isOddPage(pair: GroupPair): boolean {
  const { structure, part, whole, relation, inWhole } = pair;
  if (relation !== "beside" || structure.banners.has(part)) return false;
  if ((includesNameOf(part, whole) && !hasDifferentHome(part, whole)) || isNamelessNeighbour(pair)) return true;
  if (hasSeveralPages(part) && !(isNamed(part) && isNamed(whole)) && repeatsMenuOf(part, whole)) return true;
  if (isSiteBeside(pair)) return false;

  const targets = part.pages.flatMap((page) => linksUnder(structure, page, hostRoot(whole.folder)));
  if (most(targets, inWhole)) return true;
  if (structure.crawl.pages.refresh(part.home) !== NONE) return false;
  const sources = part.pages.flatMap((page) => [...structure.linksTo(page)]);
  // If nothing links to it, the crawler did not stray there from another site.
  if (sources.length === 0) return true;
  const isNotOtherSite = (page: number): boolean =>
    page !== NONE && (inWhole(page) || structure.groups[page] === part || !hasSeveralPages(structure.groups[page]));
  const leadsNowhere = !hasSeveralPages(part) && targets.length < SEVERAL;
  const keepsToItself = !shareTemplate(whole, part) && (targets.length === 0 || most(targets, isNotOtherSite));
  return (leadsNowhere || keepsToItself) && sources.some(inWhole) && most(sources, isNotOtherSite);
}

/** "Law" at `/?id=100` and "Music" at `/?id=200`, each with a design and a menu of its own. */
export function isSiteBeside({ part, relation }: GroupPair): boolean {
  return relation === "beside" && hasDesign(part) && part.ownMenu.length > 0;
}

/** `/posts/a/` and `/posts/b/` have one name and template, but are linked only by a script. */
export function isUnlinkedLookAlike({ structure, part, whole }: GroupPair): boolean {
  const isOrphan = !hasSeveralPages(part) && structure.enclosing(part).length === 0;
  return (
    isOrphan &&
    whole === structure.largestOrphanLike(part) &&
    shareTemplate(part, whole) &&
    part.homeFolder === whole.homeFolder
  );
}

/** Hand-made pages in `/a/` and `/b/` that link to each other, with no front page above them and no template. */
export function isBareLinkedOrphan(pair: GroupPair): boolean {
  return pair.relation !== "beside" && !hasTemplate(pair.part) && !hasTemplate(pair.whole) && isLinkedOrphan(pair);
}

/**
 * Pages on the whole's host that link with it, have no front page and lie in no site's folder. It also covers whatever
 * is still undecided in a shared folder.
 */
export function isLinkedOrphan({ structure, part, whole, relation, inWhole }: GroupPair): boolean {
  if (relation === "beside") return true;
  if ((hasDesign(part) && part.ownMenu.length > 0) || part.folder.host !== whole.folder.host) return false;
  if (hasTemplate(part) && hasSeveralPages(whole) && isNamed(part) && !shareName(part, whole)) return false;
  if (hasFrontPage(structure, part) || structure.enclosing(part).length > 0) return false;
  return part.pages.some((page) => structure.linksFrom(page).some(inWhole) || structure.linksTo(page).some(inWhole));
}
