import { urlCount, urlCountOfRange, type Crawl } from "../../crawl/crawl.js";
import { addTo, DisjointSets, groupBy, memoised } from "../../run/collections.js";
import { isDomainRoot, withAncestors, type Folder } from "./folders.js";
import { splitGroups, SPLITS, type Banner } from "./groups/banners.js";
import { groupPages, MERGES } from "./groups/grouping.js";
import { bySize, hasFrontPage, hasSeveralPages, type PageGroup } from "./groups/page-group.js";
import { structureOf, type CrawlStructure } from "./groups/structure.js";
import { RULES } from "./rules/rules.js";
import { applyRules, type Ruling, type Rulings } from "./rules/rulings.js";
import { readSigns } from "./signs.js";

/** A set of groups that the rules have joined. Every page of the crawl is in exactly one, whatever the seeds. */
export interface Website {
  /** The group with its home page, which may be a splash page alone. */
  readonly homeGroup: PageGroup;
  /** The group whose name, template and menu describe the site. */
  readonly mainGroup: PageGroup;
  readonly groups: readonly PageGroup[];
  /** Ascending. */
  readonly pages: Uint32Array;
  readonly joins: readonly Ruling[];
  /** Between one of its groups and another site's, in either direction. */
  readonly cuts: readonly Ruling[];
}

export interface SiteTree extends Rulings {
  readonly structure: CrawlStructure;
  /** In order of their home pages' addresses. */
  readonly sites: readonly Website[];
  readonly siteOf: (page: number) => Website;
}

/** A tree that counts pages as results do: `/` and `/index.html` are two, if both were captured. */
export interface CountedTree extends SiteTree {
  readonly count: (pages: Iterable<number>) => number;
  readonly countSite: (site: Website) => number;
  readonly countFolder: (folder: Folder) => number;
}

/** Every merge, split and rule that `buildTree` can switch off. */
export const RULE_NAMES = [...Object.keys(MERGES), ...Object.keys(SPLITS), ...RULES.map(({ name }) => name)];

/** Finds every site of a crawl. `without` switches one rule off, for `npm run accuracy -- --ablate`. */
export function buildTree(crawl: Crawl, without?: string): SiteTree {
  const merges = Object.entries(MERGES).flatMap(([name, test]) => (name === without ? [] : [test]));
  const splits = (Object.keys(SPLITS) as Banner["sign"][]).filter((name) => name !== without);
  const rules = RULES.filter(({ name }) => name !== without);

  const signs = readSigns(crawl);
  const groups = groupPages(signs, merges);
  const structure = structureOf(signs, groups, splitGroups(signs, groups, splits));
  return treeOf(structure, applyRules(structure, rules));
}

/** Makes a site of each set of groups that the joins connect. */
export function treeOf(structure: CrawlStructure, { joins, cuts }: Rulings): SiteTree {
  const sets = new DisjointSets(structure.groups.length);
  for (const { part, whole } of joins) sets.join(part.home, whole.home);
  const keyOf = ({ home }: PageGroup): number => sets.rootOf(home);
  const joinsOf = groupBy(joins, ({ part }) => keyOf(part));
  const cutsOf = new Map<number, Ruling[]>();
  for (const cut of cuts) for (const side of [cut.part, cut.whole]) addTo(cutsOf, keyOf(side), cut);

  const sites = new Map<number, Website>();
  for (const [key, groups] of groupBy(structure.allGroups, keyOf)) {
    const own = joinsOf.get(key) ?? [];
    const parts = new Set(own.map(({ part }) => part));
    // The group that the others joined, directly or not.
    const root = groups.find((group) => !parts.has(group)) ?? groups[0];
    const homeGroup = homeGroupOf(structure, groups, root);
    const mainGroup = [homeGroup, root].find(hasSeveralPages) ?? groups[0];
    const pages = Uint32Array.from(groups.flatMap((group) => group.pages)).sort();
    sites.set(key, { homeGroup, mainGroup, groups, pages, joins: own, cuts: cutsOf.get(key) ?? [] });
  }
  return {
    structure,
    joins,
    cuts,
    sites: [...sites.values()].sort((a, b) => a.homeGroup.home - b.homeGroup.home),
    siteOf: (page) => sites.get(keyOf(structure.groups[page])) as Website,
  };
}

/**
 * The group whose front page is highest: that of a splash page at `/`, before that of the site at `/en/`. Only the root
 * group's folder, those above it and the top of a domain count.
 */
function homeGroupOf(structure: CrawlStructure, groups: readonly PageGroup[], root: PageGroup): PageGroup {
  const depth = ({ folder }: PageGroup): number => (isDomainRoot(folder) ? 0 : withAncestors(folder).length);
  const withFrontPage = groups.filter(
    (group) =>
      hasFrontPage(structure, group) && (isDomainRoot(group.folder) || root.folder.path.startsWith(group.folder.path)),
  );
  return withFrontPage.sort((a, b) => depth(a) - depth(b) || bySize(a, b)).at(0) ?? root;
}

export function withCounts(tree: SiteTree): CountedTree {
  const { crawl } = tree.structure;
  const count = (pages: Iterable<number>): number => urlCount(crawl, pages);
  return {
    ...tree,
    count,
    countSite: memoised((site) => count(site.pages)),
    countFolder: (folder) => urlCountOfRange(crawl, folder),
  };
}

/** The site on the other side of one of a site's cuts. */
export function otherSite({ siteOf }: SiteTree, { part, whole }: Ruling, site: Website): Website {
  return siteOf(siteOf(part.home) === site ? whole.home : part.home);
}

/** The sites in depth-first order, each with its parent. Of siblings, the larger comes first. */
export function inTreeOrder(tree: SiteTree): { site: Website; parent: Website | undefined }[] {
  // Two sites can each have a part inside the other. One of the two then gets no parent, or they would form a circle.
  const families = new DisjointSets(tree.structure.groups.length);
  const children = groupBy(tree.sites, (site) => {
    const parent = parentOf(tree, site);
    if (!parent || families.rootOf(parent.homeGroup.home) === families.rootOf(site.homeGroup.home)) return undefined;
    families.join(site.homeGroup.home, parent.homeGroup.home);
    return parent;
  });
  const below = (parent: Website | undefined): ReturnType<typeof inTreeOrder> =>
    (children.get(parent) ?? [])
      .toSorted((a, b) => b.pages.length - a.pages.length)
      .flatMap((site) => [{ site, parent }, ...below(site)]);
  return below(undefined);
}

/** The site whose banner or folder a site lies under. Else the parent host's: `uni.example` for `lab.uni.example`. */
function parentOf({ structure, siteOf }: SiteTree, site: Website): Website | undefined {
  const { homeGroup } = site;
  const isAbove = (other: PageGroup): boolean =>
    other.folder.key !== homeGroup.folder.key ||
    structure.banners.get(homeGroup)?.owner === other ||
    hasFrontPage(structure, other);
  const outer = [...structure.enclosing(homeGroup).filter(isAbove), structure.parentHostGroup(homeGroup)];
  return outer.map((group) => group && siteOf(group.home)).find((other) => other && other !== site);
}
