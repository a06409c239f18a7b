/** The readable part of an archive's name is cut here, well short of the 255 bytes that file systems allow. */
export const MAX_NAME_LENGTH = 100;

/** A request body adds this many characters to an index key, and the rest is left out, as replay tools expect. */
export const MAX_REQUEST_KEY_LENGTH = 4096;

/** Of a longer request body, only this much is read for its key: warcio takes quadratic time over a body's fields. */
export const MAX_REQUEST_BODY_BYTES = 64 * 1024;
