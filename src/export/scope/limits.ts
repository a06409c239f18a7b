/** Rules for pages, and again for files, for each seed. Past this, fewer and wider rules are chosen where any exist. */
export const MAX_RULES = 12;

/** Folders, words and parameters in a rule. URLs that differ only after that many are admitted together. */
export const MAX_RULE_PARTS = 40;

/** With this many of the site's files in it, a place is taken to be for files, whatever its name. */
export const SEVERAL_FILES = 3;
