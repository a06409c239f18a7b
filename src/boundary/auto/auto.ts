import { TEMPLATE_GROUP } from "../../features/signs/template.js";
import { counted } from "../../run/wording.js";
import type { Boundary, Method } from "../boundary.js";
import { type Core, coreOf } from "./core.js";
import { GROUNDS, isInside } from "./grounds.js";
import { ruleOnSite } from "./reach.js";
import { type Survey, surveyCrawl } from "./survey.js";

/** Finds a site with no labels and no parameters. docs/method.md tells how. */
export const auto: Method = {
  groups: [TEMPLATE_GROUP],
  prepare(crawl) {
    const survey = surveyCrawl(crawl);
    return (seed) => boundaryOf(survey, coreOf(survey, seed));
  },
};

function boundaryOf(survey: Survey, core: Core): Boundary {
  const rulings = ruleOnSite(survey, core, () => false);
  const inside = Uint32Array.from([...rulings.keys()].filter((page) => isInside(rulings.get(page)))).sort();
  let doubt = 0;
  for (const ground of rulings.values()) doubt += Math.min(GROUNDS[ground].score, 1 - GROUNDS[ground].score);
  return {
    inside,
    parameters: {},
    confidence: Math.round((100 * inside.length) / (inside.length + doubt)) / 100,
    evidence: [`${counted(inside.length, "page")}, centred on ${core.root.path}`],
    alternatives: [],
    explain: (page) => GROUNDS[rulings.get(page) ?? "elsewhere"],
  };
}
