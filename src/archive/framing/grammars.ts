import { isUtf8 } from "node:buffer";
import { headerLength, LF, parseFields } from "../header-lines.js";
import { withoutBrackets, type ArchiveRecord, type Source } from "../record.js";

/** This many bytes are enough to tell whether a record starts in them. */
export const OPENING_BYTES = 1 << 13;

const VERSION_LINE = /WARC\/\d\.\d{1,2} ?\r{0,2}\n/;
const STARTS_WITH_VERSION = new RegExp(`^${VERSION_LINE.source}`);
const LONGEST_VERSION_LINE = 13;

const REPEATABLE_FIELDS = new Set(["warc-concurrent-to", "warc-protocol"]);

const URL_SCHEME = /^[a-z][a-z\d+.-]{1,15}:/i;
const ARC_DATE = /^\d{12}(?:\d\d){0,3}$/;
const IP_ADDRESS = /^(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{0,4}:[\da-f:.]+)$/i;

/** The fields from the date on: date, type and length in version 1; five more before the length in version 2. */
const ARC_FIELDS_FROM_DATE = [3, 8];

export interface RecordHeader extends Pick<ArchiveRecord, "type" | "url" | "fields" | "head"> {
  /** The length that it claims for its block, or Infinity if it gives none that can be used. */
  contentLength: number;
}

/** How one format marks off its records. */
export interface Grammar {
  /** The line breaks that follow each block. */
  closing: Buffer;
  /** Whether the bytes look like the start of a record. Cheap, and needs no more than `OPENING_BYTES`. */
  startsRecord: (bytes: Buffer) => boolean;
  /** The length of the header that the bytes start with, or -1 if it does not end in them. */
  headerLength: (bytes: Buffer) => number;
  parseHeader: (head: Buffer) => RecordHeader | undefined;
  /** Where the first whole header starts, or -1. Takes time in proportion to the bytes that it passes. */
  findHeader: (bytes: Buffer) => number;
}

export const WARC: Grammar = {
  closing: Buffer.from("\r\n\r\n"),
  startsRecord: startsWarcRecord,
  headerLength,
  parseHeader: parseWarcHeader,
  findHeader: findWarcHeader,
};

const ARC: Grammar = {
  closing: Buffer.from("\n"),
  startsRecord: startsArcRecord,
  headerLength: lineLength,
  parseHeader: parseArcHeader,
  findHeader: findArcHeader,
};

export const GRAMMARS: Record<Source["format"], Grammar> = { warc: WARC, arc: ARC };

function startsWarcRecord(bytes: Buffer): boolean {
  return STARTS_WITH_VERSION.test(bytes.toString("latin1", 0, LONGEST_VERSION_LINE));
}

function parseWarcHeader(head: Buffer): RecordHeader | undefined {
  const text = head.toString(isUtf8(head) ? "utf8" : "latin1");
  if (!STARTS_WITH_VERSION.test(text)) return undefined;
  const fields = parseFields(text);
  const length = fields.get("content-length")?.[0] ?? "";
  if (runsIntoAnotherHeader(text, fields)) return undefined;
  return {
    type: fields.get("warc-type")?.[0].toLowerCase() ?? "",
    url: withoutBrackets(fields.get("warc-target-uri")?.[0] ?? ""),
    fields,
    head,
    contentLength: /^\d+$/.test(length) && Number.isSafeInteger(Number(length)) ? Number(length) : Infinity,
  };
}

/** Whether this is a header that was cut off, with a whole one straight after it. */
function runsIntoAnotherHeader(text: string, fields: Map<string, string[]>): boolean {
  if (!text.includes("WARC/", 1) || !VERSION_LINE.test(text.slice(1))) return false;
  return fields.has("") || [...fields].some(([name, values]) => values.length > 1 && !REPEATABLE_FIELDS.has(name));
}

function findWarcHeader(bytes: Buffer): number {
  for (let at = nextVersionLine(bytes, 0), next; at >= 0; at = next) {
    next = nextVersionLine(bytes, at + 1);
    const candidate = bytes.subarray(at, next < 0 ? undefined : next);
    const length = headerLength(candidate);
    if (length > 0 && parseWarcHeader(candidate.subarray(0, length))?.type) return at;
  }
  return -1;
}

function nextVersionLine(bytes: Buffer, from: number): number {
  let at = bytes.indexOf("WARC/", from);
  while (at >= 0 && !startsWarcRecord(bytes.subarray(at))) at = bytes.indexOf("WARC/", at + 1);
  return at;
}

function startsArcRecord(bytes: Buffer): boolean {
  const line = bytes.subarray(0, lineLength(bytes.subarray(0, OPENING_BYTES)));
  return line.at(-1) === LF && parseArcHeader(line) !== undefined;
}

function lineLength(bytes: Buffer): number {
  return bytes.indexOf(LF) + 1 || -1;
}

/**
 * An ARC header is one line: `http://example.org/ 192.0.2.1 20010203040506 text/html 1234`. It is given the WARC fields
 * that it stands for.
 */
function parseArcHeader(head: Buffer): RecordHeader | undefined {
  if (!URL_SCHEME.test(head.toString("latin1", 0, 17))) return undefined;
  const words = head
    .toString(isUtf8(head) ? "utf8" : "latin1")
    .trimEnd()
    .split(" ");
  const length = words[words.length - 1];
  const dateAt = positionOfDate(words);
  const hasLength = /^\d{1,15}$/.test(length);
  if (dateAt < 2) return undefined;
  const hasIpAddress = IP_ADDRESS.test(words[dateAt - 1]);
  // With no usable length, it is taken for a header only if the other fields are where version 1 has them.
  if (!hasLength && !(dateAt === words.length - 3 && hasIpAddress)) return undefined;
  const url = words.slice(0, dateAt - 1).join(" ");
  const type = url.startsWith("filedesc:") ? "arc_header" : "response";
  const date = words[dateAt].padEnd(14, "0").replace(/^(....)(..)(..)(..)(..)(..).*/, "$1-$2-$3T$4:$5:$6Z");
  const fields = new Map([
    ["warc-type", [type]],
    ["warc-target-uri", [url]],
    ["warc-date", [date]],
    ["content-type", [/^https?:/i.test(url) ? "application/http; msgtype=response" : words[dateAt + 1]]],
    ["content-length", [length]],
  ]);
  if (hasIpAddress) fields.set("warc-ip-address", [words[dateAt - 1]]);
  return { type, url, fields, head, contentLength: hasLength ? Number(length) : Infinity };
}

/**
 * The date is counted from the right, since URLs hold spaces. Where the media type has spaces too, it is the date that
 * follows an IP address.
 */
function positionOfDate(words: string[]): number {
  return (
    ARC_FIELDS_FROM_DATE.map((count) => words.length - count).find((at) => at >= 2 && ARC_DATE.test(words[at])) ??
    words.findIndex((word, at) => at >= 2 && ARC_DATE.test(word) && IP_ADDRESS.test(words[at - 1]))
  );
}

/** It looks only at the starts of lines, and skips the first line, since the bytes may begin in the middle of one. */
function findArcHeader(bytes: Buffer): number {
  for (let at = bytes.indexOf(LF) + 1; at > 0; at = bytes.indexOf(LF, at) + 1) {
    if (startsArcRecord(bytes.subarray(at))) return at;
  }
  return -1;
}
