import type { Crawl } from "../../crawl/crawl.js";
import { entryOf } from "../../run/collections.js";
import type { Boundary, Detector, Method } from "../boundary.js";
import { prepareAlternatives } from "./explain/alternatives.js";
import { confidenceOf } from "./explain/confidence.js";
import { type Doubts, doubtsAbout } from "./explain/doubts.js";
import { evidenceOf } from "./explain/evidence.js";
import { verdictOn } from "./explain/reasons.js";
import { type Core, coreOf, keyOf } from "./rules/core.js";
import { keptPages, type Rulings } from "./rules/grounds.js";
import { addLooseHosts } from "./rules/loose-domain.js";
import { confinedToLanding, landsOnPlatform } from "./rules/platform.js";
import { type Claims, claimsOf, yieldToRivals } from "./rules/rivals.js";
import { ruleOnTerritory } from "./rules/territory.js";
import { addForwarders, addTiedParts } from "./rules/ties.js";
import { addWovenFolders } from "./rules/woven.js";
import { SIGN_GROUPS } from "./survey/signs.js";
import { type Survey, surveyCrawl } from "./survey/survey.js";

/**
 * Finds a site with no labels and no parameters; docs/method.md tells how. `survey/` sorts the whole crawl into units
 * once, `rules/` grows each seed's unit into its site, and `explain/` puts the result into words and figures.
 */
export const auto: Method = { groups: SIGN_GROUPS, prepare };

/** What the seeds of one site have in common. */
type Finding = Omit<Boundary, "alternatives"> & { doubts: Doubts };

function prepare(crawl: Crawl, seeds: readonly number[]): Detector {
  const survey = surveyCrawl(crawl);
  const cores = new Map(seeds.map((seed) => [seed, coreOf(survey, seed)]));
  const claims = claimsOf([...cores.values()]);
  const alternativesOf = prepareAlternatives(survey);
  const findings = new Map<string, Finding>();

  return (seed, seedUrl) => {
    const core = entryOf(cores, seed, () => coreOf(survey, seed));
    const { doubts, ...boundary } =
      seedUrl !== undefined && landsOnPlatform(survey, core, seed, seedUrl)
        ? explain(survey, core, confinedToLanding(survey, core, seed))
        : entryOf(findings, keyOf(core), () => explain(survey, core, ruleOnSite(survey, core, claims)));
    return { ...boundary, alternatives: alternativesOf(seed, core, boundary.inside, doubts) };
  };
}

function ruleOnSite(survey: Survey, core: Core, claims: Claims): Rulings {
  const rulings = ruleOnTerritory(survey, core);
  addTiedParts(survey, core, rulings);
  addLooseHosts(survey, core, rulings);
  addWovenFolders(survey, core, rulings);
  addForwarders(survey, rulings);
  yieldToRivals(survey, core, claims, rulings);
  return rulings;
}

function explain(survey: Survey, core: Core, rulings: Rulings): Finding {
  const doubts = doubtsAbout(survey, core, rulings);
  return {
    doubts,
    inside: Uint32Array.from(keptPages(rulings)).sort(),
    parameters: {},
    confidence: confidenceOf(core, rulings, doubts),
    evidence: evidenceOf(survey, core, rulings, doubts),
    explain: (page) => verdictOn(survey, core, page, rulings.get(page), doubts.get(survey.units[page])),
  };
}
