import { compressionOf, openContainer, unsupportedPackingOf } from "./containers/compressions.js";
import { openStored, storedInMemory, type Extent, type StoredBytes } from "./containers/stored.js";
import { readZipEntry } from "./containers/zip.js";
import { GRAMMARS, OPENING_BYTES } from "./framing/grammars.js";
import { lineBreaksAtStart } from "./framing/record-reader.js";
import { COMPRESSIONS, type Compression, type Source } from "./record.js";

/** A file with no record in this many bytes from its start is refused as no archive. */
const MAX_LEADING_GARBAGE_BYTES = 4 * 2 ** 20;

/** Each search stops where an earlier one found a record, so the slow search of plain bytes comes last. */
const SEARCH_ORDER: readonly Compression[] = [...COMPRESSIONS.filter((name) => name !== "none"), "none"];

/** Nothing at all, or a part of the first line of a WARC record. */
const UNFINISHED_VERSION_LINE = /^(W|WA|WAR|WARC|WARC\/[\d.]*\r?)?$/;

type FileType = Pick<Source, "format" | "compression">;

/**
 * Tells format and compression from the bytes. Undefined if they are no archive. With `mayStartDamaged`, the first
 * record that can be found decides, whatever comes before it.
 */
export async function sniff(extent: Extent, mayStartDamaged: boolean): Promise<Source | undefined> {
  const stored = extent.zippedSize === null ? await openStored(extent) : await unzipBeginning(extent);
  try {
    const type =
      (await typeAtStart(stored, mayStartDamaged)) ?? (mayStartDamaged ? await typeOfFirstRecord(stored) : undefined);
    return type && { ...extent, ...type };
  } finally {
    stored.close();
  }
}

/** The name of a compressor or an archiver that is not read, if it made the file. */
export async function sniffUnsupportedPacking(extent: Extent): Promise<string | undefined> {
  const stored = await openStored(extent);
  try {
    return unsupportedPackingOf((await openingOf(stored)).content);
  } finally {
    stored.close();
  }
}

async function typeAtStart(stored: StoredBytes, mayStartDamaged: boolean): Promise<FileType | undefined> {
  const { compression, content, isCut } = await openingOf(stored);
  // A crawler that dies just after opening a file leaves too little to tell by. That must not stop the other files.
  if (mayStartDamaged && isCut && UNFINISHED_VERSION_LINE.test(content.toString("latin1", 0, 16))) {
    return { format: "warc", compression };
  }
  const format = formatOf(content.subarray(lineBreaksAtStart(content)));
  return format && { format, compression };
}

async function typeOfFirstRecord(stored: StoredBytes): Promise<FileType | undefined> {
  const start = stored.read(0, MAX_LEADING_GARBAGE_BYTES);
  let first: FileType | undefined;
  let limit = start.length;
  for (const format of ["warc", "arc"] as const) {
    const { startsRecord, findHeader } = GRAMMARS[format];
    for (const compression of SEARCH_ORDER) {
      const container = await openContainer(stored, compression);
      const offset = container?.findMember(0, limit, startsRecord) ?? findHeader(start.subarray(0, limit));
      if (offset >= 0 && offset < limit) [first, limit] = [{ format, compression }, offset];
    }
  }
  return first;
}

/** The first bytes, decompressed if they can be. */
async function openingOf(stored: StoredBytes): Promise<{ compression: Compression; content: Buffer; isCut: boolean }> {
  const start = stored.read(0, OPENING_BYTES);
  const compression = compressionOf(start);
  const container = await openContainer(stored, compression);
  let content = container ? Buffer.alloc(0) : start;
  let isCut = !container && start.length > 0;
  for await (const { bytes, fault } of container?.pieces(0, () => true) ?? []) {
    content = Buffer.concat([content, bytes.subarray(0, OPENING_BYTES)]);
    isCut = fault?.kind === "cut";
    if (fault || content.length >= OPENING_BYTES) break;
  }
  return { compression, content, isCut };
}

function formatOf(content: Buffer): Source["format"] | undefined {
  return GRAMMARS.warc.startsRecord(content) ? "warc" : GRAMMARS.arc.startsRecord(content) ? "arc" : undefined;
}

/** Spares a compressed ZIP entry from being unzipped whole for a look at its start. */
async function unzipBeginning(extent: Extent): Promise<StoredBytes & { close(): void }> {
  const pieces: Buffer[] = [];
  let length = 0;
  for await (const bytes of readZipEntry(extent)) {
    pieces.push(bytes);
    if ((length += bytes.length) >= MAX_LEADING_GARBAGE_BYTES) break;
  }
  return { ...storedInMemory(Buffer.concat(pieces)), close: () => undefined };
}
