import { holds } from "./folders.js";
import { haveSameName, linksInto, lookAlike } from "./relations.js";
import type { Survey } from "./survey.js";
import { isEstablished, isNamed, type Unit } from "./unit.js";

/**
 * The unit that a unit's first link to its own kind leads to. Navigation comes before content, so that link nearly
 * always stays in the site, and chains of them end at the home page.
 */
export function firstOfKin(survey: Survey, unit: Unit): Unit | undefined {
  if (!isNamed(unit) && unit.marks.length === 0) return undefined;
  const { units, folders } = survey;
  // A home page may be the only one to bear the site's name.
  const couldBeHome = (page: number): boolean =>
    !isNamed(unit) && holds(folders[page], unit.pages[0]) && linksInto(survey, page, unit) > 0;
  const kin = unit.menu.find(
    (page) => (haveSameName(unit, units[page]) || couldBeHome(page)) && mayJoin(survey, unit, page),
  );
  return kin === undefined ? undefined : units[kin];
}

/** Whether looks, homes and owners allow a unit to join the unit of a page that it links to. */
export function mayJoin(survey: Survey, unit: Unit, page: number): boolean {
  const other = survey.units[page];
  if (!lookAlike(unit, other) && !differByContent(survey, unit, page)) return false;
  if (haveSeparateHomes(survey, unit, other)) return false;
  // Strangers use the same themes and editors, so it takes more than one page's looks to cross to another owner.
  const [here, there] = [survey.folders[unit.pages[0]], survey.folders[page]];
  if (here.account !== there.account) return isNamed(unit) && isEstablished(unit);
  return here.host === there.host || isNamed(unit) || isEstablished(unit) || linksInto(survey, page, unit) > 0;
}

/** A thin template lets a page's content into its marks. Then one mark in common will do, with another sign. */
function differByContent(survey: Survey, unit: Unit, page: number): boolean {
  const other = survey.units[page];
  if (!unit.marks.some((mark) => other.marks.includes(mark))) return false;
  if (isNamed(unit)) return haveSameName(unit, other);
  return survey.folders[page] === survey.folders[unit.pages[0]] && linksInto(survey, page, unit) > 0;
}

/** Look-alike siblings may even share a name, but each one's logo leads to its own folder. */
function haveSeparateHomes({ addresses }: Survey, unit: Unit, other: Unit): boolean {
  const [ours, theirs] = [unit.homeFolder, other.homeFolder];
  if (ours === undefined || theirs === undefined || ours.startsWith(theirs) || theirs.startsWith(ours)) return false;
  return !unit.menu.some((page) => addresses[page] === theirs);
}
