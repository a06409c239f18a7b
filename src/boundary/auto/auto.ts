import type { Detector, Method } from "../boundary.js";
import type { Crawl } from "../../crawl/crawl.js";
import { prepareAlternatives } from "./explain/alternatives.js";
import { confidenceOf } from "./explain/confidence.js";
import { doubtsAbout } from "./explain/doubts.js";
import { evidenceOf } from "./explain/evidence.js";
import { verdictOn } from "./explain/reasons.js";
import { coreOf } from "./rules/core.js";
import { keptPages } from "./rules/grounds.js";
import { addLooseHosts } from "./rules/loose-domain.js";
import { confineToLanding, landsOnPlatform } from "./rules/platform.js";
import { claimsOf, yieldToRivals } from "./rules/rivals.js";
import { ruleOnTerritory } from "./rules/territory.js";
import { addForwarders, addTiedParts } from "./rules/ties.js";
import { SIGN_GROUPS } from "./survey/signs.js";
import { surveyCrawl } from "./survey/survey.js";

/**
 * Finds a site with no labels and no parameters; docs/method.md tells how. `survey/` sorts the whole crawl into units
 * once, `rules/` grows each seed's unit into its site, and `explain/` puts the result into words and figures.
 */
export const auto: Method = { groups: SIGN_GROUPS, prepare };

function prepare(crawl: Crawl, seeds: readonly number[]): Detector {
  const survey = surveyCrawl(crawl);
  const cores = new Map(seeds.map((seed) => [seed, coreOf(survey, seed)]));
  const claims = claimsOf([...cores.values()]);
  const alternativesOf = prepareAlternatives(survey);

  return (seed, seedUrl) => {
    const core = cores.get(seed) ?? coreOf(survey, seed);
    const rulings = ruleOnTerritory(survey, core);
    addTiedParts(survey, core, rulings);
    addLooseHosts(survey, core, rulings);
    addForwarders(survey, rulings);
    yieldToRivals(survey, core, claims, rulings);
    if (seedUrl !== undefined && landsOnPlatform(survey, core, seed, seedUrl)) confineToLanding(survey, seed, rulings);

    const inside = Uint32Array.from(keptPages(rulings)).sort();
    const doubts = doubtsAbout(survey, core, rulings);
    return {
      inside,
      parameters: {},
      confidence: confidenceOf(rulings, doubts),
      evidence: evidenceOf(survey, core, rulings, doubts),
      alternatives: alternativesOf(seed, core, inside, doubts),
      explain: (page) =>
        verdictOn(survey, core, page, rulings.get(page) ?? "elsewhere", doubts.get(survey.units[page])),
    };
  };
}
