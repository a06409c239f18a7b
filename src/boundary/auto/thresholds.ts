// The numbers that many rules share. Wherever a rule says "most", it means more than half.

/** It takes this many pages to show a name, a template or a menu, since two may agree by chance. */
export const SEVERAL = 3;

/** This share of a group's pages counts as all of them, which allows for a few odd ones. */
export const NEARLY_ALL = 0.9;

/** This share of a menu or a group is too large to be incidental. */
export const SUBSTANTIAL = 1 / 3;

/** A group is compared with no more than this many of the groups that it links with, or of those on its host. */
export const MAX_COMPARED = 8;
