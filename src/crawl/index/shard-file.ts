import { open, type FileHandle } from "node:fs/promises";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { writeAtomically } from "../../archive/atomic-file.js";
import type { Extraction } from "../../features/page.js";
import { VERSION } from "../../run/version.js";
import type { Part } from "../part.js";
import type { Scan } from "../scan/scan.js";

/** Raise it when a shard's layout changes, or what a scan finds. */
const FORMAT = 1;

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

export type ShardFault = "missing" | "outdated" | "damaged";

type Header = Omit<Shard, "scan"> & { scan: Omit<Scan, "parts">; partCount: number };

/** A first line, a frame for the header, and a frame for each part. Of two writers at once, the later one wins whole. */
export async function writeShard(path: string, { scan: { parts, ...scan }, ...shard }: Shard): Promise<void> {
  const header: Header = { ...shard, scan, partCount: parts.length };
  await writeAtomically(path, { force: true, inputs: shard.inputs.map((input) => input.path) }, async (sink) => {
    await sink.write(FIRST_LINE);
    for (const value of [header, ...parts]) {
      const bytes = serialize(value);
      const head = Buffer.alloc(FRAME_HEAD);
      head.writeUInt32LE(bytes.length, 0);
      head.writeUInt32LE(crc32(bytes), 4);
      await sink.write(head);
      await sink.write(bytes);
    }
  });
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
    if ((left -= length) < 0) throw new RangeError("The shard is cut short.");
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
  const { partCount, scan, ...shard } = (await takeFrame()) as Header;
  const parts: Part[] = [];
  while (parts.length < partCount) parts.push((await takeFrame()) as Part);
  return left === 0 ? { ...shard, scan: { ...scan, parts } } : "damaged";
}
