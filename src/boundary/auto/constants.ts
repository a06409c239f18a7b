// Every number that a boundary depends on. Wherever the code says "most", it means more than half.

/** It takes this many pages to make a name or a menu: two may agree by chance. */
export const FEWEST_PAGES = 3;

/** Two templates are alike when they share this much of the smaller one's marks. */
export const ALIKE = 0.4;

/** A site's folder is the deepest that holds this share of its pages. The rest may be strays. */
export const BULK = 0.9;

/** A site that gives this share of its menu to another place, which links back, has its other half there. */
export const PARTNER_SHARE = 1 / 3;
