const KIB = 1024;
const MIB = 1024 * KIB;

/** A longer WARC, ARC or HTTP header is no header: the record is skipped with a warning, or has no HTTP message. */
export const MAX_HEADER_BYTES = MIB;

/** Of a longer block, only this much is held in memory. The record is still copied and verified whole. */
export const MAX_HELD_BYTES = 32 * MIB;

/** A compressed HTTP body that expands further gets a warning, and is taken as empty. Its record is still copied. */
export const MAX_DECODED_BYTES = 32 * MIB;

/** The same goes for one that expands by more than this factor, and past `SMALL_BODY_BYTES`. */
export const MAX_BODY_EXPANSION = 2000;
export const SMALL_BODY_BYTES = MIB;

/** A body under more content and transfer codings than this is left partly encoded. */
export const MAX_CODINGS = 4;

/** A WACZ whose files come to over `SMALL_ZIP_BYTES`, and to over this many times its own size, is refused. */
export const MAX_ZIP_EXPANSION = 200;
export const SMALL_ZIP_BYTES = 64 * MIB;

/** A zstd frame that needs a larger window, or a larger dictionary, is skipped with a warning. */
export const MAX_ZSTD_WINDOW_BYTES = 128 * MIB;

/** A frame that uses a dictionary cannot be streamed. One that may hold more than this is skipped with a warning. */
export const MAX_ZSTD_DICTIONARY_FRAME_BYTES = 512 * MIB;

/** A file with no record in this many bytes from its start is refused as no archive. */
export const MAX_LEADING_GARBAGE_BYTES = 4 * MIB;

/**
 * A block too long to hold has to be read again if its Content-Length proves wrong. After this many in one source,
 * such a block ends at the first record header inside it, which keeps the time linear.
 */
export const MAX_REREADS = 8;
