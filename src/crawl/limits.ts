/** Browsers give up after 20 redirects. A longer chain is reported, and taken to end where it began. */
export const LONGEST_REDIRECT_CHAIN = 50;

/** Past this many warnings with one code, the rest are only counted. */
export const WARNINGS_OF_EACH_KIND = 1000;

/** Of a page or stylesheet stored in segments, later bytes give no features. Every segment can still be copied. */
export const LONGEST_JOINED_BLOCK = 32 * 2 ** 20;

/** A line of a WACZ's page list can hold a page's whole text. Past this, the list gives no more seeds. */
export const LONGEST_PAGE_LIST_LINE = 64 * 2 ** 20;

/** Of more captures of one address within one second, only these first ones can be a revisit's original by date. */
export const MOST_CAPTURES_IN_A_SECOND = 100;

/** Bytes of distinct strings of one kind, such as the ids and digests of some 100 million records. A crawl with more is refused. */
export const LARGEST_STRING_TABLE = 2 ** 32 - 1;

/** Bytes of one column or table of one file, such as the ids and digests of some 50 million records. A file with more cannot be indexed. */
export const LARGEST_SHARD_FRAME = 2 ** 31 - 1;
