import { setImmediate as nextTurn } from "node:timers/promises";
import { SitecarveError } from "../../run/errors.js";
import { MAX_ZIP_EXPANSION, SMALL_ZIP_BYTES } from "../limits.js";
import { openStored, stepsOf, unzip, type Extent } from "./stored.js";

export type ZipEntry = Extent & { entry: string };

const [STORED, DEFLATED] = [0, 8];

/** The files in a ZIP, in its own order. Undefined if it has no readable directory. */
export async function listZip(path: string): Promise<ZipEntry[] | undefined> {
  const { default: yauzl } = await import("yauzl");
  const entries: ZipEntry[] = [];
  let zip;
  let total = 0;
  try {
    // Names are decoded here, since yauzl would refuse odd ones, and they never become paths.
    zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
    for await (const file of zip.eachEntry()) {
      const { compressionMethod, compressedSize, uncompressedSize: size } = file;
      const entry = file.fileNameRaw.toString().replaceAll("\\", "/");
      if (entry.endsWith("/")) continue;
      if (file.isEncrypted() || (compressionMethod !== STORED && compressionMethod !== DEFLATED)) {
        throw refusal(path, entry, "is encrypted, or compressed with another method than deflate");
      }
      if ((total += size) > Math.max(SMALL_ZIP_BYTES, MAX_ZIP_EXPANSION * zip.fileSize)) {
        throw refusal(path, entry, `makes the ZIP expand to over ${MAX_ZIP_EXPANSION} times its size`);
      }
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(file, { minimal: true });
      entries.push({ path, entry, start, size, zippedSize: compressionMethod === STORED ? null : compressedSize });
    }
    return entries;
  } catch (error) {
    if (error instanceof SitecarveError) throw error;
    return undefined;
  } finally {
    zip?.close();
  }
}

/** The content of an entry, a piece at a time. */
export async function* readZipEntry(entry: Extent): AsyncGenerator<Buffer> {
  if (entry.zippedSize !== null) {
    yield* unzip(entry, entry.zippedSize);
    return;
  }
  const stored = await openStored(entry);
  try {
    for (const bytes of stepsOf(stored, 0)) {
      yield bytes;
      await nextTurn();
    }
  } finally {
    stored.close();
  }
}

function refusal(path: string, entry: string, reason: string): SitecarveError {
  return new SitecarveError("unsupported-zip", `${entry} in ${path} ${reason}. If you trust it, unzip it first.`);
}
