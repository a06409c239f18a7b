import { BULK } from "../constants.js";
import { type Folder, holds, lineage } from "../survey/folders.js";
import { folderAt, hasIndex } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import { countBelow, isEstablished, type Unit } from "../survey/unit.js";
import { pageAbove } from "./climb.js";
import { entranceOf } from "./entrance.js";

/** The heart of a seed's site. */
export interface Core {
  /** The unit whose name, template and menu stand for the site. */
  readonly main: Unit;
  /** That one, and those on the way to it from the seed. */
  readonly units: ReadonlySet<Unit>;
  /** The site's folder. */
  readonly root: Folder;
}

export function coreOf(survey: Survey, seed: number): Core {
  const { units, folders } = survey;
  const way = entranceOf(survey, seed);
  const entry = way.reduce((best, page) => (units[page].pages.length >= units[best].pages.length ? page : best));
  let main = units[entry];
  let root = rootAround(survey, entry);
  // A door above the site brings its own folder with it.
  root = lineage(root).find((folder) => folder === folderOf(survey, seed)) ?? root;

  const climb = (): number | undefined => pageAbove(survey, main, root, seed);
  for (let above = climb(); above !== undefined; above = climb()) {
    way.push(above);
    const around = rootAround(survey, above);
    root = around.path.length < root.path.length && holds(around, root.first) ? around : folders[above];
    if (isEstablished(units[above]) || !isEstablished(main)) main = units[above];
  }

  // All of a user's account is one site, however many designs it has gathered over the years.
  root = root.account ?? root;
  if (root.account && hasIndex(survey, root)) main = units[root.first];
  return { main, units: new Set([main, ...way.map((page) => units[page])]), root };
}

/** Equal for two cores just when they give the same site. */
export function keyOf({ main, units, root }: Core): string {
  return [root.path, main.pages[0], ...[...units].map(({ pages }) => pages[0]).sort((a, b) => a - b)].join(" ");
}

/** A page at /club is the front of /club/, if there is such a folder. */
function folderOf(survey: Survey, page: number): Folder {
  return folderAt(survey, `${survey.addresses[page]}/`) ?? survey.folders[page];
}

/** The highest folder above a page in which its unit has pages, looking no higher than the bulk of the unit. */
function rootAround(survey: Survey, page: number): Folder {
  const { units, folders, addresses } = survey;
  const start = folderOf(survey, page);
  // A front page without its slash gives its unit no claim to the folder above.
  const pages = units[page].pages.filter((member) => !start.path.startsWith(`${addresses[member]}/`));
  let root = start;
  for (const folder of lineage(start)) {
    const held = pages.slice(countBelow(pages, folder.first), countBelow(pages, folder.end));
    if (held.some((member) => folders[member] === folder)) root = folder;
    if (held.length >= BULK * pages.length) break;
  }
  return root;
}
