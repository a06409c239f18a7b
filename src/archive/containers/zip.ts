import { stat } from "node:fs/promises";
import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ZipFile } from "yauzl";
import { SitecarveError } from "../../run/errors.js";
import { openStored, readInSteps, unzip, type Extent, type StoredBytes } from "./stored.js";

/** A WACZ whose files come to over `SMALL_ZIP_BYTES`, and to over this many times its own size, is refused. */
const MAX_ZIP_EXPANSION = 200;
const SMALL_ZIP_BYTES = 64 * 2 ** 20;

export type ZipEntry = Extent & { entry: string };

/** ZIP's numbers for its compression methods. */
const [STORED, DEFLATED] = [0, 8];

/** The files in a ZIP, in its own order, each inner WACZ followed by its own. Undefined if it has no readable directory. */
export async function listZip(path: string): Promise<ZipEntry[] | undefined> {
  const { size } = await stat(path);
  const budget = { bytes: Math.max(SMALL_ZIP_BYTES, MAX_ZIP_EXPANSION * size) };
  const outer = await entriesOf({ path, entry: null, start: 0, zippedSize: null, size }, budget);
  const entries: ZipEntry[] = [];
  for (const entry of outer ?? []) {
    entries.push(entry);
    if (isInnerPackage(entry)) for (const inner of (await entriesOf(entry, budget)) ?? []) entries.push(inner);
  }
  return outer && entries;
}

/** A WACZ inside a WACZ, as in Browsertrix's download of a crawl in several parts. */
export function isInnerPackage({ entry, within }: ZipEntry): boolean {
  return !within && /(?:^|\/)[^./][^/]*\.wacz$/i.test(entry);
}

/** An entry's name within the WACZ that holds it directly: `part.wacz#pages/pages.jsonl` gives `pages/pages.jsonl`. */
export function localName({ entry, within }: ZipEntry): string {
  return within ? entry.slice(`${within.entry ?? ""}#`.length) : entry;
}

/** The content of an entry, a piece at a time. */
export async function* readZipEntry(entry: Extent): AsyncGenerator<Buffer> {
  if (entry.zippedSize !== null) {
    yield* unzip(entry, entry.zippedSize);
    return;
  }
  const stored = await openStored(entry);
  try {
    for (const bytes of readInSteps(stored, 0)) {
      yield bytes;
      await nextTurn();
    }
  } finally {
    stored.close();
  }
}

/** `budget` is how many more bytes the entries may unzip to. An inner WACZ shares it with the outer one. */
async function entriesOf(extent: Extent, budget: { bytes: number }): Promise<ZipEntry[] | undefined> {
  const { path, entry: outerName } = extent;
  const entries: ZipEntry[] = [];
  const stored = await openStored(extent);
  try {
    const zip = await openZip(stored);
    for await (const file of zip.eachEntry()) {
      const { compressionMethod, compressedSize, uncompressedSize: size } = file;
      const name = file.fileNameRaw.toString().replaceAll("\\", "/");
      if (name.endsWith("/")) continue;
      const entry = outerName === null ? name : `${outerName}#${name}`;
      if (file.isEncrypted() || (compressionMethod !== STORED && compressionMethod !== DEFLATED)) {
        throw unsupportedZip(path, entry, "is encrypted, or compressed with another method than deflate");
      }
      if ((budget.bytes -= size) < 0) {
        throw unsupportedZip(path, entry, `makes the ZIP expand to over ${MAX_ZIP_EXPANSION} times its size`);
      }
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(file, { minimal: true });
      const zippedSize = compressionMethod === STORED ? null : compressedSize;
      entries.push({ path, entry, start, size, zippedSize, ...(outerName !== null && { within: extent }) });
    }
    return entries;
  } catch (error) {
    if (error instanceof SitecarveError) throw error;
    return undefined;
  } finally {
    stored.close();
  }
}

async function openZip(stored: StoredBytes): Promise<ZipFile> {
  const { default: yauzl } = await import("yauzl");
  class Reader extends yauzl.RandomAccessReader {
    override _readStreamForRange(start: number, end: number): Readable {
      return Readable.from(readInSteps(stored, start, end), { objectMode: false });
    }
  }
  // Names are decoded by the caller, since yauzl would refuse odd ones, and they never become paths.
  return yauzl.fromRandomAccessReaderPromise(new Reader(), stored.size, { autoClose: false, decodeStrings: false });
}

function unsupportedZip(path: string, entry: string, reason: string): SitecarveError {
  return new SitecarveError("unsupported-zip", `${entry} in ${path} ${reason}. If you trust it, unzip it first.`);
}
