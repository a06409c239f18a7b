import { open, type FileHandle } from "node:fs/promises";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { writeAtomically } from "../../archive/atomic-file.js";
import type { Extraction } from "../../features/page.js";
import { SitecarveError } from "../../run/errors.js";
import { VERSION } from "../../run/version.js";
import { LARGEST_SHARD_FRAME } from "../limits.js";
import type { Documents } from "../part.js";
import type { Scan } from "../scan/scan.js";

/** Raise it when a shard's layout changes, or what a scan finds. */
const FORMAT = 9;

const MAGIC = "sitecarve index ";
const FIRST_LINE = `${MAGIC}${FORMAT} ${VERSION}\n`;

/** Each frame starts with the length and the CRC-32 of its value, as 32-bit little-endian numbers. */
const FRAME_HEAD = 8;

export interface Shard {
  /** The files that were read, as the scan names them, and their stamps at the time. */
  inputs: { path: string; stamp: string }[];
  extraction: Extraction;
  scan: Scan;
}

type ShardFault = "missing" | "outdated" | "damaged";

/** After the first line come a frame for all but the batches, and a frame for each batch. */
export async function writeShard(path: string, shard: Shard): Promise<void> {
  const { scan } = shard;
  const main: Shard = { ...shard, scan: { ...scan, part: { ...scan.part, batches: [] } } };
  await writeAtomically(
    path,
    { force: true, isCache: true, inputs: shard.inputs.map((input) => input.path) },
    async (sink) => {
      await sink.write(FIRST_LINE);
      for (const value of [{ main, batchCount: scan.part.batches.length }, ...scan.part.batches]) {
        const bytes = serialize(value);
        if (bytes.length > LARGEST_SHARD_FRAME) {
          throw new SitecarveError(
            "too-large",
            `${shard.inputs[0].path} has too many records for one shard. Split it.`,
          );
        }
        const head = Buffer.alloc(FRAME_HEAD);
        head.writeUInt32LE(bytes.length, 0);
        head.writeUInt32LE(crc32(bytes), 4);
        await sink.write(head);
        await sink.write(bytes);
      }
    },
  );
}

export async function readShard(path: string): Promise<Shard | ShardFault> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    return await parseShard(file);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? "missing" : "damaged";
  } finally {
    await file?.close();
  }
}

async function parseShard(file: FileHandle): Promise<Shard | ShardFault> {
  let left = (await file.stat()).size;
  const take = async (length: number): Promise<Buffer> => {
    if ((left -= length) < 0 || length > LARGEST_SHARD_FRAME) throw new RangeError("A frame is too long.");
    return (await file.read(Buffer.allocUnsafeSlow(length), 0, length)).buffer;
  };
  const takeFrame = async (): Promise<unknown> => {
    const head = await take(FRAME_HEAD);
    const bytes = await take(head.readUInt32LE(0));
    if (crc32(bytes) !== head.readUInt32LE(4)) throw new RangeError("A frame fails its checksum.");
    return deserialize(bytes);
  };

  const firstLine = (await take(FIRST_LINE.length)).toString("latin1");
  if (firstLine !== FIRST_LINE) return firstLine.startsWith(MAGIC) ? "outdated" : "damaged";
  const { main, batchCount } = (await takeFrame()) as { main: Shard; batchCount: number };
  const { batches } = main.scan.part;
  while (batches.length < batchCount) batches.push((await takeFrame()) as Documents);
  return left === 0 ? main : "damaged";
}
