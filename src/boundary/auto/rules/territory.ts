import { entryOf } from "../../../run/collections.js";
import { withoutWww } from "../../../url/folders.js";
import { most } from "../collections.js";
import { type Folder, holds, pagesUnder, sizeOf } from "../survey/folders.js";
import { isSubsite } from "../survey/parts.js";
import { bearsNameOf, followsMenu, haveSameName } from "../survey/relations.js";
import { folderAt, slashlessFront } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import { countUnder, hasDesign, isEstablished, type Unit } from "../survey/unit.js";
import type { Core } from "./core.js";
import type { Ground, Rulings } from "./grounds.js";
import { ownPagesUnder } from "./lodgers.js";

/** Keeps a core, and whatever lies in its folders and shows no sign of being another's. */
export function ruleOnTerritory(survey: Survey, core: Core): Rulings {
  const { units, folders } = survey;
  const { main, root } = core;
  const rulings: Rulings = new Map();
  const isOdd = (page: number): boolean => !isEstablished(units[page]);
  const own = ownPagesUnder(survey, core);
  const official = isOfficial(survey, core, own);
  const joinsIn = (unit: Unit): boolean => bearsNameOf(unit, main) && followsMenu(unit, main);
  const isUsers = (page: number): boolean => official && folders[page].account !== undefined && !joinsIn(units[page]);
  const parts = new Map<Unit, Ground>();
  const groundOfPart = (unit: Unit): Ground =>
    entryOf(parts, unit, () => (!haveSameName(unit, main) && isSubsite(survey, unit) ? "subsite" : "section"));
  const claim = (pages: readonly number[], groundOf: (page: number) => Ground): void => {
    for (const page of pages) if (!rulings.has(page)) rulings.set(page, isUsers(page) ? "account" : groundOf(page));
  };

  for (const unit of core.units) for (const page of unit.pages) rulings.set(page, "core");
  claim(own, (page) => (isOdd(page) || root.account ? "folder" : groundOfPart(units[page])));
  claim(slashlessFront(survey, root), () => "folder");
  for (const outpost of outpostsOf(survey, core)) {
    const pages = pagesUnder(outpost).filter((page) => isOdd(page) || folders[page] === outpost);
    claim(pages, () => "folder");
  }
  const mirror = own.length === sizeOf(root) ? mirrorOf(survey, root) : undefined;
  if (mirror) claim(pagesUnder(mirror), () => "mirror");
  return rulings;
}

/** Whether a host has a site of its own, apart from its users'. A few pages with one title do not make it so. */
function isOfficial({ folders, units }: Survey, { main, root }: Core, pages: readonly number[]): boolean {
  if (root.account || !hasDesign(main)) return false;
  const unowned = pages.filter((page) => !folders[page].account);
  return main.marks.length > 0 || most(unowned, (page) => units[page] === main);
}

/** The folders apart from the root that are mostly one of the core's units'. */
function outpostsOf({ folders }: Survey, { units, root }: Core): Folder[] {
  return [...units].flatMap((unit) =>
    [...new Set(unit.pages.map((page) => folders[page]))].filter(
      (folder) =>
        !holds(root, folder.first) && !holds(folder, root.first) && countUnder(unit, folder) * 2 > sizeOf(folder),
    ),
  );
}

/** The same folder on the same host, with or without `www.`. */
function mirrorOf(survey: Survey, { path }: Folder): Folder | undefined {
  return folderAt(survey, path === withoutWww(path) ? `www.${path}` : withoutWww(path));
}
