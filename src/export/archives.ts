// Everything that is written from a crawl. This file writes archives, for `filter`, `remove` and `write` alike.
//
//   usage/, select/      who uses each file; which records a site keeps
//   site-archives.ts     from those records to the archives of `filter`; destination.ts names them
//   warc.ts, wacz/       the two formats; bag.ts wraps either, and provenance.ts has their warcinfo
//   facts.ts             all that those writers know of a crawl; plan-file/ saves it for `write`
//   summary.ts           what was kept and dropped; ledger.ts says it for every record
//   warnings.ts          what a person should know of a selection, with disclosures.ts and missing-originals.ts
//   scope/               rules for the next crawl
//   saved-overrides.ts   a person's corrections, for the next run
//   feature-vectors.ts   pages as vectors, for other tools; feature-files.ts writes them
import { basename } from "node:path";
import { writeAtomically, type OutputGuard, type Sink, type Write } from "../archive/atomic-file.js";
import { writeMeasured, type Fixity } from "../archive/fixity.js";
import { changedFiles } from "../crawl/input-files.js";
import type { Run, Warn } from "../run/run.js";
import { writeBag, type Bag } from "./bag.js";
import { archiveExtensionOf } from "./destination.js";
import { locationOf, type CrawlFacts } from "./facts.js";
import { storedBytes } from "./select/selection.js";
import type { Packager } from "./wacz/wacz.js";
import { writeWarc, type CopyOptions, type WarcContents } from "./warc.js";

/** An archive to write. Its path says in which format. */
export interface Archive extends WarcContents {
  readonly path: string;
  readonly seeds: readonly string[];
  /** For a WACZ. */
  readonly packager?: Packager;
  readonly bag?: Bag;
}

export interface Size {
  records: number;
  bytes: number;
}

/** An archive as written. In a dry run: what it would take from the input, as stored there, and no hash. */
export interface Written extends Size {
  /** Of the file, in lower-case hex. */
  sha256: string | null;
}

/** Progress is reported after each stretch of this many bytes. */
const PROGRESS_STEP = 1 << 20;

/** Abandons a copy, so that it starts again with each record compared. */
class InputChanged extends Error {}

/** Writes the archives one after another, each whole or not at all. */
export async function writeArchives(archives: readonly Archive[], options: OutputGuard, run: Run): Promise<Written[]> {
  const total = archives.reduce((sum, archive) => sum + dryRunSize(archive).bytes, 0);
  const write = archiveWriter(total, options, run);
  const sizes: Written[] = [];
  for (const archive of archives) sizes.push(await write(archive));
  return sizes;
}

/** Writes the archives of one run, which take `total` bytes from the input. Await each call before the next. */
export function archiveWriter(total: number, options: OutputGuard, run: Run): (archive: Archive) => Promise<Written> {
  let [done, reported] = [0, -Infinity];
  const repairs = new Set<string>();
  return (archive) =>
    writeArchive(archive, options, {
      signal: run.signal,
      onCopied(record, { repaired, place }) {
        if (repaired) {
          const key = `${locationOf(archive.crawl, record).file} ${place.offset} ${place.skip}`;
          if (!repairs.has(key)) warnOfRepair(archive.crawl, record, run);
          repairs.add(key);
        }
        done = Math.min(total, done + archive.crawl.records.storedBytes(record));
        if (done < reported + PROGRESS_STEP && done < total) return;
        reported = done;
        run.progress({ phase: "writing", done, total, unit: "bytes" });
      },
    });
}

/** What a dry run says in place of `writeArchives`. */
export function dryRunSize({ crawl, records }: WarcContents): Written {
  return { records: records.length, bytes: storedBytes(crawl, records), sha256: null };
}

/** The numbers of the sources that an archive takes records from, ascending. */
export function sourcesOf({ crawl, records }: WarcContents): number[] {
  const sources = new Set<number>();
  for (const record of records) sources.add(crawl.records.source(record));
  return [...sources];
}

/**
 * Gzip members are copied without being read, which is safe only if their file has not changed since the scan. If it
 * has, as a running crawler's does, the archive is written again with each record compared.
 */
async function writeArchive(
  archive: Archive,
  output: OutputGuard,
  options: Omit<CopyOptions, "compare">,
): Promise<Written> {
  const { crawl } = archive;
  const paths = new Set(sourcesOf(archive).map((source) => crawl.sources[source].path));
  const hasChanged = async (): Promise<boolean> =>
    (await changedFiles(crawl.files.filter((file) => paths.has(file.path)))).length > 0;
  const attempt = async (compare: boolean): Promise<Written> => {
    let records = 0;
    const fixity = await writeFileOrBag(archive, output, options.signal, async (sink) => {
      records = await writeFormat(sink, archive, { ...options, compare });
      if (!compare && (await hasChanged())) throw new InputChanged();
      options.signal.throwIfAborted();
    });
    return { records, ...fixity };
  };
  try {
    return await attempt(await hasChanged());
  } catch (error) {
    if (!(error instanceof InputChanged)) throw error;
    return attempt(true);
  }
}

function writeFileOrBag(
  { path, bag }: Archive,
  output: OutputGuard,
  signal: AbortSignal,
  write: Write,
): Promise<Fixity> {
  if (bag) return writeBag(bag, [basename(path), write], output, signal);
  return writeAtomically(path, output, (sink) => writeMeasured(sink, write));
}

async function writeFormat(sink: Sink, archive: Archive, options: CopyOptions): Promise<number> {
  const extension = archiveExtensionOf(archive.path);
  if (extension === ".wacz" && archive.packager) {
    return (await import("./wacz/wacz.js")).writeWacz(sink, archive, archive.packager, options);
  }
  return writeWarc(sink, archive, { ...options, filename: basename(archive.path), gzip: extension !== ".warc" });
}

/** Warns of the inputs that have changed since the scan, whose new records no output has. */
export async function warnOfChangedInputs({ files }: Pick<CrawlFacts, "files">, warn: Warn): Promise<void> {
  const message = "The file changed during this run. The result has it as it was read, and nothing that came later.";
  for (const { path } of await changedFiles(files)) warn({ code: "changed-input", message, file: path });
}

function warnOfRepair(crawl: CrawlFacts, record: number, { warn }: Run): void {
  warn({
    code: "repaired-record",
    message: "This record is cut short. What is left of it was written with its true length and WARC-Truncated.",
    ...locationOf(crawl, record),
  });
}
