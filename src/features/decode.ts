import { decodeBuffer } from "encoding-sniffer";
import { ResultType, Sniffer } from "encoding-sniffer/sniffer";
import type { PageWarn } from "./page.js";

/** A body as text. A byte-order mark counts first, then the HTTP charset, then the page's own; the default is UTF-8. */
export function decodeText(body: Buffer, charset: string | undefined, warn: PageWarn): string {
  try {
    const label = charset === undefined ? {} : { transportLayerEncodingLabel: charset };
    const text = decodeBuffer(body, { ...label, defaultEncoding: "UTF-8" });
    if (charset && !isEncoding(charset)) {
      warn("unknown-charset", `The charset "${charset}" does not exist, so it was ignored.`);
    }
    return text;
  } catch {
    warn("unknown-charset", "The page's charset cannot be decoded, so it was read as UTF-8.");
    return body.toString("utf8");
  }
}

function isEncoding(label: string): boolean {
  return new Sniffer({ transportLayerEncodingLabel: label }).resultType === ResultType.PASSED;
}
