import { countWhere } from "../collections.js";
import type { Core } from "../rules/core.js";
import { type Ground, keeps, type Rulings, SCORES } from "../rules/grounds.js";
import { hasDesign } from "../survey/unit.js";
import type { Doubt, Doubts } from "./doubts.js";

/** A mistake over this share of a site's pages spoils the boundary. A smaller one counts in proportion. */
const SERIOUS = 0.1;

/** The most that can be said where only a folder marks the edge, with no design, host or account to confirm it. */
const FOLDER_ALONE = 0.75;

/** A boundary is as sure as its weakest ruling: the pages of one kind of ruling are right or wrong together. */
export function confidenceOf({ main, root }: Core, rulings: Rulings, doubts: Doubts): number {
  const counts = new Map<Ground | Doubt, number>();
  for (const ground of rulings.values()) counts.set(ground, (counts.get(ground) ?? 0) + 1);
  for (const [unit, doubt] of doubts) counts.set(doubt, (counts.get(doubt) ?? 0) + unit.pages.length);
  const serious = SERIOUS * countWhere(rulings.values(), keeps);

  const risks = [...counts].map(([kind, count]) => {
    const score = typeof kind === "string" ? SCORES[kind] : kind.score;
    return Math.min(score, 1 - score) * Math.min(1, count / serious);
  });
  const ceiling = hasDesign(main) || root.account || !root.parent ? 1 : FOLDER_ALONE;
  return Math.round(100 * Math.min(ceiling, 1 - Math.max(...risks))) / 100;
}
