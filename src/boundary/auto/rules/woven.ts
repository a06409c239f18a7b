import { most } from "../collections.js";
import { FEWEST_PAGES } from "../constants.js";
import { type Folder, holds, pagesUnder, sizeOf } from "../survey/folders.js";
import type { Survey } from "../survey/survey.js";
import type { Core } from "./core.js";
import { keeps, keptPages, type Rulings } from "./grounds.js";

/**
 * A site with no template has only its links to show where else it lies. This adds the folders that are
 * woven into it, page by page and in both directions. Neighbours link to a few of each other's pages, not to most.
 */
export function addWovenFolders(survey: Survey, { main, root }: Core, rulings: Rulings): void {
  const { folders, linksFrom, linksTo } = survey;
  if (main.marks.length > 0) return;
  const isKept = (page: number): boolean => keeps(rulings.get(page));
  const linked = new Set<number>();
  for (const page of keptPages(rulings)) for (const link of linksFrom(page)) if (!rulings.has(link)) linked.add(link);

  const isWoven = (folder: Folder): boolean => {
    if (sizeOf(folder) < FEWEST_PAGES || sizeOf(folder) >= 2 * linked.size || holds(folder, root.first)) return false;
    const pages = pagesUnder(folder);
    return most(pages, (page) => linksTo(page).some(isKept)) && most(pages, (page) => linksFrom(page).some(isKept));
  };
  const woven = [...new Set([...linked].map((page) => folders[page]))].filter(isWoven);
  for (const page of woven.flatMap(pagesUnder)) if (!rulings.has(page)) rulings.set(page, "woven");
}
