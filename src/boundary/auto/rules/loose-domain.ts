import { most } from "../collections.js";
import { type Folder, hostRoot, pagesUnder, sizeOf } from "../survey/folders.js";
import type { Survey } from "../survey/survey.js";
import { hasDesign } from "../survey/unit.js";
import type { Core } from "./core.js";
import { keeps, type Rulings } from "./grounds.js";

/**
 * Some hosts are a loose heap of many people's pages, with no template and no home that they link to. Nothing marks
 * the edge of such a site, so it is followed onto the linked hosts of the same owner that are as loose.
 */
export function addLooseHosts(survey: Survey, { root }: Core, rulings: Rulings): void {
  if (root.parent || !lacksTemplate(survey, root) || hasHub(survey, root)) return;
  const seen = new Set([root.host]);
  // The loop goes on over the pages that it adds.
  for (const [page, ground] of rulings) {
    if (!keeps(ground)) continue;
    for (const link of [...survey.linksFrom(page), ...survey.linksTo(page)]) {
      const folder = survey.folders[link];
      if (folder.domain !== root.domain || seen.has(folder.host)) continue;
      seen.add(folder.host);
      if (!lacksTemplate(survey, hostRoot(folder))) continue;
      for (const other of pagesUnder(hostRoot(folder))) if (!rulings.has(other)) rulings.set(other, "domain");
    }
  }
}

function lacksTemplate({ units }: Survey, root: Folder): boolean {
  return !most(pagesUnder(root), (page) => hasDesign(units[page]));
}

/** Whether one page is linked with half of all the others, as the home of one person's site is. */
function hasHub({ linksFrom, linksTo }: Survey, root: Folder): boolean {
  const enough = (sizeOf(root) - 1) / 2;
  return pagesUnder(root).some((page) => Math.max(linksFrom(page).length, linksTo(page).length) >= enough);
}
