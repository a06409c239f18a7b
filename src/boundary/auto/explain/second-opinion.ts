// A check on the rules by links alone. No address, name or template has a say in its communities.
import { groupBy, sortedIncludes } from "../../../run/collections.js";
import { range } from "../../../run/matrix.js";
import type { Signs } from "../signs.js";
import { SEVERAL } from "../thresholds.js";
import type { CountedTree, Website } from "../tree.js";
import { differenceOf, SERIOUS_DIFFERENCE, type PossibleBoundary } from "./alternatives.js";
import { describePages } from "./evidence.js";

type Links = Pick<Signs, "linksFrom" | "linksTo">;

const MAX_ROUNDS = 3;

/** By itself, the second opinion makes a boundary doubtful once the two differ by more than a quarter. */
const DOUBT_PER_DIFFERENCE = 1.25;
const MAX_DOUBT = 0.45;

/**
 * Redraws a site along communities of links: it takes each community that lies mostly in the site, and the home page's
 * in any case. A true boundary seldom cuts through a community, so a result that differs much is an alternative.
 */
export function prepareSecondOpinion(tree: CountedTree): (site: Website) => PossibleBoundary | undefined {
  const { structure, count, siteOf } = tree;
  const communities = linkCommunities(structure.groups.length, structure);
  const members = groupBy(communities.keys(), (page) => communities[page]);
  return (site) => {
    if (site.pages.length < SEVERAL) return undefined;
    const kept = [...groupBy(site.pages, (page) => communities[page])].flatMap(([community, inside]) => {
      const all = members.get(community) ?? [];
      return community === communities[site.homeGroup.home] || inside.length * 2 > all.length ? all : [];
    });
    const pages = Uint32Array.from(kept).sort();
    const added = pages.filter((page) => siteOf(page) !== site);
    const lost = site.pages.filter((page) => !sortedIncludes(pages, page));
    const size = count(pages);
    const shared = size - count(added);
    const difference = differenceOf(shared, size, tree.countSite(site));
    if (difference < SERIOUS_DIFFERENCE) return undefined;
    const [change, changed] = added.length > lost.length ? ["with", added] : ["without", lost];
    return {
      likelihood: Math.min(MAX_DOUBT, DOUBT_PER_DIFFERENCE * difference),
      evidence: `As links alone would draw it, ${change} ${describePages(structure.crawl, count(changed), changed[0])}`,
      size,
      shared,
      adds: [...new Set(Array.from(added, siteOf))],
      parts: () => [pages],
    };
  };
}

/**
 * Each page in turn moves to the neighbours' community that adds most modularity, as in the first phase of the Louvain
 * method (Blondel and others, 2008). A link weighs less the more pages link to its target, so that a banner does not
 * join all that lies under it.
 */
function linkCommunities(count: number, { linksFrom, linksTo }: Links): Uint32Array {
  const weights = Float64Array.from({ length: count }, (_, page) => 1 / Math.max(1, linksTo(page).length));
  const strengths = weights.map((weight, page) =>
    linksFrom(page).reduce((sum, link) => sum + weights[link], weight * linksTo(page).length),
  );
  const total = strengths.reduce((sum, strength) => sum + strength, 0);
  const communities = range(count);
  const totals = strengths.slice();
  const linkWeights = new Float64Array(count);

  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (let page = 0; page < count; page++) {
      const met: number[] = [];
      const meet = (neighbour: number, weight: number): void => {
        if (linkWeights[communities[neighbour]] === 0) met.push(communities[neighbour]);
        linkWeights[communities[neighbour]] += weight;
      };
      for (const link of linksFrom(page)) meet(link, weights[link]);
      for (const source of linksTo(page)) meet(source, weights[page]);

      totals[communities[page]] -= strengths[page];
      const gain = (community: number): number =>
        linkWeights[community] - (strengths[page] * totals[community]) / total;
      communities[page] = met.reduce((best, other) => (gain(other) > gain(best) ? other : best), communities[page]);
      totals[communities[page]] += strengths[page];
      for (const community of met) linkWeights[community] = 0;
    }
  }
  return communities;
}
