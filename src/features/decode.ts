import { isUtf8 } from "node:buffer";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { getEncoding, ResultType, Sniffer } from "encoding-sniffer/sniffer";
import type { PageWarn } from "./page.js";

const BYTE_ORDER_MARK_LENGTH = 3;
const PRESCAN_LENGTH = 1024;

export interface Decoded {
  text: string;
  /** By its name in the Encoding standard, such as `windows-1251`. */
  encoding: string;
}

/** A body as text. A byte-order mark counts first, then the HTTP charset, then the page's own; the default is UTF-8. */
export function decodeText(body: Buffer, charset: string | undefined, warn: PageWarn): Decoded {
  const isKnown = charset !== undefined && isEncoding(charset);
  if (charset && !isKnown) warn("unknown-charset", `The charset "${charset}" does not exist, so it was ignored.`);
  // Only a byte-order mark can overrule a known charset. Browsers obey a <meta> however late it comes, but the search
  // is slow, and is spared where the default reads the bytes well.
  const hint = isKnown
    ? { transportLayerEncodingLabel: charset, maxBytes: BYTE_ORDER_MARK_LENGTH }
    : { maxBytes: isUtf8(body) ? PRESCAN_LENGTH : body.length };
  try {
    const encoding = getEncoding(body, { ...hint, defaultEncoding: "UTF-8" });
    return { text: new TextDecoder(encoding).decode(body), encoding };
  } catch {
    warn("unknown-charset", "The page's charset cannot be decoded, so it was read as UTF-8.");
    return { text: body.toString("utf8"), encoding: "UTF-8" };
  }
}

function isEncoding(label: string): boolean {
  return new Sniffer({ transportLayerEncodingLabel: label }).resultType === ResultType.PASSED;
}
