import { NONE } from "../../../crawl/crawl.js";
import { addressOf } from "../../../features/address.js";
import { FEWEST_PAGES } from "../constants.js";
import { most } from "../shares.js";
import { followsMenu, hasAnotherHome, lists } from "../survey/kinship.js";
import { isIndex } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import { isEstablished, isNamed, lookAlike, type Unit } from "../survey/unit.js";
import type { Core } from "./core.js";
import { keeps, type Rulings } from "./grounds.js";

/** An address that is a query or a number, as a database gives to the pages of any site that it holds. */
const OPAQUE = /\?|\/\d+(?:\.\w+|\/)?$/;

/**
 * Takes other sites out of the folder that a core shares with them. A folder usually has one site, so this acts
 * only on a sign that addresses mean nothing here: they are opaque, or a whole other site lies among them.
 */
export function evictLodgers(survey: Survey, core: Core, rulings: Rulings): void {
  const { units, folders, addresses } = survey;
  const { main, root } = core;
  const opaque = most(main.pages, (page) => OPAQUE.test(addresses[page]));
  const claimed = [...rulings.keys()].filter((page) => keeps(rulings.get(page)) && !core.units.has(units[page]));
  const others = [...new Set(claimed.map((page) => units[page]))].filter((unit) => !isVouchedFor(survey, core, unit));
  const inRoot = (page: number): boolean =>
    folders[page] === root || (isIndex(survey, page) && folders[page].parent === root);
  const housemates = others.filter((unit) => most(unit.pages, inRoot));

  // With the same template and another name or menu, a page says as plainly as it can that it is a sibling's.
  const isSibling = (unit: Unit): boolean => lookAlike(unit, main) && (isNamed(main) || unit.ownMenu.length > 0);
  const isSite = (unit: Unit): boolean =>
    unit.ownMenu.length > 0 && (isSibling(unit) || (isNamed(unit) && isNamed(main)));
  const crowded = housemates.some((unit) => isEstablished(unit) && (opaque || isSite(unit)));

  const suspects = crowded ? others : housemates.filter((unit) => opaque || (!isEstablished(unit) && isSibling(unit)));
  const lodgers = new Set(suspects.filter((unit) => isEstablished(unit) || !leansOn(survey, core, unit.pages[0])));
  for (const page of claimed) if (lodgers.has(units[page])) rulings.set(page, "lodger");
}

function isVouchedFor(survey: Survey, { main, units }: Core, unit: Unit): boolean {
  if (unit.names.includes(main.names[0]) && !hasAnotherHome(unit, main)) return true;
  const listed = [...units].filter((own) => lists(survey, own, unit));
  // The links of a lone front page are all the site's own. A menu may also lead to a neighbour, which ignores it.
  if (listed.some((own) => !isEstablished(own))) return true;
  if (listed.length > 0 && lists(survey, unit, main)) return true;
  return isEstablished(unit) && !isNamed(unit) && followsMenu(unit, main);
}

/** Whether an odd page's links mostly lead into the core or, if it has too few to tell by, come from there. */
function leansOn(survey: Survey, core: Core, page: number): boolean {
  const { addresses, pages } = survey.crawl;
  const inCore = (other: number): boolean => other !== NONE && core.units.has(survey.units[other]);
  if (pages.refresh(page) !== NONE) return inCore(pages.refresh(page));
  const local = [...addresses.links(pages.address(page))]
    .filter((address) => addressOf(addresses.url(address)).startsWith(core.root.path))
    .map((address) => addresses.page(addresses.landing(address)))
    .filter((target) => target !== page);
  if (most(local, inCore)) return true;
  const sources = survey.linksTo(page);
  return local.length < FEWEST_PAGES && (sources.length === 0 || most(sources, inCore));
}
