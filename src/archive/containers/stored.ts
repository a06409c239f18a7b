import { randomUUID } from "node:crypto";
import { closeSync, createReadStream, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createInflateRaw } from "node:zlib";
import { readError, writeError } from "../file-errors.js";
import { nameOf, type Source } from "../record.js";

/** Where a source's bytes lie, whatever they hold. */
export type Extent = Omit<Source, "format" | "compression">;

/** A source's bytes as stored. Reads are synchronous: a trip to the thread pool costs more than most records do. */
export interface Stored {
  readonly size: number;
  /** Fewer bytes than asked for only at the end. */
  read(offset: number, length: number): Buffer;
}

export interface OpenStored extends Stored {
  close(): void;
}

export async function openStored(extent: Extent): Promise<OpenStored> {
  const { path, size, zippedSize } = extent;
  const descriptor = zippedSize === null ? openToRead(path) : await unzipToScratch(extent, zippedSize);
  const start = zippedSize === null ? extent.start : 0;
  const read = (offset: number, length: number): Buffer => {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - offset)));
    try {
      return bytes.subarray(0, bytes.length && readSync(descriptor, bytes, 0, bytes.length, start + offset));
    } catch (error) {
      throw readError(nameOf(extent), error);
    }
  };
  return { size, read, close: () => closeSync(descriptor) };
}

export function storedIn(bytes: Buffer): Stored {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

const STEP_BYTES = 1 << 18;

/** The stored bytes from `from` to `to`, a step at a time. */
export function* stepsOf(stored: Stored, from: number, to = stored.size): Generator<Buffer> {
  for (let offset = from; offset < to; offset += STEP_BYTES) {
    yield stored.read(offset, Math.min(STEP_BYTES, to - offset));
  }
}

/** No record compresses to less, so a flood of magic bytes need not be tried one by one. */
const SMALLEST_MEMBER = 40;

/** Where a member may start in [from, to): at `magic`, with room for a record before the next. */
export function* possibleStarts(stored: Stored, magic: Buffer, from: number, to: number): Generator<number> {
  const step = 1 << 16;
  for (let offset = from; offset < to; offset += step) {
    const bytes = stored.read(offset, Math.min(step, to - offset) + magic.length - 1);
    for (let at = bytes.indexOf(magic), next; at >= 0; at = next) {
      next = bytes.indexOf(magic, at + 1);
      if (next < 0 || next - at >= SMALLEST_MEMBER) yield offset + at;
    }
  }
}

/** The bytes of a compressed ZIP entry, as far as they can be read. */
export async function* unzip({ path, start, size }: Extent, zippedSize: number): AsyncGenerator<Buffer> {
  const zipped = createReadStream(path, { start, end: start + zippedSize });
  const inflate = pipeline(zipped, createInflateRaw(), () => undefined);
  let length = 0;
  try {
    for await (const bytes of inflate as AsyncIterable<Buffer>) {
      yield bytes.subarray(0, size - length);
      if ((length += bytes.length) >= size) return;
    }
  } catch (error) {
    // An entry that breaks off reads as a cut file, which the reader reports.
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw readError(path, error);
  }
}

function openToRead(path: string): number {
  try {
    return openSync(path, "r");
  } catch (error) {
    throw readError(path, error);
  }
}

/** A compressed ZIP entry cannot be read from the middle. Its copy has no name, so that not even a kill leaves it. */
async function unzipToScratch(extent: Extent, zippedSize: number): Promise<number> {
  const path = join(tmpdir(), `sitecarve-${randomUUID()}`);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "wx+", 0o600);
    unlinkSync(path);
    for await (const bytes of unzip(extent, zippedSize)) writeFileSync(descriptor, bytes);
    return descriptor;
  } catch (error) {
    if (descriptor !== undefined) closeSync(descriptor);
    throw writeError(`a scratch copy of ${nameOf(extent)} in ${tmpdir()}`, error);
  }
}
