// The numbers that a boundary depends on. Wherever the method says "most", it means more than half.

/** It takes this many pages to make a name, a template or a menu: two may agree by chance. */
export const FEWEST_PAGES = 3;

/** Two templates are alike when they share this much of the smaller one's marks. */
export const ALIKE = 0.4;

/** This share of some pages stands for all of them. The rest may be strays. */
export const BULK = 0.9;

/** This share of a menu or a site is a real part of it, and less is a side matter. */
export const REAL_PART = 1 / 3;
