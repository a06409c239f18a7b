import { isUtf8 } from "node:buffer";
import { LF } from "../header-lines.js";
import { OPENING_BYTES, type Grammar, type Header } from "./grammar.js";

const SCHEME = /^[a-z][a-z\d+.-]{1,15}:/i;
const DATE = /^\d{12}(?:\d\d){0,3}$/;
const IP_ADDRESS = /^(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{0,4}:[\da-f:.]+)$/i;

/** The fields from the date on: date, type and length in version 1; five more before the length in version 2. */
const FIELDS_FROM_DATE = [3, 8];

export const ARC: Grammar = { closing: Buffer.from("\n"), opens, measure, parse, find };

function opens(bytes: Buffer): boolean {
  const line = bytes.subarray(0, measure(bytes.subarray(0, OPENING_BYTES)));
  return line.at(-1) === LF && parse(line) !== undefined;
}

function measure(bytes: Buffer): number {
  return bytes.indexOf(LF) + 1 || -1;
}

function parse(head: Buffer): Header | undefined {
  if (!SCHEME.test(head.toString("latin1", 0, 17))) return undefined;
  const words = head
    .toString(isUtf8(head) ? "utf8" : "latin1")
    .trimEnd()
    .split(" ");
  const length = words[words.length - 1];
  const dateAt = positionOfDate(words);
  const hasLength = /^\d{1,15}$/.test(length);
  if (dateAt < 2 || !(hasLength || (dateAt === words.length - 3 && IP_ADDRESS.test(words[dateAt - 1]))))
    return undefined;
  const url = words.slice(0, dateAt - 1).join(" ");
  const type = url.startsWith("filedesc:") ? "arc_header" : "response";
  const date = words[dateAt].padEnd(14, "0").replace(/^(....)(..)(..)(..)(..)(..).*/, "$1-$2-$3T$4:$5:$6Z");
  const fields = new Map([
    ["warc-type", [type]],
    ["warc-target-uri", [url]],
    ["warc-date", [date]],
    ["content-type", [/^https?:/i.test(url) ? "application/http; msgtype=response" : words[dateAt + 1]]],
    ["content-length", [length]],
  ]);
  if (IP_ADDRESS.test(words[dateAt - 1])) fields.set("warc-ip-address", [words[dateAt - 1]]);
  return { type, url, fields, head, contentLength: hasLength ? Number(length) : Infinity };
}

/** Counted from the right, since URLs hold spaces. So do some media types, and then the IP address shows the way. */
function positionOfDate(words: string[]): number {
  return (
    FIELDS_FROM_DATE.map((count) => words.length - count).find((at) => at >= 2 && DATE.test(words[at])) ??
    words.findIndex((word, at) => at >= 2 && DATE.test(word) && IP_ADDRESS.test(words[at - 1]))
  );
}

/** Only at the start of a line, and never the first: the bytes may start in the middle of one. */
function find(bytes: Buffer): number {
  for (let at = bytes.indexOf(LF) + 1; at > 0; at = bytes.indexOf(LF, at) + 1) {
    if (opens(bytes.subarray(at))) return at;
  }
  return -1;
}
