// The random-walk paper's methods on a real crawl: they follow its links, and sort the pages met into site and noise.
import { seededRandom } from "../cluster/random.js";
import { isRandom, walkerOn, type Split, type WalkName } from "../cluster/walks.js";
import { pauseFor } from "../run/pause.js";
import type { Boundary, Method, Verdict } from "./boundary.js";
import { DEFAULTS, type MethodOptions } from "./method-options.js";
import { pageVectors, warnOfEmptyGroups, type FeatureChoice } from "./page-vectors.js";

const UNVISITED: Verdict = { score: 0, reason: "never visited" };

export function walkMethod(name: WalkName, choice: FeatureChoice, options: MethodOptions): Method {
  const { features, groups, settings } = choice;
  const { steps = isRandom(name) ? DEFAULTS.steps : Infinity, randomSeed = DEFAULTS.randomSeed } = options;
  const parameters = {
    features,
    ...settings,
    ...(steps < Infinity && { steps }),
    ...(isRandom(name) && { randomSeed }),
  };
  return {
    groups,
    prepare(crawl, _, run) {
      warnOfEmptyGroups(crawl, [features], run.warn);
      const walker = walkerOn(pageVectors(crawl, choice), crawl.links, pauseFor(run.signal));
      return async (seed): Promise<Boundary> => {
        // Each seed starts the random numbers afresh, so its site does not depend on the other seeds.
        const { split, steps: taken } = await walker(name, seed, steps, seededRandom(randomSeed));
        const verdicts = new Map(split.visited.map((page) => [page, verdictOn(split, page, seed)]));
        return {
          inside: Uint32Array.from(split.visited.filter((page) => split.isInside(page))).sort(),
          parameters,
          confidence: null,
          evidence: [],
          alternatives: [],
          walk: { steps: taken, visitedShare: verdicts.size / crawl.pages.count },
          explain: explainerOf(verdicts),
        };
      };
    },
  };
}

/** A closure of its own, so that a boundary does not keep the centroids alive. */
function explainerOf(verdicts: ReadonlyMap<number, Verdict>): Boundary["explain"] {
  return (page) => verdicts.get(page) ?? UNVISITED;
}

/**
 * The centroids may have moved since a page's last visit, so its score is clamped to agree with the side that it was
 * put on.
 */
function verdictOn(split: Split, page: number, seed: number): Verdict {
  if (page === seed) return { score: 1, reason: "the seed" };
  return split.isInside(page)
    ? { score: Math.max(0.5, split.closeness(page)), reason: "in the seed's cluster" }
    : { score: Math.min(0.49, split.closeness(page)), reason: "in the noise cluster" };
}
