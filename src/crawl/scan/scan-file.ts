import { canSplit } from "../../archive/read.js";
import type { Source } from "../../archive/record.js";
import { openSources } from "../../archive/sources.js";
import { joinParts } from "../join-parts.js";
import { recordCount } from "../part.js";
import { appendLog, emptyLog, logWarning } from "../warnings.js";
import { STATED_SEED } from "./crawlers/notes.js";
import { readPackage } from "./crawlers/wacz.js";
import type { Range, RangeScan } from "./scan-range.js";
import type { Scan } from "./scan.js";

export type ScanRange = (range: Range) => Promise<RangeScan>;

/** Short ranges share the work evenly between threads; long ones meet each string fewer times. */
const SHORTEST_RANGE = 2 ** 20;
const LONGEST_RANGE = 8 * 2 ** 20;
const RANGES_IN_A_FILE = 16;

export async function scanFile(path: string, scanRange: ScanRange): Promise<Scan> {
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
async function scanSource(source: Source, scanRange: ScanRange): Promise<RangeScan[]> {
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
function rangesOf(source: Source): Range[] {
  const { size } = source;
  const wanted = Math.min(LONGEST_RANGE, Math.max(SHORTEST_RANGE, size / RANGES_IN_A_FILE));
  const ranges: Range[] = [];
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
