import { isUtf8 } from "node:buffer";
import { brotliDecompressSync, constants, inflateRawSync } from "node:zlib";
import { counted } from "../run/wording.js";
import { Dechunker, isChunked } from "./chunked.js";
import { gzipHeaderLength } from "./containers/gzip.js";
import { decompressZstd } from "./containers/zstd.js";
import { headerLength, MAX_HEADER_BYTES, parseFields } from "./header-lines.js";
import { field, type ArchiveRecord } from "./record.js";

/** A compressed HTTP body that expands further gets a warning, and is taken as empty. Its record is still copied. */
const MAX_DECODED_BYTES = 32 * 2 ** 20;

/** The same goes for one that expands by more than this factor, and past `SMALL_BODY_BYTES`. */
const MAX_BODY_EXPANSION = 2000;
const SMALL_BODY_BYTES = 2 ** 20;

/** A body under more content and transfer codings than this is left partly encoded. */
const MAX_CODINGS = 4;

const STATUS_LINE = /^\s{0,4}(?:HTTP|ICY)\S{0,8} +(\d{3})(?!\d)/i;
const REQUEST_LINE = /^[A-Z-]+ \S.* HTTP\/[\d.]+$/;

/** What node:zlib calls output past `maxOutputLength`. */
const TOO_LARGE = "ERR_BUFFER_TOO_LARGE";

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

/** Undoes one coding. Of a body that is cut off, it gives what there is. Throws on bad data, and past `limit`. */
type Decoder = (bytes: Buffer, limit: number) => Buffer;

const DECODERS = new Map<string, Decoder>([
  ["gzip", gunzip],
  ["x-gzip", gunzip],
  // The standard asks for a two-byte zlib header, but many servers leave it out.
  ["deflate", (bytes, limit) => inflate(hasZlibHeader(bytes) ? bytes.subarray(2) : bytes, limit)],
  ["br", unbrotli],
  ["zstd", unzstd],
]);

/** The HTTP message of a response, revisit or request, or a resource seen as a response of status 200. */
export function payloadOf(record: Pick<ArchiveRecord, "type" | "fields" | "block">): HttpMessage | null {
  if (record.type === "resource") {
    return messageOf(200, "", new Map([["content-type", record.fields.get("content-type") ?? []]]), record.block);
  }
  if (record.type !== "response" && record.type !== "revisit" && record.type !== "request") return null;
  return field(record, "content-type") === "text/dns" ? null : parseHttp(record.block);
}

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

/** Whether a response would be an HTTP message, if its header were not over `MAX_HEADER_BYTES`. */
export function hasOverlongHeader({ type, block }: Pick<ArchiveRecord, "type" | "block">): boolean {
  if (type !== "response" || block.length <= MAX_HEADER_BYTES) return false;
  return STATUS_LINE.test(block.toString("latin1", 0, 32)) && headerLength(block) < 0;
}

/**
 * The body without its transfer and content codings. A coding that the bytes do not have is passed over, since many
 * crawlers store a body decoded under its old headers. One that expands past the limit gives a warning and no bytes.
 */
export function decodeBody(message: HttpMessage, warn?: (code: string, message: string) => void): Buffer {
  let body = isChunked(message) ? dechunk(message.body) : message.body;
  const limit = Math.min(MAX_DECODED_BYTES, Math.max(SMALL_BODY_BYTES, MAX_BODY_EXPANSION * body.length));
  for (const coding of codingsOf(message).reverse().slice(0, MAX_CODINGS)) {
    if (startsAsText(body)) break;
    const decode = DECODERS.get(coding);
    // Some servers send `Content-Encoding: UTF-8`. An unknown coding matters only if the body is no text.
    if (!decode && !isUtf8(body)) {
      warn?.("undecodable-body", `The coding "${coding}" cannot be undone, so what the body refers to is not known.`);
    }
    try {
      body = decode?.(body, limit) ?? body;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === TOO_LARGE) {
        warn?.("body-too-large", `The body expands to over ${counted(limit, "byte")}, so it was not read.`);
        return Buffer.alloc(0);
      }
      warn?.("undecodable-body", `The body is not valid ${coding} data, so it was read as it is stored.`);
    }
  }
  return body;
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

/** In the order that they were applied. */
function codingsOf(message: HttpMessage): string[] {
  const declared = [...message.headers("content-encoding"), ...message.headers("transfer-encoding")];
  return declared
    .flatMap((list) => list.split(",").map((name) => name.trim().toLowerCase()))
    .filter((name) => !["", "identity", "chunked"].includes(name));
}

/** Brotli and raw deflate have no signature, and would make nonsense of some plain text without a complaint. */
function startsAsText(bytes: Buffer): boolean {
  return /^(\xef\xbb\xbf)?[\t\n\r -~]*$/.test(bytes.toString("latin1", 0, 16));
}

function dechunk(body: Buffer): Buffer {
  const plain = Buffer.allocUnsafe(body.length);
  let length = 0;
  const dechunker = new Dechunker((bytes) => (length += bytes.copy(plain, length)));
  dechunker.push(body);
  dechunker.end();
  return plain.subarray(0, length);
}

/** Like a browser, this ignores the checksum and whatever follows it. */
function gunzip(bytes: Buffer, limit: number): Buffer {
  const length = gzipHeaderLength(bytes);
  return length < 0 ? bytes : inflate(bytes.subarray(length), limit);
}

function inflate(bytes: Buffer, maxOutputLength: number): Buffer {
  return inflateRawSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength });
}

function hasZlibHeader([method, flags]: Buffer): boolean {
  return (method & 0x0f) === 8 && (256 * method + flags) % 31 === 0;
}

function unbrotli(bytes: Buffer, maxOutputLength: number): Buffer {
  return brotliDecompressSync(bytes, { finishFlush: constants.BROTLI_OPERATION_FLUSH, maxOutputLength });
}

function unzstd(bytes: Buffer, limit: number): Buffer {
  const blocks: Buffer[] = [];
  let length = 0;
  for (const block of decompressZstd(bytes)) {
    if ((length += block.length) > limit) throw Object.assign(new RangeError(), { code: TOO_LARGE });
    blocks.push(block);
  }
  return blocks.length > 0 ? Buffer.concat(blocks) : bytes;
}
