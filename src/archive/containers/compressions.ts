import type { Compression } from "../record.js";
import type { Container, ContainerFormat } from "./container.js";
import { GZIP } from "./gzip.js";
import type { StoredBytes } from "./stored.js";
import { ZSTD } from "./zstd.js";

const FORMATS: Record<Exclude<Compression, "none">, ContainerFormat> = { gzip: GZIP, zstd: ZSTD };
const FORMAT_NAMES = Object.keys(FORMATS) as (keyof typeof FORMATS)[];

/** Part of a regular expression, for what may follow `.warc` in a file's name: `\.(?:gz|zst|zstd)`. */
export const COMPRESSED_EXTENSION = `\\.(?:${FORMAT_NAMES.flatMap((name) => FORMATS[name].extensions).join("|")})`;

/* eslint-disable no-control-regex -- These are the formats' signatures. */
/**
 * Compressors and archivers that are not read, which are recognised only to tell the user what to unpack. One that
 * joins `FORMATS` leaves this table.
 */
const UNSUPPORTED_PACKINGS: Record<string, RegExp> = {
  bzip2: /^BZh[1-9]1AY&SY/,
  xz: /^\xfd7zXZ\0/,
  lzma: /^\x5d\0\0[^]\0/,
  lzip: /^LZIP\x01/,
  lz4: /^\x04\x22\x4d\x18/,
  compress: /^\x1f\x9d/,
  "7-Zip": /^7z\xbc\xaf\x27\x1c/,
  RAR: /^Rar!\x1a\x07/,
  tar: /^[^]{257}ustar/,
  "gzip twice": /^\x1f\x8b\x08/,
};
/* eslint-enable no-control-regex */

/** The compression of a file that starts with these bytes. */
export function compressionOf(start: Buffer): Compression {
  return FORMAT_NAMES.find((name) => FORMATS[name].hasSignature(start)) ?? "none";
}

/** Undefined for a source that is not compressed. */
export async function openContainer(stored: StoredBytes, compression: Compression): Promise<Container | undefined> {
  return compression === "none" ? undefined : FORMATS[compression].open(stored);
}

/** The name of the unsupported packing that these bytes are the start of, if any. */
export function unsupportedPackingOf(start: Buffer): string | undefined {
  const text = start.toString("latin1");
  return Object.keys(UNSUPPORTED_PACKINGS).find((name) => UNSUPPORTED_PACKINGS[name].test(text));
}
