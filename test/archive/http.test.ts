import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { Dechunker } from "../../src/archive/chunked.js";
import { decodeBody, parseHttp, payloadOf } from "../../src/archive/http.js";
import { slices, zstdFrame } from "../support/archives.js";

const TEXT = Buffer.from(Array.from({ length: 300 }, (_, at) => `<p>Paragraph ${at * at}</p>`).join("\n"));

const CODINGS: [string, (bytes: Buffer) => Buffer][] = [
  ["gzip", gzipSync],
  ["X-GZIP", gzipSync],
  ["deflate", deflateSync],
  ["deflate", deflateRawSync],
  ["br", (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } })],
  ["zstd", zstdFrame],
];

function decoded(headers: string, body: Buffer | string) {
  const codes: string[] = [];
  const message = parseHttp(Buffer.concat([Buffer.from(`HTTP/1.1 200 OK\r\n${headers}\r\n\r\n`), Buffer.from(body)]))!;
  return { text: decodeBody(message, (code) => codes.push(code)).toString(), codes };
}

function chunked(body: Buffer, size: number) {
  const chunks = slices(body, size).flatMap((chunk) => [`${chunk.length.toString(16)}\r\n`, chunk, "\r\n"]);
  return Buffer.concat([...chunks, "0\r\nTrailer: 1\r\n\r\n"].map((part) => Buffer.from(part)));
}

describe("parseHttp", () => {
  test.each([
    ["HTTP/1.1 404 Not Found\r\nA: b\r\n\r\nbody", 404],
    ["HTTP/2 200\r\na:b\r\n\r\nbody", 200],
    ["HTTP/1.0 301 Moved\nA:  b \n\nbody", 301],
    ["HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nA: b\r\n\r\nbody", 200],
    ["POST /form HTTP/1.1\r\nA: b\r\n\r\nbody", 0],
  ])("reads %j", (text, status) => {
    const message = parseHttp(Buffer.from(text))!;
    expect([message.status, message.header("a"), message.body.toString()]).toEqual([status, "b", "body"]);
  });

  test("gives the media type and charset bare", () => {
    const message = parseHttp(Buffer.from('HTTP/1.1 200 OK\r\nCONTENT-TYPE: Text/HTML ; Charset="EUC-JP"\r\n\r\n'));
    expect(message).toMatchObject({ mime: "text/html", charset: "EUC-JP" });
  });

  test.each(["utf8", "latin1"] as const)("reads a header written in %s", (encoding) => {
    expect(parseHttp(Buffer.from("HTTP/1.1 302 Found\r\nLocation: /é\r\n\r\n", encoding))?.header("location")).toBe(
      "/é",
    );
  });

  test("gives null for what is no message, or has a header past the limit", () => {
    const blocks = ["", "<html>\n\n", `HTTP/1.1 200 OK\r\nA: ${"b".repeat(2 << 20)}\r\n\r\n`];
    expect(blocks.map((block) => parseHttp(Buffer.from(block)))).toEqual([null, null, null]);
  });
});

test("a resource is seen as a response, and metadata as nothing", () => {
  const parts = { fields: new Map([["content-type", ["text/css;charset=utf-8"]]]), block: TEXT };
  expect(payloadOf({ type: "resource", ...parts })).toMatchObject({ status: 200, mime: "text/css", body: TEXT });
  expect(payloadOf({ type: "metadata", ...parts })).toBeNull();
});

describe.each(CODINGS)("a body in %s", (coding, encode) => {
  const header = `Content-Encoding: ${coding}`;

  test("is decoded, chunked or not", () => {
    const clean = { text: TEXT.toString(), codes: [] };
    expect(decoded(header, encode(TEXT))).toEqual(clean);
    expect(decoded(`${header}\r\nTransfer-Encoding: chunked`, chunked(encode(TEXT), 100))).toEqual(clean);
  });

  test.each(["<html>", "\n\n<!doctype html><title>A page</title>", "abc", ""])(
    "that was stored decoded, %j, is left alone",
    (text) => {
      expect(decoded(`${header}\r\nTransfer-Encoding: chunked`, text)).toEqual({ text, codes: [] });
    },
  );

  test("that expands past the limit is refused with a warning", () => {
    expect(decoded(header, encode(Buffer.alloc(33 << 20)))).toEqual({ text: "", codes: ["body-too-large"] });
  });
});

test("several codings are undone in turn", () => {
  expect(decoded("Content-Encoding: deflate, identity, gzip", gzipSync(deflateSync(TEXT))).text).toBe(TEXT.toString());
});

test("a cut gzip body gives what there is of it, and a corrupt one a warning", () => {
  const body = gzipSync(TEXT);
  const { text } = decoded("Content-Encoding: gzip", body.subarray(0, 500));
  expect([text.length > 1000, TEXT.indexOf(text)]).toEqual([true, 0]);
  expect(decoded("Content-Encoding: gzip", body.fill(255, 10, 20)).codes).toEqual(["undecodable-body"]);
});

test("chunks come out the same whatever their size, and whatever the pieces that they arrive in", () => {
  const size = fc.integer({ min: 1, max: 40 });
  const property = fc.property(fc.uint8Array({ maxLength: 200 }), size, size, (body, chunkSize, pieceSize) => {
    const output: Buffer[] = [];
    const dechunker = new Dechunker((bytes) => output.push(bytes));
    for (const piece of slices(chunked(Buffer.from(body), chunkSize), pieceSize)) dechunker.push(piece);
    dechunker.end();
    return Buffer.concat(output).equals(body);
  });
  fc.assert(property, { seed: 4 });
});
