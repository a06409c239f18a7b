import { countWhere } from "../collections.js";
import { BULK } from "../constants.js";
import type { Core } from "../rules/core.js";
import { keptPages, type Rulings } from "../rules/grounds.js";
import { holds, hostRoot } from "../survey/folders.js";
import { lists, lookAlike } from "../survey/relations.js";
import type { Survey } from "../survey/survey.js";
import { homeOf, isEstablished, isNamed, type Unit } from "../survey/unit.js";

/** Why a unit that was left out might belong after all, and how likely that is. */
export interface Doubt {
  readonly score: number;
  readonly reason: string;
}

export type Doubts = ReadonlyMap<Unit, Doubt>;

const TWIN = { score: 0.45, reason: "in the one other site with this template and nearly this name" };
const SOLE = { score: 0.4, reason: "in a separate site, though the crawl has little else" };
const ENCLOSING = { score: 0.2, reason: "in the larger site around this one" };
const NAMELESS = {
  score: 0.4,
  reason: "in a nameless place whose menu and the site's lead to each other",
};
const MUTUAL = { score: 0.15, reason: "in a separate site, though its menu and this one's lead to each other" };

/** Names that have this share of their words in common are nearly the same. */
const NEARLY_THE_SAME = 0.75;

/** The close calls among the same owner's units: those in the site's menu or linking to its home, and on its host. */
export function doubtsAbout(survey: Survey, core: Core, rulings: Rulings): Doubts {
  const { main, root } = core;
  const linked = [...main.menu, ...survey.linksTo(main.ownMenu.at(0) ?? root.first)]
    .filter((page) => survey.folders[page].domain === root.domain)
    .map((page) => survey.units[page]);
  const neighbours = [...new Set([...linked, ...survey.largestUnder(hostRoot(root))])].filter(
    (unit) => isEstablished(unit) && !rulings.has(unit.pages[0]),
  );
  const size = keptPages(rulings).length;
  // Several namesakes are a family with a house style. A single one may be the site's other half.
  const namesakes = neighbours.filter((unit) => lookAlike(main, unit) && areNamesakes(main, unit));

  const doubtAbout = (unit: Unit): Doubt | undefined => {
    if (namesakes.length === 1 && namesakes[0] === unit) return TWIN;
    const encloses = !root.account && holds(survey.folders[homeOf(unit)], root.first) && !holds(root, homeOf(unit));
    if (!lists(survey, unit, main)) return encloses ? ENCLOSING : undefined;
    if (size + unit.pages.length >= BULK * survey.units.length) return SOLE;
    if (encloses) return ENCLOSING;
    if (!lists(survey, main, unit)) return undefined;
    return isNamed(unit) || unit.pages.length > size ? MUTUAL : NAMELESS;
  };
  const doubts = new Map<Unit, Doubt>();
  for (const unit of neighbours) {
    const doubt = doubtAbout(unit);
    if (doubt) doubts.set(unit, doubt);
  }
  return doubts;
}

function areNamesakes(a: Unit, b: Unit): boolean {
  const [ours, theirs] = [a, b].map(({ names }) => names.at(0)?.split(" ") ?? []);
  const shared = countWhere(ours, (word) => theirs.includes(word));
  return shared < ours.length && shared >= NEARLY_THE_SAME * Math.max(ours.length, theirs.length);
}
