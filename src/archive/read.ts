// archive/ reads and writes WARC, ARC and WACZ files. It knows records and HTTP, and nothing of HTML.
//
// Reading, in the order that a job needs it:
//   sources.ts, sniff.ts   Paths to sources: which files are archives, and of what format.
//   read.ts, seeker.ts     A source's records: in order, or again by their places.
//   record.ts              What a source, a record and its place are.
//   containers/, framing/  Under those: gzip, zstd and ZIP; where each record starts and ends.
//   http.ts, chunked.ts    The HTTP message in a record. header-lines.ts parses its header, and a WARC's.
//
// Writing:
//   warc-writer.ts         Copies records and adds new ones, with new-header.ts and warcinfo.ts.
//   atomic-file.ts         Outputs that appear whole or not at all, with temporary-files.ts.
//
// Both: digest.ts for records' digests, fixity.ts for files', and file-errors.ts for the system's errors.
import type { Warn } from "../run/run.js";
import { Cursor } from "./framing/cursor.js";
import { findRecord, RecordReader, type WarnAt } from "./framing/record-reader.js";
import { describeRecord, field, sourceName, type ArchiveRecord, type Place, type Source } from "./record.js";
import { Seeker, withSeeker } from "./seeker.js";

/** Warnings which mean that bytes of an input were lost or could not be read. */
const DAMAGE_CODES = new Set([
  "truncated-record",
  "wrong-length",
  "unreadable-bytes",
  "corrupt-compression",
  "damaged-zip",
  "unreadable-file",
]);

const ISO_DATE = /^\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d(\.\d{1,9})?)?(Z|[+-]\d\d:?\d\d))?)?)?$/;

interface ReadOptions {
  warn: Warn;
  /** The range of stored bytes in which the records start. The default is the whole source. */
  from?: number | undefined;
  to?: number | undefined;
  /** A record is known to start at `from`, so do not look for one. */
  exact?: boolean | undefined;
  /** Called with the number of stored bytes read since the last call. The counts add up to the length of the range. */
  onBytes?: ((count: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * Threads read a large source in ranges. Each record was read once if each range's `next` is the following range's
 * `first`.
 */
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
  const warnAt: WarnAt = (code, message, offset) => warn({ code, message, file: sourceName(source), offset });
  const cursor = await Cursor.open(source, signal);
  try {
    const first = from === 0 || exact ? from : await firstRecordOffset(cursor, from, to);
    let [next, reported] = [first, from];
    const reader = new RecordReader(cursor, await cursor.seek({ offset: first, skip: 0 }), warnAt);
    while (first < to) {
      const start = await reader.nextHeader();
      next = start?.offset ?? source.size;
      if (!start || (next >= to && start.skip === 0)) break;
      const reached = Math.min(next, to);
      onBytes?.(reached - reported);
      reported = reached;
      const record = await reader.readRecord(start.header, start);
      if (!record) continue;
      // Only a gzip member of a WARC can be copied as it is into the .warc.gz that we write.
      if (source.format !== "warc" || source.compression !== "gzip") record.place.memberLength = 0;
      warnOfBadFields(record, source, warnAt);
      yield record;
    }
    onBytes?.(to - reported);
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

/** For many records this is far cheaper than `readRecordAt`, if the places ascend. */
export async function* readRecordsAt(source: Source, places: Iterable<Place>): AsyncGenerator<ArchiveRecord> {
  const seeker = new Seeker(source);
  try {
    for (const place of places) yield await seeker.recordAt(place);
  } finally {
    await seeker.close();
  }
}

/** Whether a warning tells of damage, which `--strict` refuses, or of an oddity that loses nothing. */
export function isDamage(code: string): boolean {
  return DAMAGE_CODES.has(code);
}

async function firstRecordOffset(cursor: Cursor, from: number, to: number): Promise<number> {
  if (cursor.container) return cursor.container.findMember(from, to, cursor.grammar.startsRecord);
  const { position, found } = await findRecord(cursor, await cursor.seek({ offset: from - 1, skip: 0 }), to);
  if (found && position < from) return firstRecordOffset(cursor, from + 1, to);
  return found ? Math.min(position, to) : to;
}

function warnOfBadFields(record: ArchiveRecord, source: Source, warnAt: WarnAt): void {
  const date = field(record, "warc-date");
  if (date !== undefined && !ISO_DATE.test(date)) {
    warnAt("bad-field", `The WARC-Date of ${describeRecord(record)} is not a date.`, record.place.offset);
  }
  if (source.format === "arc" && record.url.includes(" ")) {
    warnAt("bad-field", `There are spaces in the URL of ${describeRecord(record)}.`, record.place.offset);
  }
}
