import type { Warn } from "../run/run.js";
import { Cursor } from "./framing/cursor.js";
import { Scanner, type Report } from "./framing/scanner.js";
import { findRecord } from "./framing/search.js";
import { describe, field, nameOf, type ArchiveRecord, type Place, type Source } from "./record.js";
import { Seeker, withSeeker } from "./seeker.js";

export { isDamage } from "./damage.js";

export interface ReadOptions {
  warn: Warn;
  from?: number | undefined;
  to?: number | undefined;
  /** A record is known to start at `from`, so do not look for one. */
  exact?: boolean | undefined;
  /** Told of each further stretch of stored bytes that has been read. The counts add up to the range's length. */
  onBytes?: ((count: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** Ranges meet, and so give each record once, where one's `next` is the other's `first`. */
export interface RangeRead {
  /** Where reading really began. */
  first: number;
  /** Where the next range must begin. */
  next: number;
}

/**
 * Yields the records that start in [from, to), and any after them that start in the middle of a member, where no
 * range can begin. Damage gives a warning, and reading goes on at the next whole record.
 */
export async function* readRecords(source: Source, options: ReadOptions): AsyncGenerator<ArchiveRecord, RangeRead> {
  const { warn, from = 0, exact, onBytes, signal } = options;
  const to = Math.min(options.to ?? Infinity, source.size);
  if (from >= to) return { first: from, next: from };
  const report: Report = (code, message, offset) => warn({ code, message, file: nameOf(source), offset });
  const cursor = await Cursor.open(source, signal);
  try {
    const first = from === 0 || exact ? from : await firstRecord(cursor, from, to);
    let [next, told] = [first, from];
    const scanner = new Scanner(cursor, await cursor.seek({ offset: first, skip: 0 }), report);
    while (first < to) {
      const start = await scanner.nextHeader();
      next = start?.offset ?? source.size;
      if (!start || (next >= to && start.skip === 0)) break;
      const reached = Math.min(next, to);
      onBytes?.(reached - told);
      told = reached;
      const record = await scanner.readRecord(start.header, start);
      if (!record) continue;
      if (source.format === "arc" || source.compression === "zstd") record.place.memberLength = 0;
      reportOddFields(record, source, report);
      yield record;
    }
    onBytes?.(to - told);
    return { first, next };
  } finally {
    await cursor.close();
  }
}

/** Whether ranges of a source can be read apart at no extra cost. */
export function canSplit(source: Source): boolean {
  return source.zippedSize === null;
}

export async function readRecordAt(source: Source, place: Place): Promise<ArchiveRecord> {
  return withSeeker(source, (seeker) => seeker.recordAt(place));
}

/** For many records, far cheaper than `readRecordAt` if the places ascend. */
export async function* readRecordsAt(source: Source, places: Iterable<Place>): AsyncGenerator<ArchiveRecord> {
  const seeker = new Seeker(source);
  try {
    for (const place of places) yield await seeker.recordAt(place);
  } finally {
    await seeker.close();
  }
}

async function firstRecord(cursor: Cursor, from: number, to: number): Promise<number> {
  if (cursor.container) return cursor.container.findMember(from, to, cursor.grammar.opens);
  const { position, found } = await findRecord(cursor, await cursor.seek({ offset: from - 1, skip: 0 }), to);
  if (found && position < from) return firstRecord(cursor, from + 1, to);
  return found ? Math.min(position, to) : to;
}

const ISO_DATE = /^\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d(\.\d{1,9})?)?(Z|[+-]\d\d:?\d\d))?)?)?$/;

function reportOddFields(record: ArchiveRecord, source: Source, report: Report): void {
  const date = field(record, "warc-date");
  if (date !== undefined && !ISO_DATE.test(date)) {
    report("bad-field", `The WARC-Date of ${describe(record)} is not a date.`, record.place.offset);
  }
  if (source.format === "arc" && record.url.includes(" ")) {
    report("bad-field", `There are spaces in the URL of ${describe(record)}.`, record.place.offset);
  }
}
