import { isUtf8 } from "node:buffer";
import { brotliDecompressSync, constants, inflateRawSync } from "node:zlib";
import { counted } from "../run/wording.js";
import { Dechunker, isChunked } from "./chunked.js";
import { gzipHeaderLength } from "./containers/gzip.js";
import { zstdStream } from "./containers/zstd-frame.js";
import type { HttpMessage } from "./http.js";
import { MAX_BODY_EXPANSION, MAX_CODINGS, MAX_DECODED_BYTES, SMALL_BODY_BYTES } from "./limits.js";

/** Gives what there is of a cut body. Throws on bad data, and past `limit`. */
type Decoder = (bytes: Buffer, limit: number) => Buffer;

const DECODERS = new Map<string, Decoder>([
  ["gzip", gunzip],
  ["x-gzip", gunzip],
  // The standard asks for a two-byte zlib header, but many servers leave it out.
  ["deflate", (bytes, limit) => inflate(hasZlibHeader(bytes) ? bytes.subarray(2) : bytes, limit)],
  ["br", unbrotli],
  ["zstd", unzstd],
]);

/** What node:zlib calls output past `maxOutputLength`. */
const TOO_LARGE = "ERR_BUFFER_TOO_LARGE";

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
    // Some servers put a charset here.
    if (!decode && !isUtf8(body))
      warn?.("undecodable-body", `The coding "${coding}" cannot be undone, so what the body refers to is not known.`);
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

/** Like a browser, this minds neither the checksum nor what follows it. */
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
  for (const block of zstdStream(bytes)) {
    if ((length += block.length) > limit) throw Object.assign(new RangeError(), { code: TOO_LARGE });
    blocks.push(block);
  }
  return blocks.length > 0 ? Buffer.concat(blocks) : bytes;
}
