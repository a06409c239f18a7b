import type { Crawl } from "../../crawl/crawl.js";
import { addTo, DisjointSets, groupBy } from "../../run/collections.js";
import { isDomainRoot, lineage } from "./folders.js";
import { splitGroups, SPLITS, type Banner } from "./groups/banners.js";
import { groupPages, MERGES } from "./groups/grouping.js";
import { bySize, hasFront, isEstablished, type PageGroup } from "./groups/page-group.js";
import { layOut, type Layout } from "./groups/structure.js";
import { RULES } from "./rules/rules.js";
import { findTies, type Tie, type Ties } from "./rules/rulings.js";
import { readSigns } from "./signs.js";

/** The groups that joins hold together. Every page of the crawl is in just one. */
export interface Website {
  /** The group with its home page. */
  readonly top: PageGroup;
  /** The group whose name, template and menu stand for it. */
  readonly main: PageGroup;
  readonly groups: readonly PageGroup[];
  /** Ascending. */
  readonly pages: Uint32Array;
  readonly joins: readonly Tie[];
  /** Between one of its groups and another site's, in either direction. */
  readonly cuts: readonly Tie[];
}

export interface SiteTree extends Ties {
  readonly layout: Layout;
  /** In order of their home pages' addresses. */
  readonly sites: readonly Website[];
  readonly siteOf: (page: number) => Website;
}

/** The names of all that `buildTree` can do without. */
export const RULE_NAMES = [...Object.keys(MERGES), ...Object.keys(SPLITS), ...RULES.map(({ name }) => name)];

/** Finds every site of a crawl. `without` switches one rule off, to measure what it is worth. */
export function buildTree(crawl: Crawl, without?: string): SiteTree {
  const merges = Object.entries(MERGES).flatMap(([name, test]) => (name === without ? [] : [test]));
  const splits = (Object.keys(SPLITS) as Banner["sign"][]).filter((name) => name !== without);
  const rules = RULES.filter(({ name }) => name !== without);

  const signs = readSigns(crawl);
  const groups = groupPages(signs, merges);
  const layout = layOut(signs, groups, splitGroups(signs, groups, splits));
  return treeOf(layout, findTies(layout, rules));
}

export function treeOf(layout: Layout, { joins, cuts }: Ties): SiteTree {
  const sets = new DisjointSets(layout.groups.length);
  for (const { part, whole } of joins) sets.join(part.home, whole.home);
  const keyOf = ({ home }: PageGroup): number => sets.rootOf(home);
  const joinsOf = groupBy(joins, ({ part }) => keyOf(part));
  const cutsOf = new Map<number, Tie[]>();
  for (const cut of cuts) for (const side of [cut.part, cut.whole]) addTo(cutsOf, keyOf(side), cut);

  const sites = new Map<number, Website>();
  for (const [key, groups] of groupBy(layout.all, keyOf)) {
    const own = joinsOf.get(key) ?? [];
    const parts = new Set(own.map(({ part }) => part));
    const root = groups.find((group) => !parts.has(group)) ?? groups[0];
    const top = topOf(layout, groups, root);
    const main = [top, root].find(isEstablished) ?? groups[0];
    const pages = Uint32Array.from(groups.flatMap((group) => group.pages)).sort();
    sites.set(key, { top, main, groups, pages, joins: own, cuts: cutsOf.get(key) ?? [] });
  }
  return {
    layout,
    joins,
    cuts,
    sites: [...sites.values()].sort((a, b) => a.top.home - b.top.home),
    siteOf: (page) => sites.get(keyOf(layout.groups[page])) as Website,
  };
}

/** Of the groups on the root group's host or at the top of a domain, the one with the highest front page. */
function topOf(layout: Layout, groups: readonly PageGroup[], root: PageGroup): PageGroup {
  const depth = ({ folder }: PageGroup): number => (isDomainRoot(folder) ? 0 : lineage(folder).length);
  const fronts = groups.filter(
    (group) =>
      hasFront(layout, group) && (isDomainRoot(group.folder) || root.folder.path.startsWith(group.folder.path)),
  );
  return fronts.sort((a, b) => depth(a) - depth(b) || bySize(a, b)).at(0) ?? root;
}

/** The site at the far end of one of a site's cuts. */
export function otherSite({ siteOf }: SiteTree, { part, whole }: Tie, site: Website): Website {
  return siteOf(siteOf(part.home) === site ? whole.home : part.home);
}

/** Each site with its parent, after that parent and before its next child. Of siblings, the larger comes first. */
export function inTreeOrder(tree: SiteTree): { site: Website; parent: Website | undefined }[] {
  // Two sites can each have a part inside the other. Then the one that is met first stays on top.
  const families = new DisjointSets(tree.layout.groups.length);
  const children = groupBy(tree.sites, (site) => {
    const parent = parentOf(tree, site);
    if (!parent || families.rootOf(parent.top.home) === families.rootOf(site.top.home)) return undefined;
    families.join(site.top.home, parent.top.home);
    return parent;
  });
  const below = (parent: Website | undefined): ReturnType<typeof inTreeOrder> =>
    (children.get(parent) ?? [])
      .toSorted((a, b) => b.pages.length - a.pages.length)
      .flatMap((site) => [{ site, parent }, ...below(site)]);
  return below(undefined);
}

/** The site whose banner or folder a site lies under, else the one at the top of the host above. */
function parentOf({ layout, siteOf }: SiteTree, site: Website): Website | undefined {
  const { top } = site;
  const isAbove = (other: PageGroup): boolean =>
    other.folder.key !== top.folder.key || layout.banners.get(top)?.owner === other || hasFront(layout, other);
  const outer = [...layout.around(top).filter(isAbove), layout.hostAbove(top)];
  return outer.map((group) => group && siteOf(group.home)).find((other) => other && other !== site);
}
