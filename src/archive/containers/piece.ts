import type { Stored } from "./stored.js";

/** Some decompressed bytes of one member: a gzip member, a zstd frame, or the rest of a plain file. */
export interface Piece {
  bytes: Buffer;
  /** Where the member starts as stored. */
  offset: number;
  /** On the last piece of a sound member, where it ends as stored. */
  end?: number;
  /** On the last piece of any other. */
  fault?: Fault;
}

export interface Fault {
  /** "cut": the source ends in the member, whose bytes are right so far. "corrupt": they cannot be trusted. */
  kind: "cut" | "corrupt" | "garbage";
  /** Where the next readable member starts, or the size of the source. */
  resume: number;
}

/** Judges the first decompressed bytes of what may be a member. */
export type Accept = (beginning: Buffer) => boolean;

/** One way of compressing a source. */
export interface Container {
  /** The pieces from the member at `offset` on. After a fault they go on at the next member that `accept` takes. `firstBytes` is that member's length, if it is known. */
  pieces(offset: number, accept: Accept, firstBytes?: number): AsyncGenerator<Piece> | Generator<Piece>;
  /** The first member in [from, to) that `accept` takes, or `to`. */
  findMember(from: number, to: number, accept: Accept): number;
}

export const NO_BYTES: Buffer = Buffer.alloc(0);

/** Reads start small, for those who want one record, and double up to this. */
export const FIRST_READ_BYTES = 1 << 16;
export const LARGEST_READ_BYTES = 1 << 21;

/** The pieces of a source that is not compressed. */
export function* plainPieces(stored: Stored, offset: number): Generator<Piece> {
  for (let at = offset, length = FIRST_READ_BYTES; ; length = Math.min(2 * length, LARGEST_READ_BYTES)) {
    const bytes = stored.read(at, length);
    if (bytes.length === 0) return;
    yield { bytes, offset };
    at += bytes.length;
  }
}
