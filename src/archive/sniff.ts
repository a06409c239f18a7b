import { containerOf } from "./containers/container.js";
import { openStored, storedIn, type Extent, type Stored } from "./containers/stored.js";
import { readZipEntry } from "./containers/zip.js";
import { FRAME_MAGIC, skippableLength } from "./containers/zstd-frame.js";
import { ARC } from "./framing/arc.js";
import { OPENING_BYTES } from "./framing/grammar.js";
import { lineBreaksAtStart } from "./framing/search.js";
import { WARC } from "./framing/warc.js";
import { MAX_LEADING_GARBAGE_BYTES } from "./limits.js";
import type { Source } from "./record.js";

type Kind = Pick<Source, "format" | "compression">;

/* eslint-disable no-control-regex -- These are the formats' signatures. */
const OTHER_PACKINGS: Record<string, RegExp> = {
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

/**
 * Tells format and compression from the bytes. Undefined if they are no archive. With `search`, a damaged start is no
 * bar: the first record that can be found decides.
 */
export async function sniff(extent: Extent, search: boolean): Promise<Source | undefined> {
  const stored = extent.zippedSize === null ? await openStored(extent) : await beginningOf(extent);
  try {
    const kind = (await kindAtStart(stored, search)) ?? (search ? await firstKind(stored) : undefined);
    return kind && { ...extent, ...kind };
  } finally {
    stored.close();
  }
}

/** The name of a compressor or an archiver that is not read, if it made the file. */
export async function otherPacking(extent: Extent): Promise<string | undefined> {
  const stored = await openStored(extent);
  try {
    const opening = (await openingOf(stored)).content.toString("latin1");
    return Object.keys(OTHER_PACKINGS).find((name) => OTHER_PACKINGS[name].test(opening));
  } finally {
    stored.close();
  }
}

/** The first bytes, decompressed if they can be. */
async function openingOf(
  stored: Stored,
): Promise<{ compression: Kind["compression"]; content: Buffer; isCut: boolean }> {
  const start = stored.read(0, OPENING_BYTES);
  const isZstd = start.subarray(0, 4).equals(FRAME_MAGIC) || skippableLength(stored, 0) > 0;
  const compression = isZstd ? "zstd" : start[0] === 0x1f && start[1] === 0x8b ? "gzip" : "none";
  const container = await containerOf(stored, compression);
  let content = container ? Buffer.alloc(0) : start;
  let isCut = !container && start.length > 0;
  for await (const { bytes, fault } of container?.pieces(0, () => true) ?? []) {
    content = Buffer.concat([content, bytes.subarray(0, OPENING_BYTES)]);
    isCut = fault?.kind === "cut";
    if (fault || content.length >= OPENING_BYTES) break;
  }
  return { compression, content, isCut };
}

async function kindAtStart(stored: Stored, search: boolean): Promise<Kind | undefined> {
  const { compression, content, isCut } = await openingOf(stored);
  // A crawler that dies just after opening a file leaves too little to tell by. That must not stop the other files.
  if (search && isCut && /^(W|WA|WAR|WARC|WARC\/[\d.]*\r?)?$/.test(content.toString("latin1", 0, 16))) {
    return { format: "warc", compression };
  }
  const format = formatOf(content.subarray(lineBreaksAtStart(content)));
  return format && { format, compression };
}

async function firstKind(stored: Stored): Promise<Kind | undefined> {
  const start = stored.read(0, MAX_LEADING_GARBAGE_BYTES);
  let first: Kind | undefined;
  let limit = start.length;
  for (const [format, grammar] of [["warc", WARC] as const, ["arc", ARC] as const]) {
    for (const compression of ["gzip", "zstd", "none"] as const) {
      const container = await containerOf(stored, compression);
      const offset = container?.findMember(0, limit, grammar.opens) ?? grammar.find(start.subarray(0, limit));
      if (offset >= 0 && offset < limit) [first, limit] = [{ format, compression }, offset];
    }
  }
  return first;
}

function formatOf(content: Buffer): Source["format"] | undefined {
  return WARC.opens(content) ? "warc" : ARC.opens(content) ? "arc" : undefined;
}

/** Spares a compressed ZIP entry from being unzipped whole for a look at its start. */
async function beginningOf(extent: Extent): Promise<Stored & { close(): void }> {
  const pieces: Buffer[] = [];
  let length = 0;
  for await (const bytes of readZipEntry(extent)) {
    pieces.push(bytes);
    if ((length += bytes.length) >= MAX_LEADING_GARBAGE_BYTES) break;
  }
  return { ...storedIn(Buffer.concat(pieces)), close: () => undefined };
}
