import { createRequire } from "node:module";
import type * as Fzstd from "fzstd";
import { MAX_ZSTD_WINDOW_BYTES } from "../limits.js";
import { storedIn, type Stored } from "./stored.js";

// The layout of frames and blocks is that of RFC 8878.

export const FRAME_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const LARGEST_BLOCK = 1 << 17;
/** Zeros, which a crash can leave at the end of a file, read as empty blocks without end. */
const MOST_EMPTY_BLOCKS = 1000;
const [RLE, COMPRESSED, RESERVED] = [1, 2, 3];

export interface Frame {
  offset: number;
  /** Where each block ends. The last includes the checksum, and lies past the source if that is cut. */
  blockEnds: number[];
  end: number;
  /** No fewer bytes than it holds. */
  capacity: number;
}

/** The frame at `offset`, measured without decompressing it, or undefined if there is none that can be read. */
export function frameAt(stored: Stored, offset: number): Frame | undefined {
  const header = Buffer.concat([stored.read(offset, 18)], 18);
  if (!header.subarray(0, 4).equals(FRAME_MAGIC)) return undefined;
  const flags = header[4];
  const singleSegment = (flags >> 5) & 1;
  const sizeAt = 6 - singleSegment + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [singleSegment, 2, 4, 8][flags >> 6];
  let size = sizeBytes === 2 ? 256 : 0;
  for (let byte = 0; byte < sizeBytes; byte++) size += header[sizeAt + byte] * 256 ** byte;
  const window = singleSegment ? size : 2 ** (10 + (header[5] >> 3)) * (1 + (header[5] & 7) / 8);
  const frame = measureBlocks(stored, offset, offset + sizeAt + sizeBytes, flags & 4);
  if (!frame || window > MAX_ZSTD_WINDOW_BYTES) return undefined;
  // Decoders allocate what the header claims, so it must be no more than the blocks can hold.
  if (size > frame.capacity && frame.end <= stored.size) return undefined;
  return sizeBytes > 0 ? { ...frame, capacity: size } : frame;
}

function measureBlocks(stored: Stored, offset: number, end: number, checksumBytes: number): Frame | undefined {
  const blockEnds: number[] = [];
  let [capacity, emptyBlocks] = [0, 0];
  for (let last = false; !last;) {
    const bytes = stored.read(end, 3);
    if (bytes.length < 3) return { offset, blockEnds, end: Infinity, capacity };
    const header = bytes.readUIntLE(0, 3);
    const [type, size] = [(header >> 1) & 3, header >> 3];
    last = (header & 1) === 1;
    if (type === RESERVED || size > LARGEST_BLOCK) return undefined;
    if (size === 0 && ++emptyBlocks > MOST_EMPTY_BLOCKS) return undefined;
    end += 3 + (type === RLE ? 1 : size) + (last ? checksumBytes : 0);
    capacity += type === COMPRESSED ? LARGEST_BLOCK : size;
    blockEnds.push(end);
  }
  return { offset, blockEnds, end, capacity };
}

/** The length of the skippable frame at `offset`, or 0. */
export function skippableLength(stored: Stored, offset: number): number {
  const header = stored.read(offset, 8);
  return header.length === 8 && header.readUInt32LE() >>> 4 === 0x184d2a5 ? 8 + header.readUInt32LE(4) : 0;
}

/** The whole blocks of a frame that uses no dictionary, decompressed one at a time. Throws on bad data. */
export function* streamFrame(stored: Stored, frame: Frame): Generator<Buffer> {
  const { Decompress } = createRequire(import.meta.url)("fzstd") as typeof Fzstd;
  const output: Buffer[] = [];
  const decoder = new Decompress((bytes) => output.push(Buffer.from(bytes)));
  let start = frame.offset;
  for (const end of frame.blockEnds) {
    decoder.push(stored.read(start, end - start), end === frame.end && end <= stored.size);
    yield* output.splice(0);
    start = end;
  }
}

/** The content of the frames that the bytes start with. */
export function* zstdStream(bytes: Buffer): Generator<Buffer> {
  const stored = storedIn(bytes);
  for (let frame = frameAt(stored, 0); frame; frame = frameAt(stored, frame.end)) yield* streamFrame(stored, frame);
}
