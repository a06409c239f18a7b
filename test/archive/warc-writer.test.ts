import { createHash } from "node:crypto";
import { createReadStream, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { WARCParser } from "warcio";
import { normaliseDigest } from "../../src/archive/digest.js";
import { field } from "../../src/archive/record.js";
import { WarcWriter, type CopiedRecord } from "../../src/archive/warc-writer.js";
import { ARC_HEADER, arcRecord, PACKINGS, readAll } from "../support/archives.js";
import { scratchFile } from "../support/scratch.js";
import { digest, page, record, response } from "../support/warc.js";

const odd = response("http://site.example/odd", "é", {
  headers: "x-ODD :  é \r\nX-Odd:2\r\n",
  fields: { "x-Own": " 1" },
});
const RECORDS = [
  page("http://site.example/a", "A"),
  odd,
  page("http://site.example/c", "C"),
  record("unknown", undefined, ""),
];

const sha1 = (bytes: Buffer | string) => `sha1:${createHash("sha1").update(bytes).digest("hex")}`;

function writerInMemory(gzip: boolean) {
  const pieces: Buffer[] = [];
  const writer = new WarcWriter({ write: async (bytes) => void pieces.push(Buffer.from(bytes)) }, gzip);
  return { writer, output: () => Buffer.concat(pieces) };
}

async function copy(parts: Buffer[], gzip: boolean, omitted = -1) {
  const { sources, records } = await readAll(scratchFile("input", Buffer.concat(parts)));
  const { writer, output } = writerInMemory(gzip);
  const copies: (CopiedRecord & { url: string })[] = [];
  const places = records.filter((_, at) => at !== omitted).map(({ place }) => place);
  await writer.copy(
    sources[0],
    places,
    async (copied) => void copies.push({ ...copied, url: (await copied.record()).url }),
  );
  return { output: output(), copies };
}

describe.each(Object.entries(PACKINGS))("from %s", (_name, pack) => {
  test.each([true, false])("records are copied byte for byte, with gzip %s", async (gzip) => {
    const { output, copies } = await copy(pack(RECORDS), gzip, 2);
    const stored = copies.map(({ offset, length }) => output.subarray(offset, offset + length));
    expect(Buffer.concat(stored)).toEqual(output);
    expect(stored.map((bytes) => (gzip ? gunzipSync(bytes) : bytes))).toEqual(RECORDS.toSpliced(2, 1));
    expect(copies.map(({ url }) => url)).toEqual(["http://site.example/a", "http://site.example/odd", ""]);
  });
});

test("a record's own gzip member is not compressed again", async () => {
  const members = RECORDS.map((bytes) => gzipSync(bytes, { level: 0 }));
  expect((await copy(members, true)).output).toEqual(Buffer.concat(members));
});

test("each record is closed as the standard asks, whatever the input had", async () => {
  const members = RECORDS.map((bytes) => gzipSync(bytes.subarray(0, -2)));
  expect(gunzipSync((await copy(members, true)).output)).toEqual(Buffer.concat(RECORDS));
});

test("a cut record is written with its true length, a mark and new digests", async () => {
  const whole = response("http://site.example/", "0123456789", { fields: { "X-Own": "kept" } });
  const { output, copies } = await copy([whole.subarray(0, -10)], false);
  const { records, warnings } = await readAll(scratchFile("output", output));
  const [repaired] = records;
  expect([copies[0].repaired, warnings, repaired.block.toString().slice(-6)]).toEqual([true, [], "\r\n0123"]);
  expect(normaliseDigest(field(repaired, "warc-block-digest")!)).toBe(sha1(repaired.block));
  expect(normaliseDigest(field(repaired, "warc-payload-digest")!)).toBe(sha1("0123"));
  expect(Object.fromEntries(repaired.fields)).toMatchObject({
    "content-length": [String(repaired.block.length)],
    "warc-truncated": ["unspecified"],
    "sitecarve-original-payload-digest": [digest("0123456789")],
    "x-own": ["kept"],
  });
});

test("a repair keeps a line that only looks like a field", async () => {
  const { output } = await copy([Buffer.from("WARC/1.1\r\nWARC-Block-Digest\r\nContent-Length: 9\r\n\r\ncut")], false);
  expect(output.toString()).toMatch(/^WARC\/1.1\r\nWARC-Block-Digest\r\n/);
});

test("ARC records become WARC records that warcio reads, the same each time", async () => {
  const arc = [ARC_HEADER, arcRecord("http://site.example/a b/../c", "HTTP/1.0 200 OK\r\nA: b\r\n\r\nbody")];
  const { output } = await copy(arc, true);
  const read = [];
  for await (const each of new WARCParser(createReadStream(scratchFile("output", output)))) {
    const payloadDigest = normaliseDigest(each.warcPayloadDigest ?? "");
    read.push([each.warcType, each.warcTargetURI, each.warcDate, await each.contentText(), payloadDigest]);
  }
  expect(read.map(([type]) => type)).toEqual(["warcinfo", "response"]);
  expect(read[1]).toEqual(["response", "http://site.example/a%20b/../c", "2008-04-30T20:48:25Z", "body", sha1("body")]);
  expect((await copy(arc, true)).output).toEqual(output);
});

test("text in a new warcinfo cannot start a line of its own", async () => {
  const { writer, output } = writerInMemory(true);
  await writer.addWarcinfo("a\r\nWARC-Type: response", [
    ["seed", "one\ntwo: 2"],
    ["seed", "é"],
  ]);
  const [info] = (await readAll(scratchFile("output", output()))).records;
  expect([info.fields.get("warc-type"), info.block.toString()]).toEqual([
    ["warcinfo"],
    "seed: one two: 2\r\nseed: é\r\n",
  ]);
});

test("an input that changed since it was read is noticed", async () => {
  const path = scratchFile("input", Buffer.concat(PACKINGS["gzip by record"](RECORDS)));
  const { sources, records } = await readAll(path);
  writeFileSync(path, Buffer.concat([Buffer.from("moved"), readFileSync(path)]));
  for (const gzip of [true, false]) {
    await expect(writerInMemory(gzip).writer.copy(sources[0], [records[1].place])).rejects.toMatchObject({
      code: "input-changed",
    });
  }
});

test.each(["plain", "gzip by record", "gzip as a whole", "zstd by record"])(
  "a record too long to hold is copied whole from %s",
  async (name) => {
    const records = [RECORDS[0], record("resource", "urn:video", Buffer.alloc(40 << 20, "a video ")), RECORDS[2]];
    const gzip = name.startsWith("gzip");
    const { output } = await copy(PACKINGS[name](records), gzip);
    expect((gzip ? gunzipSync(output) : output).equals(Buffer.concat(records))).toBe(true);
  },
);
