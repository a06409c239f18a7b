// The rules for pages with no menu, which have only their links to show whose they are.
import { NONE } from "../../../crawl/crawl.js";
import { most } from "../../../run/collections.js";
import { hostRoot, isDomainRoot, liesIn, sizeOf } from "../folders.js";
import {
  bearsNameOf,
  entriesIn,
  hasAnotherHome,
  hasDesign,
  hasFront,
  hasMenu,
  isEstablished,
  isNamed,
  repeatsMenuOf,
  shareName,
  shareTemplate,
} from "../groups/page-group.js";
import { linksUnder } from "../signs.js";
import { FEWEST_PAGES } from "../thresholds.js";
import { isNamelessNeighbour } from "./neighbours.js";
import { inOneDomain, type Pair } from "./pair.js";

/** Whether it only forwards to the whole, frames it, or is a splash page before it. */
export function isEntrance(pair: Pair): boolean {
  const { layout, part, inWhole } = pair;
  if (hasDesign(part)) return false;
  const { addresses, pages } = layout.crawl;
  const address = pages.address(part.home);
  const [links, loaded] = [addresses.links(address), addresses.assets(address)];
  // Frames are the links that a page also loads. One among many links is a widget, and makes no frameset.
  const isFrameset = links.length < 2 * loaded.length && most(links, (link) => loaded.includes(link));
  const refresh = pages.refresh(part.home);
  if (refresh === NONE && !isFrameset) return isSplash(pair);
  // A forwarder among a site's other pages is that site's, wherever it leads.
  if (!layout.isFront(part.home) && layout.around(part).some(hasDesign)) return false;
  return refresh === NONE ? layout.linksFrom(part.home).some(inWhole) : inWhole(refresh);
}

function isSplash(pair: Pair): boolean {
  const { layout, part, whole, place, inWhole } = pair;
  if (isDomainRoot(part.folder) && sizeOf(part.folder) === 1) {
    // A domain's lone front page is a site of its own, unless all its links lead to one other host of the domain.
    const links = layout.linksFrom(part.home);
    const linkCount = layout.crawl.addresses.links(layout.crawl.pages.address(part.home)).length;
    return inOneDomain(pair) && links.length === linkCount && links.every(inWhole);
  }
  if (place === "inside" || !isEstablished(whole) || !liesIn(whole.folder, part.folder)) return false;
  if (whole.folder.account !== part.folder.account) return false;
  // A university's front page may be all that a department's crawl has of it. Its many other links give it away.
  const inward = linksUnder(layout, part.home, part.folder);
  const captured = inward.filter((page) => page !== NONE);
  const isPortal = inward.length > FEWEST_PAGES && (entriesIn(whole, part) === 0 || captured.length < FEWEST_PAGES);
  return most(isPortal ? inward : captured, inWhole);
}

/** Whether pages in a shared folder are the whole's. */
export function isLooseEnd(pair: Pair): boolean {
  const { layout, part, whole, place, inWhole } = pair;
  if (place !== "beside" || layout.banners.has(part)) return false;
  if ((bearsNameOf(part, whole) && !hasAnotherHome(part, whole)) || isNamelessNeighbour(pair)) return true;
  if (isEstablished(part) && !(isNamed(part) && isNamed(whole)) && repeatsMenuOf(part, whole)) return true;
  if (isSiteBeside(pair)) return false;

  const targets = part.pages.flatMap((page) => linksUnder(layout, page, hostRoot(whole.folder)));
  if (most(targets, inWhole)) return true;
  if (layout.crawl.pages.refresh(part.home) !== NONE) return false;
  const sources = part.pages.flatMap((page) => [...layout.linksTo(page)]);
  // A page that nothing links to was not reached by a crawl that leaked.
  if (sources.length === 0) return true;
  const isFriendly = (page: number): boolean =>
    page !== NONE && (inWhole(page) || layout.groups[page] === part || !isEstablished(layout.groups[page]));
  const leadsNowhere = !isEstablished(part) && targets.length < FEWEST_PAGES;
  const keepsToItself = !shareTemplate(whole, part) && (targets.length === 0 || most(targets, isFriendly));
  return (leadsNowhere || keepsToItself) && sources.some(inWhole) && most(sources, isFriendly);
}

export function isSiteBeside({ part, place }: Pair): boolean {
  return place === "beside" && hasDesign(part) && part.ownMenu.length > 0;
}

/**
 * Whether the whole links to most of its pages, as to source listings or to hand-made pages on a second host.
 * Neighbours link to a few of each other's pages, not to most.
 */
export function isWovenIn({ layout, part, whole, place, inWhole }: Pair): boolean {
  const { linksFrom, linksTo, groups } = layout;
  if (place !== "elsewhere" || !isEstablished(part) || liesIn(whole.folder, part.folder)) return false;
  // Beside a template, a name or a menu speaks for another site, even one that every page of the whole links to.
  if (whole.marks.length > 0 && (isNamed(part) || hasMenu(part))) return false;
  if (!most(part.pages, (page) => linksTo(page).some(inWhole))) return false;
  if (most(part.pages, (page) => linksFrom(page).some(inWhole))) return true;
  // Where a crawl leaked, every page is linked from the site too, but leads on to the rest of its own.
  const targets = part.pages.flatMap((page) => linksUnder(layout, page, hostRoot(part.folder)));
  return !most(targets, (target) => !inWhole(target) && groups[target] !== part);
}

/** Whether pages with no front page lie on the whole's host, in no site's folder or in a shared one, and link with it. */
export function isStray({ layout, part, whole, place, inWhole }: Pair): boolean {
  if (place === "beside") return true;
  if ((hasDesign(part) && part.ownMenu.length > 0) || part.folder.host !== whole.folder.host) return false;
  if (part.marks.length > 0 && isEstablished(whole) && isNamed(part) && !shareName(part, whole)) return false;
  if (hasFront(layout, part) || layout.around(part).length > 0) return false;
  return part.pages.some((page) => layout.linksFrom(page).some(inWhole) || layout.linksTo(page).some(inWhole));
}

/** Where scripts make the links, pages in folders of their own have only their name and template in common. */
export function isUnlinkedLookAlike({ layout, part, whole }: Pair): boolean {
  const isHomeless = !isEstablished(part) && layout.around(part).length === 0;
  return (
    isHomeless &&
    whole === layout.homelessLike(part) &&
    shareTemplate(part, whole) &&
    part.homeFolder === whole.homeFolder
  );
}

export function isBareStray(pair: Pair): boolean {
  return pair.place !== "beside" && pair.part.marks.length + pair.whole.marks.length === 0 && isStray(pair);
}
