import { holds } from "./folders.js";
import type { Signs } from "./signs.js";
import { isEstablished, lookAlike, most, type Unit, unitOf } from "./unit.js";

/** The unit of each page. */
export type Units = readonly Unit[];

type Leader = (signs: Signs, units: Units, unit: Unit) => Unit | undefined;

export function findUnits(signs: Signs): Units {
  const units = signs.addresses.map((_, page) => unitOf(signs, [page]));
  for (const leaderOf of [firstOfKin, parentOf]) while (mergeOnce(signs, units, leaderOf));
  return units;
}

function mergeOnce(signs: Signs, units: Unit[], leaderOf: Leader): boolean {
  const leaders = new Map<Unit, Unit>();
  const following = new Map<Unit, number>();
  const weight = (unit: Unit): number => unit.pages.length + (following.get(unit) ?? 0);
  for (const unit of new Set(units)) {
    const leader = leaderOf(signs, units, unit);
    if (!leader || leader === unit) continue;
    leaders.set(unit, leader);
    following.set(leader, (following.get(leader) ?? 0) + unit.pages.length);
  }
  const roots = new Map<Unit, Unit>();
  const rootOf = (unit: Unit): Unit => {
    let root = unit;
    for (let next; (next = roots.get(root));) root = next;
    for (let next; (next = roots.get(unit)); unit = next) roots.set(unit, root);
    return root;
  };
  for (const [unit, leader] of leaders) {
    // A home page's own first link says little, so it waits until its followers have given it a menu.
    if (weight(unit) > weight(leader) && following.has(unit)) continue;
    if (rootOf(unit) !== rootOf(leader)) roots.set(rootOf(unit), rootOf(leader));
  }
  const merged = new Map<Unit, number[]>([...roots.keys()].map((unit) => [rootOf(unit), []]));
  units.forEach((unit, page) => merged.get(rootOf(unit))?.push(page));
  for (const pages of merged.values()) {
    const unit = unitOf(signs, pages);
    for (const page of pages) units[page] = unit;
  }
  return merged.size > 0;
}

function firstOfKin(signs: Signs, units: Units, unit: Unit): Unit | undefined {
  const name = unit.names.at(0);
  if (name === undefined && unit.marks.length === 0) return undefined;
  const target = unit.menu.find((page) => {
    const other = units[page];
    return other.names.at(0) === name && lookAlike(unit, other) && mayJoin(signs, unit, page);
  });
  return target === undefined ? undefined : units[target];
}

function mayJoin(signs: Signs, unit: Unit, page: number): boolean {
  const [here, there] = [signs.folders[unit.pages[0]], signs.folders[page]];
  if (here.account !== there.account) return unit.names.length > 0 && isEstablished(unit);
  return here.host === there.host || unit.names.length > 0 || isEstablished(unit);
}

export function homeOf(units: Units, unit: Unit): number | undefined {
  return unit.menu.find((page) => units[page] === unit);
}

export function ownMenu(units: Units, unit: Unit): number[] {
  return unit.menu.filter((page) => units[page] === unit);
}

function parentOf(signs: Signs, units: Units, unit: Unit): Unit | undefined {
  const own = isEstablished(unit) ? ownMenu(units, unit) : [];
  const votes = new Map<Unit, number>();
  for (const page of unit.pages)
    for (const target of signs.linksFrom(page)) {
      const other = units[target];
      if (other !== unit && isEstablished(other)) votes.set(other, (votes.get(other) ?? 0) + 1);
    }
  const menu = new Set(unit.menu);
  const seated =
    own.length > 0 &&
    signs.addresses[own[0]] === signs.folders[own[0]].path &&
    most(unit.pages, (page) => holds(signs.folders[own[0]], page));
  for (const [other] of [...votes].sort((a, b) => b[1] - a[1])) {
    if (!lookAlike(unit, other) || !mayJoin(signs, unit, other.pages[0])) continue;
    const theirs = ownMenu(units, other);
    const borrowed = other.menu.filter((page) => menu.has(page) && units[page] !== unit).length;
    const sameHome = menu.has(theirs[0]) && most(theirs, (page) => menu.has(page));
    const listed = other.menu.some((page) => units[page] === unit);
    const named = unit.names.some((name) => other.names.includes(name));
    if (unit.names.at(0) === other.names.at(0)) {
      if (named && !seated) return other;
      if (sameHome && (named || borrowed >= own.length)) return other;
      if (!named && own.length === 0 && isEstablished(unit)) return other;
    } else {
      if (seated && !listed && own.length >= 3 && unit.names.length > 0) continue;
      if (
        named
          ? borrowed >= own.length && (sameHome || unit.names.includes(other.names[0]))
          : sameHome && borrowed > own.length && unit.marks.length > 0 && (own.length === 0 || other.names.length === 0)
      )
        return other;
    }
  }
  return undefined;
}
