import { urlCount, urlCountOfRun } from "../../../crawl/crawl.js";
import { countWhere, DisjointSets, groupBy, memoised } from "../../../run/collections.js";
import { NO_IDS, range, union } from "../../../run/matrix.js";
import { holds, liesIn, lineage, type Folder } from "../folders.js";
import { countBelow, hasDesign, type PageGroup } from "../groups/page-group.js";
import type { Tie } from "../rules/rulings.js";
import { FEWEST_PAGES } from "../thresholds.js";
import { otherSite, type SiteTree, type Website } from "../tree.js";
import { someOf } from "./evidence.js";

/** Another boundary that a seed could have. */
export interface Candidate {
  /** That it is the better one. */
  readonly likelihood: number;
  readonly evidence: string;
  readonly size: number;
  /** How much of that is in the seed's site too. */
  readonly shared: number;
  /** The sites on whose account it is wider. A seed in each of them speaks against it. */
  readonly adds: readonly Website[];
  /** See `Alternative`. */
  readonly parts: () => readonly Uint32Array[];
}

/** The likelihood of a folder or a domain, where only addresses suggest it. */
export const UNLIKELY = 0.02;

/** A boundary that differs by this much is another boundary. A smaller difference counts in proportion. */
export const SERIOUS = 0.1;

/** 1 less the F1 of one boundary against another, from their sizes and what they share. */
export function differenceOf(shared: number, a: number, b: number): number {
  return 1 - (2 * shared) / (a + b);
}

/** A tree that can count its pages as a user does, for whom each captured spelling is one. */
export interface MeasuredTree extends SiteTree {
  readonly count: (pages: Iterable<number>) => number;
  readonly countSite: (site: Website) => number;
  readonly countFolder: (folder: Folder) => number;
}

export function measure(tree: SiteTree): MeasuredTree {
  const { crawl } = tree.layout;
  const count = (pages: Iterable<number>): number => urlCount(crawl, pages);
  return {
    ...tree,
    count,
    countSite: memoised((site) => count(site.pages)),
    countFolder: (folder) => urlCountOfRun(crawl, folder),
  };
}

// The boundaries above a site: with its neighbours or its children, with its parent, and with its host and domain.

/** To cut away this share of what lies under a seed is worth a warning, however clear the signs are. */
const NEARLY_ALL = 0.75;
const NEARLY_ALL_DOUBT = 0.4;

export function prepareWider(tree: MeasuredTree): (site: Website) => Candidate[] {
  const { folders } = tree.layout;
  const domains = new Map<string, Uint32Array>();
  for (const [domain, pages] of groupBy(folders.keys(), (page) => folders[page].domain))
    domains.set(domain, Uint32Array.from(pages));
  const inDomain = (domain: string): Uint32Array => domains.get(domain) ?? NO_IDS;
  const countDomain = memoised((domain: string) => tree.count(inDomain(domain)));
  const all = range(folders.length);
  const inFolder = memoised(({ first, end }: Folder) => all.subarray(first, end));
  const withDomain = (site: Website): Candidate => {
    const { domain } = site.top.folder;
    return {
      likelihood: UNLIKELY,
      evidence: `Also the rest of ${domain}`,
      size: countDomain(domain) + tree.count(site.pages.filter((page) => folders[page].domain !== domain)),
      shared: tree.countSite(site),
      adds: [],
      parts: () => [site.pages, inDomain(domain)],
    };
  };
  return (site) => [...withNeighbours(tree, site), ...withFolders(tree, site, inFolder), withDomain(site)];
}

/** The site with those that one rule kept apart from it: all such children together, and each other site by itself. */
function withNeighbours(tree: MeasuredTree, site: Website): Candidate[] {
  const shared = tree.countSite(site);
  const isChild = ({ place, whole }: Tie): boolean => place !== "elsewhere" && tree.siteOf(whole.home) === site;
  return [...groupBy(site.cuts, (tie) => (isChild(tie) ? tie.rule : tie)).values()].map((ties) => {
    const adds = [...new Set(ties.map((tie) => otherSite(tree, tie, site)))];
    const added = adds.reduce((sum, other) => sum + tree.countSite(other), 0);
    const [tie] = ties;
    const isOuter = tie.place !== "elsewhere" && !isChild(tie);
    const cutsNearlyAll = isChild(tie) && tie.place === "inside" && added > NEARLY_ALL * (shared + added);
    const why = isOuter ? "the site that this one lies in or beside" : tie.rule.reason;
    return {
      likelihood: Math.max(tie.rule.likelihood, cutsNearlyAll ? NEARLY_ALL_DOUBT : 0),
      evidence: `Also ${someOf(tree.layout.crawl, added, adds[0].top.home)}: ${why}`,
      size: shared + added,
      shared,
      adds,
      parts: () => [site, ...adds].map(({ pages }) => pages),
    };
  });
}

/** The site with all else in its own folder, and in each folder above. */
function withFolders(tree: MeasuredTree, site: Website, inFolder: (folder: Folder) => Uint32Array): Candidate[] {
  const up = site.cuts.find(({ part, place }) => place === "inside" && tree.siteOf(part.home) === site);
  return lineage(site.top.folder).map((folder) => {
    // If the site is only a section of its parent, then so are its siblings.
    const tie = folder.key === up?.whole.folder.key ? up : undefined;
    return {
      likelihood: tie?.rule.likelihood ?? UNLIKELY,
      evidence: `Also all that lies under ${folder.path}`,
      size: tree.countFolder(folder) + tree.count(site.pages.filter((page) => !holds(folder, page))),
      shared: tree.countSite(site),
      adds: tie ? [tree.siteOf(tie.whole.home)] : [],
      parts: () => [site.pages, inFolder(folder)],
    };
  });
}

// The boundaries below a site: the parts and the folders that the seed lies in.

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
