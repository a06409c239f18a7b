import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { writeAtomically, type OutputOptions } from "../archive/atomic-file.js";
import type { Site } from "../boundary/site.js";
import type { Crawl } from "../crawl/crawl.js";
import type { Run } from "../run/run.js";
import { extensionOf } from "./destination.js";
import { placeOf } from "./place.js";
import { storedBytes } from "./select/selection.js";
import { writeWarc, type Contents, type WarcOptions } from "./warc.js";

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

/** Writes the archives one after another, each whole or not at all. */
export async function writeArchives(archives: readonly Archive[], options: OutputOptions, run: Run): Promise<Size[]> {
  const total = archives.reduce((sum, { crawl, records }) => sum + storedBytes(crawl, records), 0);
  let [done, told] = [0, -Infinity];
  const repairs = new Set<number>();
  const sizes: Size[] = [];
  for (const archive of archives) {
    const size = await writeArchive(archive, options, run.signal, (record, { repaired }) => {
      if (repaired && !repairs.has(record)) warnOfRepair(archive.crawl, record, run);
      if (repaired) repairs.add(record);
      done += archive.crawl.records.storedBytes(record);
      if (done < told + PROGRESS_STEP && done < total) return;
      told = done;
      run.progress({ phase: "writing", done, total, unit: "bytes" });
    });
    sizes.push(size);
  }
  return sizes;
}

async function writeArchive(
  archive: Archive,
  options: OutputOptions,
  signal: AbortSignal,
  onCopied: WarcOptions["onCopied"],
): Promise<Size> {
  const { path, sites } = archive;
  const extension = extensionOf(path);
  let records = 0;
  await writeAtomically(path, options, async (sink) => {
    records =
      extension === ".wacz"
        ? await (await import("./wacz/wacz.js")).writeWacz(sink, archive, sites, { signal, onCopied })
        : await writeWarc(sink, archive, { filename: basename(path), gzip: extension !== ".warc", signal, onCopied });
    signal.throwIfAborted();
  });
  return { records, bytes: (await stat(path)).size };
}

function warnOfRepair(crawl: Crawl, record: number, { warn }: Run): void {
  warn({
    code: "repaired-record",
    message: "This record is cut short. What is left of it was written with its true length and WARC-Truncated.",
    ...placeOf(crawl, record),
  });
}
