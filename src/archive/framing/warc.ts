import { isUtf8 } from "node:buffer";
import { headerLength, parseFields } from "../header-lines.js";
import { withoutBrackets } from "../record.js";
import type { Grammar, Header } from "./grammar.js";

const VERSION_LINE = /WARC\/\d\.\d{1,2} ?\r{0,2}\n/;
const OPENING = new RegExp(`^${VERSION_LINE.source}`);
const LONGEST_VERSION_LINE = 13;

export const WARC: Grammar = { closing: Buffer.from("\r\n\r\n"), opens, measure: headerLength, parse, find };

function opens(bytes: Buffer): boolean {
  return OPENING.test(bytes.toString("latin1", 0, LONGEST_VERSION_LINE));
}

function parse(head: Buffer): Header | undefined {
  const text = head.toString(isUtf8(head) ? "utf8" : "latin1");
  if (!OPENING.test(text)) return undefined;
  const fields = parseFields(text);
  const length = fields.get("content-length")?.[0] ?? "";
  if (runsIntoAnother(text, fields)) return undefined;
  return {
    type: fields.get("warc-type")?.[0].toLowerCase() ?? "",
    url: withoutBrackets(fields.get("warc-target-uri")?.[0] ?? ""),
    fields,
    head,
    contentLength: /^\d+$/.test(length) && Number.isSafeInteger(Number(length)) ? Number(length) : Infinity,
  };
}

/** A header that was cut off, with a whole one straight after it. */
function runsIntoAnother(text: string, fields: Map<string, string[]>): boolean {
  if (!text.includes("WARC/", 1) || !VERSION_LINE.test(text.slice(1))) return false;
  return fields.has("") || [...fields].some(([name, values]) => values.length > 1 && !REPEATABLE.has(name));
}

const REPEATABLE = new Set(["warc-concurrent-to", "warc-protocol"]);

function find(bytes: Buffer): number {
  for (let at = nextOpening(bytes, 0), next; at >= 0; at = next) {
    next = nextOpening(bytes, at + 1);
    const candidate = bytes.subarray(at, next < 0 ? undefined : next);
    const length = headerLength(candidate);
    if (length > 0 && parse(candidate.subarray(0, length))?.type) return at;
  }
  return -1;
}

function nextOpening(bytes: Buffer, from: number): number {
  let at = bytes.indexOf("WARC/", from);
  while (at >= 0 && !opens(bytes.subarray(at))) at = bytes.indexOf("WARC/", at + 1);
  return at;
}
