import { availableParallelism } from "node:os";
import type { CustomGroup, Extraction } from "../../features/page.js";
import type { Run } from "../../run/run.js";
import type { InputFile } from "../input-file.js";
import type { MemoryBudget } from "../memory.js";
import { createParser } from "./parser.js";
import { scanFile, type ScanRange } from "./scan-file.js";
import type { Scan } from "./scan.js";
import { Threads } from "./threads.js";

export interface ScanOptions {
  extraction: Extraction;
  /** Functions cannot be sent to a worker or kept in an index. With any of them, one thread reads the archives. */
  custom?: ReadonlyMap<string, CustomGroup> | undefined;
  jobs?: number | undefined;
}

/** A worker takes as long to start and warm up as this thread takes to read about this much. */
const BYTES_WORTH_A_THREAD = 3 * 2 ** 20;

/** Yields each file's scan in order, while later files are being read. */
export async function* scanFiles(
  files: readonly InputFile[],
  { extraction, custom, jobs = availableParallelism() }: ScanOptions,
  budget: MemoryBudget,
  run: Run,
): AsyncGenerator<[InputFile, Scan]> {
  if (files.length === 0) return;
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const count = custom?.size
    ? 1
    : Math.max(1, Math.min(jobs, budget.mostThreads, Math.floor(total / BYTES_WORTH_A_THREAD)));
  const threads = new Threads(await createParser(extraction, custom), total, run);
  const underWay: Promise<Scan>[] = [];
  const scanRange: ScanRange = async (range) => {
    const scan = await threads.scan(range);
    // A range that is read again, from an exact start, has been counted. One gzip member can run far past its range.
    if (!range.exact) budget.count(scan.parts, scan.next - scan.first);
    return scan;
  };
  try {
    if (count > 1) await threads.addWorkers(count - 1, extraction);
    for (const [index, file] of files.entries()) {
      for (const { path } of files.slice(index + underWay.length, index + 2 * count)) {
        const scan = scanFile(path, scanRange);
        // Its failure is thrown in its turn.
        scan.catch(() => undefined);
        underWay.push(scan);
      }
      yield [file, await (underWay.shift() as Promise<Scan>)];
    }
    run.progress({ phase: "reading", done: total, total, unit: "bytes" });
  } finally {
    await threads.close();
    await Promise.allSettled(underWay);
  }
}
