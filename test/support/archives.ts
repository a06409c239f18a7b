// Packs records in every way that the reader knows, and reads them back.
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import zstd from "@bokuweb/zstd-wasm";
import { expect } from "@jest/globals";
import yazl from "yazl";
import { readRecords } from "../../src/archive/read.js";
import type { ArchiveRecord } from "../../src/archive/record.js";
import { openSources } from "../../src/archive/sources.js";
import type { Warning } from "../../src/run/run.js";

// Jest would compare buffers element by element, which takes most of these tests' time.
expect.addEqualityTesters([(a, b) => (Buffer.isBuffer(a) && Buffer.isBuffer(b) ? a.equals(b) : undefined)]);

export async function readAll(path: string) {
  const warnings: Warning[] = [];
  const warn = (warning: Warning) => void warnings.push(warning);
  const sources = await openSources(path, warn);
  const records: ArchiveRecord[] = [];
  for (const source of sources) for await (const record of readRecords(source, { warn })) records.push(record);
  return { sources, records, warnings, codes: warnings.map(({ code }) => code) };
}

/** A WARC record as the test helpers write it. */
export function bytesOf({ head, block }: ArchiveRecord) {
  return Buffer.concat([head, block, Buffer.from("\r\n\r\n")]);
}

export function arcRecord(url: string, block: string, mime = "text/html", version2 = "") {
  return Buffer.from(`${url} 192.0.2.1 20080430204825 ${mime} ${version2}${Buffer.byteLength(block)}\n${block}\n`);
}

export const ARC_HEADER = arcRecord(
  "filedesc://test.arc",
  "1 0 Test\nURL IP-address Archive-date Content-type Archive-length\n",
  "text/plain",
);

// The package has one instance, which a second init() would break.
await zstd.init();
zstd.init = async () => undefined;

export function zstdFrame(bytes: Buffer, dictionary = Buffer.alloc(0)) {
  const context = zstd.createCCtx();
  const frame = Buffer.from(zstd.compressUsingDict(context, bytes, dictionary, 3));
  zstd.freeCCtx(context);
  return frame;
}

export function skippableFrame(magic: number, content: Buffer) {
  const header = Buffer.alloc(8);
  header.writeUInt32LE(magic);
  header.writeUInt32LE(content.length, 4);
  return Buffer.concat([header, content]);
}

export function slices(bytes: Buffer, size: number) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

/** Each gives the parts of a file. The first three give one part for each record. */
export const PACKINGS: Record<string, (records: Buffer[]) => Buffer[]> = {
  plain: (records) => records,
  "gzip by record": (records) => records.map((bytes) => gzipSync(bytes)),
  "zstd by record": (records) => records.map((bytes) => zstdFrame(bytes)),
  "gzip as a whole": (records) => [gzipSync(Buffer.concat(records))],
  "zstd as a whole": (records) => [zstdFrame(Buffer.concat(records))],
  "gzip in odd members": (records) => slices(Buffer.concat(records), 97).map((bytes) => gzipSync(bytes)),
  "zstd with a dictionary": (records) => [
    skippableFrame(0x184d2a5d, zstdFrame(records[0])),
    ...records.map((bytes) => zstdFrame(bytes, records[0])),
  ],
};

export function zip(files: Record<string, Buffer | string>, { compress = false, zip64 = false } = {}) {
  const file = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) {
    file.addBuffer(Buffer.from(content), name, { compress, forceZip64Format: zip64, mtime: new Date(2024, 0) });
  }
  file.end({ forceZip64Format: zip64, comment: "" });
  return buffer(file.outputStream);
}
