import type { BigIntStats } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { checkPathList, SitecarveError } from "../run/errors.js";
import type { Warn } from "../run/run.js";
import { openStored, type Extent } from "./containers/stored.js";
import { listZip, type ZipEntry } from "./containers/zip.js";
import { readError } from "./file-errors.js";
import { nameOf, type Source } from "./record.js";
import { sniff } from "./sniff.js";

export { listZip, readZipEntry, type ZipEntry } from "./containers/zip.js";

const ARCHIVE_NAME = /\.(w?arc(\.gz|\.zstd?)?(\.open)?|wacz)$/i;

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
  const seen = new Set<string>();
  const isNew = ({ dev, ino }: BigIntStats): boolean => seen.size < seen.add(`${dev}:${ino}`).size;

  async function* archivesIn(folder: string): AsyncGenerator<string> {
    const names = await readdir(folder).catch((error: unknown) => Promise.reject(readError(folder, error) as Error));
    for (const name of names.filter((name) => !name.startsWith(".")).sort()) {
      const path = join(folder, name);
      const stats = await stat(path, { bigint: true }).catch(() => undefined);
      if (stats?.isDirectory()) {
        if (isNew(stats)) yield* archivesIn(path);
      } else if (stats?.isFile() && ((await isKnown?.(path)) || (await isArchive(path, Number(stats.size))))) {
        if (isNew(stats)) yield path;
      } else if (ARCHIVE_NAME.test(name)) passOver(path, warn);
    }
  }

  const paths: string[] = [];
  for (const input of inputs) {
    const stats = await statOf(input);
    if (!isNew(stats)) continue;
    if (stats.isDirectory()) for await (const path of archivesIn(input)) paths.push(path);
    // A crawler that was killed leaves an empty file, and `*.warc.gz` names it with the others.
    else if (inputs.length > 1 && stats.isFile() && stats.size === 0n) passOver(input, warn);
    else paths.push(input);
  }
  if (paths.length > 0) return paths;
  throw new SitecarveError("no-archives", `There is no WARC, ARC or WACZ file in ${inputs.join(", ") || "the input"}.`);
}

/** The streams of records in a file: one, or for a WACZ one for each of its WARCs. */
export async function openSources(path: string, warn: Warn): Promise<Source[]> {
  const stats = await statOf(path);
  if (!stats.isFile()) {
    throw new SitecarveError("not-an-archive", `${path} is not a regular file. Save the archive to a file first.`);
  }
  if (stats.size === 0n) throw new SitecarveError("empty-file", `${path} is empty. Check that it was copied whole.`);
  const sources = await sourcesIn(wholeFile(path, Number(stats.size)), true, warn);
  if (sources.length > 0) return sources;
  throw new SitecarveError("not-an-archive", `${path} is not a WARC, ARC or WACZ file: it holds no record.`);
}

async function sourcesIn(file: Extent, search: boolean, warn: Warn): Promise<Source[]> {
  const zipped = await isZip(file);
  const entries = zipped ? await listZip(file.path) : undefined;
  if (entries) return sourcesInZip(entries, warn);
  const source = await sniff(file, search);
  if (source && zipped) {
    const message = "The ZIP's directory is damaged or missing, so records were looked for in the bytes of the file.";
    warn({ code: "damaged-zip", message, file: file.path });
  }
  return source ? [source] : [];
}

async function sourcesInZip(entries: ZipEntry[], warn: Warn): Promise<Source[]> {
  const sources: Source[] = [];
  // Zipping a WACZ's folder anew puts everything one level down, and on a Mac adds hidden files.
  for (const entry of entries.filter(({ entry }) => /^([^/]+\/)?archive\/(.*\/)?[^./][^/]*$/.test(entry))) {
    const source = await sniff(entry, true);
    if (source) sources.push(source);
    else passOver(nameOf(entry), warn);
  }
  return sources.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
}

/** A file with another name must start as an archive does; one with an archive's name may start with damage. */
async function isArchive(path: string, size: number): Promise<boolean> {
  const named = ARCHIVE_NAME.test(path);
  try {
    return (await sourcesIn(wholeFile(path, size), named, () => undefined)).length > 0;
  } catch (error) {
    if (named) throw error;
    return false;
  }
}

function passOver(file: string, warn: Warn): void {
  warn({ code: "unreadable-file", message: "Passed over: it holds no WARC or ARC record.", file });
}

async function isZip(file: Extent): Promise<boolean> {
  const stored = await openStored(file);
  try {
    return stored.read(0, 4).toString("latin1") === "PK\x03\x04";
  } finally {
    stored.close();
  }
}

function wholeFile(path: string, size: number): Extent {
  return { path, entry: null, start: 0, zippedSize: null, size };
}

async function statOf(path: string): Promise<BigIntStats> {
  try {
    return await stat(path, { bigint: true });
  } catch (error) {
    throw readError(path, error);
  }
}
