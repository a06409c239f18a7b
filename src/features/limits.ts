/**
 * Distinct entries in one list of a page: its links, its assets, or the tokens of one group. Later ones are left out,
 * with a warning.
 */
export const MAX_LIST_ENTRIES = 200_000;

/** Characters in one such list, with the same effect: a long `<base>` makes every short link as long as itself. */
export const MAX_LIST_CHARACTERS = 32_000_000;

/** Characters in a word. A longer run of letters is encoded data or the like, and no word. */
export const MAX_WORD_LENGTH = 64;

/** Characters in a title. The rest, often a whole page after a `<title>` left open, is cut off with a warning. */
export const MAX_TITLE_LENGTH = 4096;

/**
 * Depth of elements in a page that CSS selectors read, since building its tree takes time with the square of the
 * depth. A deeper page has empty selector groups, with a warning. Browsers stop nesting at half this depth.
 */
export const MAX_SELECTOR_DEPTH = 1024;
