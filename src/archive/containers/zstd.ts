// Reads .warc.zst files, in which a member is a frame. The layout of frames and blocks is that of RFC 8878.
import { createRequire } from "node:module";
import type * as Libzstd from "@bokuweb/zstd-wasm";
import type * as Fzstd from "fzstd";
import { MAX_HELD_BYTES } from "../record.js";
import {
  NO_BYTES,
  type AcceptMember,
  type Container,
  type ContainerFormat,
  type Fault,
  type Piece,
} from "./container.js";
import { possibleMemberStarts, storedInMemory, type StoredBytes } from "./stored.js";

/** A zstd frame that needs a larger window, or a larger dictionary, is skipped with a warning. */
const MAX_ZSTD_WINDOW_BYTES = 128 * 2 ** 20;

/** A frame that uses a dictionary cannot be streamed. One that may hold more than this is skipped with a warning. */
const MAX_ZSTD_DICTIONARY_FRAME_BYTES = 512 * 2 ** 20;

const FRAME_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

/** The skippable frame that holds a .warc.zst file's dictionary. */
const DICTIONARY_MAGIC = 0x184d2a5d;

const MAX_BLOCK_BYTES = 1 << 17;
/** Zeros, which a crash can leave at the end of a file, read as empty blocks without end. */
const MAX_EMPTY_BLOCKS = 1000;
/** Types of block. */
const [RLE, COMPRESSED, RESERVED] = [1, 2, 3];

interface Frame {
  offset: number;
  /** Where each block ends. The last end includes the checksum, and lies past the source's end if that is cut off. */
  blockEnds: number[];
  end: number;
  /** An upper bound on its decompressed size. */
  capacity: number;
}

type DecompressWhole = (frame: Buffer, capacity: number, dictionary: Buffer) => Buffer;
/** The content of a frame. Throws on bad data. */
type DecodeFrame = (frame: Frame) => Iterable<Buffer>;

let libzstd: Promise<DecompressWhole> | undefined;

export const ZSTD: ContainerFormat = {
  extensions: ["zst", "zstd"],
  hasSignature: (start) => start.subarray(0, 4).equals(FRAME_MAGIC) || skippableLength(storedInMemory(start), 0) > 0,
  open: openZstd,
};

/** The content of the frames that the bytes start with, as in an HTTP body with the coding `zstd`. */
export function* decompressZstd(bytes: Buffer): Generator<Buffer> {
  const stored = storedInMemory(bytes);
  for (let frame = frameAt(stored, 0); frame; frame = frameAt(stored, frame.end)) yield* streamFrame(stored, frame);
}

/**
 * libzstd, as WebAssembly, knows dictionaries and checksums but takes only whole frames. fzstd knows neither, and
 * streams: it takes the frames that are large or cut.
 */
async function openZstd(stored: StoredBytes): Promise<Container> {
  const decompress = await (libzstd ??= loadLibzstd());
  const dictionary = dictionaryOf(stored, decompress);
  const largest = dictionary.length > 0 ? MAX_ZSTD_DICTIONARY_FRAME_BYTES : MAX_HELD_BYTES;
  const decode: DecodeFrame = (frame) => {
    const { offset, end, capacity } = frame;
    if (end <= stored.size && Math.max(capacity, end - offset) <= largest) {
      return [decompress(stored.read(offset, end - offset), capacity, dictionary)];
    }
    if (dictionary.length > 0) throw new RangeError("The frame cannot be read whole.");
    return streamFrame(stored, frame);
  };
  return {
    pieces: (offset, accept) => pieces(stored, decode, offset, accept),
    findMember: (from, to, accept) => findFrame(stored, decode, from, to, accept),
  };
}

function* pieces(stored: StoredBytes, decode: DecodeFrame, offset: number, accept: AcceptMember): Generator<Piece> {
  while (offset < stored.size) {
    const skipped = skippableLength(stored, offset);
    if (skipped > 0 && offset + skipped <= stored.size) offset += skipped;
    else offset = yield* readFrame(stored, decode, offset, accept);
  }
}

/** Returns where the next frame starts. */
function* readFrame(
  stored: StoredBytes,
  decode: DecodeFrame,
  offset: number,
  accept: AcceptMember,
): Generator<Piece, number> {
  const frame = frameAt(stored, offset);
  const isCut = frame !== undefined && frame.end > stored.size;
  const findNext = (): number => findFrame(stored, decode, offset + 1, stored.size, accept);
  const resume = isCut ? findNext() : undefined;
  let kind: Fault["kind"] = !frame ? "garbage" : resume === stored.size ? "cut" : "corrupt";
  if (frame && (!isCut || kind === "cut")) {
    try {
      for (const bytes of decode(frame)) yield { bytes, offset };
      if (!isCut) {
        yield { bytes: NO_BYTES, offset, end: frame.end };
        return frame.end;
      }
    } catch {
      kind = isCut ? "cut" : "corrupt";
    }
  }
  const fault = { kind, resume: resume ?? findNext() };
  yield { bytes: NO_BYTES, offset, fault };
  return fault.resume;
}

function findFrame(stored: StoredBytes, decode: DecodeFrame, from: number, to: number, accept: AcceptMember): number {
  for (const offset of possibleMemberStarts(stored, FRAME_MAGIC, from, to)) {
    const frame = frameAt(stored, offset);
    try {
      const [beginning = NO_BYTES] = frame ? decode(frame) : [];
      if (accept(beginning)) return offset;
    } catch {
      // The four bytes were a coincidence, or this frame is damaged too.
    }
  }
  return to;
}

/** Empty if there is none. A damaged one shows when the frames that need it fail. */
function dictionaryOf(stored: StoredBytes, decompress: DecompressWhole): Buffer {
  const length = skippableLength(stored, 0);
  if (!length || length > MAX_ZSTD_WINDOW_BYTES || stored.read(0, 4).readUInt32LE() !== DICTIONARY_MAGIC) {
    return NO_BYTES;
  }
  const bytes = stored.read(8, length - 8);
  const frame = frameAt(storedInMemory(bytes), 0);
  try {
    return frame && frame.capacity <= MAX_ZSTD_WINDOW_BYTES ? decompress(bytes, frame.capacity, NO_BYTES) : bytes;
  } catch {
    return bytes;
  }
}

/** The frame at `offset`, measured without decompressing it, or undefined if there is none that can be read. */
function frameAt(stored: StoredBytes, offset: number): Frame | undefined {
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

function measureBlocks(stored: StoredBytes, offset: number, end: number, checksumBytes: number): Frame | undefined {
  const blockEnds: number[] = [];
  let [capacity, emptyBlocks] = [0, 0];
  for (let last = false; !last;) {
    const bytes = stored.read(end, 3);
    if (bytes.length < 3) return { offset, blockEnds, end: Infinity, capacity };
    const header = bytes.readUIntLE(0, 3);
    const [type, size] = [(header >> 1) & 3, header >> 3];
    last = (header & 1) === 1;
    if (type === RESERVED || size > MAX_BLOCK_BYTES) return undefined;
    if (size === 0 && ++emptyBlocks > MAX_EMPTY_BLOCKS) return undefined;
    end += 3 + (type === RLE ? 1 : size) + (last ? checksumBytes : 0);
    capacity += type === COMPRESSED ? MAX_BLOCK_BYTES : size;
    blockEnds.push(end);
  }
  return { offset, blockEnds, end, capacity };
}

/** The length of the skippable frame at `offset`, or 0. */
function skippableLength(stored: StoredBytes, offset: number): number {
  const header = stored.read(offset, 8);
  return header.length === 8 && header.readUInt32LE() >>> 4 === 0x184d2a5 ? 8 + header.readUInt32LE(4) : 0;
}

/** The whole blocks of a frame that uses no dictionary, decompressed one at a time. Throws on bad data. */
function* streamFrame(stored: StoredBytes, frame: Frame): Generator<Buffer> {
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

async function loadLibzstd(): Promise<DecompressWhole> {
  const zstd = createRequire(import.meta.url)("@bokuweb/zstd-wasm") as typeof Libzstd;
  await zstd.init();
  const context = zstd.createDCtx();
  return (frame, capacity, dictionary) => {
    const bytes = zstd.decompressUsingDict(context, frame, dictionary, { defaultHeapSize: capacity });
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  };
}
