// Runs `filter` on a small crawl, and reads what it wrote with no help from the product.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import Papa from "papaparse";
import { filter, type FilterOptions } from "../../src/index.js";
import { scratchFile, scratchFolder } from "./scratch.js";
import { digest, idOf, record, response, warcFile } from "./warc.js";

export const SEED = "http://uni.example/chem/";

/** Splits a WARC strictly: each record must have its stated length and its closing CRLF CRLF. */
export function splitWarc(stored: Uint8Array) {
  const all = stored[0] === 0x1f ? gunzipSync(stored) : Buffer.from(stored);
  const records = [];
  for (let start = 0; start < all.length;) {
    const blockStart = all.indexOf("\r\n\r\n", start) + 4;
    const head = all.toString("utf8", start, blockStart);
    const field = (name: string) => new RegExp(`^${name}: *(.*)`, "im").exec(head)?.[1];
    const end = blockStart + Number(field("Content-Length"));
    if (!head.startsWith("WARC/") || all.toString("latin1", end, end + 4) !== "\r\n\r\n") {
      throw new Error(`No whole record at ${start}`);
    }
    records.push({
      bytes: all.subarray(start, end + 4),
      block: all.subarray(blockStart, end),
      type: field("WARC-Type")!,
      url: field("WARC-Target-URI")?.replace(/^<(.*)>$/, "$1"),
      field,
    });
    start = end + 4;
  }
  return records;
}

export function readWacz(path: string) {
  return new Map(Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

export function readArchive(path: string) {
  return splitWarc(path.endsWith(".wacz") ? readWacz(path).get("archive/data.warc.gz")! : readFileSync(path));
}

export function readCsv(path: string) {
  return Papa.parse<Record<string, string>>(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true }).data;
}

/** Filters records, or files, for `SEED` by the prefix rule unless told otherwise. */
export async function carve(input: Buffer[] | string[], options: FilterOptions = {}, name = "site.warc.gz") {
  const inputs = typeof input[0] === "string" ? (input as string[]) : [warcFile(input as Buffer[])];
  const folder = scratchFolder();
  const [output, ledgerPath] = [join(folder, name), join(folder, "ledger.csv")];
  const result = await filter(inputs, { seeds: [SEED], method: "prefix", output, ledger: ledgerPath, ...options });
  const records = readArchive(output);
  const ledger = readCsv(ledgerPath);
  return {
    result,
    inputs,
    output,
    ledger,
    records,
    /** The input's records in the output: all but the opening warcinfo. */
    copied: records.slice(1).map(({ bytes }) => bytes),
    urls: [...new Set(records.flatMap(({ url }) => url ?? []))],
    pages: result.sites[0].pages.map(({ url }) => url).sort(),
    reasons: Object.fromEntries(ledger.map(({ url, reason }) => [url, reason])),
    codes: result.warnings.map(({ code }) => code),
  };
}

export function overrides(...lines: string[]) {
  return scratchFile("overrides.csv", ["url,label", ...lines].join("\n"));
}

export function file(url: string, mime = "application/pdf", body: string | Buffer = `content of ${url}`) {
  return response(url, body, { mime });
}

export function image(url: string) {
  return file(url, "image/png");
}

export function stylesheet(url: string, css: string) {
  return file(url, "text/css", css);
}

/** An identical-payload revisit that names its original. */
export function revisit(url: string, original: Buffer) {
  const [{ field, block }] = splitWarc(original);
  const headLength = block.indexOf("\r\n\r\n") + 4;
  return record("revisit", url, block.subarray(0, headLength), {
    "WARC-Date": "2024-06-01T12:00:00Z",
    "WARC-Profile": "http://netpreserve.org/warc/1.1/revisits/identical-payload-digest",
    "WARC-Refers-To": idOf(original),
    "WARC-Refers-To-Target-URI": field("WARC-Target-URI"),
    "WARC-Refers-To-Date": field("WARC-Date"),
    "WARC-Payload-Digest": digest(block.subarray(headLength)),
    "Content-Type": "application/http; msgtype=response",
  });
}

export function post(
  url: string,
  body: string,
  fields: Record<string, string> = {},
  mime = "application/x-www-form-urlencoded",
) {
  const { host, pathname } = new URL(url);
  const head = `POST ${pathname} HTTP/1.1\r\nHost: ${host}\r\nContent-Type: ${mime}\r\nContent-Length: ${body.length}\r\n\r\n`;
  return record("request", url, head + body, { "Content-Type": "application/http; msgtype=request", ...fields });
}
