// The numbers that many rules share. Wherever a rule says "most", it means more than half.

/** It takes this many pages to make a name, a template or a menu: two may agree by chance. */
export const FEWEST_PAGES = 3;

/** Two templates are alike when they share this much of the smaller one's marks. */
export const ALIKE = 0.4;

/** This share of some pages stands for all of them. The rest may be strays. */
export const BULK = 0.9;

/** This share of a menu or a site is a real part of it, and less is a side matter. */
export const REAL_PART = 1 / 3;

/** A group is compared with the groups that it has most links with, and with no more than this many of each kind. */
export const MAX_CANDIDATES = 8;
