import { memoised } from "../../../run/collections.js";
import type { Boundary } from "../../boundary.js";
import { includes } from "../groups/page-group.js";
import type { Website } from "../tree.js";
import {
  differenceOf,
  prepareNarrower,
  prepareWider,
  SERIOUS,
  type Candidate,
  type MeasuredTree,
} from "./alternatives.js";
import { prepareSecondOpinion } from "./second-opinion.js";

const HIGHEST_CONFIDENCE = 0.99;

/** This many alternatives are chosen for being likely, and as many again for being wider still. */
const SHORTLIST = 3;

/** What is left of a candidate's likelihood once other seeds have claimed what it would add. */
const CLAIMED = 0.05;

export type Assessment = Pick<Boundary, "confidence" | "alternatives" | "rival">;

/**
 * A boundary is as sure as its strongest rival is unlikely. The function takes a seed, and the size of its site once
 * the other seeds have had their say.
 */
export function prepareAssessment(
  tree: MeasuredTree,
  seeds: readonly number[],
): (seed: number, size: number) => Assessment {
  const claimed = new Set(seeds.map(tree.siteOf));
  const [wider, secondOpinion] = [prepareWider(tree), prepareSecondOpinion(tree)];
  const around = memoised((site: Website) => ({
    above: wider(site),
    below: prepareNarrower(tree, site),
    opinion: secondOpinion(site),
  }));

  return (seed, size) => {
    const site = tree.siteOf(seed);
    const { above, below, opinion } = around(site);
    const candidates = [
      ...above,
      ...below(seed),
      ...(opinion && opinion.parts().some((pages) => includes(pages, seed)) ? [opinion] : []),
    ];
    // Ids are settled before other seeds count, so that they stay the same whatever the seed list.
    const offered = [...shortlist(candidates, tree.countSite(site)), withoutOtherSeeds(tree, site)]
      .map((candidate, index) => {
        const { adds, evidence, parts } = candidate;
        // From an inner page, a seed next door may well be meant for the same site.
        const isClaimed = seed === site.top.home && adds.length > 0 && adds.every((other) => claimed.has(other));
        return {
          doubt: doubtFrom(isClaimed ? { ...candidate, likelihood: CLAIMED } : candidate, size),
          alternative: { id: index + 1, pageCount: candidate.size, evidence: [evidence], parts },
        };
      })
      .filter(({ alternative }) => alternative.pageCount !== size);
    const rival = offered.toSorted((a, b) => b.doubt - a.doubt).at(0);
    const ordered = rival && offered.indexOf(rival) >= SHORTLIST ? new Set([rival, ...offered]) : offered;
    return {
      confidence: Math.min(HIGHEST_CONFIDENCE, Math.round(100 * (1 - (rival?.doubt ?? 0))) / 100),
      alternatives: Array.from(ordered, ({ alternative }) => alternative),
      rival: rival?.alternative,
    };
  };
}

function doubtFrom({ likelihood, size, shared }: Candidate, chosen: number): number {
  return likelihood * Math.min(1, differenceOf(Math.min(shared, chosen), size, chosen) / SERIOUS);
}

/** Smallest first, and one of each size. */
function shortlist(candidates: readonly Candidate[], size: number): Candidate[] {
  const ranked = candidates.toSorted(
    (a, b) => doubtFrom(b, size) - doubtFrom(a, size) || Math.abs(a.size - size) - Math.abs(b.size - size),
  );
  const seen = new Set([size]);
  const distinct = ranked.filter((candidate) => !seen.has(candidate.size) && seen.add(candidate.size));
  const likeliest = distinct.slice(0, SHORTLIST);
  const widest = Math.max(size, ...likeliest.map((candidate) => candidate.size));
  const beyond = distinct.filter((candidate) => candidate.size > widest).slice(0, SHORTLIST);
  return [...likeliest, ...beyond].sort((a, b) => a.size - b.size);
}

function withoutOtherSeeds({ countSite }: MeasuredTree, site: Website): Candidate {
  const size = countSite(site);
  const evidence = "Also what other seeds took from the site";
  return { likelihood: CLAIMED, evidence, size, shared: size, adds: [], parts: () => [site.pages] };
}
