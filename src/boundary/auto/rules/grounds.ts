/**
 * Every ground on which a page is kept or left out, with a score for how likely such a page is to be in the site.
 * The scores rank pages for review and make up the confidence. They decide nothing.
 */
export const SCORES = {
  core: 0.99,
  folder: 0.95,
  landing: 0.9,
  mirror: 0.9,
  forwarder: 0.9,
  translation: 0.8,
  partner: 0.8,
  section: 0.85,
  annex: 0.75,
  woven: 0.75,
  domain: 0.7,
  subsite: 0.6,

  platform: 0.3,
  account: 0.1,

  rival: 0.05,
} as const;

export type Ground = keyof typeof SCORES;

/** The pages that were weighed for one seed. Any other is out. */
export type Rulings = Map<number, Ground>;

export function keeps(ground: Ground | undefined): boolean {
  return ground !== undefined && SCORES[ground] >= 0.5;
}

export function keptPages(rulings: Rulings): number[] {
  return [...rulings.keys()].filter((page) => keeps(rulings.get(page)));
}
