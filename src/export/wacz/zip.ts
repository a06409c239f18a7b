// The records are those of PKWARE's APPNOTE 6.3, whose sections are cited.
import { posix } from "node:path";
import { crc32 } from "node:zlib";
import type { Sink, Write } from "../../archive/atomic-file.js";
import { writeMeasured } from "../../archive/fixity.js";

/** A file of a package, as datapackage.json lists it. */
export interface Resource {
  name: string;
  path: string;
  hash: string;
  bytes: number;
}

/** Streams one file into the ZIP. Await each call before the next. */
export type AddFile = (path: string, write: Write) => Promise<Resource>;

interface Entry {
  name: Buffer;
  time: Date;
  /** Of its local header. */
  offset: number;
  crc: number;
  size: number;
}

/** A field that is all ones says that the value is in a ZIP64 record. */
const [FULL_16, FULL_32] = [0xffff, 0xffffffff];
const [VERSION, VERSION_64] = [20, 45];
const MADE_ON_UNIX = (3 << 8) | 63;
/** The CRC and the sizes follow the data, and the name is in UTF-8. */
const FLAGS = (1 << 3) | (1 << 11);
const STORED = 0;
const FILE_MODE = 0o100664;

/** Writes a ZIP, as ZIP64 where it must be. Nothing is compressed, so that a viewer can read any range of any file. */
export async function writeZip(sink: Sink, fill: (add: AddFile) => Promise<void>): Promise<void> {
  const entries: Entry[] = [];
  let offset = 0;
  const put = (bytes: Uint8Array | string): Promise<void> => {
    offset += Buffer.byteLength(bytes);
    return sink.write(bytes);
  };
  await fill(async (path, write) => {
    const entry: Entry = { name: Buffer.from(path), time: new Date(), offset, crc: 0, size: 0 };
    await put(localHeader(entry));
    const content: Sink = {
      write(bytes) {
        entry.crc = crc32(bytes, entry.crc);
        return put(bytes);
      },
    };
    const { bytes, sha256 } = await writeMeasured(content, write);
    entry.size = bytes;
    entries.push(entry);
    await put(dataDescriptor(entry));
    return { name: posix.basename(path), path, hash: `sha256:${sha256}`, bytes };
  });
  const directory = Buffer.concat(entries.map(directoryHeader));
  await put(Buffer.concat([directory, endRecords(entries.length, directory.length, offset)]));
}

/** 4.3.7 */
function localHeader({ name, time }: Entry): Buffer {
  return Buffer.concat([
    u32(0x04034b50),
    u16(VERSION, FLAGS, STORED, ...dosTime(time)),
    u32(0, 0, 0),
    u16(name.length, 0),
    name,
  ]);
}

/** 4.3.9 */
function dataDescriptor(entry: Entry): Buffer {
  return Buffer.concat([u32(0x08074b50, entry.crc), (isLarge(entry) ? u64 : u32)(entry.size, entry.size)]);
}

/** 4.3.12, with Info-ZIP's extra field for the time in UTC, and that of 4.5.3. */
function directoryHeader(entry: Entry): Buffer {
  const { name, time, crc, size, offset } = entry;
  const large = isLarge(entry);
  const extra = Buffer.concat([
    u16(0x5455, 5),
    Buffer.of(3),
    u32(Math.min(Math.max(0, Math.floor(time.getTime() / 1000)), 0x7fffffff)),
    ...(large ? [u16(1, 24), u64(size, size, offset)] : []),
  ]);
  return Buffer.concat([
    u32(0x02014b50),
    u16(MADE_ON_UNIX, large ? VERSION_64 : VERSION, FLAGS, STORED, ...dosTime(time)),
    u32(crc, large ? FULL_32 : size, large ? FULL_32 : size),
    u16(name.length, extra.length, 0, 0, 0),
    u32(FILE_MODE * 2 ** 16, large ? FULL_32 : offset),
    name,
    extra,
  ]);
}

/** 4.3.14 to 4.3.16, for a directory of `size` bytes at `offset`. */
function endRecords(count: number, size: number, offset: number): Buffer {
  const shortCount = Math.min(count, FULL_16);
  const end = [u32(0x06054b50), u16(0, 0, shortCount, shortCount), u32(size, Math.min(offset, FULL_32)), u16(0)];
  if (count < FULL_16 && offset < FULL_32) return Buffer.concat(end);
  const end64 = [u32(0x06064b50), u64(44), u16(MADE_ON_UNIX, VERSION_64), u32(0, 0), u64(count, count, size, offset)];
  const locator = [u32(0x07064b50, 0), u64(offset + size), u32(1)];
  return Buffer.concat([...end64, ...locator, ...end]);
}

function isLarge({ size, offset }: Entry): boolean {
  return size >= FULL_32 || offset >= FULL_32;
}

/** 4.4.6: local time, in the years from 1980 to 2107. */
function dosTime(time: Date): [time: number, date: number] {
  const year = Math.min(Math.max(0, time.getFullYear() - 1980), 127);
  return [
    (time.getHours() << 11) | (time.getMinutes() << 5) | (time.getSeconds() >> 1),
    (year << 9) | ((time.getMonth() + 1) << 5) | time.getDate(),
  ];
}

function u16(...values: number[]): Buffer {
  return littleEndian(2, values);
}

function u32(...values: number[]): Buffer {
  return littleEndian(4, values);
}

function u64(...values: number[]): Buffer {
  return littleEndian(8, values);
}

/** Six bytes hold the size of any file, and are the most that Node writes from a number. */
function littleEndian(width: number, values: readonly number[]): Buffer {
  const bytes = Buffer.alloc(width * values.length);
  values.forEach((value, at) => bytes.writeUIntLE(value, at * width, Math.min(width, 6)));
  return bytes;
}
