import { isUtf8 } from "node:buffer";
import type { BigIntStats } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { checkPathList, NO_PIPES, SitecarveError } from "../run/errors.js";
import type { Warn } from "../run/run.js";
import { COMPRESSED_EXTENSION } from "./containers/compressions.js";
import { openStored, type Extent } from "./containers/stored.js";
import { isInnerPackage, listZip, localName, type ZipEntry } from "./containers/zip.js";
import { readError, refuseRemote } from "./file-errors.js";
import { sourceName, type Source } from "./record.js";
import { sniff, sniffUnsupportedPacking } from "./sniff.js";

/** A crawler adds `.open` to the name of the file that it is still writing. */
const ARCHIVE_NAME = new RegExp(String.raw`\.(w?arc(${COMPRESSED_EXTENSION})?(\.open)?|wacz)$`, "i");

/** Archives that cannot be read, and that only their names give away: Brotli and encryption have no signature. */
const UNSUPPORTED_ARCHIVE_NAME = /\.(w?arc|wacz)(\.gz)?\.(br|gpg|pgp|enc|age)$/i;

/**
 * The entries of a WACZ that should hold records: those in `archive/`, and any with an archive's name. If someone has
 * unzipped the WACZ and zipped it again, everything is one folder down, and a Mac has added hidden files.
 */
const ARCHIVE_ENTRY = new RegExp(`^([^/]+/)?archive/(.*/)?[^./][^/]*$|(^|/)[^./][^/]*${ARCHIVE_NAME.source}`, "i");

/**
 * The files that the inputs stand for, in the inputs' order. A folder gives the archives in and below it, sorted by
 * name. A file that is reached twice, under any name, is listed once. One that `isKnown` to be an archive is not opened.
 */
export async function findArchives(
  inputs: readonly string[],
  warn: Warn,
  isKnown?: (path: string) => Promise<boolean>,
): Promise<string[]> {
  checkPathList(inputs);
  inputs.forEach(refuseRemote);
  const seen = new Set<string>();
  const isNew = ({ dev, ino }: BigIntStats): boolean => seen.size < seen.add(`${dev}:${ino}`).size;

  async function* archivesIn(folder: string): AsyncGenerator<string> {
    const entries = await readdir(folder, { encoding: "buffer" }).catch((error: unknown) =>
      Promise.reject(readError(folder, error) as Error),
    );
    const garbled = new Set(entries.filter((entry) => !isUtf8(entry)).map(String));
    const names = entries.map(String).filter((name) => !name.startsWith("."));
    for (const name of names.sort()) {
      const path = join(folder, name);
      const stats = garbled.has(name) ? "its name is not UTF-8. Rename it" : await statOrReason(path);
      if (typeof stats === "string") warnOfSkippedFile(path, warn, stats);
      else if (stats.isDirectory()) {
        if (isNew(stats)) yield* archivesIn(path);
      } else if (stats.isFile() && ((await isKnown?.(path)) || (await isArchive(path, Number(stats.size), warn)))) {
        if (isNew(stats)) yield path;
      } else if (!stats.isFile() && ARCHIVE_NAME.test(name)) warnOfSkippedFile(path, warn);
    }
  }

  const paths: string[] = [];
  for (const input of inputs) {
    const stats = await statOrThrow(input);
    if (stats.isFIFO() || stats.isSocket())
      throw new SitecarveError("not-an-archive", `${input} is no file. ${NO_PIPES}`);
    if (!isNew(stats)) continue;
    if (stats.isDirectory()) for await (const path of archivesIn(input)) paths.push(path);
    // A crawler that was killed leaves an empty file, and `*.warc.gz` names it with the others.
    else if (inputs.length > 1 && stats.isFile() && stats.size === 0n) warnOfSkippedFile(input, warn);
    else paths.push(input);
  }
  if (paths.length > 0) return paths;
  throw new SitecarveError("no-archives", `There is no WARC, ARC or WACZ file in ${inputs.join(", ") || "the input"}.`);
}

/** The streams of records in a file: one, or for a WACZ one for each of its WARCs. */
export async function openSources(path: string, warn: Warn): Promise<Source[]> {
  const stats = await statOrThrow(path);
  if (!stats.isFile()) {
    throw new SitecarveError("not-an-archive", `${path} is not a regular file. Save the archive to a file first.`);
  }
  if (stats.size === 0n) throw new SitecarveError("empty-file", `${path} is empty. Check that it was copied whole.`);
  const file = extentOfFile(path, Number(stats.size));
  const sources = await sourcesIn(file, true, warn);
  if (sources.length > 0) return sources;
  const packing = await sniffUnsupportedPacking(file);
  const cause = packing ? adviceToUnpack(packing) : "it holds no record";
  throw new SitecarveError("not-an-archive", `${path} is not a WARC, ARC or WACZ file: ${cause}.`);
}

async function sourcesIn(file: Extent, mayStartDamaged: boolean, warn: Warn): Promise<Source[]> {
  const zipped = await isZip(file);
  const entries = zipped ? await listZip(file.path) : undefined;
  if (entries) return sourcesInZip(entries, warn);
  const source = await sniff(file, mayStartDamaged);
  if (source && zipped) {
    const message = "The ZIP's directory is damaged or missing, so records were looked for in the bytes of the file.";
    warn({ code: "damaged-zip", message, file: file.path });
  }
  return source ? [source] : [];
}

async function sourcesInZip(entries: ZipEntry[], warn: Warn): Promise<Source[]> {
  const sources: Source[] = [];
  const packages = new Set(entries.map(({ within }) => within?.entry));
  for (const entry of entries) {
    if (isInnerPackage(entry) && packages.has(entry.entry)) continue;
    if (!ARCHIVE_ENTRY.test(localName(entry))) continue;
    const source = /\.wacz$/i.test(entry.entry) ? undefined : await sniff(entry, true);
    if (source) sources.push(source);
    else
      warnOfSkippedFile(
        sourceName(entry),
        warn,
        /\.wacz$/i.test(entry.entry) ? "it is damaged, or nested too deep" : undefined,
      );
  }
  return sources.sort((a, b) => (sourceName(a) < sourceName(b) ? -1 : 1));
}

/**
 * Whether a file in an input folder is an archive. One with an archive's name may start with damage; any other must
 * start as an archive does. Warns of a file that is none, if it may hide some of the crawl.
 */
async function isArchive(path: string, size: number, warn: Warn): Promise<boolean> {
  const [file, hasArchiveName] = [extentOfFile(path, size), ARCHIVE_NAME.test(path)];
  try {
    if ((await sourcesIn(file, hasArchiveName, () => undefined)).length > 0) return true;
    const packing = await sniffUnsupportedPacking(file);
    if (packing) warnOfSkippedFile(path, warn, adviceToUnpack(packing));
    else if (hasArchiveName || UNSUPPORTED_ARCHIVE_NAME.test(path)) warnOfSkippedFile(path, warn);
  } catch (error) {
    if (hasArchiveName || !(error instanceof SitecarveError)) throw error;
    warnOfSkippedFile(path, warn, `it cannot be looked into. ${error.message.replace(/\.$/, "")}`);
  }
  return false;
}

/**
 * A file's details, or why there are none. A link to nothing deserves a warning: it may be to a disk that is not
 * mounted.
 */
function statOrReason(path: string): Promise<BigIntStats | string> {
  return stat(path, { bigint: true }).catch((error: unknown) =>
    (error as NodeJS.ErrnoException).code === "ENOENT" ? "it is a link to nothing" : "it cannot be opened",
  );
}

function adviceToUnpack(packing: string): string {
  return `it is packed with ${packing}, which is not read. If it holds archives, unpack it first`;
}

function warnOfSkippedFile(file: string, warn: Warn, cause = "it holds no WARC or ARC record"): void {
  warn({ code: "unreadable-file", message: `Passed over: ${cause}.`, file });
}

async function isZip(file: Extent): Promise<boolean> {
  const stored = await openStored(file);
  try {
    return stored.read(0, 4).toString("latin1") === "PK\x03\x04";
  } finally {
    stored.close();
  }
}

function extentOfFile(path: string, size: number): Extent {
  return { path, entry: null, start: 0, zippedSize: null, size };
}

async function statOrThrow(path: string): Promise<BigIntStats> {
  try {
    return await stat(path, { bigint: true });
  } catch (error) {
    throw readError(path, error);
  }
}
