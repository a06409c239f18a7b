import { isAscii, isUtf8 } from "node:buffer";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { getEncoding, ResultType, Sniffer } from "encoding-sniffer/sniffer";
import type { PageWarn } from "./page.js";

const BYTE_ORDER_MARK_LENGTH = 3;
const PRESCAN_LENGTH = 1024;
const PRESCAN_STEP = PRESCAN_LENGTH / 8;
/** The common encodings in which a byte below 128 is always ASCII. */
const EXTENDS_ASCII = /^(?:windows-|ISO-8859-)/;

/** A body as text, with the encoding that it was in, by its name in the Encoding standard, such as `windows-1251`. */
export function decodeText(
  body: Buffer,
  charset: string | undefined,
  warn: PageWarn,
): { text: string; encoding: string } {
  return decodeAs(encodingOf(body, charset, warn), body, warn);
}

/** The same text as valid UTF-8 with no byte-order mark. Most bodies are that already, and are not copied. */
export function toUtf8(body: Buffer, charset: string | undefined, warn: PageWarn): { bytes: Buffer; encoding: string } {
  const declared = encodingOf(body, charset, warn);
  if (declared === "UTF-8" ? isUtf8(body) : EXTENDS_ASCII.test(declared) && isAscii(body)) {
    const hasMark = body[0] === 0xef && body[1] === 0xbb && body[2] === 0xbf;
    return { bytes: hasMark ? body.subarray(BYTE_ORDER_MARK_LENGTH) : body, encoding: declared };
  }
  const { text, encoding } = decodeAs(declared, body, warn);
  return { bytes: Buffer.from(text), encoding };
}

/** A byte-order mark counts first, then the HTTP charset, then the page's own; the default is UTF-8. */
function encodingOf(body: Buffer, charset: string | undefined, warn: PageWarn): string {
  const isKnown = charset !== undefined && isEncoding(charset);
  if (charset && !isKnown) warn("unknown-charset", `The charset "${charset}" does not exist, so it was ignored.`);
  // Only a byte-order mark can overrule a known charset. Browsers obey a <meta> however late it comes, but the search
  // is slow, and is spared where the default reads the bytes well.
  if (isKnown) return getEncoding(body, { transportLayerEncodingLabel: charset, maxBytes: BYTE_ORDER_MARK_LENGTH });
  if (isUtf8(body)) return prescan(body);
  try {
    return getEncoding(body, { maxBytes: body.length, defaultEncoding: "UTF-8" });
  } catch {
    // The search overflows the stack on a huge label. Nothing decodes this name, so `decodeAs` warns.
    return "";
  }
}

/** It stops at the first `<meta>` with a charset, which nothing after it can overrule. */
function prescan(body: Buffer): string {
  const sniffer = new Sniffer({ maxBytes: Infinity, defaultEncoding: "UTF-8" });
  const end = Math.min(body.length, PRESCAN_LENGTH);
  for (let at = 0; at < end && sniffer.resultType > ResultType.META_TAG; at += PRESCAN_STEP) {
    sniffer.write(body.subarray(at, at + PRESCAN_STEP));
  }
  return sniffer.encoding;
}

function decodeAs(encoding: string, body: Buffer, warn: PageWarn): { text: string; encoding: string } {
  try {
    return { text: new TextDecoder(encoding).decode(body), encoding };
  } catch {
    warn("unknown-charset", "The page's charset cannot be decoded, so it was read as UTF-8.");
    return { text: body.toString("utf8"), encoding: "UTF-8" };
  }
}

function isEncoding(label: string): boolean {
  return new Sniffer({ transportLayerEncodingLabel: label }).resultType === ResultType.PASSED;
}
