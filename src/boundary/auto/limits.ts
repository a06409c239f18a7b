/** Real crawls settle in under ten rounds of merging. Past this, the units stay as they are. */
export const MAX_MERGE_ROUNDS = 30;

/** A unit is compared with the units that it links to most, and with no more than this many. */
export const MAX_CANDIDATES = 8;

/** A site's name is looked for in this many characters at the end of a title. */
export const MAX_TITLE_LENGTH = 300;
