import { createHash } from "node:crypto";
import { normaliseDigest } from "../../archive/digest.js";
import { parseHttp, type HttpMessage } from "../../archive/http.js";
import { field, withoutBrackets, type ArchiveRecord } from "../../archive/record.js";
import { CUT, EMPTY_PAYLOAD, HOLDS_ARGUMENTS, LAST_SEGMENT, NOT_MODIFIED } from "../part.js";
import { describedPage, type CrawlerNotes } from "./crawlers/notes.js";
import type { RecordRow } from "./part-builder.js";

const REDIRECT_STATUSES = [300, 301, 302, 303, 307, 308];

/** Any two empty payloads share a digest, which says nothing of where a revisit's original is. */
const EMPTY_DIGESTS = ["md5", "sha1", "sha256", "sha512"].map((name) => `${name}:${createHash(name).digest("hex")}`);

/** What the crawl keeps of a record's WARC and HTTP headers. */
export function rowOf(record: ArchiveRecord, message: HttpMessage | null, notes: CrawlerNotes): RecordRow {
  const { type, url, place } = record;
  const uri = (name: string): string => withoutBrackets(field(record, name) ?? "");
  const refersTo = uri(type === "continuation" ? "warc-segment-origin-id" : "warc-refers-to");
  const concurrent = (record.fields.get("warc-concurrent-to") ?? []).map(withoutBrackets);
  // Scoop stores a page's screenshot and PDF under file: URLs that refer to the page.
  const isAttachment = type === "response" && url.startsWith("file:") && message?.mime !== "text/html";
  const location = message ? redirectOf(message, url) : undefined;
  return {
    type,
    mime: message?.mime ?? field(record, "content-type")?.split(/[;\s]/, 1)[0].toLowerCase(),
    url,
    address: url,
    location,
    locationUrl: location,
    subject: describedPage(url) ?? (isAttachment ? uri("warc-refers-to-target-uri") || undefined : undefined),
    referrer: type === "request" ? parseHttp(record.block)?.header("referer") : undefined,
    refersToAddress: uri("warc-refers-to-target-uri"),
    id: uri("warc-record-id"),
    warcinfoId: uri("warc-warcinfo-id"),
    refersTo,
    digest: digestOf(record),
    offset: place.offset,
    skip: place.skip,
    length: place.length,
    memberLength: place.memberLength,
    date: Date.parse(field(record, "warc-date") ?? "") || 0,
    refersToDate: Date.parse(field(record, "warc-refers-to-date") ?? "") || 0,
    status: message?.status ?? 0,
    segment: Number(field(record, "warc-segment-number")) || 0,
    flags: flagsOf(record, message, notes),
    // A revisit needs its original, but the original does not need the revisit.
    ties: type === "warcinfo" ? [] : refersTo && type !== "revisit" ? [...concurrent, refersTo] : concurrent,
  };
}

function redirectOf(message: HttpMessage, url: string): string | undefined {
  const location = REDIRECT_STATUSES.includes(message.status) ? message.header("location") : undefined;
  return location ? URL.parse(location, url)?.href.split("#", 1)[0] : undefined;
}

function digestOf(record: ArchiveRecord): string | undefined {
  if (record.type === "request") return undefined;
  // The block of a resource is its payload.
  const written =
    field(record, "warc-payload-digest") ?? (record.type === "resource" ? field(record, "warc-block-digest") : "");
  const digest = written ? normaliseDigest(written) : "";
  return EMPTY_DIGESTS.includes(digest) ? undefined : digest;
}

function flagsOf(record: ArchiveRecord, message: HttpMessage | null, notes: CrawlerNotes): number {
  const notModified = message?.status === 304 || field(record, "warc-profile")?.includes("server-not-modified");
  const isEmpty = record.type !== "revisit" && message?.body.length === 0 && !record.fields.has("warc-segment-number");
  return (
    (record.cut ? CUT : 0) |
    (notModified ? NOT_MODIFIED : 0) |
    (notes.holdsArguments ? HOLDS_ARGUMENTS : 0) |
    (record.fields.has("warc-segment-total-length") ? LAST_SEGMENT : 0) |
    (isEmpty ? EMPTY_PAYLOAD : 0)
  );
}
