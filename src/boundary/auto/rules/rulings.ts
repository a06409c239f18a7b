import { NONE } from "../../../crawl/crawl.js";
import { DisjointSets } from "../../../run/collections.js";
import { liesIn } from "../folders.js";
import { bySize, hasDesign, isEstablished, type PageGroup } from "../groups/page-group.js";
import type { Layout } from "../groups/structure.js";
import { MAX_CANDIDATES } from "../thresholds.js";
import type { Place } from "./pair.js";
import type { Rule } from "./rules.js";

/** What a rule says of a group and another that it might be a part of. */
export interface Tie {
  readonly part: PageGroup;
  readonly whole: PageGroup;
  readonly place: Place;
  readonly rule: Rule;
}

export interface Ties {
  /** One for a group at most, so that no page which links two sites can weld them together. */
  readonly joins: readonly Tie[];
  /** For each group that joins none, what kept it from each of its neighbours. */
  readonly cuts: readonly Tie[];
}

/** Puts the rules to each group and its neighbours, the largest group first. */
export function findTies(layout: Layout, rules: readonly Rule[]): Ties {
  const sites = new DisjointSets(layout.groups.length);
  const siteOf = (page: number): number => sites.rootOf(layout.groups[page].home);
  const joins: Tie[] = [];
  const cuts: Tie[] = [];
  for (const part of layout.all) {
    const ties = [...neighboursOf(layout, part)].flatMap(([whole, place]) => {
      if (siteOf(part.home) === siteOf(whole.home)) return [];
      const inWhole = (page: number): boolean => page !== NONE && siteOf(page) === siteOf(whole.home);
      const pair = { layout, part, whole, place, inWhole };
      const rule = rules.find(({ applies }) => applies(pair));
      return rule ? [{ part, whole, place, rule }] : [];
    });
    const [best] = ties.filter(isJoin).sort((a, b) => b.rule.likelihood - a.rule.likelihood) as (Tie | undefined)[];
    if (best) {
      sites.join(part.home, best.whole.home);
      joins.push(best);
    } else {
      cuts.push(...ties);
    }
  }
  return { joins, cuts: cuts.filter(({ part, whole }) => siteOf(part.home) !== siteOf(whole.home)) };
}

function isJoin({ rule }: Tie): boolean {
  return rule.likelihood >= 0.5;
}

/** The groups that a group might be a part of: those around it, and the larger ones that it links with or lies near. */
function neighboursOf(layout: Layout, part: PageGroup): Map<PageGroup, Place> {
  const [outer, further] = layout.around(part) as (PageGroup | undefined)[];
  const isBeside = (whole: PageGroup): boolean =>
    layout.sharesFolder(part) && whole.folder.key === part.folder.key && layout.banners.get(part)?.owner !== whole;
  const places = new Map<PageGroup, Place>();
  if (outer) places.set(outer, isBeside(outer) ? "beside" : "inside");
  if (outer && further && isBeside(outer) && isEstablished(part) && part.ownMenu.length > 0)
    places.set(further, "inside");

  const above = layout.hostAbove(part);
  const outranks = (whole: PageGroup): boolean => {
    if (!hasDesign(part)) return hasDesign(whole) || bySize(whole, part) < 0;
    if (!hasDesign(whole) || layout.hostAbove(whole) === part) return false;
    if (whole.folder.key !== part.folder.key && liesIn(whole.folder, part.folder)) return false;
    return whole === above || bySize(whole, part) < 0;
  };
  const near = hasDesign(part) ? [above, ...layout.largestNear(part)] : [layout.homelessLike(part)];
  for (const whole of [...mostLinked(layout, part), ...near]) {
    if (whole && !places.has(whole) && outranks(whole)) places.set(whole, isBeside(whole) ? "beside" : "elsewhere");
  }
  const heap = outer ? undefined : layout.heapOf(part.folder.domain);
  if (heap && !places.has(heap)) places.set(heap, "elsewhere");
  return places;
}

function mostLinked({ groups, linksFrom, linksTo, translations, crawl }: Layout, part: PageGroup): PageGroup[] {
  const counts = new Map<PageGroup, number>();
  const count = (page: number): void => {
    if (page !== NONE && groups[page] !== part) counts.set(groups[page], (counts.get(groups[page]) ?? 0) + 1);
  };
  for (const page of part.pages) {
    linksFrom(page).forEach(count);
    linksTo(page).forEach(count);
    translations(page).forEach(count);
  }
  count(crawl.pages.refresh(part.home));
  const isKin = (group: PageGroup): number =>
    Number(group.folder.domain === part.folder.domain && isEstablished(group));
  const ranked = [...counts].sort(([a, ours], [b, theirs]) => theirs - ours || bySize(a, b)).map(([group]) => group);
  return [...ranked.slice(0, MAX_CANDIDATES), ...ranked.filter(isKin).slice(0, MAX_CANDIDATES)];
}
