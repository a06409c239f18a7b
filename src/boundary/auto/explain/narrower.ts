// The boundaries below a site: the parts and the folders that the seed lies in.
import { countWhere, DisjointSets, groupBy, memoised } from "../../../run/collections.js";
import { union } from "../../../run/matrix.js";
import { FEWEST_PAGES } from "../constants.js";
import { holds, liesIn, lineage, type Folder } from "../folders.js";
import { countBelow, hasDesign, type PageGroup } from "../groups/page-group.js";
import type { Website } from "../tree.js";
import { UNLIKELY, type Candidate, type MeasuredTree } from "./candidate.js";
import { someOf } from "./wording.js";

/** For a folder whose pages lead back to its front page. */
const FRONTED = 0.15;
/** For such a folder if its front page is the seed, and the site's menu does not make it a section. */
const ASKED_FOR = 0.4;

export function prepareNarrower(tree: MeasuredTree, site: Website): (seed: number) => Candidate[] {
  const { groups, folders, isFront } = tree.layout;
  const levels = [...new Set(site.joins.map(({ rule }) => rule.likelihood))].map((level) => partsAt(tree, site, level));
  const inFolder = memoised((folder: Folder) => pagesIn(tree, site, folder));
  return (seed) => {
    const folder = folders[seed];
    // A front page at /news.html is not under /news/, but an alternative always has the seed.
    const own = holds(folder, seed) ? inFolder(folder) : pagesIn(tree, site, folder, seed);
    const isAskedFor = own?.likelihood === FRONTED && isFront(seed) && !site.main.menu.includes(seed);
    return [
      ...levels.map((partWith) => partWith(groups[seed])),
      isAskedFor ? { ...own, likelihood: ASKED_FOR, evidence: `${own.evidence}, whose front page is the seed` } : own,
      ...lineage(folder).slice(1).map(inFolder),
    ].filter((candidate) => candidate !== undefined);
  };
}

/** Gives what is left around a group once every join up to some likelihood is undone. */
function partsAt(tree: MeasuredTree, site: Website, level: number): (group: PageGroup) => Candidate | undefined {
  const { crawl } = tree.layout;
  const sets = new DisjointSets(site.pages.length);
  const placeOf = ({ home }: PageGroup): number => countBelow(site.pages, home);
  for (const { part, whole, rule } of site.joins) if (rule.likelihood > level) sets.join(placeOf(part), placeOf(whole));
  const keyOf = (group: PageGroup): number => sets.rootOf(placeOf(group));
  const members = groupBy(site.groups, keyOf);
  const undone = site.joins.filter(({ rule }) => rule.likelihood === level);
  const [up, down] = [groupBy(undone, ({ part }) => keyOf(part)), groupBy(undone, ({ whole }) => keyOf(whole))];

  const partOf = memoised((key: number): Candidate | undefined => {
    const ties = up.get(key) ?? down.get(key);
    if (!ties) return undefined;
    const [{ part, rule }] = ties;
    const pages = union((members.get(key) ?? []).map((group) => group.pages));
    const [size, rest] = [tree.count(pages), tree.countSite(site) - tree.count(pages)];
    const evidence = up.has(key)
      ? `Only ${someOf(crawl, size, part.home)}, and not the site that they were joined to (${rule.reason})`
      : `Without ${someOf(crawl, rest, part.home)}: ${rule.reason}`;
    return narrowedTo(pages, size, 1 - level, evidence);
  });
  return (group) => partOf(keyOf(group));
}

function pagesIn(
  { layout, count }: MeasuredTree,
  site: Website,
  folder: Folder,
  beside?: number,
): Candidate | undefined {
  const below = site.pages.subarray(countBelow(site.pages, folder.first), countBelow(site.pages, folder.end));
  const pages = beside === undefined ? below : union([[beside], below]);
  if (pages.length < 2 || pages.length === site.pages.length) return undefined;
  // Where pages have no design, a folder is all the sign that a site can give.
  const isHome = (front: number): boolean =>
    !hasDesign(layout.groups[front]) ||
    countWhere(layout.linksTo(front), (page) => holds(folder, page)) * 2 > pages.length;
  const couldBeSite =
    pages.length >= 2 * FEWEST_PAGES && !liesIn(site.top.folder, folder) && layout.frontsOf(folder).some(isHome);
  return narrowedTo(pages, count(pages), couldBeSite ? FRONTED : UNLIKELY, `Only the pages under ${folder.path}`);
}

function narrowedTo(pages: Uint32Array, size: number, likelihood: number, evidence: string): Candidate {
  return { likelihood, evidence, size, shared: size, adds: [], parts: () => [pages] };
}
