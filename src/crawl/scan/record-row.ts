import { isEmptyDigest, normaliseDigest } from "../../archive/digest.js";
import { parseHttp, type HttpMessage } from "../../archive/http.js";
import { checksumsOf, field, withoutBrackets, type ArchiveRecord } from "../../archive/record.js";
import { submissionOf } from "../../url/canonical-key.js";
import { CONTENT_KINDS, type ContentKind } from "../content.js";
import type { RecordRow } from "../part/builder.js";
import {
  CRAWLER_REFERRER,
  CUT_SHORT,
  EMPTY_PAYLOAD,
  HOLDS_CREDENTIALS,
  LAST_SEGMENT,
  NOT_GET,
  NOT_MODIFIED,
  ORIGIN_REFERRER,
} from "../part/part.js";
import type { CrawlerNotes } from "./crawlers/notes.js";
import { requestHoldsCredentials } from "./credentials.js";

const REDIRECT_STATUSES = [300, 301, 302, 303, 307, 308];

/** What the crawl keeps of a record's WARC and HTTP headers. */
export function recordRow(
  record: ArchiveRecord,
  message: HttpMessage | null,
  notes: CrawlerNotes,
  kind: ContentKind | undefined,
): RecordRow {
  const { type, url, place } = record;
  const uri = (name: string): string => withoutBrackets(field(record, name) ?? "");
  const refersTo = uri(type === "continuation" ? "warc-segment-origin-id" : "warc-refers-to");
  const concurrent = (record.fields.get("warc-concurrent-to") ?? []).map(withoutBrackets);
  const request = type === "request" ? parseHttp(record.block) : null;
  const referrer = request?.header("referer") ?? notes.via;
  const checksums = checksumsOf(record);
  const holdsCredentials = request ? requestHoldsCredentials(record.block, request) : notes.holdsCredentials;
  const location = message ? redirectOf(message, url) : undefined;
  return {
    type,
    mime: message?.mime ?? field(record, "content-type")?.split(/[;\s]/, 1)[0].toLowerCase(),
    url,
    address: url,
    location,
    locationUrl: location,
    subject: notes.subject,
    referrer,
    destination: destinationOf(record, request),
    submission: request ? submittedUrl(url, request) : undefined,
    pageId: field(record, "warc-page-id"),
    refersToFile: type === "revisit" ? uri("warc-refers-to-container") || uri("warc-refers-to-filename") : undefined,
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
    flags:
      flagsOf(record, message) |
      (holdsCredentials ? HOLDS_CREDENTIALS : 0) |
      (request && !request.firstLine.startsWith("GET ") ? NOT_GET : 0) |
      (referrer ? referrerFlags(referrer, request) : 0),
    kind: CONTENT_KINDS.indexOf(kind),
    blockChecksum: checksums.block,
    headChecksum: checksums.head,
    // A revisit needs its original, but the original does not need the revisit.
    ties: type === "warcinfo" ? [] : refersTo && type !== "revisit" ? [...concurrent, refersTo] : concurrent,
  };
}

/** Browsers send Sec-Fetch-Dest only over https. Browsertrix has its own field, where a frame too is a "document". */
function destinationOf(record: ArchiveRecord, request: HttpMessage | null): string | undefined {
  if (/prefetch/i.test(request?.header("sec-purpose") ?? request?.header("purpose") ?? "")) return "prefetch";
  const noted = field(record, "warc-resource-type");
  return (request?.header("sec-fetch-dest") ?? (noted === "document" ? undefined : noted))?.toLowerCase();
}

/** For a POST or the like, the URL under which a viewer looks up its answer: `/api?__wb_method=POST&id=7`. */
function submittedUrl(url: string, request: HttpMessage): string | undefined {
  const [method] = request.firstLine.split(" ", 1);
  if (["GET", "HEAD", "OPTIONS"].includes(method)) return undefined;
  return submissionOf(url, method, request.header("content-type") ?? "", request.body).url;
}

function referrerFlags(referrer: string, request: HttpMessage | null): number {
  if (!request || isByCrawler(request)) return CRAWLER_REFERRER;
  return /^https?:\/\/[^/?]+\/?$/i.test(referrer) ? ORIGIN_REFERRER : 0;
}

/**
 * wget and Heritrix may send a browser's User-Agent, but send no Accept-Language. Browsertrix sometimes stores
 * only the headers that a browser sets early, and then has no Host either.
 */
function isByCrawler(request: HttpMessage): boolean {
  const agent = request.header("user-agent");
  if (agent === undefined || request.header("accept-language") || request.header("sec-fetch-dest")) return false;
  return request.header("host") !== undefined || !agent.includes("Gecko");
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
  // Any two empty payloads share a digest, which says nothing of where a revisit's original is.
  return written && !isEmptyDigest(written) ? normaliseDigest(written) : undefined;
}

function flagsOf(record: ArchiveRecord, message: HttpMessage | null): number {
  const notModified = message?.status === 304 || field(record, "warc-profile")?.includes("server-not-modified");
  const isEmpty =
    record.type === "revisit"
      ? !notModified && isEmptyDigest(field(record, "warc-payload-digest") ?? "")
      : message?.body.length === 0 && !record.fields.has("warc-segment-number");
  return (
    (record.cut ? CUT_SHORT : 0) |
    (notModified ? NOT_MODIFIED : 0) |
    (record.fields.has("warc-segment-total-length") ? LAST_SEGMENT : 0) |
    (isEmpty ? EMPTY_PAYLOAD : 0)
  );
}
