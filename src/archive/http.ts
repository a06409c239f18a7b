import { isUtf8 } from "node:buffer";
import { headerLength, parseFields } from "./header-lines.js";
import { MAX_HEADER_BYTES } from "./limits.js";
import { field, type ArchiveRecord } from "./record.js";

export { decodeBody } from "./http-body.js";

export interface HttpMessage {
  /** 0 for a request. */
  status: number;
  /** The status line or the request line. */
  firstLine: string;
  /** The first value of a header, by its lower-case name. */
  header(name: string): string | undefined;
  headers(name: string): readonly string[];
  /** The media type in lower case and without parameters, or "". */
  mime: string;
  charset: string | undefined;
  /** As stored: see `decodeBody`. */
  body: Buffer;
}

const STATUS_LINE = /^\s{0,4}(?:HTTP|ICY)\S{0,8} +(\d{3})(?!\d)/i;
const REQUEST_LINE = /^[A-Z-]+ \S.* HTTP\/[\d.]+$/;

/** Reads a response or a request. Null if the block is neither. */
export function parseHttp(block: Buffer): HttpMessage | null {
  let message = parseMessage(block);
  // Some crawlers store a "100 Continue" or "103 Early Hints" ahead of the answer itself.
  while (message && message.status >= 100 && message.status < 200) {
    const answer = parseMessage(message.body);
    if (!answer) break;
    message = answer;
  }
  return message;
}

/** The HTTP message of a response, revisit or request, or a resource seen as a response of status 200. */
export function payloadOf(record: Pick<ArchiveRecord, "type" | "fields" | "block">): HttpMessage | null {
  if (record.type === "resource") {
    return messageOf(200, "", new Map([["content-type", record.fields.get("content-type") ?? []]]), record.block);
  }
  if (record.type !== "response" && record.type !== "revisit" && record.type !== "request") return null;
  return field(record, "content-type") === "text/dns" ? null : parseHttp(record.block);
}

/** Whether a response is an HTTP message but for the limit on a header's size. */
export function hasOverlongHeader({ type, block }: Pick<ArchiveRecord, "type" | "block">): boolean {
  if (type !== "response" || block.length <= MAX_HEADER_BYTES) return false;
  return STATUS_LINE.test(block.toString("latin1", 0, 32)) && headerLength(block) < 0;
}

function parseMessage(block: Buffer): HttpMessage | null {
  let length = headerLength(block);
  if (length < 0 && block.length > MAX_HEADER_BYTES) return null;
  if (length < 0) length = block.length;
  const head = block.subarray(0, length);
  const text = head.toString(isUtf8(head) ? "utf8" : "latin1").trimStart();
  const firstLine = text.split("\n", 1)[0].trimEnd();
  const status = STATUS_LINE.exec(firstLine)?.[1];
  if (status === undefined && !REQUEST_LINE.test(firstLine)) return null;
  return messageOf(Number(status ?? 0), firstLine, parseFields(text), block.subarray(length));
}

function messageOf(
  status: number,
  firstLine: string,
  fields: ReadonlyMap<string, readonly string[]>,
  body: Buffer,
): HttpMessage {
  // Of several Content-Type headers, browsers go by the last.
  const contentType = fields.get("content-type")?.at(-1) ?? "";
  return {
    status,
    firstLine,
    header: (name) => fields.get(name)?.[0],
    headers: (name) => fields.get(name) ?? [],
    mime: contentType.split(/[;,\s]/, 1)[0].toLowerCase(),
    charset: /charset\s*=\s*["']?([^\s"';,]+)/i.exec(contentType)?.[1],
    body,
  };
}
