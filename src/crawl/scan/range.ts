import { decodeBody, hasOverlongHeader, payloadOf, type HttpMessage } from "../../archive/http.js";
import { readRecords, type RangeRead } from "../../archive/read.js";
import { sourceName, type ArchiveRecord, type Source } from "../../archive/record.js";
import type { PageWarn } from "../../features/page.js";
import { detach } from "../../run/detach.js";
import { contentKind, mayHaveContent, type ResponseHead } from "../content.js";
import type { RecordedSeed } from "../crawl.js";
import { MOST_VALUES_IN_A_PART, PartBuilder } from "../part/builder.js";
import type { Part } from "../part/part.js";
import { emptyLog, logWarning, type WarningLog } from "../warnings.js";
import { crawlerNotes } from "./crawlers/notes.js";
import { EMPTY_PARSE, type Parser } from "./parser.js";
import { recordRow } from "./record-row.js";

/** The records of a source that start from byte `from` up to `to`. */
export interface SourceRange {
  source: Source;
  from: number;
  to: number;
  /** A record is known to start at `from`. */
  exact: boolean;
}

export interface RangeScan extends RangeRead {
  parts: Part[];
  seeds: RecordedSeed[];
  log: WarningLog;
}

interface ScanHooks {
  signal?: AbortSignal;
  onBytes?: (count: number) => void;
}

export async function scanRange(
  { source, ...bounds }: SourceRange,
  parser: Parser,
  hooks: ScanHooks,
): Promise<RangeScan> {
  const found: Omit<RangeScan, keyof RangeRead> = { parts: [], seeds: [], log: emptyLog() };
  const records = readRecords(source, { ...bounds, ...hooks, warn: (warning) => logWarning(found.log, warning) });
  let builder = new PartBuilder(parser.groups);
  let step = await records.next();
  try {
    for (; !step.done; step = await records.next()) {
      const record = step.value;
      if (builder.size > MOST_VALUES_IN_A_PART) {
        found.parts.push(builder.finish());
        builder = new PartBuilder(parser.groups);
      }
      const seeds = addRecord(record, builder, parser, (code, message, group) => {
        const where = { file: sourceName(source), offset: record.place.offset };
        logWarning(found.log, { code, message: `${record.url}: ${message}`, ...where, group });
      });
      for (const seed of seeds) found.seeds.push({ ...seed, url: detach(seed.url) });
    }
  } finally {
    // A user's own feature group can throw, and the file must still be closed.
    await records.return({ first: bounds.from, next: bounds.from });
  }
  found.parts.push(builder.finish());
  return { ...found, ...step.value };
}

/** Returns the seeds that the record names. */
function addRecord(record: ArchiveRecord, builder: PartBuilder, parser: Parser, warn: PageWarn): RecordedSeed[] {
  const message = record.type === "request" ? null : payloadOf(record);
  if (!message && hasOverlongHeader(record))
    warn("header-too-large", "The HTTP header is too long, so it was not read.");
  const notes = crawlerNotes(record);
  // The payload of a revisit or a segment is in other records, so it is parsed later: see assemble/rereads.ts.
  const isWhole = record.type !== "revisit" && !record.fields.has("warc-segment-number");
  const head = message && !notes.subject ? responseHeadOf(record.url, message) : undefined;
  const body = message && head && isWhole && mayHaveContent(head) ? decodeBody(message, warn) : undefined;
  const kind = head && contentKind(head, body);
  const number = builder.addRecord(recordRow(record, message, notes, kind));
  if (message && body && kind) {
    if (record.block.length < record.blockLength) warn("body-too-large", "Only the beginning of the body was read.");
    builder.addParsed(number, parser.parse(kind, record.url, { message, body }, warn));
  } else if (notes.references) {
    builder.addParsed(number, { ...EMPTY_PARSE, ...notes.references });
  }
  return notes.seeds ?? [];
}

function responseHeadOf(url: string, message: HttpMessage): ResponseHead {
  const isDownload = /^\s*attachment/i.test(message.header("content-disposition") ?? "");
  // A redirect by Refresh header needs no body, and so often has no type.
  const mime = message.mime || (message.header("refresh") ? "text/html" : "");
  return { url, status: message.status, mime, isDownload };
}
