/** Real crawls settle in under ten rounds of merging. Past this, the units stay as they are. */
export const MAX_MERGE_ROUNDS = 30;

/** A unit is compared with the units that it links to most, and with no more than this many. */
export const MAX_CANDIDATES = 8;

/** A site's name is looked for in this many characters at the end of a title. */
export const MAX_TITLE_LENGTH = 300;

/** Only a crawler trap nests folders deeper. Pages below this depth count as lying in the last folder above it. */
export const MAX_FOLDER_DEPTH = 32;
