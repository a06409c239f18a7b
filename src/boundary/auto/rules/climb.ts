import { countWhere } from "../collections.js";
import { BULK } from "../constants.js";
import { type Folder, holds, hostRoot, pagesUnder, sizeOf } from "../survey/folders.js";
import { lists, lookAlike } from "../survey/relations.js";
import { hasIndex } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import { homeOf, isEstablished, isNamed, isOpaque, type Unit, unitOf } from "../survey/unit.js";

/** A page in a higher folder, if `root` is only a part of that page's site. */
export function pageAbove(survey: Survey, main: Unit, root: Folder, seed: number): number | undefined {
  if (!root.parent || root.account) return undefined;
  const { units, folders } = survey;
  const { menu } = isEstablished(main) ? main : unitOf(survey, pagesUnder(root));
  const isFront = (page: number): boolean => [root.path, root.path.slice(0, -1)].includes(survey.addresses[page]);
  const own = menu.filter((page) => holds(root, page) || units[page] === main || isFront(page));
  const hasName = isEstablished(main) && isNamed(main);

  // Its navigation lies as much outside it as in it.
  const up = menu.find((page) => isAbove(folders[page], root) && !isFront(page));
  if (up !== undefined && countWhere(menu, (page) => holds(folders[up], page)) >= 2 * own.length) {
    const standsOut = isEstablished(main) ? hasName && own.length > 0 : !lookAlike(main, units[up]);
    if (!(standsOut && (hasIndex(survey, root) || isOpaque(survey, main)))) return up;
  }
  // Nothing marks it as a site: no menu, no front page and no name.
  if (own.length === 0 && !hasIndex(survey, root) && !hasName && !isFront(seed))
    return nearestLinkedAbove(survey, root);
  // A seed at the front of a folder asks for that folder. One further in may have strayed into a part of a site.
  return seed === own[0] || isFront(seed) ? undefined : soleHost(survey, main, root);
}

function isAbove(folder: Folder, root: Folder): boolean {
  return folder !== root && root.path.startsWith(folder.path);
}

function nearestLinkedAbove({ folders, linksFrom, linksTo }: Survey, root: Folder): number | undefined {
  return pagesUnder(root)
    .flatMap((page) => [...linksFrom(page), ...linksTo(page)].filter((other) => isAbove(folders[other], root)))
    .sort((a, b) => folders[b].path.length - folders[a].path.length || a - b)
    .at(0);
}

/** The home of a site that `root` lies in and is linked from, unless `root` is one of many lodged there. */
function soleHost(survey: Survey, main: Unit, root: Folder): number | undefined {
  const { folders, units, linksTo } = survey;
  const isHost = (whole: Unit, home: number): boolean => {
    if (whole === main || !isAbove(folders[home], root)) return false;
    const share = (whole.pages.length + sizeOf(root)) / sizeOf(folders[home]);
    // More is asked of a part that has a name of its own, or that repeats the design as a sub-site would.
    const couldBeSite = isEstablished(main) && (isNamed(main) || lookAlike(main, whole));
    if (couldBeSite) return share >= BULK && lists(survey, whole, main);
    return share > 1 / 2 && pagesUnder(root).some((page) => linksTo(page).some((source) => units[source] === whole));
  };
  return survey
    .largestUnder(hostRoot(root))
    .map(homeOf)
    .find((home) => isHost(units[home], home));
}
