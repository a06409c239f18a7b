import { FEWEST_PAGES, REAL_PART } from "../constants.js";
import { MAX_CANDIDATES } from "../limits.js";
import { countWhere, entryOf, most } from "../collections.js";
import { holds } from "./folders.js";
import { isIndex } from "./signs.js";
import type { Survey } from "./survey.js";
import { countBelow, countUnder, homeOf, isEstablished, isNamed, lookAlike, shareName, type Unit } from "./unit.js";

/**
 * The unit that a unit's first link to its own kind leads to. Navigation comes before content, so that link nearly
 * always stays in the site, and chains of them end at the home page.
 */
export function firstOfKin(survey: Survey, unit: Unit): Unit | undefined {
  if (!isNamed(unit) && unit.marks.length === 0) return undefined;
  const { units } = survey;
  const kin = unit.menu.find((page) => {
    // A home page may be the only one to bear the site's name.
    const isHome = (): boolean => holds(survey.folders[page], unit.pages[0]) && linksBack(survey, page, unit);
    const agree = units[page].names[0] === unit.names[0] || (!isNamed(unit) && isHome());
    return agree && mayJoin(survey, unit, page);
  });
  return kin === undefined ? undefined : units[kin];
}

/** The established unit that a unit is a section or a loose end of. */
export function widerWhole(survey: Survey, unit: Unit): Unit | undefined {
  const links = new Map<Unit, { count: number; page: number }>();
  for (const source of unit.pages) {
    for (const page of survey.linksFrom(source)) {
      const other = survey.units[page];
      if (other === unit || !isEstablished(other)) continue;
      entryOf(links, other, () => ({ count: 0, page })).count++;
    }
  }
  return [...links]
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MAX_CANDIDATES)
    .find(([other, { page }]) => mayJoin(survey, unit, page) && isPartOf(survey, unit, other))?.[0];
}

/** Whether a unit's menu has an entry in another unit. */
export function lists({ units }: Survey, unit: Unit, other: Unit): boolean {
  return unit.menu.some((page) => units[page] === other);
}

/** Whether a unit's pages link to another unit's home, and to most of its menu. */
export function followsMenu(unit: Unit, { ownMenu }: Unit): boolean {
  if (!unit.menu.includes(ownMenu[0])) return false;
  const menu = new Set(unit.menu);
  return most(ownMenu, (page) => menu.has(page));
}

/** Whether a unit's pages open with a home link, and not with the one of another unit. */
export function hasAnotherHome(unit: Unit, other: Unit): boolean {
  if (unit.homeFolder !== undefined) return unit.homeFolder !== other.homeFolder;
  return unit.opensWithHome && (other.opensWithHome || other.pages.length < unit.pages.length);
}

function mayJoin(survey: Survey, unit: Unit, page: number): boolean {
  const other = survey.units[page];
  if (!lookAlike(unit, other) || haveSeparateHomes(survey, unit, other)) return false;
  // Strangers use the same themes and editors, so it takes more than one page's looks to cross to another owner.
  const [here, there] = [survey.folders[unit.pages[0]], survey.folders[page]];
  if (here.account !== there.account) return isNamed(unit) && isEstablished(unit);
  return here.host === there.host || isNamed(unit) || isEstablished(unit) || linksBack(survey, page, unit);
}

function linksBack({ linksTo }: Survey, page: number, { pages }: Unit): boolean {
  return pages.some((member) => linksTo(member)[countBelow(linksTo(member), page)] === page);
}

/** Look-alike siblings may even share a name, but each one's logo leads to its own folder. */
function haveSeparateHomes({ addresses }: Survey, unit: Unit, other: Unit): boolean {
  const [ours, theirs] = [unit.homeFolder, other.homeFolder];
  if (ours === undefined || theirs === undefined || ours.startsWith(theirs) || theirs.startsWith(ours)) return false;
  return !unit.menu.some((page) => addresses[page] === theirs);
}

function isPartOf(survey: Survey, unit: Unit, whole: Unit): boolean {
  const follows = followsMenu(unit, whole);
  if (unit.names[0] === whole.names[0]) {
    if (isNamed(unit)) return follows || !hasAnotherHome(unit, whole);
    if (isEstablished(unit) && unit.ownMenu.length === 0 && minglesWith(survey, unit, whole)) return true;
  }
  if (isSubsite(survey, unit) && !lists(survey, whole, unit)) return false;

  const bearsName = unit.names.includes(whole.names[0]);
  // A few pages that all link to each other only seem to have a menu.
  const isClique = unit.ownMenu.length > REAL_PART * unit.pages.length;
  if (bearsName && isClique && unit.pages.length < REAL_PART * whole.pages.length) return true;
  // Where the whole has no name, a name is no sign of being apart from it.
  if (follows && !isNamed(whole) && unit.menu[0] === whole.ownMenu[0]) return true;

  // From here on, a unit whose own menu outweighs what it borrows stands alone.
  const menu = new Set(unit.menu);
  const borrowed = countWhere(whole.menu, (page) => menu.has(page) && survey.units[page] !== unit);
  if (borrowed < unit.ownMenu.length) return false;
  if (bearsName) return true;
  if (!follows) return false;
  if (shareName(unit, whole)) return true;
  return unit.marks.length > 0 && (!isNamed(whole) || unit.ownMenu.length === 0);
}

/** Whether a unit lies in the same folder as another's home, or most of its pages link to some page of the other. */
function minglesWith({ folders, units, linksFrom }: Survey, unit: Unit, other: Unit): boolean {
  if (folders[unit.pages[0]] === folders[homeOf(other)]) return true;
  return most(unit.pages, (page) => linksFrom(page).some((link) => units[link] === other));
}

/** Whether it has a name, a menu and a folder with a home page, all of its own. */
function isSubsite(survey: Survey, unit: Unit): boolean {
  if (!isNamed(unit) || unit.ownMenu.length < FEWEST_PAGES) return false;
  const [home] = unit.ownMenu;
  return isIndex(survey, home) && countUnder(unit, survey.folders[home]) * 2 > unit.pages.length;
}
