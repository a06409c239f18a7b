/** Further findings with the same code are counted, but not listed. */
export const MAX_FINDINGS_OF_A_KIND = 10_000;

/** A longer datapackage.json or tag file of a bag, or a longer line in an index or a page list, is reported as unreadable. */
export const MAX_JSON_BYTES = 64 << 20;

/** A gzipped index that expands by more than this factor, and past `MAX_JSON_BYTES`, is reported as unreadable. */
export const MAX_INDEX_EXPANSION = 200;
