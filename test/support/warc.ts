// Writes small WARC files for tests. It shares no code with the product.
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { scratchFile } from "./scratch.js";

type Fields = Record<string, string | undefined>;

let serial = 0;

export function digest(bytes: string | Buffer) {
  return `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
}

/** A whole record, with its closing CRLF CRLF. A field set to undefined is left out. */
export function record(type: string, url: string | undefined, block: string | Buffer, fields: Fields = {}) {
  const all: Fields = {
    "WARC-Type": type,
    "WARC-Record-ID": `<urn:uuid:00000000-0000-4000-8000-${String(++serial).padStart(12, "0")}>`,
    "WARC-Date": "2024-05-01T12:00:00Z",
    "WARC-Target-URI": url,
    "WARC-Block-Digest": digest(block),
    "Content-Length": String(Buffer.byteLength(block)),
    ...fields,
  };
  const lines = Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}\r\n`));
  return Buffer.concat([Buffer.from(`WARC/1.1\r\n${lines.join("")}\r\n`), Buffer.from(block), Buffer.from("\r\n\r\n")]);
}

export function idOf(bytes: Buffer) {
  return /WARC-Record-ID: (.*)\r/.exec(bytes.toString("latin1"))![1];
}

export function response(
  url: string,
  body: string | Buffer,
  { status = "200 OK", mime = "text/html; charset=utf-8", headers = "", fields = {} as Fields } = {},
) {
  const head = `HTTP/1.1 ${status}\r\nContent-Type: ${mime}\r\n${headers}\r\n`;
  return record("response", url, Buffer.concat([Buffer.from(head), Buffer.from(body)]), {
    "Content-Type": "application/http; msgtype=response",
    "WARC-Payload-Digest": digest(body),
    ...fields,
  });
}

export function request(url: string, fields: Fields = {}) {
  const { host, pathname, search } = new URL(url);
  return record("request", url, `GET ${pathname}${search} HTTP/1.1\r\nHost: ${host}\r\n\r\n`, {
    "Content-Type": "application/http; msgtype=request",
    ...fields,
  });
}

export function redirect(url: string, location: string) {
  return response(url, "", { status: "301 Moved Permanently", headers: `Location: ${location}\r\n` });
}

export function warcinfo(block = "software: test\r\n") {
  return record("warcinfo", undefined, block, { "Content-Type": "application/warc-fields" });
}

export function page(url: string, title: string, links: string[] = [], extra = "") {
  const anchors = links.map((href) => `<a href="${href}">link</a>`).join("");
  return response(
    url,
    `<!doctype html><html><head><title>${title}</title></head><body>${anchors}${extra}</body></html>`,
  );
}

/** Writes the records to a scratch file, a gzip member each if the name ends in .gz, and returns its path. */
export function warcFile(records: Buffer[], name = "crawl.warc.gz") {
  return scratchFile(name, Buffer.concat(name.endsWith(".gz") ? records.map((bytes) => gzipSync(bytes)) : records));
}
