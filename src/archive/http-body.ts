import { brotliDecompressSync, constants, inflateRawSync } from "node:zlib";
import { Dechunker, isChunked } from "./chunked.js";
import { gzipHeaderLength } from "./containers/gzip.js";
import { zstdStream } from "./containers/zstd-frame.js";
import type { HttpMessage } from "./http.js";
import { MAX_CODINGS, MAX_DECODED_BYTES } from "./limits.js";

const maxOutputLength = MAX_DECODED_BYTES;

/** Each gives what there is of a cut body, and throws on bytes that are not in its coding. */
const DECODERS = new Map<string, (bytes: Buffer) => Buffer>([
  ["gzip", gunzip],
  ["x-gzip", gunzip],
  // The standard asks for a two-byte zlib header, but many servers leave it out.
  ["deflate", (bytes) => inflate(hasZlibHeader(bytes) ? bytes.subarray(2) : bytes)],
  ["br", (bytes) => brotliDecompressSync(bytes, { finishFlush: constants.BROTLI_OPERATION_FLUSH, maxOutputLength })],
  ["zstd", unzstd],
]);

/**
 * The body without its transfer and content codings. A coding that the bytes do not have is passed over, since many
 * crawlers store a body decoded under its old headers. One that expands past the limit gives a warning and no bytes.
 */
export function decodeBody(message: HttpMessage, warn?: (code: string, message: string) => void): Buffer {
  let body = isChunked(message) ? dechunk(message.body) : message.body;
  const declared = [...message.headers("content-encoding"), ...message.headers("transfer-encoding")];
  for (const coding of declared.join().toLowerCase().split(",").reverse().slice(0, MAX_CODINGS)) {
    try {
      const decoded = DECODERS.get(coding.trim())?.(body);
      if (decoded?.length || body.length < SMALLEST_PAGE_BYTES) body = decoded ?? body;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== TOO_LARGE) continue;
      warn?.("body-too-large", `The body expands to over ${MAX_DECODED_BYTES >> 20} MiB, so it was not read.`);
      return Buffer.alloc(0);
    }
  }
  return body;
}

/** Plain text can pass for the start of a compressed stream. No bytes out of more than this is taken as that. */
const SMALLEST_PAGE_BYTES = 24;

/** What node:zlib calls output past `maxOutputLength`. */
const TOO_LARGE = "ERR_BUFFER_TOO_LARGE";

function dechunk(body: Buffer): Buffer {
  const plain = Buffer.allocUnsafe(body.length);
  let length = 0;
  const dechunker = new Dechunker((bytes) => (length += bytes.copy(plain, length)));
  dechunker.push(body);
  dechunker.end();
  return plain.subarray(0, length);
}

/** Like a browser, this minds neither the checksum nor what follows it. */
function gunzip(bytes: Buffer): Buffer {
  const length = gzipHeaderLength(bytes);
  return length < 0 ? bytes : inflate(bytes.subarray(length));
}

function inflate(bytes: Buffer): Buffer {
  return inflateRawSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength });
}

function hasZlibHeader(bytes: Buffer): boolean {
  return (bytes[0] & 0x0f) === 8 && bytes.readUInt16BE() % 31 === 0;
}

function unzstd(bytes: Buffer): Buffer {
  const blocks: Buffer[] = [];
  let length = 0;
  for (const block of zstdStream(bytes)) {
    if ((length += block.length) > maxOutputLength) throw Object.assign(new RangeError(), { code: TOO_LARGE });
    blocks.push(block);
  }
  return Buffer.concat(blocks);
}
