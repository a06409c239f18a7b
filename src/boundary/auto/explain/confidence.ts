// How sure a boundary is. alternatives.ts and second-opinion.ts list the other boundaries that a seed could have, and
// this file ranks them. evidence.ts puts the chosen one into words.
import { memoised, sortedIncludes } from "../../../run/collections.js";
import type { Boundary } from "../../boundary.js";
import type { CountedTree, Website } from "../tree.js";
import {
  differenceOf,
  prepareNarrower,
  prepareWider,
  SERIOUS_DIFFERENCE,
  type PossibleBoundary,
} from "./alternatives.js";
import { prepareSecondOpinion } from "./second-opinion.js";

const HIGHEST_CONFIDENCE = 0.99;

/** This many alternatives are chosen for being likely, and as many again for being wider still. */
const SHORTLIST = 3;

/** The likelihood of a wider boundary if each site that it would add has a seed of its own. */
const SEEDED_ELSEWHERE = 0.05;

export type Assessment = Pick<Boundary, "confidence" | "alternatives" | "rival">;

/**
 * A boundary's confidence is 1 less the doubt from its strongest alternative, the rival. The returned function takes a
 * seed, and the size of its site after other seeds have split it.
 */
export function prepareAssessment(
  tree: CountedTree,
  seeds: readonly number[],
): (seed: number, size: number) => Assessment {
  const seededSites = new Set(seeds.map(tree.siteOf));
  const [wider, secondOpinion] = [prepareWider(tree), prepareSecondOpinion(tree)];
  const possibleFor = memoised((site: Website) => ({
    widerOnes: wider(site),
    narrowerOnes: prepareNarrower(tree, site),
    opinion: secondOpinion(site),
  }));

  return (seed, size) => {
    const site = tree.siteOf(seed);
    const { widerOnes, narrowerOnes, opinion } = possibleFor(site);
    const boundaries = [
      ...widerOnes,
      ...narrowerOnes(seed),
      ...(opinion && opinion.parts().some((pages) => sortedIncludes(pages, seed)) ? [opinion] : []),
    ];
    // Ids are settled before other seeds count, so that they stay the same whatever the seed list.
    const offered = [...shortlist(boundaries, tree.countSite(site)), beforeOtherSeeds(tree, site)]
      .map((possible, index) => {
        const { adds, evidence, parts } = possible;
        // Only from a home page: if this seed is an inner page, the other seed may be meant for the same site.
        const isSeededElsewhere =
          seed === site.homeGroup.home && adds.length > 0 && adds.every((other) => seededSites.has(other));
        return {
          doubt: doubtFrom(isSeededElsewhere ? { ...possible, likelihood: SEEDED_ELSEWHERE } : possible, size),
          alternative: { id: index + 1, pageCount: possible.size, evidence: [evidence], parts },
        };
      })
      .filter(({ alternative }) => alternative.pageCount !== size);
    const rival = offered.toSorted((a, b) => b.doubt - a.doubt).at(0);
    // The rival must be among the first few, whatever its size.
    const ordered = rival && offered.indexOf(rival) >= SHORTLIST ? new Set([rival, ...offered]) : offered;
    return {
      confidence: Math.min(HIGHEST_CONFIDENCE, Math.round(100 * (1 - (rival?.doubt ?? 0))) / 100),
      alternatives: Array.from(ordered, ({ alternative }) => alternative),
      rival: rival?.alternative,
    };
  };
}

/** A boundary's likelihood, scaled down if it differs little from the chosen one. */
function doubtFrom({ likelihood, size, shared }: PossibleBoundary, chosenSize: number): number {
  return likelihood * Math.min(1, differenceOf(Math.min(shared, chosenSize), size, chosenSize) / SERIOUS_DIFFERENCE);
}

/** The likeliest few and a few wider ones, smallest first, and one of each size. */
function shortlist(boundaries: readonly PossibleBoundary[], size: number): PossibleBoundary[] {
  const ranked = boundaries.toSorted(
    (a, b) => doubtFrom(b, size) - doubtFrom(a, size) || Math.abs(a.size - size) - Math.abs(b.size - size),
  );
  const seen = new Set([size]);
  const distinct = ranked.filter((possible) => !seen.has(possible.size) && seen.add(possible.size));
  const likeliest = distinct.slice(0, SHORTLIST);
  const widest = Math.max(size, ...likeliest.map((possible) => possible.size));
  const beyond = distinct.filter((possible) => possible.size > widest).slice(0, SHORTLIST);
  return [...likeliest, ...beyond].sort((a, b) => a.size - b.size);
}

/** The site as the tree has it. It is offered only where other seeds have made it smaller. */
function beforeOtherSeeds({ countSite }: CountedTree, site: Website): PossibleBoundary {
  const size = countSite(site);
  const evidence = "Also what other seeds took from the site";
  return { likelihood: SEEDED_ELSEWHERE, evidence, size, shared: size, adds: [], parts: () => [site.pages] };
}
