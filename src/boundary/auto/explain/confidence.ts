import type { Core } from "../rules/core.js";
import { type Ground, keeps, type Rulings, SCORES } from "../rules/grounds.js";
import { countWhere } from "../collections.js";
import { hasDesign } from "../survey/unit.js";
import type { Doubt, Doubts } from "./doubts.js";

/** A mistake over this share of a site's pages spoils the boundary. A smaller one counts in proportion. */
const SERIOUS = 0.1;

/** Where only a folder marks a site's edge, with no design, host or account to confirm it. */
const FOLDER_ALONE = 0.75;

/**
 * The chance that no serious mistake was made, if each kind of ruling is as likely to be right as its score says.
 * The pages of one kind are right or wrong together.
 */
export function confidenceOf({ main, root }: Core, rulings: Rulings, doubts: Doubts): number {
  const counts = new Map<Ground | Doubt, number>();
  for (const ground of rulings.values()) counts.set(ground, (counts.get(ground) ?? 0) + 1);
  for (const [unit, doubt] of doubts) counts.set(doubt, (counts.get(doubt) ?? 0) + unit.pages.length);
  const size = countWhere(rulings.values(), keeps);

  let confidence = hasDesign(main) || root.account || !root.parent ? 1 : FOLDER_ALONE;
  for (const [kind, count] of counts) {
    const score = typeof kind === "string" ? SCORES[kind] : kind.score;
    confidence *= 1 - Math.min(score, 1 - score) * Math.min(1, count / (SERIOUS * size));
  }
  return Math.round(confidence * 100) / 100;
}
