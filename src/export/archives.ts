import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { writeAtomically, type OutputOptions, type Sink } from "../archive/atomic-file.js";
import type { Site } from "../boundary/site.js";
import type { Crawl } from "../crawl/crawl.js";
import { changedFiles } from "../crawl/input-file.js";
import type { Run, Warn } from "../run/run.js";
import { extensionOf } from "./destination.js";
import { placeOf } from "./place.js";
import { storedBytes } from "./select/selection.js";
import { writeWarc, type Contents, type CopyOptions } from "./warc.js";

/** An archive to write. Its path says in which format. */
export interface Archive extends Contents {
  readonly path: string;
  readonly sites: readonly Site[];
}

export interface Size {
  records: number;
  bytes: number;
}

/** Progress is told after each stretch of this many bytes. */
const PROGRESS_STEP = 1 << 20;

class InputTouched extends Error {}

/** Writes the archives one after another, each whole or not at all. */
export async function writeArchives(archives: readonly Archive[], options: OutputOptions, run: Run): Promise<Size[]> {
  const total = archives.reduce((sum, { crawl, records }) => sum + storedBytes(crawl, records), 0);
  let [done, told] = [0, -Infinity];
  const repairs = new Set<number>();
  const sizes: Size[] = [];
  for (const archive of archives) {
    const size = await writeArchive(archive, options, {
      signal: run.signal,
      onCopied(record, { repaired }) {
        if (repaired && !repairs.has(record)) warnOfRepair(archive.crawl, record, run);
        if (repaired) repairs.add(record);
        done = Math.min(total, done + archive.crawl.records.storedBytes(record));
        if (done < told + PROGRESS_STEP && done < total) return;
        told = done;
        run.progress({ phase: "writing", done, total, unit: "bytes" });
      },
    });
    sizes.push(size);
  }
  return sizes;
}

/**
 * Gzip members are copied unseen, which is safe only from a file that has not been touched since the scan. From one
 * that has, as a running crawler's is, the archive is written again with each record compared.
 */
async function writeArchive(
  archive: Archive,
  guard: OutputOptions,
  options: Omit<CopyOptions, "compare">,
): Promise<Size> {
  const { path, crawl } = archive;
  const paths = new Set(
    Array.from(
      new Set(archive.records.map((record) => crawl.records.source(record))),
      (source) => crawl.sources[source].path,
    ),
  );
  const isTouched = async (): Promise<boolean> =>
    (await changedFiles(crawl.files.filter((file) => paths.has(file.path)))).length > 0;
  let records = 0;
  const write = (compare: boolean): Promise<void> =>
    writeAtomically(path, guard, async (sink) => {
      records = await writeFormat(sink, archive, { ...options, compare });
      if (!compare && (await isTouched())) throw new InputTouched();
      options.signal.throwIfAborted();
    });
  try {
    await write(await isTouched());
  } catch (error) {
    if (!(error instanceof InputTouched)) throw error;
    await write(true);
  }
  return { records, bytes: (await stat(path)).size };
}

async function writeFormat(sink: Sink, archive: Archive, options: CopyOptions): Promise<number> {
  const extension = extensionOf(archive.path);
  if (extension === ".wacz") return (await import("./wacz/wacz.js")).writeWacz(sink, archive, archive.sites, options);
  return writeWarc(sink, archive, { ...options, filename: basename(archive.path), gzip: extension !== ".warc" });
}

/** Warns of the inputs that have changed since the scan, whose new records no output has. */
export async function warnOfChangedInputs({ files }: Crawl, warn: Warn): Promise<void> {
  const message = "The file changed during this run. The result has it as it was read, and nothing that came later.";
  for (const { path } of await changedFiles(files)) warn({ code: "changed-input", message, file: path });
}

function warnOfRepair(crawl: Crawl, record: number, { warn }: Run): void {
  warn({
    code: "repaired-record",
    message: "This record is cut short. What is left of it was written with its true length and WARC-Truncated.",
    ...placeOf(crawl, record),
  });
}
