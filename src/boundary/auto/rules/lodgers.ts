import { NONE } from "../../../crawl/crawl.js";
import { FEWEST_PAGES } from "../constants.js";
import { most } from "../shares.js";
import { followsMenu, hasAnotherHome, lists, shareName } from "../survey/kinship.js";
import { isIndex, linksUnder } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import { isEstablished, isNamed, lookAlike, type Unit } from "../survey/unit.js";
import type { Core } from "./core.js";
import { keptPages, type Rulings } from "./grounds.js";

/** An address that ends in a query or a number, as a database gives to the pages of any site that it holds. */
const OPAQUE = /\?|(?:\/\d+|\d{3})(?:\.\w+|\/)?$/;

/**
 * Takes other sites out of the folder that a core shares with them. A folder usually has one site, so this acts only
 * on a sign that addresses mean nothing here: they are opaque, or a sibling site lies among them.
 */
export function evictLodgers(survey: Survey, core: Core, rulings: Rulings): void {
  const { units, folders, addresses } = survey;
  const { main, root } = core;
  const others = [...new Set(keptPages(rulings).map((page) => units[page]))].filter(
    (unit) => !core.units.has(unit) && !isVouchedFor(survey, core, unit),
  );
  const inRoot = (page: number): boolean =>
    folders[page] === root || (isIndex(survey, page) && folders[page].parent === root);
  const housemates = others.filter((unit) => most(unit.pages, inRoot));
  const opaque = most(main.pages, (page) => OPAQUE.test(addresses[page]));
  const crowded = housemates.some((unit) => (opaque ? isEstablished(unit) : isSibling(main, unit)));
  // One page of a sibling has no name to show, but it lacks the site's.
  const isStray = (unit: Unit): boolean =>
    !isEstablished(unit) && isNamed(main) && main.marks.length > 0 && lookAlike(main, unit);

  // A folder that several sites share says nothing of what lies below it, either.
  const suspects = new Set(
    (crowded ? others : housemates.filter((unit) => opaque || isStray(unit))).flatMap((unit) => unit.pages),
  );
  const cleared = looseEnds(survey, core, [...suspects]);
  for (const page of keptPages(rulings)) if (suspects.has(page) && !cleared.has(page)) rulings.set(page, "lodger");
}

/** Another name and another menu are the plainest signs of another site. Under a name in common, they must be clear. */
function isSibling(main: Unit, unit: Unit): boolean {
  if (!isNamed(main) || !isNamed(unit)) return false;
  return Math.min(main.ownMenu.length, unit.ownMenu.length) >= (shareName(main, unit) ? FEWEST_PAGES : 1);
}

function isVouchedFor(survey: Survey, { main, units }: Core, unit: Unit): boolean {
  if (unit.names.includes(main.names[0]) && !hasAnotherHome(unit, main)) return true;
  const listing = [...units].filter((own) => lists(survey, own, unit));
  // The links of a lone front page are all the site's own. A menu may also lead to a neighbour, which ignores it.
  if (listing.some((own) => !isEstablished(own))) return true;
  if (listing.length > 0 && lists(survey, unit, main)) return true;
  return isEstablished(unit) && !(isNamed(unit) && isNamed(main)) && followsMenu(unit, main);
}

/** The odd pages that lead mostly into the core, or that hang from it and have few dealings with any other site. */
function looseEnds(survey: Survey, core: Core, suspects: readonly number[]): Set<number> {
  const { units, crawl, linksFrom, linksTo } = survey;
  const inCore = (page: number): boolean => page !== NONE && core.units.has(units[page]);
  const isOdd = (page: number): boolean => page !== NONE && !isEstablished(units[page]);
  const isFriendly = (page: number): boolean => inCore(page) || isOdd(page);
  const hangsLoose = (page: number): boolean => {
    const targets = linksUnder(survey, page, core.root);
    if (crawl.pages.refresh(page) !== NONE || (targets.length >= FEWEST_PAGES && !most(targets, isFriendly)))
      return false;
    return linksTo(page).length === 0 || most(linksTo(page), isFriendly);
  };

  const odd = suspects.filter(isOdd);
  const loose = new Set(odd.filter(hangsLoose));
  const found = new Set([
    ...odd.filter((page) => most(linksUnder(survey, page, core.root), inCore)),
    ...[...loose].filter((page) => linksTo(page).length === 0 || linksTo(page).some(inCore)),
  ]);
  for (const page of found) for (const link of linksFrom(page)) if (loose.has(link)) found.add(link);
  return found;
}
