import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createInflateRaw } from "node:zlib";
import { readError, writeError } from "../file-errors.js";
import { sourceName, type Source } from "../record.js";

const STEP_BYTES = 1 << 18;

/** No record compresses to less, so a flood of magic bytes need not be tried one by one. */
const SMALLEST_MEMBER_BYTES = 40;

/** Where a source's bytes lie, whatever they hold. */
export type Extent = Omit<Source, "format" | "compression">;

/**
 * A source's bytes before gzip or zstd is undone. Reads are synchronous: a trip to the thread pool costs more than most
 * records do.
 */
export interface StoredBytes {
  readonly size: number;
  /** Fewer bytes than asked for only at the end. */
  read(offset: number, length: number): Buffer;
}

export interface OpenStoredBytes extends StoredBytes {
  close(): void;
}

export async function openStored(extent: Extent): Promise<OpenStoredBytes> {
  const { size, zippedSize } = extent;
  if (zippedSize === null) return openSlice(extent, size);
  return sliceOf(wholeFile(await unzipToScratch(extent, zippedSize), sourceName(extent)), 0, size);
}

export function storedInMemory(bytes: Buffer): StoredBytes {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** The stored bytes from `from` to `to`, a step at a time. */
export function* readInSteps(stored: StoredBytes, from: number, to = stored.size): Generator<Buffer> {
  for (let offset = from; offset < to; offset += STEP_BYTES) {
    yield stored.read(offset, Math.min(STEP_BYTES, to - offset));
  }
}

/** Where a member may start in [from, to): at `magic`, with room for a record before the next. */
export function* possibleMemberStarts(stored: StoredBytes, magic: Buffer, from: number, to: number): Generator<number> {
  const step = 1 << 16;
  for (let offset = from; offset < to; offset += step) {
    const bytes = stored.read(offset, Math.min(step, to - offset) + magic.length - 1);
    for (let at = bytes.indexOf(magic), next; at >= 0; at = next) {
      next = bytes.indexOf(magic, at + 1);
      if (next < 0 || next - at >= SMALLEST_MEMBER_BYTES) yield offset + at;
    }
  }
}

/** The bytes of a compressed ZIP entry, as far as they can be read. */
export async function* unzip(extent: Extent, zippedSize: number): AsyncGenerator<Buffer> {
  const { path, size } = extent;
  const zipped = await openSlice(extent, zippedSize);
  const steps = Readable.from(readInSteps(zipped, 0));
  const inflate = pipeline(steps, createInflateRaw(), () => undefined);
  let length = 0;
  try {
    for await (const bytes of inflate as AsyncIterable<Buffer>) {
      yield bytes.subarray(0, size - length);
      if ((length += bytes.length) >= size) return;
    }
  } catch (error) {
    // An entry that breaks off reads as a cut file, which the reader reports.
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw readError(path, error);
  } finally {
    steps.destroy();
    zipped.close();
  }
}

/**
 * The first `size` bytes of an extent in its file or inner WACZ. If the ZIP compresses them, they are still compressed.
 */
async function openSlice(extent: Extent, size: number): Promise<OpenStoredBytes> {
  const { path, within, start } = extent;
  return sliceOf(within ? await openStored(within) : wholeFile(openToRead(path), sourceName(extent)), start, size);
}

function sliceOf(whole: Omit<OpenStoredBytes, "size">, start: number, size: number): OpenStoredBytes {
  return {
    size,
    read: (offset, length) => whole.read(start + offset, Math.max(0, Math.min(length, size - offset))),
    close: () => whole.close(),
  };
}

function wholeFile(descriptor: number, name: string): Omit<OpenStoredBytes, "size"> {
  const read = (offset: number, length: number): Buffer => {
    const bytes = Buffer.allocUnsafe(length);
    try {
      return bytes.subarray(0, length && readSync(descriptor, bytes, 0, length, offset));
    } catch (error) {
      throw readError(name, error);
    }
  };
  return { read, close: () => closeSync(descriptor) };
}

function openToRead(path: string): number {
  try {
    return openSync(path, "r");
  } catch (error) {
    throw readError(path, error);
  }
}

/**
 * A compressed ZIP entry cannot be read from the middle, so it is unzipped to a temporary file, whose descriptor is
 * returned. The file is unlinked at once, so that not even a kill leaves it behind.
 */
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
    throw writeError(`a scratch copy of ${sourceName(extent)} in ${tmpdir()}`, error);
  }
}
