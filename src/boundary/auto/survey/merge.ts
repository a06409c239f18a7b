import type { Signs } from "./signs.js";
import { type Unit, unitOf } from "./unit.js";

/**
 * One round of merging, in place: each unit joins its leader. A unit has one leader at most, so a stray link can
 * misplace a page, but cannot weld two sites together. Returns whether anything changed.
 */
export function mergeUnits(signs: Signs, units: Unit[], leaderOf: (unit: Unit) => Unit | undefined): boolean {
  // A unit goes by the number of its first page.
  const leaders = new Map<number, number>();
  const following = new Uint32Array(units.length);
  units.forEach((unit, page) => {
    const leader = unit.pages[0] === page ? leaderOf(unit) : undefined;
    if (!leader || leader === unit) return;
    leaders.set(page, leader.pages[0]);
    following[leader.pages[0]] += unit.pages.length;
  });

  const parents = Uint32Array.from(units, (unit) => unit.pages[0]);
  const rootOf = (page: number): number => {
    for (; parents[page] !== page; page = parents[page]) parents[page] = parents[parents[page]];
    return page;
  };
  const weight = (unit: number): number => units[unit].pages.length + following[unit];
  // A home page's own first link says little, so it waits until its followers have given it a menu.
  const moves = [...leaders].filter(([unit, leader]) => following[unit] === 0 || weight(unit) <= weight(leader));
  for (const [unit, leader] of moves) parents[rootOf(unit)] = rootOf(leader);

  const merged = new Map<number, number[]>(moves.map(([unit]) => [rootOf(unit), []]));
  units.forEach((_, page) => merged.get(rootOf(page))?.push(page));
  for (const pages of merged.values()) {
    const unit = unitOf(signs, pages);
    for (const page of pages) units[page] = unit;
  }
  return merged.size > 0;
}
