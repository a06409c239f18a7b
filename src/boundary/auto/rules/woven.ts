import { most } from "../collections.js";
import { FEWEST_PAGES } from "../constants.js";
import { type Folder, holds, hostRoot, pagesUnder, sizeOf } from "../survey/folders.js";
import { linksUnder } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import { isNamed } from "../survey/unit.js";
import type { Core } from "./core.js";
import { keeps, keptPages, type Rulings } from "./grounds.js";

/**
 * Pages with no menu, hand-made ones or source listings, have only links to show whose they are. This adds the folders
 * that are woven into the site, page by page. Neighbours link to a few of each other's pages, not to most.
 */
export function addWovenFolders(survey: Survey, { main, root }: Core, rulings: Rulings): void {
  const { units, folders, linksFrom, linksTo } = survey;
  const isKept = (page: number): boolean => keeps(rulings.get(page));
  // Beside a template, a name or a menu speaks for another site, even one that every page of this one links to.
  const isFree = (page: number): boolean =>
    main.marks.length === 0 || (!isNamed(units[page]) && units[page].ownMenu.length < FEWEST_PAGES);
  const linked = new Set<number>();
  for (const page of keptPages(rulings)) for (const link of linksFrom(page)) if (!rulings.has(link)) linked.add(link);

  const isWoven = (folder: Folder): boolean => {
    if (sizeOf(folder) < FEWEST_PAGES || sizeOf(folder) >= 2 * linked.size || holds(folder, root.first)) return false;
    const pages = pagesUnder(folder);
    if (!most(pages, (page) => isFree(page) && linksTo(page).some(isKept))) return false;
    if (most(pages, (page) => linksFrom(page).some(isKept))) return true;
    // Where a crawl leaked, every page is linked from the site too, but leads on to the rest of its own.
    const targets = pages.flatMap((page) => linksUnder(survey, page, hostRoot(folder)));
    return !most(targets, (target) => !isKept(target) && !holds(folder, target));
  };
  const woven = [...new Set([...linked].map((page) => folders[page]))].filter(isWoven);
  for (const page of woven.flatMap(pagesUnder)) if (!rulings.has(page)) rulings.set(page, "woven");
}
