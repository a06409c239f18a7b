import { firstWhere } from "../../../cluster/binary-search.js";
import { most } from "../shares.js";
import { type Folder, holds, lineage, pagesUnder } from "../survey/folders.js";
import { followsMenu } from "../survey/kinship.js";
import type { Survey } from "../survey/survey.js";
import { isEstablished, isNamed } from "../survey/unit.js";
import type { Core } from "./core.js";
import type { Ground, Rulings } from "./grounds.js";
import { evictLodgers } from "./lodgers.js";

/** Keeps a core, and whatever lies in its folders and shows no sign of being another's. */
export function ruleOnTerritory(survey: Survey, core: Core): Rulings {
  const { units, folders } = survey;
  const { main, root } = core;
  const rulings: Rulings = new Map();
  for (const unit of core.units) for (const page of unit.pages) rulings.set(page, "core");
  const occupied = new Set([...rulings.keys()].map((page) => folders[page]));
  // Where a site has no design, a page cannot stand out from it.
  const hasDesign = isEstablished(main) && (isNamed(main) || main.marks.length > 0);

  const claim = (folder: Folder, groundOf: (page: number) => Ground): void => {
    for (const page of pagesUnder(folder)) {
      if (rulings.has(page)) continue;

      if (hasDesign && folders[page].account !== folder.account && !followsWholly(page)) rulings.set(page, "account");
      else rulings.set(page, groundOf(page));
    }
  };
  const followsWholly = (page: number): boolean =>
    units[page].names.includes(main.names[0]) && followsMenu(units[page], main);

  const outposts = outpostsOf(root, occupied, rulings);
  const isOdd = (page: number): boolean => !isEstablished(units[page]);
  claim(root, (page) => (isOdd(page) || root.account ? "folder" : "section"));
  for (const outpost of outposts)
    claim(outpost, (page) => (isOdd(page) || folders[page] === outpost ? "folder" : "elsewhere"));
  if (hasDesign && !root.account) evictLodgers(survey, core, rulings);
  const mirror = mirrorOf(survey, root);
  if (mirror && ![...rulings.values()].includes("lodger")) claim(mirror, () => "mirror");
  return rulings;
}

/** The folders apart from the root that are mostly the core's. */
function outpostsOf(root: Folder, occupied: ReadonlySet<Folder>, core: Rulings): Folder[] {
  return [...occupied].filter(
    (folder) =>
      !holds(root, folder.first) && !holds(folder, root.first) && most(pagesUnder(folder), (page) => core.has(page)),
  );
}

/** The same folder on the same host, with or without `www.`. */
function mirrorOf({ addresses, folders }: Survey, root: Folder): Folder | undefined {
  const path = root.path.startsWith("www.") ? root.path.slice("www.".length) : `www.${root.path}`;
  const first = folders.at(firstWhere(0, addresses.length, (page) => addresses[page] >= path));
  return first && lineage(first).find((folder) => folder.path === path);
}
