import { decodeBody, hasOverlongHeader, payloadOf, type HttpMessage } from "../../archive/http.js";
import { readRecords, type RangeRead } from "../../archive/read.js";
import { nameOf, type ArchiveRecord, type Source } from "../../archive/record.js";
import { detach } from "../../features/detach.js";
import type { PageWarn } from "../../features/page.js";
import { contentKind, mayHaveContent, type Declared } from "../content.js";
import type { RecordedSeed } from "../crawl.js";
import type { Part } from "../part.js";
import { emptyLog, logWarning } from "../warnings.js";
import { crawlerNotes } from "./crawlers/notes.js";
import { NO_REFERENCES, type Parser } from "./parser.js";
import { PART_SIZE, PartBuilder } from "./part-builder.js";
import { rowOf } from "./record-row.js";
import type { Scan } from "./scan.js";

/** A stretch of one source. */
export interface Range {
  source: Source;
  from: number;
  to: number;
  /** A record is known to start at `from`. */
  exact: boolean;
}

interface Findings extends Pick<Scan, "seeds" | "log"> {
  parts: Part[];
}

export type RangeScan = Findings & RangeRead;

interface Watch {
  signal?: AbortSignal;
  onBytes?: (count: number) => void;
}

export async function scanRange({ source, ...bounds }: Range, parser: Parser, watch: Watch): Promise<RangeScan> {
  const findings: Findings = { parts: [], seeds: [], log: emptyLog() };
  const records = readRecords(source, { ...bounds, ...watch, warn: (warning) => logWarning(findings.log, warning) });
  let builder = new PartBuilder(parser.groups);
  let step = await records.next();
  try {
    for (; !step.done; step = await records.next()) {
      const record = step.value;
      if (builder.size > PART_SIZE) {
        findings.parts.push(builder.finish());
        builder = new PartBuilder(parser.groups);
      }
      const seeds = addRecord(record, builder, parser, (code, message, group) => {
        const place = { file: nameOf(source), offset: record.place.offset };
        logWarning(findings.log, { code, message: `${record.url}: ${message}`, ...place, group });
      });
      for (const seed of seeds) findings.seeds.push({ ...seed, url: detach(seed.url) });
    }
  } finally {
    // A user's own feature group can throw, and the file must still be closed.
    await records.return({ first: bounds.from, next: bounds.from });
  }
  findings.parts.push(builder.finish());
  return { ...findings, ...step.value };
}

/** Returns the seeds that the record names. */
function addRecord(record: ArchiveRecord, builder: PartBuilder, parser: Parser, warn: PageWarn): RecordedSeed[] {
  const message = record.type === "request" ? null : payloadOf(record);
  if (!message && hasOverlongHeader(record))
    warn("header-too-large", "The HTTP header is too long, so it was not read.");
  const notes = crawlerNotes(record);
  // The payload of a revisit or a segment is in other records, and has to wait until all are known.
  const isWhole = record.type !== "revisit" && !record.fields.has("warc-segment-number");
  const declared = message && !notes.subject ? declaredBy(record.url, message) : undefined;
  const body = message && declared && isWhole && mayHaveContent(declared) ? decodeBody(message, warn) : undefined;
  const kind = declared && contentKind(declared, body);
  const number = builder.addRecord(rowOf(record, message, notes, kind));
  if (message && body && kind) {
    if (record.block.length < record.blockLength) warn("body-too-large", "Only the beginning of the body was read.");
    builder.addDocument(number, parser.parse(kind, record.url, { message, body }, warn));
  } else if (notes.account) {
    builder.addDocument(number, { ...NO_REFERENCES, ...notes.account });
  }
  return notes.seeds ?? [];
}

function declaredBy(url: string, message: HttpMessage): Declared {
  const isDownload = /^\s*attachment/i.test(message.header("content-disposition") ?? "");
  // A redirect by Refresh header needs no body, and so often has no type.
  const mime = message.mime || (message.header("refresh") ? "text/html" : "");
  return { url, status: message.status, mime, isDownload };
}
