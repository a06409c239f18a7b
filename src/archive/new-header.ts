import { createHash } from "node:crypto";
import { basename } from "node:path";
import { isChunked } from "./chunked.js";
import { labelSha1 } from "./digest.js";
import { payloadOf } from "./http.js";
import { field, sourceName, type ArchiveRecord } from "./record.js";
import type { Seeker } from "./seeker.js";

/** Fields by name. One that is undefined is left out. */
export type FieldValues = Record<string, string | undefined>;

/** A repaired record keeps what it said before under these names, so that revisits can still be traced to it. */
export const ORIGINAL_LENGTH = "Sitecarve-Original-Content-Length";
export const ORIGINAL_PAYLOAD_DIGEST = "Sitecarve-Original-Payload-Digest";

/** All that a repair may change. */
export const REPAIRED_FIELDS: ReadonlySet<string> = new Set(
  [
    "Content-Length",
    "WARC-Truncated",
    "WARC-Block-Digest",
    "WARC-Payload-Digest",
    ORIGINAL_LENGTH,
    ORIGINAL_PAYLOAD_DIGEST,
  ].map((name) => name.toLowerCase()),
);

/** A WARC 1.1 header. warcio adds an id, the present time and the type's usual Content-Type where none is given. */
export async function newHeader(type: string, { "WARC-Date": date, ...fields }: FieldValues): Promise<Buffer> {
  const { WARCRecord } = await import("warcio");
  const warcHeaders = fieldList({ "WARC-Type": type, ...fields });
  const record = WARCRecord.create({
    type: type as "warcinfo",
    warcVersion: "WARC/1.1",
    warcHeaders,
    ...(date && { date }),
  });
  return Buffer.from(`${record.warcHeaders.toString()}\r\n`);
}

/** The WARC header for an ARC record, whose block stays as it is. The ARC file's own header becomes a warcinfo. */
export async function convertedHeader(record: ArchiveRecord, seeker: Seeker): Promise<Buffer> {
  const isFileHeader = record.type === "arc_header";
  const digests = await digestsOf(record, seeker);
  return newHeader(isFileHeader ? "warcinfo" : "response", {
    "WARC-Record-ID": `<${derivedId(record, seeker, digests.block)}>`,
    "WARC-Date": field(record, "warc-date"),
    "WARC-Target-URI": isFileHeader ? undefined : convertedUrl(record.url),
    "WARC-IP-Address": isFileHeader ? undefined : field(record, "warc-ip-address"),
    "WARC-Truncated": record.cut ? "unspecified" : undefined,
    "WARC-Block-Digest": digests.block,
    "WARC-Payload-Digest": digests.payload,
    "Content-Type": field(record, "content-type"),
    "Content-Length": String(record.blockLength),
  });
}

/** The WARC-Record-ID that `convertedHeader` gives, without angle brackets. */
export async function convertedId(record: ArchiveRecord, seeker: Seeker): Promise<string> {
  return derivedId(record, seeker, (await digestsOf(record, seeker)).block);
}

/** An ARC file's URL as a WARC may hold it. */
export function convertedUrl(url: string): string {
  return url.replace(/[\p{Cc} ]/gu, encodeURIComponent);
}

/** The header of a record that is cut off, made true of the bytes that are there. Its other lines stay as they were. */
export async function repairedHeader(record: ArchiveRecord, seeker: Seeker): Promise<Buffer> {
  const digests = await digestsOf(record, seeker);
  const payloadDigest = field(record, "warc-payload-digest");
  // In a revisit or a segment, that digest is not of this block.
  const isOwnPayload =
    payloadDigest !== undefined && record.type !== "revisit" && !record.fields.has("warc-segment-number");
  const changes: FieldValues = {
    "WARC-Truncated": field(record, "warc-truncated") ?? "unspecified",
    "WARC-Block-Digest": digests.block,
    ...(isOwnPayload && { "WARC-Payload-Digest": digests.payload, [ORIGINAL_PAYLOAD_DIGEST]: payloadDigest }),
    [ORIGINAL_LENGTH]: field(record, "content-length") ?? "none",
    "Content-Length": String(record.blockLength),
  };
  const changed = new Set(Object.keys(changes).map((name) => name.toLowerCase()));
  const kept = record.head
    .toString("latin1")
    .replace(/\r{0,2}\n\r{0,2}\n$/, "")
    .split(/\r{0,2}\n(?![ \t])/)
    .filter((line) => !changed.has(fieldNameIn(line)));
  const added = fieldList(changes).map(([name, value]) => `${name}: ${value}`);
  return Buffer.concat([
    Buffer.from(`${kept.join("\r\n")}\r\n`, "latin1"),
    Buffer.from(`${added.join("\r\n")}\r\n\r\n`),
  ]);
}

/**
 * Replaces every character that could end a header's line with a space. Python also ends a line at Unicode's line and
 * paragraph separators.
 */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]/gu, " ");
}

/** In lower case, or "" for a line with no colon. */
function fieldNameIn(line: string): string {
  const colon = line.indexOf(":");
  return colon < 0 ? "" : line.slice(0, colon).trim().toLowerCase();
}

/** The fields that have a value, each value on one line. */
function fieldList(fields: FieldValues): [name: string, value: string][] {
  return Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, oneLine(value)]]));
}

/**
 * A chunked body gets no payload digest: validators disagree on what its payload is, and all accept a record with none.
 */
async function digestsOf(
  record: ArchiveRecord,
  seeker: Seeker,
): Promise<{ block: string; payload: string | undefined }> {
  const message = payloadOf(record);
  const block = createHash("sha1");
  const payload = message && !isChunked(message) ? createHash("sha1") : undefined;
  for await (const bytes of seeker.blockOf(record)) {
    block.update(bytes);
    payload?.update(bytes === record.block && message ? message.body : bytes);
  }
  return { block: labelSha1(block.digest()), payload: payload && labelSha1(payload.digest()) };
}

/** A version 8 UUID (RFC 9562), so that converting a record twice gives the same bytes. */
function derivedId({ head, place }: ArchiveRecord, { source }: Seeker, blockDigest: string): string {
  const origin = `${basename(sourceName(source))} ${place.offset} ${place.skip} ${blockDigest}`;
  const hex = createHash("sha256").update(origin).update(head).digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "urn:uuid:$1-$2-8$3-8$4-$5");
}
