// One file of the index: a scan in V8's serialisation. Every field name under `Shard` is part of the format.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { DefaultSerializer, Deserializer } from "node:v8";
import { crc32 } from "node:zlib";
import { writeAtomically } from "../archive/atomic-file.js";
import type { Extraction } from "../features/page.js";
import { SitecarveError } from "../run/errors.js";
import { VERSION } from "../run/version.js";
import type { Scan } from "./scan/scan.js";

/** Raise it when a shard's layout changes, or what a scan finds. */
const FORMAT = 10;

const MAGIC = "sitecarve index ";
const FIRST_LINE = `${MAGIC}${FORMAT} ${VERSION}\n`;

/** Each frame starts with the length and the CRC-32 of its value, as 32-bit little-endian numbers. */
const FRAME_HEAD = 8;

/**
 * Bytes of one column or table of one file, such as the ids and digests of some 50 million records. A file with more
 * cannot be indexed.
 */
const LARGEST_SHARD_FRAME = 2 ** 31 - 1;

const ARRAY_TYPES = [
  ...[Int8Array, Int16Array, Int32Array, Uint8Array, Uint16Array, Uint32Array],
  ...[Float32Array, Float64Array],
] as const;

export interface Shard {
  /** The files that were read, as the scan names them, and their stamps at the time. */
  inputs: { path: string; stamp: string }[];
  extraction: Extraction;
  scan: Scan;
}

type ShardFault = "missing" | "outdated" | "damaged";

/** After the first line come a frame for all but the typed arrays, and a frame for each of those. */
export async function writeShard(path: string, shard: Shard): Promise<void> {
  const serializer = new ShardSerializer();
  serializer.writeHeader();
  serializer.writeValue(shard);
  const frames = [serializer.releaseBuffer(), ...serializer.arrays];
  const inputs = shard.inputs.map((input) => input.path);
  if (frames.some(({ length }) => length > LARGEST_SHARD_FRAME))
    throw new SitecarveError("too-large", `${inputs[0]} has too many records for one shard. Split it.`);
  await writeAtomically(path, { force: true, isCache: true, inputs }, async (sink) => {
    await sink.write(FIRST_LINE);
    for (const bytes of frames) {
      const head = Buffer.alloc(FRAME_HEAD);
      head.writeUInt32LE(bytes.length, 0);
      head.writeUInt32LE(crc32(bytes), 4);
      await sink.write(head);
      await sink.write(bytes);
    }
  });
}

export function readShard(path: string): Shard | ShardFault {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return parseShard(descriptor);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? "missing" : "damaged";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function parseShard(descriptor: number): Shard | ShardFault {
  let left = fstatSync(descriptor).size;
  const take = (length: number): Buffer<ArrayBuffer> => {
    if ((left -= length) < 0 || length > LARGEST_SHARD_FRAME) throw new RangeError("A frame is too long.");
    const bytes = Buffer.from(new ArrayBuffer(length));
    readSync(descriptor, bytes);
    return bytes;
  };
  const takeFrame = (): ArrayBuffer => {
    const head = take(FRAME_HEAD);
    const bytes = take(head.readUInt32LE(0));
    if (crc32(bytes) !== head.readUInt32LE(4)) throw new RangeError("A frame fails its checksum.");
    return bytes.buffer;
  };

  const firstLine = take(FIRST_LINE.length).toString("latin1");
  if (firstLine !== FIRST_LINE) return firstLine.startsWith(MAGIC) ? "outdated" : "damaged";
  const deserializer = new ShardDeserializer(takeFrame);
  deserializer.readHeader();
  const shard = deserializer.readValue() as Shard;
  return left === 0 ? shard : "damaged";
}

/** Leaves the typed arrays out, each for a frame of its own. Read back, each then has its own buffer, with no copy. */
class ShardSerializer extends DefaultSerializer {
  readonly arrays: Uint8Array[] = [];

  _writeHostObject(array: ArrayBufferView): void {
    this.writeUint32(ARRAY_TYPES.findIndex((type) => array instanceof type));
    this.arrays.push(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  }
}

class ShardDeserializer extends Deserializer {
  constructor(private readonly nextFrame: () => ArrayBuffer) {
    super(new Uint8Array(nextFrame()));
  }

  _readHostObject(): ArrayBufferView {
    return new ARRAY_TYPES[this.readUint32()](this.nextFrame());
  }
}
