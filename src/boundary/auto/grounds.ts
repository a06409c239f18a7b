import type { Verdict } from "../boundary.js";

/** Every ground on which a page is kept or left out. A score says how far that ground can be trusted. */
export const GROUNDS = {
  core: { score: 0.99, reason: "shares the seed's template or name, and its navigation" },
  folder: { score: 0.95, reason: "lies in the site's folder" },
  pointer: { score: 0.9, reason: "only forwards to a page of the site" },
  section: { score: 0.75, reason: "has navigation of its own, but lies in the site's folder" },
  partner: { score: 0.8, reason: "the site's menu leads here, and these pages link back" },
  domain: { score: 0.6, reason: "in the site's domain, and nothing marks it as another site's" },
  companion: { score: 0.6, reason: "in the only other part of the crawl, which links to and from the site" },

  neighbour: { score: 0.3, reason: "in a separate site that links to and from this one" },
  account: { score: 0.1, reason: "in a user's own folder, without the site's template" },
  lodger: { score: 0.05, reason: "shares the site's folder, but has another site's navigation" },
  rival: { score: 0.05, reason: "belongs to another seed's site" },
  elsewhere: { score: 0.02, reason: "outside the site's folders, and not tied to it by navigation" },
} as const satisfies Record<string, Verdict>;

export type Ground = keyof typeof GROUNDS;

/** The pages that were weighed for one seed. Any other is `elsewhere`. */
export type Rulings = Map<number, Ground>;

export function isInside(ground: Ground | undefined): boolean {
  return ground !== undefined && GROUNDS[ground].score >= 0.5;
}
