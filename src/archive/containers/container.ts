// containers/ gets a source's bytes out of whatever they are packed in, and knows nothing of records.
//   container.ts      What every compression provides.
//   compressions.ts   The table of compressions. A new one is a file like gzip.ts, a row there, and a name in
//                     `COMPRESSIONS` in ../record.ts.
//   gzip.ts, zstd.ts  One compression each.
//   stored.ts         A source's bytes as they lie in a file, or in a ZIP.
//   zip.ts            The files in a WACZ.
import type { StoredBytes } from "./stored.js";

export const NO_BYTES: Buffer = Buffer.alloc(0);

/** Reads start small, since the caller may want only one record, and double up to the largest. */
export const FIRST_READ_BYTES = 1 << 16;
export const LARGEST_READ_BYTES = 1 << 21;

/** One way of compressing a WARC or ARC file. */
export interface ContainerFormat {
  /** What follows `.warc` in a file's name, without the dot. */
  readonly extensions: readonly string[];
  /** Whether a file that starts with these bytes is compressed in this way. */
  hasSignature(start: Buffer): boolean;
  open(stored: StoredBytes): Container | Promise<Container>;
}

/** A compressed source: a series of members, each of which can be decompressed without those before it. */
export interface Container {
  /**
   * The pieces from the member at `offset` on. After a fault they go on at the next member that `accept` takes.
   * `memberLength` is the first member's length as stored, if that is known.
   */
  pieces(offset: number, accept: AcceptMember, memberLength?: number): AsyncGenerator<Piece> | Generator<Piece>;
  /** The first member in [from, to) that `accept` takes, or `to`. */
  findMember(from: number, to: number, accept: AcceptMember): number;
}

/** Bytes may look like the start of a member by chance. This judges by the first bytes that they decompress to. */
export type AcceptMember = (beginning: Buffer) => boolean;

/** Some decompressed bytes of one member: a gzip member, a zstd frame, or the rest of a plain file. */
export interface Piece {
  bytes: Buffer;
  /** Where the member starts as stored. */
  offset: number;
  /** On the last piece of a sound member, where it ends as stored. */
  end?: number;
  /** On the last piece of a damaged member, what is wrong with it. */
  fault?: Fault;
}

export interface Fault {
  /**
   * "cut": the source ends inside the member, whose bytes are right so far.
   * "corrupt": its bytes cannot be trusted.
   * "garbage": there is no member here at all.
   */
  kind: "cut" | "corrupt" | "garbage";
  /** Where the next readable member starts, or the size of the source. */
  resume: number;
}

/** The pieces of a source that is not compressed. */
export function* plainPieces(stored: StoredBytes, offset: number): Generator<Piece> {
  for (let at = offset, length = FIRST_READ_BYTES; ; length = Math.min(2 * length, LARGEST_READ_BYTES)) {
    const bytes = stored.read(at, length);
    if (bytes.length === 0) return;
    yield { bytes, offset };
    at += bytes.length;
  }
}
