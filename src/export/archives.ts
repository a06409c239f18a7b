import { basename } from "node:path";
import { writeAtomically, type OutputOptions, type Sink, type Write } from "../archive/atomic-file.js";
import { writeMeasured, type Fixity } from "../archive/fixity.js";
import { changedFiles } from "../crawl/input-file.js";
import type { Run, Warn } from "../run/run.js";
import { writeBag, type Bag } from "./bag.js";
import { extensionOf } from "./destination.js";
import { placeOf, type CrawlFacts } from "./facts.js";
import { storedBytes } from "./select/selection.js";
import type { Packager } from "./wacz/wacz.js";
import { writeWarc, type Contents, type CopyOptions } from "./warc.js";

/** An archive to write. Its path says in which format. */
export interface Archive extends Contents {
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

/** Progress is told after each stretch of this many bytes. */
const PROGRESS_STEP = 1 << 20;

class InputTouched extends Error {}

/** Writes the archives one after another, each whole or not at all. */
export async function writeArchives(
  archives: readonly Archive[],
  options: OutputOptions,
  run: Run,
): Promise<Written[]> {
  const total = archives.reduce((sum, archive) => sum + unwritten(archive).bytes, 0);
  const write = archiveWriter(total, options, run);
  const sizes: Written[] = [];
  for (const archive of archives) sizes.push(await write(archive));
  return sizes;
}

/** Writes the archives of one run, which take `total` bytes from the input. Await each call before the next. */
export function archiveWriter(total: number, options: OutputOptions, run: Run): (archive: Archive) => Promise<Written> {
  let [done, told] = [0, -Infinity];
  const repairs = new Set<string>();
  return (archive) =>
    writeArchive(archive, options, {
      signal: run.signal,
      onCopied(record, { repaired, place }) {
        if (repaired) {
          const key = `${placeOf(archive.crawl, record).file} ${place.offset} ${place.skip}`;
          if (!repairs.has(key)) warnOfRepair(archive.crawl, record, run);
          repairs.add(key);
        }
        done = Math.min(total, done + archive.crawl.records.storedBytes(record));
        if (done < told + PROGRESS_STEP && done < total) return;
        told = done;
        run.progress({ phase: "writing", done, total, unit: "bytes" });
      },
    });
}

/** What a dry run says in place of `writeArchives`. */
export function unwritten({ crawl, records }: Contents): Written {
  return { records: records.length, bytes: storedBytes(crawl, records), sha256: null };
}

/** The numbers of the sources that an archive takes records from, ascending. */
export function sourcesOf({ crawl, records }: Contents): number[] {
  const sources = new Set<number>();
  for (const record of records) sources.add(crawl.records.source(record));
  return [...sources];
}

/**
 * Gzip members are copied unseen, which is safe only from a file that has not been touched since the scan. From one
 * that has, as a running crawler's is, the archive is written again with each record compared.
 */
async function writeArchive(
  archive: Archive,
  guard: OutputOptions,
  options: Omit<CopyOptions, "compare">,
): Promise<Written> {
  const { crawl } = archive;
  const paths = new Set(sourcesOf(archive).map((source) => crawl.sources[source].path));
  const isTouched = async (): Promise<boolean> =>
    (await changedFiles(crawl.files.filter((file) => paths.has(file.path)))).length > 0;
  const attempt = async (compare: boolean): Promise<Written> => {
    let records = 0;
    const fixity = await writeInPlace(archive, guard, options.signal, async (sink) => {
      records = await writeFormat(sink, archive, { ...options, compare });
      if (!compare && (await isTouched())) throw new InputTouched();
      options.signal.throwIfAborted();
    });
    return { records, ...fixity };
  };
  try {
    return await attempt(await isTouched());
  } catch (error) {
    if (!(error instanceof InputTouched)) throw error;
    return attempt(true);
  }
}

function writeInPlace(
  { path, bag }: Archive,
  guard: OutputOptions,
  signal: AbortSignal,
  write: Write,
): Promise<Fixity> {
  if (bag) return writeBag(bag, [basename(path), write], guard, signal);
  return writeAtomically(path, guard, (sink) => writeMeasured(sink, write));
}

async function writeFormat(sink: Sink, archive: Archive, options: CopyOptions): Promise<number> {
  const extension = extensionOf(archive.path);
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
    ...placeOf(crawl, record),
  });
}
