// Reads archive files into a `Scan` each. A file is cut into ranges of bytes, which threads read at the same time.
//
//   threads.ts, worker.ts    hand the ranges to threads
//   range.ts                 reads the records of one range into parts
//   record-row.ts            what is kept of a record's headers; credentials.ts looks for secrets in them
//   parser.ts                what is kept of a payload
//   crawlers/                what particular crawlers write down: seeds, page lists, lists of assets
//   sample.ts                reads a few short ranges first, to forecast the memory needed
import { availableParallelism } from "node:os";
import { canSplit } from "../../archive/read.js";
import type { Source } from "../../archive/record.js";
import { openSources } from "../../archive/sources.js";
import type { CustomGroup, Extraction } from "../../features/page.js";
import type { Run } from "../../run/run.js";
import type { Packaging, RecordedSeed } from "../crawl.js";
import type { InputFile } from "../input-files.js";
import type { MemoryBudget } from "../memory.js";
import { joinParts } from "../part/join.js";
import { recordCount, type Part } from "../part/part.js";
import { appendLog, emptyLog, logWarning, type WarningLog } from "../warnings.js";
import { STATED_SEED } from "./crawlers/notes.js";
import { readPackage } from "./crawlers/wacz.js";
import { createParser } from "./parser.js";
import type { RangeScan, SourceRange } from "./range.js";
import { Threads } from "./threads.js";

/** A worker takes as long to start and warm up as this thread takes to read about this much. */
const BYTES_WORTH_A_THREAD = 3 * 2 ** 20;

/** Short ranges share the work evenly between threads. Long ones repeat less, since each range has its own strings. */
const SHORTEST_RANGE = 2 ** 20;
const LONGEST_RANGE = 8 * 2 ** 20;
const RANGES_IN_A_FILE = 16;

/** What one file holds. A shard stores one, field names included. */
export interface Scan {
  /** The sources whose records the part holds, in order. */
  sources: { source: Source; records: number }[];
  part: Part;
  seeds: RecordedSeed[];
  /** For a WACZ. */
  packaging?: Packaging | undefined;
  log: WarningLog;
}

export interface ScanOptions {
  extraction: Extraction;
  /** Functions cannot be sent to a worker or kept in an index. With any of them, one thread reads the archives. */
  custom?: ReadonlyMap<string, CustomGroup> | undefined;
  jobs?: number | undefined;
}

type RangeScanner = (range: SourceRange) => Promise<RangeScan>;

/** Yields each file's scan in order, while later files are being read. */
export async function* scanFiles(
  files: readonly InputFile[],
  { extraction, custom, jobs = availableParallelism() }: ScanOptions,
  budget: MemoryBudget,
  run: Run,
): AsyncGenerator<[InputFile, Scan]> {
  if (files.length === 0) return;
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const threadCount = custom?.size
    ? 1
    : Math.max(1, Math.min(jobs, budget.mostThreads, Math.floor(total / BYTES_WORTH_A_THREAD)));
  const threads = new Threads(await createParser(extraction, custom), total, run);
  const underWay: Promise<Scan>[] = [];
  const scanRange: RangeScanner = async (range) => {
    const scan = await threads.scan(range);
    // An exact range is a second reading, and was counted at the first. The bytes are those read and not the range's,
    // since one gzip member can run far past its end.
    if (!range.exact) budget.count(scan.parts, scan.next - scan.first);
    return scan;
  };
  try {
    if (threadCount > 1) await threads.addWorkers(threadCount - 1, extraction);
    for (const [index, file] of files.entries()) {
      for (const { path } of files.slice(index + underWay.length, index + 2 * threadCount)) {
        const scan = scanFile(path, scanRange);
        // A failure is thrown when this file is awaited, and must not count as unhandled before then.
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

async function scanFile(path: string, scanRange: RangeScanner): Promise<Scan> {
  const log = emptyLog();
  const sources = await openSources(path, (warning) => logWarning(log, warning));
  const scans = await Promise.all(sources.map((source) => scanSource(source, scanRange)));
  for (const scan of scans.flat()) appendLog(log, scan.log);
  const inRecords = scans.flat().flatMap((scan) => scan.seeds);
  const stated = inRecords.filter(({ evidence }) => evidence === STATED_SEED);
  const wacz = sources[0].entry === null ? undefined : await readPackage(path);
  const parts = scans.map((ranges) => ranges.flatMap((scan) => scan.parts));
  return {
    sources: sources.map((source, index) => ({
      source,
      records: parts[index].reduce((sum, part) => sum + recordCount(part), 0),
    })),
    part: joinParts(parts.flat()),
    seeds: stated.length > 0 ? stated : [...(wacz?.seeds ?? []), ...inRecords],
    packaging: wacz?.packaging,
    log,
  };
}

/**
 * Each range looks for its own first record, and can be fooled, as by a WARC file stored inside a record.
 * So a range counts only if it began where the one before it ended, and is otherwise read again from there.
 */
async function scanSource(source: Source, scanRange: RangeScanner): Promise<RangeScan[]> {
  const ranges = rangesOf(source);
  const attempts = await Promise.all(ranges.map((range) => scanRange(range)));
  const scans: RangeScan[] = [];
  let next = 0;
  for (const [index, range] of ranges.entries()) {
    if (next >= range.to) continue;
    const scan =
      attempts[index].first === next ? attempts[index] : await scanRange({ ...range, from: next, exact: true });
    scans.push(scan);
    next = scan.next;
  }
  return scans;
}

/** The ranges depend on the file alone, so that no result can depend on the number of threads. */
function rangesOf(source: Source): SourceRange[] {
  const { size } = source;
  const wanted = Math.min(LONGEST_RANGE, Math.max(SHORTEST_RANGE, size / RANGES_IN_A_FILE));
  const ranges: SourceRange[] = [];
  for (let from = 0; from < size || ranges.length === 0; from = ranges[ranges.length - 1].to) {
    const left = size - from;
    // The last ranges shrink, so that the threads finish together.
    const length = Math.min(wanted, Math.max(SHORTEST_RANGE, left / 4));
    ranges.push({
      source,
      from,
      to: canSplit(source) && length < left ? from + Math.round(length) : size,
      exact: false,
    });
  }
  return ranges;
}
