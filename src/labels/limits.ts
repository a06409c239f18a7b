/** Room for `detect --format csv` on a million pages. A larger list is refused before it is read. */
export const MAX_LIST_BYTES = 256 * 1024 * 1024;

/** The header is looked for in this many lines. Past them, a list is taken to have none. */
export const MAX_TITLE_LINES = 50;
