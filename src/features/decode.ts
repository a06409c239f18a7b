import { decodeBuffer } from "encoding-sniffer";
import { ResultType, Sniffer } from "encoding-sniffer/sniffer";
import type { PageWarn } from "./page.js";

const BYTE_ORDER_MARK_LENGTH = 3;

/** A body as text. A byte-order mark counts first, then the HTTP charset, then the page's own; the default is UTF-8. */
export function decodeText(body: Buffer, charset: string | undefined, warn: PageWarn): string {
  const isKnown = charset !== undefined && isEncoding(charset);
  if (charset && !isKnown) warn("unknown-charset", `The charset "${charset}" does not exist, so it was ignored.`);
  // Only a byte-order mark can overrule a known charset, so the search for a <meta> is spared.
  const hint = isKnown && { transportLayerEncodingLabel: charset, maxBytes: BYTE_ORDER_MARK_LENGTH };
  try {
    return decodeBuffer(body, { ...hint, defaultEncoding: "UTF-8" });
  } catch {
    warn("unknown-charset", "The page's charset cannot be decoded, so it was read as UTF-8.");
    return body.toString("utf8");
  }
}

function isEncoding(label: string): boolean {
  return new Sniffer({ transportLayerEncodingLabel: label }).resultType === ResultType.PASSED;
}
