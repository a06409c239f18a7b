import { NONE } from "../../../crawl/crawl.js";
import { countIn, DisjointSets } from "../../../run/collections.js";
import { isWithin } from "../folders.js";
import { bySize, hasDesign, hasSeveralPages, type PageGroup } from "../groups/page-group.js";
import type { CrawlStructure } from "../groups/structure.js";
import { MAX_COMPARED } from "../thresholds.js";
import type { Relation } from "./pair.js";
import type { Rule } from "./rules.js";

/** A pair of groups, with the first rule that applies to it. It is a join or a cut, by that rule's likelihood. */
export interface Ruling {
  readonly part: PageGroup;
  readonly whole: PageGroup;
  readonly relation: Relation;
  readonly rule: Rule;
}

export interface Rulings {
  /** A group joins one other at most, so a page that links to two sites cannot make them one. */
  readonly joins: readonly Ruling[];
  /** For each group that joins none, what kept it apart from each of its neighbours. */
  readonly cuts: readonly Ruling[];
}

/** Tries the rules on each group and its neighbours, the largest group first. A group joins its likeliest neighbour. */
export function applyRules(structure: CrawlStructure, rules: readonly Rule[]): Rulings {
  const sites = new DisjointSets(structure.groups.length);
  const siteOf = (page: number): number => sites.rootOf(structure.groups[page].home);
  const joins: Ruling[] = [];
  const cuts: Ruling[] = [];
  for (const part of structure.allGroups) {
    const rulings = [...neighboursOf(structure, part)].flatMap(([whole, relation]) => {
      if (siteOf(part.home) === siteOf(whole.home)) return [];
      const inWhole = (page: number): boolean => page !== NONE && siteOf(page) === siteOf(whole.home);
      const pair = { structure, part, whole, relation, inWhole };
      const rule = rules.find(({ applies }) => applies(pair));
      return rule ? [{ part, whole, relation, rule }] : [];
    });
    const best = rulings
      .filter(isJoin)
      .sort((a, b) => b.rule.likelihood - a.rule.likelihood)
      .at(0);
    if (best) {
      sites.join(part.home, best.whole.home);
      joins.push(best);
    } else {
      cuts.push(...rulings);
    }
  }
  return { joins, cuts: cuts.filter(({ part, whole }) => siteOf(part.home) !== siteOf(whole.home)) };
}

function isJoin({ rule }: Ruling): boolean {
  return rule.likelihood >= 0.5;
}

/** The groups that a group might be a part of: the one around it, and larger ones that are linked or nearby. */
function neighboursOf(structure: CrawlStructure, part: PageGroup): Map<PageGroup, Relation> {
  const enclosing = structure.enclosing(part);
  const [outer, further] = [enclosing.at(0), enclosing.at(1)];
  const isBeside = (whole: PageGroup): boolean =>
    structure.isInSharedFolder(part) &&
    whole.folder.key === part.folder.key &&
    structure.banners.get(part)?.owner !== whole;
  const relations = new Map<PageGroup, Relation>();
  if (outer) relations.set(outer, isBeside(outer) ? "beside" : "inside");
  // Two sites in /sites/ are beside each other, and each may still be a section of the site at /.
  if (outer && further && isBeside(outer) && hasSeveralPages(part) && part.ownMenu.length > 0)
    relations.set(further, "inside");

  const parentHost = structure.parentHostGroup(part);
  // Only the lesser group joins the other: the one with no design, else the one below, else the smaller.
  const outranks = (whole: PageGroup): boolean => {
    if (!hasDesign(part)) return hasDesign(whole) || bySize(whole, part) < 0;
    if (!hasDesign(whole) || structure.parentHostGroup(whole) === part) return false;
    if (whole.folder.key !== part.folder.key && isWithin(whole.folder, part.folder)) return false;
    return whole === parentHost || bySize(whole, part) < 0;
  };
  const nearby = hasDesign(part) ? [parentHost, ...structure.largestOnHost(part)] : [structure.largestOrphanLike(part)];
  for (const whole of [...mostLinked(structure, part), ...nearby]) {
    if (whole && !relations.has(whole) && outranks(whole))
      relations.set(whole, isBeside(whole) ? "beside" : "elsewhere");
  }
  const unstructured = outer ? undefined : structure.unstructuredHostGroup(part.folder.domain);
  if (unstructured && !relations.has(unstructured)) relations.set(unstructured, "elsewhere");
  return relations;
}

/** The groups that a part has most links with, in either direction, and then the most linked in its own domain. */
function mostLinked({ groups, linksFrom, linksTo, translations, crawl }: CrawlStructure, part: PageGroup): PageGroup[] {
  const counts = new Map<PageGroup, number>();
  const count = (page: number): void => {
    if (page !== NONE && groups[page] !== part) countIn(counts, groups[page]);
  };
  for (const page of part.pages) {
    linksFrom(page).forEach(count);
    linksTo(page).forEach(count);
    translations(page).forEach(count);
  }
  count(crawl.pages.refresh(part.home));
  const isInDomain = (group: PageGroup): boolean =>
    group.folder.domain === part.folder.domain && hasSeveralPages(group);
  const ranked = [...counts].sort(([a, ours], [b, theirs]) => theirs - ours || bySize(a, b)).map(([group]) => group);
  return [...ranked.slice(0, MAX_COMPARED), ...ranked.filter(isInDomain).slice(0, MAX_COMPARED)];
}
