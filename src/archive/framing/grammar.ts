import type { ArchiveRecord } from "../record.js";

export interface Header extends Pick<ArchiveRecord, "type" | "url" | "fields" | "head"> {
  /** The length that it claims for its block, or Infinity if it gives none that can be used. */
  contentLength: number;
}

/** How one format marks off its records. */
export interface Grammar {
  /** What follows each block. */
  closing: Buffer;
  /** Whether the bytes look like the start of a record. Cheap, and needs no more than `OPENING_BYTES`. */
  opens: (bytes: Buffer) => boolean;
  /** The length of the header that the bytes start with, or -1 if it does not end in them. */
  measure(bytes: Buffer): number;
  parse(head: Buffer): Header | undefined;
  /** Where the first whole header starts, or -1. Takes time in proportion to the bytes that it passes. */
  find: (bytes: Buffer) => number;
}

export const OPENING_BYTES = 1 << 13;
