import { NONE } from "../../../crawl/crawl.js";
import { most } from "../collections.js";
import { FEWEST_PAGES } from "../constants.js";
import { holds, pagesUnder } from "../survey/folders.js";
import { bearsNameOf, followsMenu, hasAnotherHome, hasTemplateOf, lists, shareName } from "../survey/relations.js";
import { isIndex, linksUnder } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import { hasDesign, homeOf, isEstablished, isNamed, isOpaque, type Unit } from "../survey/unit.js";
import type { Core } from "./core.js";

/**
 * The pages under a core's root, less those of other sites that lodge there. A folder usually has one site, so a page
 * is doubted only on a sign that addresses mean nothing here: they are opaque, or a sibling site lies among them.
 */
export function ownPagesUnder(survey: Survey, core: Core): number[] {
  const { units, folders } = survey;
  const { main, root } = core;
  if (!hasDesign(main) || root.account) return pagesUnder(root);
  const opaque = isOpaque(survey, main);
  const inRoot = (page: number): boolean =>
    folders[page] === root || (isIndex(survey, page) && folders[page].parent === root);

  const isLodger = (unit: Unit): boolean =>
    (opaque || isSibling(main, unit)) && !isVouchedFor(survey, core, unit) && most(unit.pages, inRoot);
  if (survey.largestUnder(root).some(isLodger)) return pagesByLinks(survey, core);

  // One page of a sibling has no name to show, but it has the template without the site's name.
  const isStray = (unit: Unit): boolean =>
    !isEstablished(unit) &&
    (opaque ? !isVouchedFor(survey, core, unit) : isNamed(main) && hasTemplateOf(main, unit) && !shareName(main, unit));
  const strays = new Set(pagesUnder(root).filter((page) => inRoot(page) && isStray(units[page])));
  if (strays.size > 0) for (const page of pagesByLinks(survey, core)) strays.delete(page);
  // A page that nothing links to was not reached by a crawl that leaked.
  return pagesUnder(root).filter((page) => !strays.has(page) || survey.linksTo(page).length === 0);
}

/** Another name and another menu are the plainest signs of another site. Under a name in common, they must be clear. */
function isSibling(main: Unit, unit: Unit): boolean {
  if (!isNamed(main) || !isNamed(unit)) return false;
  return Math.min(main.ownMenu.length, unit.ownMenu.length) >= (shareName(main, unit) ? FEWEST_PAGES : 1);
}

/** The pages under the root that links alone show to be the site's. It looks no further than the site's neighbours. */
function pagesByLinks(survey: Survey, core: Core): number[] {
  const { units, linksFrom, linksTo } = survey;
  const seen = new Set(core.units);
  const found = [...core.units].flatMap((unit) => unit.pages);
  const meet = (page: number): void => {
    const unit = units[page];
    if (seen.has(unit) || !holds(core.root, page)) return;
    seen.add(unit);
    if (!isVouchedFor(survey, core, unit) && (isEstablished(unit) || !isLooseEnd(survey, core, page))) return;
    for (const member of unit.pages) found.push(member);
  };
  for (const unit of survey.largestUnder(core.root)) meet(homeOf(unit));
  // The loop goes on over the pages that it finds.
  for (const page of found) {
    linksFrom(page).forEach(meet);
    if (core.units.has(units[page])) linksTo(page).forEach(meet);
  }
  return found.filter((page) => holds(core.root, page));
}

function isVouchedFor(survey: Survey, { main, units }: Core, unit: Unit): boolean {
  if (units.has(unit) || (bearsNameOf(unit, main) && !hasAnotherHome(unit, main))) return true;
  const listing = [...units].filter((own) => lists(survey, own, unit));
  // The links of a lone front page are all the site's own. A menu may also lead to a neighbour, which ignores it.
  if (!isOpaque(survey, main) && listing.some((own) => !isEstablished(own))) return true;
  if (listing.includes(main) && lists(survey, unit, main)) return true;
  return isEstablished(unit) && !(isNamed(unit) && isNamed(main)) && followsMenu(unit, main);
}

/** Whether an odd page leads mostly into the core, or else has few dealings with any other site, captured or not. */
function isLooseEnd(survey: Survey, core: Core, page: number): boolean {
  const { units, crawl } = survey;
  const inCore = (other: number): boolean => other !== NONE && core.units.has(units[other]);
  const isFriendly = (other: number): boolean => inCore(other) || (other !== NONE && !isEstablished(units[other]));
  const targets = linksUnder(survey, page, core.root);
  if (most(targets, inCore)) return true;
  if (crawl.pages.refresh(page) !== NONE) return false;
  const keepsToItself = most(targets, isFriendly) && !hasTemplateOf(core.main, units[page]);
  return (targets.length < FEWEST_PAGES || keepsToItself) && most(survey.linksTo(page), isFriendly);
}
