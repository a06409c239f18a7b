import { createRequire } from "node:module";
import type * as Libzstd from "@bokuweb/zstd-wasm";
import { MAX_HELD_BYTES, MAX_ZSTD_DICTIONARY_FRAME_BYTES, MAX_ZSTD_WINDOW_BYTES } from "../limits.js";
import { NO_BYTES, type Accept, type Container, type Fault, type Piece } from "./piece.js";
import { possibleStarts, storedIn, type Stored } from "./stored.js";
import { FRAME_MAGIC, frameAt, skippableLength, streamFrame, type Frame } from "./zstd-frame.js";

/** The skippable frame that holds a .warc.zst file's dictionary. */
const DICTIONARY_MAGIC = 0x184d2a5d;

type Decompress = (frame: Buffer, capacity: number, dictionary: Buffer) => Buffer;
/** The content of a frame. Throws on bad data. */
type Decode = (frame: Frame) => Iterable<Buffer>;

let libzstd: Promise<Decompress> | undefined;

/**
 * libzstd, as WebAssembly, knows dictionaries and checksums but takes only whole frames. fzstd knows neither, and
 * streams: it takes the frames that are large or cut.
 */
export async function zstdContainer(stored: Stored): Promise<Container> {
  const decompress = await (libzstd ??= loadLibzstd());
  const dictionary = dictionaryOf(stored, decompress);
  const largest = dictionary.length > 0 ? MAX_ZSTD_DICTIONARY_FRAME_BYTES : MAX_HELD_BYTES;
  const decode: Decode = (frame) => {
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

function* pieces(stored: Stored, decode: Decode, offset: number, accept: Accept): Generator<Piece> {
  while (offset < stored.size) {
    const skipped = skippableLength(stored, offset);
    if (skipped > 0 && offset + skipped <= stored.size) offset += skipped;
    else offset = yield* readFrame(stored, decode, offset, accept);
  }
}

/** Returns where the next frame starts. */
function* readFrame(stored: Stored, decode: Decode, offset: number, accept: Accept): Generator<Piece, number> {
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

function findFrame(stored: Stored, decode: Decode, from: number, to: number, accept: Accept): number {
  for (const offset of possibleStarts(stored, FRAME_MAGIC, from, to)) {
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
function dictionaryOf(stored: Stored, decompress: Decompress): Buffer {
  const length = skippableLength(stored, 0);
  if (!length || length > MAX_ZSTD_WINDOW_BYTES || stored.read(0, 4).readUInt32LE() !== DICTIONARY_MAGIC) {
    return NO_BYTES;
  }
  const bytes = stored.read(8, length - 8);
  const frame = frameAt(storedIn(bytes), 0);
  try {
    return frame && frame.capacity <= MAX_ZSTD_WINDOW_BYTES ? decompress(bytes, frame.capacity, NO_BYTES) : bytes;
  } catch {
    return bytes;
  }
}

async function loadLibzstd(): Promise<Decompress> {
  const zstd = createRequire(import.meta.url)("@bokuweb/zstd-wasm") as typeof Libzstd;
  await zstd.init();
  const context = zstd.createDCtx();
  return (frame, capacity, dictionary) => {
    const bytes = zstd.decompressUsingDict(context, frame, dictionary, { defaultHeapSize: capacity });
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  };
}
