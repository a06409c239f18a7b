/** Room for `detect --format csv` on a million pages. A larger list is refused before it is read. */
export const MAX_LIST_BYTES = 256 * 1024 * 1024;

/** The header is looked for in this many lines. Past them, a list is taken to have none. */
export const MAX_TITLE_LINES = 50;

/** Several times what a spreadsheet opens. A list with more lines is refused. */
export const MAX_LIST_LINES = 5_001_000;

/** Many times the longest URL with its title. A longer line is refused. */
export const MAX_LINE_LENGTH = 100_000;
