import { BULK } from "../constants.js";
import { countWhere, most } from "../shares.js";
import { type Folder, holds, lineage, pagesUnder, sizeOf } from "../survey/folders.js";
import { lists } from "../survey/kinship.js";
import type { Survey } from "../survey/survey.js";
import { isEstablished, isNamed, lookAlike, type Unit, unitOf } from "../survey/unit.js";

/** A page in a higher folder, if `root` is only a part of that page's site. */
export function pageAbove(survey: Survey, main: Unit, root: Folder, seed: number): number | undefined {
  if (!root.parent || root.account) return undefined;
  const { units, folders } = survey;
  const higher = new Set(lineage(root.parent));
  const isAbove = (page: number): boolean => higher.has(folders[page]);
  const pages = pagesUnder(root);
  const { menu } = isEstablished(main) && most(pages, (page) => units[page] === main) ? main : unitOf(survey, pages);
  const own = countWhere(menu, (page) => holds(root, page) || units[page] === main);
  const hasIndex = survey.addresses[root.first] === root.path;
  const hasName = isEstablished(main) && isNamed(main);

  // Its navigation lies more outside it than in it.
  const up = menu.find(isAbove);
  if (up !== undefined && countWhere(menu, (page) => holds(folders[up], page)) > 2 * own) {
    const standsOut = isEstablished(main) ? hasName && own > 0 : !lookAlike(main, units[up]);
    if (!(hasIndex && standsOut)) return up;
  }

  const tied = [
    ...new Set(pages.flatMap((page) => [...survey.linksFrom(page), ...survey.linksTo(page)].filter(isAbove))),
  ];
  tied.sort((a, b) => folders[b].path.length - folders[a].path.length || a - b);
  // Nothing marks it as a site: no menu, no front page and no name.
  if (own === 0 && !hasIndex && !hasName) return tied.at(0);
  // A seed at the front of a folder asks for that folder. One further in may lie in a part with a design of its own.
  if (
    seed === main.ownMenu[0] ||
    seed === menu.find((page) => holds(root, page)) ||
    survey.addresses[seed] === root.path
  )
    return undefined;
  return tied.find((page) => isSoleSection(survey, main, root, page));
}

/** Whether the site of a higher page lists `root` in its menu, and has nothing else like it: no siblings. */
function isSoleSection(survey: Survey, main: Unit, root: Folder, above: number): boolean {
  const whole = survey.units[above];
  if (!isEstablished(whole)) return false;
  const share = (whole.pages.length + sizeOf(root)) / sizeOf(survey.folders[above]);
  return isEstablished(main) ? lists(survey, whole, main) && share >= BULK : share > 1 / 2;
}
