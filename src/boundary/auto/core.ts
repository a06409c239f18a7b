import { NONE } from "../../crawl/crawl.js";
import { BULK } from "./constants.js";
import { domainOf } from "./domains.js";
import { type Folder, holds, lineage, pagesUnder } from "./folders.js";
import type { Survey } from "./survey.js";
import { isEstablished, lookAlike, most, type Unit, unitOf } from "./unit.js";

/** The heart of a seed's site. */
export interface Core {
  /** The unit whose name, template and menu stand for the site. */
  readonly main: Unit;
  /** That one, and those on the way to it from the seed. */
  readonly units: ReadonlySet<Unit>;
  readonly root: Folder;
}

export function coreOf(survey: Survey, seed: number): Core {
  const way = new Set([seed]);
  for (const page of way) for (const next of doorsOf(survey, page)) way.add(next);
  const units = new Set([...way].map((page) => survey.units[page]));
  const entry = [...way].reduce((a, b) => (survey.units[b].pages.length >= survey.units[a].pages.length ? b : a));
  let main = survey.units[entry];
  let root = folderOf(survey, main, entry);
  if (holds(survey.folders[seed], entry) && survey.folders[seed].path.length < root.path.length)
    root = survey.folders[seed];
  for (let above; (above = pageAbove(survey, main, root)) !== undefined;) {
    if (survey.units[above].pages.length >= main.pages.length || isEstablished(survey.units[above]))
      main = survey.units[above];
    units.add(survey.units[above]);
    root = folderOf(survey, survey.units[above], above);
  }
  return { main, units, root: root.account ?? root };
}

function doorsOf(survey: Survey, page: number): number[] {
  const { crawl, units, folders } = survey;
  if (isEstablished(units[page])) return [];
  if (crawl.pages.refresh(page) !== NONE) return [crawl.pages.refresh(page)];
  const links = [...survey.linksFrom(page)];
  const loaded = new Set(
    [...crawl.addresses.assets(crawl.pages.address(page))].map((address) =>
      crawl.addresses.page(crawl.addresses.landing(address)),
    ),
  );
  if (links.length > 0 && most(links, (link) => loaded.has(link))) return links.filter((link) => loaded.has(link));
  const folder = folders[page];
  const alone = !folder.parent && folder.end - folder.first === 1;
  const inward = links.filter((link) =>
    alone
      ? domainOf(folders[link].host) === domainOf(folder.host)
      : holds(folder, link) && folders[link].account === folder.account,
  );
  if (alone)
    return inward.length > 0 &&
      inward.length === crawl.addresses.links(crawl.pages.address(page)).length &&
      inward.every((link) => folders[link].host === folders[inward[0]].host)
      ? inward
      : [];
  const door = inward.find((link) => isEstablished(units[link]));
  return door !== undefined && most(inward, (link) => units[link] === units[door]) ? [door] : [];
}

function folderOf(survey: Survey, unit: Unit, entry: number): Folder {
  const occupied = new Set(unit.pages.map((page) => survey.folders[page]));
  let root = survey.folders[entry];
  for (const folder of lineage(root)) {
    if (occupied.has(folder)) root = folder;
    if (unit.pages.filter((page) => holds(folder, page)).length >= BULK * unit.pages.length) break;
  }
  return root;
}

function pageAbove(survey: Survey, main: Unit, root: Folder): number | undefined {
  if (!root.parent || root.account) return undefined;
  const above = lineage(root.parent);
  const isAbove = (page: number): boolean => above.includes(survey.folders[page]);
  const whole =
    isEstablished(main) && most(pagesUnder(root), (page) => survey.units[page] === main)
      ? main
      : unitOf(survey, pagesUnder(root));
  const own = whole.menu.filter((page) => holds(root, page) || survey.units[page] === main).length;
  const fronted = survey.addresses[root.first] === root.path;
  const up = whole.menu.find(isAbove);
  if (up !== undefined) {
    const borrowed = whole.menu.filter((page) => holds(survey.folders[up], page)).length - own;
    const distinct =
      fronted && (isEstablished(main) ? main.names.length > 0 && own > 0 : !lookAlike(main, survey.units[up]));
    if (borrowed > own && !distinct) return up;
  }
  if (own > 0 || fronted || (isEstablished(main) && main.names.length > 0)) return undefined;
  const tied = whole.pages.flatMap((page) => [...survey.linksFrom(page), ...survey.linksTo(page)].filter(isAbove));
  return tied.sort((a, b) => survey.folders[b].path.length - survey.folders[a].path.length || a - b).at(0);
}
