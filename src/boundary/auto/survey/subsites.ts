import { countWhere } from "../collections.js";
import { FEWEST_PAGES, REAL_PART } from "../constants.js";
import { holds } from "./folders.js";
import { isIndex, type Signs } from "./signs.js";
import { countBelow, isNamed, type Unit, unitOf } from "./unit.js";

/**
 * Siblings under a common banner all link first to their parent, and if no name tells them apart they end up in its
 * unit. This frees, in place, each folder that has a full menu of its own and no place in its parent's.
 */
export function splitOffSubsites(signs: Signs, units: Unit[]): void {
  for (const whole of new Set(units)) {
    if (isNamed(whole)) continue;
    const parts: Unit[] = [];
    let free = 0;
    for (const page of whole.pages) {
      const part = page >= free && isIndex(signs, page) ? subsiteAt(signs, units, page) : undefined;
      if (!part) continue;
      parts.push(part);
      free = signs.folders[page].end;
    }
    if (parts.length === 0) continue;
    for (const part of parts) for (const page of part.pages) units[page] = part;
    const rest = unitOf(
      signs,
      whole.pages.filter((page) => units[page] === whole),
    );
    for (const page of rest.pages) units[page] = rest;
  }
}

function subsiteAt(signs: Signs, units: readonly Unit[], home: number): Unit | undefined {
  const whole = units[home];
  const folder = signs.folders[home];
  const [first, end] = [countBelow(whole.pages, folder.first), countBelow(whole.pages, folder.end)];
  const size = end - first;
  const linking = signs.linksTo(home).filter((page) => units[page] === whole);
  const fromWithin = countWhere(linking, (page) => holds(folder, page));
  if (fromWithin * 2 <= size || (linking.length - fromWithin) * 2 >= whole.pages.length - size) return undefined;
  const part = unitOf(signs, whole.pages.slice(first, end));
  const borrowed = part.menu.length - part.ownMenu.length;
  const opensWithBanner = part.menu[0] !== part.ownMenu[0] && borrowed <= REAL_PART * part.menu.length;
  return opensWithBanner && part.ownMenu.length >= FEWEST_PAGES ? part : undefined;
}
