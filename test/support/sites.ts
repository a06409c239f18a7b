// Three small sites, and the records that browsers and crawlers write around them.
import { expect } from "@jest/globals";
import type { FilterOptions } from "../../src/index.js";
import { carve, SEED, splitWarc } from "./carve.js";
import { idOf, page, record } from "./warc.js";

export const [HOST, OTHER, CDN] = ["http://uni.example/", "http://news.example/", "http://cdn.example/"];

/** The seed's site, whose home page has `markup`. */
export const ours = (markup = "") => [
  page(SEED, "Chemistry", ["staff"], markup),
  page(`${SEED}staff`, "Staff", [SEED]),
];

/** The host's own site, and one on another host whose home page has `markup`. */
export const theirs = (markup = "") => [page(HOST, "University", [SEED, OTHER]), page(OTHER, "News", [], markup)];

export const urlOf = (bytes: Buffer) => splitWarc(bytes)[0].url!;

/** An answer and its request, which has these header lines. */
export function asked(answer: Buffer, headers: string[], { method = "GET", body = "" } = {}) {
  const [{ url, field }] = splitWarc(answer);
  const block = [`${method} ${url} HTTP/1.1`, ...headers, "", body].join("\r\n");
  const fields = { "WARC-Date": field("WARC-Date"), "WARC-Page-ID": field("WARC-Page-ID") };
  return [answer, record("request", url, block, { "WARC-Concurrent-To": idOf(answer), ...fields })];
}

/** The record with one more WARC field, or with another value for one. */
export function withField(bytes: Buffer, name: string, value: string) {
  const text = bytes.toString("latin1").replace(new RegExp(`${name}: .*\r\n`), "");
  return Buffer.from(text.replace("\r\n", `\r\n${name}: ${value}\r\n`), "latin1");
}

/** The record as captured this many seconds into the crawl. */
export const at = (seconds: number, bytes: Buffer) =>
  withField(bytes, "WARC-Date", new Date(Date.UTC(2024, 4, 1, 12, 0, seconds)).toISOString().replace(".000", ""));

/** Filters a crawl, and expects each of `kept` in the output and none of `dropped`. */
export async function expectKept(crawl: Buffer[], kept: Buffer[], dropped: Buffer[] = [], options: FilterOptions = {}) {
  expect(dropped.filter((bytes) => !crawl.includes(bytes)).map(urlOf)).toEqual([]);
  const carved = await carve(crawl, options);
  const isCopied = (bytes: Buffer) => carved.copied.some((copy) => copy.equals(bytes));
  expect({
    lost: kept.filter((bytes) => !isCopied(bytes)).map(urlOf),
    extra: dropped.filter(isCopied).map(urlOf),
  }).toEqual({ lost: [], extra: [] });
  const rowOf = (bytes: Buffer) => carved.ledger[crawl.indexOf(bytes)];
  return { ...carved, rowOf };
}
