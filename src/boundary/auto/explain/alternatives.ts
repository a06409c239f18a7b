// The other boundaries that a seed could have. Wider ones add the site's children, its parent, a neighbour, its host or
// its domain. Narrower ones keep only a part or a folder that the seed lies in.
import { countBelow, countWhere, DisjointSets, groupBy, memoised } from "../../../run/collections.js";
import { NO_IDS, range, union } from "../../../run/matrix.js";
import { containsPage, isWithin, withAncestors, type Folder } from "../folders.js";
import { hasDesign, type PageGroup } from "../groups/page-group.js";
import type { Ruling } from "../rules/rulings.js";
import { SEVERAL } from "../thresholds.js";
import { otherSite, type CountedTree, type Website } from "../tree.js";
import { describePages } from "./evidence.js";

/** Another boundary that a seed could have. The likeliest become its `Alternative`s. */
export interface PossibleBoundary {
  /** That it is better than the chosen boundary. */
  readonly likelihood: number;
  readonly evidence: string;
  readonly size: number;
  /** How many of its pages are in the seed's site too. */
  readonly shared: number;
  /** The other sites that it takes in. A seed in each of them speaks against it. */
  readonly adds: readonly Website[];
  /** See `Alternative`. */
  readonly parts: () => readonly Uint32Array[];
}

/** The likelihood of a folder or a domain, where only addresses suggest it. */
const UNLIKELY = 0.02;

/** The likelihood of a folder whose pages lead back to its front page. */
const SITE_LIKE_FOLDER = 0.15;

/** The same if that front page is the seed, and the site's menu does not list it as a section. */
const SEEDED_FOLDER = 0.4;

/** To cut away this share of a site as subsites is worth a warning, however clear the signs are. */
const LARGE_CUT = { share: 0.75, likelihood: 0.4 };

/** A boundary that differs by this much counts in full. A smaller difference counts in proportion. */
export const SERIOUS_DIFFERENCE = 0.1;

/** Gives a site's wider boundaries. All sites share the large lists of pages, such as a domain's. */
export function prepareWider(tree: CountedTree): (site: Website) => PossibleBoundary[] {
  const { folders } = tree.structure;
  const domains = new Map<string, Uint32Array>();
  for (const [domain, pages] of groupBy(folders.keys(), (page) => folders[page].domain))
    domains.set(domain, Uint32Array.from(pages));
  const inDomain = (domain: string): Uint32Array => domains.get(domain) ?? NO_IDS;
  const countDomain = memoised((domain: string) => tree.count(inDomain(domain)));
  const all = range(folders.length);
  const inFolder = memoised(({ first, end }: Folder) => all.subarray(first, end));
  const withDomain = (site: Website): PossibleBoundary => {
    const { domain } = site.homeGroup.folder;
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
function withNeighbours(tree: CountedTree, site: Website): PossibleBoundary[] {
  const shared = tree.countSite(site);
  const isChild = ({ relation, whole }: Ruling): boolean =>
    relation !== "elsewhere" && tree.siteOf(whole.home) === site;
  return [...groupBy(site.cuts, (ruling) => (isChild(ruling) ? ruling.rule : ruling)).values()].map((rulings) => {
    const adds = [...new Set(rulings.map((ruling) => otherSite(tree, ruling, site)))];
    const added = adds.reduce((sum, other) => sum + tree.countSite(other), 0);
    const [ruling] = rulings;
    const isOuter = ruling.relation !== "elsewhere" && !isChild(ruling);
    const isLargeCut = isChild(ruling) && ruling.relation === "inside" && added > LARGE_CUT.share * (shared + added);
    const why = isOuter ? "the site that this one lies in or beside" : ruling.rule.reason;
    return {
      likelihood: Math.max(ruling.rule.likelihood, isLargeCut ? LARGE_CUT.likelihood : 0),
      evidence: `Also ${describePages(tree.structure.crawl, added, adds[0].homeGroup.home)}: ${why}`,
      size: shared + added,
      shared,
      adds,
      parts: () => [site, ...adds].map(({ pages }) => pages),
    };
  });
}

/** The site with all else in its own folder, and in each folder above. */
function withFolders(tree: CountedTree, site: Website, inFolder: (folder: Folder) => Uint32Array): PossibleBoundary[] {
  const cutFromParent = site.cuts.find(
    ({ part, relation }) => relation === "inside" && tree.siteOf(part.home) === site,
  );
  return withAncestors(site.homeGroup.folder).map((folder) => {
    // If the site is only a section of its parent, then so are its siblings.
    const ruling = folder.key === cutFromParent?.whole.folder.key ? cutFromParent : undefined;
    return {
      likelihood: ruling?.rule.likelihood ?? UNLIKELY,
      evidence: `Also all that lies under ${folder.path}`,
      size: tree.countFolder(folder) + tree.count(site.pages.filter((page) => !containsPage(folder, page))),
      shared: tree.countSite(site),
      adds: ruling ? [tree.siteOf(ruling.whole.home)] : [],
      parts: () => [site.pages, inFolder(folder)],
    };
  });
}

/** Gives a seed's narrower boundaries: its site without the weaker joins, and within each folder above the seed. */
export function prepareNarrower(tree: CountedTree, site: Website): (seed: number) => PossibleBoundary[] {
  const { groups, folders, isFrontPage } = tree.structure;
  const levels = [...new Set(site.joins.map(({ rule }) => rule.likelihood))].map((level) => partsAt(tree, site, level));
  const inFolder = memoised((folder: Folder) => pagesIn(tree, site, folder));
  return (seed) => {
    const folder = folders[seed];
    // A front page at /news.html is not under /news/, but an alternative always has the seed.
    const own = containsPage(folder, seed) ? inFolder(folder) : pagesIn(tree, site, folder, seed);
    const isSeeded = own?.likelihood === SITE_LIKE_FOLDER && isFrontPage(seed) && !site.mainGroup.menu.includes(seed);
    return [
      ...levels.map((partWith) => partWith(groups[seed])),
      isSeeded ? { ...own, likelihood: SEEDED_FOLDER, evidence: `${own.evidence}, whose front page is the seed` } : own,
      ...withAncestors(folder).slice(1).map(inFolder),
    ].filter((possible) => possible !== undefined);
  };
}

/** Undoes every join whose likelihood is `level` or less, and gives the piece of the site that a group is then in. */
function partsAt(tree: CountedTree, site: Website, level: number): (group: PageGroup) => PossibleBoundary | undefined {
  const { crawl } = tree.structure;
  const sets = new DisjointSets(site.pages.length);
  const indexOf = ({ home }: PageGroup): number => countBelow(site.pages, home);
  for (const { part, whole, rule } of site.joins) if (rule.likelihood > level) sets.join(indexOf(part), indexOf(whole));
  const keyOf = (group: PageGroup): number => sets.rootOf(indexOf(group));
  const members = groupBy(site.groups, keyOf);
  const undone = site.joins.filter(({ rule }) => rule.likelihood === level);
  const [byPart, byWhole] = [groupBy(undone, ({ part }) => keyOf(part)), groupBy(undone, ({ whole }) => keyOf(whole))];

  const partOf = memoised((key: number): PossibleBoundary | undefined => {
    const rulings = byPart.get(key) ?? byWhole.get(key);
    if (!rulings) return undefined;
    const [{ part, rule }] = rulings;
    const pages = union((members.get(key) ?? []).map((group) => group.pages));
    const [size, rest] = [tree.count(pages), tree.countSite(site) - tree.count(pages)];
    const evidence = byPart.has(key)
      ? `Only ${describePages(crawl, size, part.home)}, and not the site that they were joined to (${rule.reason})`
      : `Without ${describePages(crawl, rest, part.home)}: ${rule.reason}`;
    return narrowedTo(pages, size, 1 - level, evidence);
  });
  return (group) => partOf(keyOf(group));
}

/** The site's pages in a folder. `beside` adds a front page that lies outside it: `/news.html` for `/news/`. */
function pagesIn(
  { structure, count }: CountedTree,
  site: Website,
  folder: Folder,
  beside?: number,
): PossibleBoundary | undefined {
  const below = site.pages.subarray(countBelow(site.pages, folder.first), countBelow(site.pages, folder.end));
  const pages = beside === undefined ? below : union([[beside], below]);
  if (pages.length < 2 || pages.length === site.pages.length) return undefined;
  // Where pages have no design, a folder is all the sign that a site can give.
  const isHome = (front: number): boolean =>
    !hasDesign(structure.groups[front]) ||
    countWhere(structure.linksTo(front), (page) => containsPage(folder, page)) * 2 > pages.length;
  const couldBeSite =
    pages.length >= 2 * SEVERAL &&
    !isWithin(site.homeGroup.folder, folder) &&
    structure.frontPagesOf(folder).some(isHome);
  return narrowedTo(
    pages,
    count(pages),
    couldBeSite ? SITE_LIKE_FOLDER : UNLIKELY,
    `Only the pages under ${folder.path}`,
  );
}

function narrowedTo(pages: Uint32Array, size: number, likelihood: number, evidence: string): PossibleBoundary {
  return { likelihood, evidence, size, shared: size, adds: [], parts: () => [pages] };
}

/** 1 less the F1 of one boundary against another, from their sizes and what they share. */
export function differenceOf(shared: number, a: number, b: number): number {
  return 1 - (2 * shared) / (a + b);
}
