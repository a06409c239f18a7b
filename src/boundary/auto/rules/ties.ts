import { NONE } from "../../../crawl/crawl.js";
import { countWhere, most } from "../collections.js";
import { BULK, REAL_PART } from "../constants.js";
import { holds, hostRoot } from "../survey/folders.js";
import { lookAlike, namedApart } from "../survey/relations.js";
import { linksUnder } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import { homeOf, isEstablished, type Unit } from "../survey/unit.js";
import { type Core, coreOf } from "./core.js";
import { type Ground, keeps, keptPages, type Rulings } from "./grounds.js";
import { ruleOnTerritory } from "./territory.js";

/** Adds the places of the same owner that navigation ties to the site, each with its own folders. */
export function addTiedParts(survey: Survey, core: Core, rulings: Rulings): void {
  const { units, folders } = survey;
  if (!isEstablished(core.main)) return;
  const neighbours = new Set<Unit>();
  for (const page of core.main.pages) {
    for (const link of survey.linksFrom(page)) if (!rulings.has(link)) neighbours.add(units[link]);
  }
  for (const unit of neighbours) {
    if (!isEstablished(unit) || folders[homeOf(unit)].domain !== core.root.domain) continue;
    const tie = tieOf(survey, core.main, unit, rulings);
    if (!tie) continue;
    const part = coreOf(survey, homeOf(unit));
    // A site is never made to swallow the one that it lies in.
    if (holds(part.root, core.root.first)) continue;
    for (const page of keptPages(ruleOnTerritory(survey, part))) if (!keeps(rulings.get(page))) rulings.set(page, tie);
  }
}

/** Adds the pages elsewhere that the site links to, and that only forward to it: its own former addresses. */
export function addForwarders({ crawl, linksFrom }: Survey, rulings: Rulings): void {
  for (const page of keptPages(rulings)) {
    for (const link of linksFrom(page)) {
      const target = rulings.has(link) ? NONE : crawl.pages.refresh(link);
      if (keeps(rulings.get(target))) rulings.set(link, "forwarder");
    }
  }
}

function tieOf(survey: Survey, main: Unit, unit: Unit, rulings: Rulings): Ground | undefined {
  if (isTranslation(survey, main, unit)) return "translation";
  // Menus that lead to each other are not enough: a school and its departments have those too.
  const entries = countWhere(main.menu, (page) => survey.units[page] === unit);
  if (entries === 0 || !unit.menu.some((page) => keeps(rulings.get(page)))) return undefined;
  if (entries > 1 && entries >= REAL_PART * main.menu.length) return "partner";
  // Whoever crawled these two in full, and little else, most likely meant both.
  const littleElse = countWhere(rulings.values(), keeps) + unit.pages.length >= BULK * survey.units.length;
  return littleElse && !namedApart(main, unit) && isCrawledInFull(survey, unit) ? "annex" : undefined;
}

/** Whether most of what a unit links to on its own host was captured, as it is not where a crawl merely leaked. */
function isCrawledInFull(survey: Survey, { pages }: Unit): boolean {
  const targets = pages.flatMap((page) => linksUnder(survey, page, hostRoot(survey.folders[page])));
  return most(targets, (target) => target !== NONE);
}

/** The same template in another language, with a switch between the two on most pages of one of them. */
function isTranslation(survey: Survey, main: Unit, unit: Unit): boolean {
  const [ours, theirs] = [main, unit].map(homeOf).map(survey.language);
  if (ours === undefined || theirs === undefined || ours === theirs || !lookAlike(main, unit)) return false;
  return most(unit.pages, (page) => survey.linksFrom(page).some((link) => survey.units[link] === main));
}
