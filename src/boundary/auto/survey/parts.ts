import { entryOf } from "../../../run/collections.js";
import { countWhere, most } from "../collections.js";
import { FEWEST_PAGES, REAL_PART } from "../constants.js";
import { MAX_CANDIDATES } from "../limits.js";
import { holds } from "./folders.js";
import { mayJoin } from "./kinship.js";
import { bearsNameOf, followsMenu, hasAnotherHome, haveSameName, linksInto, lists, shareName } from "./relations.js";
import { isIndex } from "./signs.js";
import type { Survey } from "./survey.js";
import { countUnder, homeOf, isEstablished, isNamed, isOpaque, type Unit } from "./unit.js";

/** The established unit that a unit is a section or a loose end of. */
export function widerWhole(survey: Survey, unit: Unit): Unit | undefined {
  const links = new Map<Unit, { count: number; page: number }>();
  for (const source of unit.pages) {
    for (const page of survey.linksFrom(source)) {
      const other = survey.units[page];
      if (other !== unit && isEstablished(other)) entryOf(links, other, () => ({ count: 0, page })).count++;
    }
  }
  return [...links]
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MAX_CANDIDATES)
    .find(([other, { page }]) => mayJoin(survey, unit, page) && isPartOf(survey, unit, other))?.[0];
}

function isPartOf(survey: Survey, unit: Unit, whole: Unit): boolean {
  const sameName = haveSameName(unit, whole);
  if (sameName && isNamed(unit)) {
    return followsMenu(unit, whole) || !hasAnotherHome(unit, whole) || isWovenInto(survey, unit, whole);
  }
  if (sameName && isNamelessPart(survey, unit, whole)) return true;
  if (isSubsite(survey, unit) && !lists(survey, whole, unit)) return false;
  if (bearsNameOf(unit, whole)) return leansOn(survey, unit, whole) || isSmallClique(unit, whole);
  if (!followsMenu(unit, whole)) return false;
  // Where the whole has no name, having one is no sign of being apart from it.
  if (!isNamed(whole)) return unit.menu[0] === homeOf(whole) || leansOn(survey, unit, whole);
  return (
    leansOn(survey, unit, whole) && (shareName(unit, whole) || (unit.marks.length > 0 && unit.ownMenu.length === 0))
  );
}

/** With no names to go by, links in both directions must show it. */
function isNamelessPart(survey: Survey, unit: Unit, whole: Unit): boolean {
  const { units, folders, linksFrom } = survey;
  const entries = unit.menu.filter((page) => units[page] === whole);
  // Its table of contents is there, or it has a menu entry in common that leads back.
  if (entries.some((page) => linksInto(survey, page, unit) * 2 > unit.pages.length)) return true;
  const isCommon = (page: number): boolean => whole.ownMenu.includes(page) && linksInto(survey, page, unit) > 0;
  // A longer menu of its own does not part it from a page in a folder above: that link is its way up.
  const isWayUp = (page: number): boolean => holds(folders[page], homeOf(unit));
  if (entries.some((page) => isCommon(page) && (isWayUp(page) || leansOn(survey, unit, whole)))) return true;

  if (!isEstablished(unit) || unit.ownMenu.length > 0) return false;
  if (folders[unit.pages[0]] === folders[homeOf(whole)]) return true;
  return most(unit.pages, (page) => linksFrom(page).some((link) => units[link] === whole));
}

/** Whether another unit links to most of a unit's pages, and several link back. Siblings keep more distance. */
function isWovenInto({ units, linksFrom, linksTo }: Survey, { pages }: Unit, whole: Unit): boolean {
  const inWhole = (page: number): boolean => units[page] === whole;
  return (
    most(pages, (page) => linksTo(page).some(inWhole)) &&
    countWhere(pages, (page) => linksFrom(page).some(inWhole)) >= FEWEST_PAGES
  );
}

/** Whether a unit borrows at least as much of another's menu as it has of its own. */
function leansOn({ units }: Survey, unit: Unit, whole: Unit): boolean {
  const menu = new Set(unit.menu);
  return countWhere(whole.menu, (page) => menu.has(page) && units[page] !== unit) >= unit.ownMenu.length;
}

/** A few pages that all link to each other only seem to have a menu. */
function isSmallClique({ pages, ownMenu }: Unit, whole: Unit): boolean {
  return ownMenu.length > REAL_PART * pages.length && pages.length < whole.pages.length;
}

/** Whether it has a name and a menu of its own, and a folder with a home page where addresses have folders. */
export function isSubsite(survey: Survey, unit: Unit): boolean {
  if (!isNamed(unit) || unit.ownMenu.length < FEWEST_PAGES) return false;
  if (isOpaque(survey, unit)) return true;
  const home = homeOf(unit);
  return isIndex(survey, home) && countUnder(unit, survey.folders[home]) * 2 > unit.pages.length;
}
