// How two units stand to each other.
import { countWhere, most } from "../collections.js";
import { ALIKE, FEWEST_PAGES } from "../constants.js";
import type { Survey } from "./survey.js";
import { countBelow, isNamed, type Unit } from "./unit.js";

/** Pages with no template at all are like each other, and like no others. */
export function lookAlike({ marks: a }: Unit, { marks: b }: Unit): boolean {
  if (a.length === 0 || b.length === 0) return a.length === b.length;
  return countWhere(a, (mark) => b.includes(mark)) >= ALIKE * Math.min(a.length, b.length);
}

export function hasTemplateOf(main: Unit, unit: Unit): boolean {
  return main.marks.length > 0 && lookAlike(main, unit);
}

/** Also true of two units with no name. */
export function haveSameName(a: Unit, b: Unit): boolean {
  return a.names[0] === b.names[0];
}

/** Whether a unit has another's name, if only beside a longer one of its own. */
export function bearsNameOf(unit: Unit, other: Unit): boolean {
  return unit.names.includes(other.names[0]);
}

export function shareName(a: Unit, b: Unit): boolean {
  return a.names.some((name) => b.names.includes(name));
}

/** Whether both have a name, and neither name is part of the other, as "Club" is of "Club shop". */
export function namedApart(a: Unit, b: Unit): boolean {
  return isNamed(a) && isNamed(b) && !a.names[0].includes(b.names[0]) && !b.names[0].includes(a.names[0]);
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

/** Whether a unit's pages open with another home link than another unit's do, or lack that one's whole menu. */
export function hasAnotherHome(unit: Unit, other: Unit): boolean {
  if (unit.homeFolder !== undefined) return unit.homeFolder !== other.homeFolder;
  if (unit.opensWithHome) return other.opensWithHome || other.pages.length < unit.pages.length;
  if (!other.opensWithHome || other.ownMenu.length < FEWEST_PAGES) return false;
  const menu = new Set(unit.menu);
  return !other.ownMenu.some((page) => menu.has(page));
}

/** How many of a unit's pages one page links to. */
export function linksInto({ linksFrom, linksTo, units }: Survey, page: number, unit: Unit): number {
  if (unit.pages.length > 1) return countWhere(linksFrom(page), (link) => units[link] === unit);
  // A home page may have thousands of links, and is asked about each of the pages behind them.
  const sources = linksTo(unit.pages[0]);
  return Number(sources[countBelow(sources, page)] === page);
}
