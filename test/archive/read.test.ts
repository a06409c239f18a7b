import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { isDamage, readRecordAt, readRecords, readRecordsAt } from "../../src/archive/read.js";
import { field } from "../../src/archive/record.js";
import {
  ARC_HEADER,
  arcRecord,
  bytesOf,
  PACKINGS,
  readAll,
  skippableFrame,
  slices,
  zstdFrame,
} from "../support/archives.js";
import { scratchFile } from "../support/scratch.js";
import { page, record, request, response, warcinfo } from "../support/warc.js";

const [a, b, c] = ["a", "b", "c"].map((name) => page(`http://site.example/${name}`, name, ["/one", "/two"]));
const RECORDS = [warcinfo(), request("http://site.example/a"), a, b, record("revisit", "http://site.example/b", ""), c];

const read = (...parts: (Buffer | string)[]) =>
  readAll(scratchFile("crawl.warc", Buffer.concat(parts.map((part) => Buffer.from(part)))));

const edit = (bytes: Buffer, from: string | RegExp, to: string) =>
  Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");

const withLength = (bytes: Buffer, length: number) => edit(bytes, /Content-Length: \d+/, `Content-Length: ${length}`);

describe.each(Object.entries(PACKINGS))("%s", (_name, pack) => {
  test("gives every record, whatever the file is called", async () => {
    const { records, warnings } = await read(...pack(RECORDS));
    expect(records.map(bytesOf)).toEqual(RECORDS);
    expect(warnings).toEqual([]);
  });

  test("finds each record again by its place", async () => {
    const { sources, records } = await read(...pack(RECORDS));
    for (const each of records) expect(await readRecordAt(sources[0], each.place)).toEqual(each);
    const again = [];
    for await (const each of readRecordsAt(
      sources[0],
      [1, 3, 2, 5].map((at) => records[at].place),
    ))
      again.push(bytesOf(each));
    expect(again).toEqual([1, 3, 2, 5].map((at) => RECORDS[at]));
  });

  test("takes a WARC inside a record for content", async () => {
    const nested = [a, response("http://site.example/old.warc", Buffer.concat([b, c])), c];
    expect((await read(...pack(nested))).records.map(bytesOf)).toEqual(nested);
  });

  test.each([1_000, 1e12])("ends a block that claims %d bytes where the next record starts", async (length) => {
    const { records, codes } = await read(...pack([a, withLength(b, length), c, a, c]));
    expect(records.map(({ cut }) => cut)).toEqual([false, true, false, false, false]);
    expect(records[1].block.toString()).toMatch(/^HTTP[^]*<\/html>$/);
    expect(codes).toEqual(["truncated-record"]);
  });

  test.each(["", "Content-Length: -1\r\n"])(
    "ends a block with %j for a length where the next record starts",
    async (line) => {
      const { records, codes } = await read(
        ...pack([a, edit(record("resource", "urn:x", "block"), /Content-Length.*\r\n/, line), c]),
      );
      expect([records.length, records[1].block.toString(), codes]).toEqual([3, "block", ["wrong-length"]]);
    },
  );

  test("keeps to a length that is too small, and says how much it skips", async () => {
    const { records, warnings } = await read(...pack([withLength(record("resource", "urn:x", "0123456789"), 7), c]));
    expect(records.map(({ block }) => block.toString().slice(0, 8))).toEqual(["0123456", "HTTP/1.1"]);
    expect(warnings).toMatchObject([{ code: "wrong-length", message: expect.stringContaining("3 bytes") }]);
  });

  test("reads ARC", async () => {
    const { records, warnings } = await read(
      ...pack([
        ARC_HEADER,
        arcRecord("dns:site.example", "20080430204825\nsite.example. 589 IN A 192.0.2.1\n", "text/dns"),
        arcRecord("http://site.example/", "HTTP/1.0 200 OK\r\n\r\none", "text/html; charset=utf-8"),
        arcRecord(
          "http://site.example/2",
          "HTTP/1.0 200 OK\r\n\r\ntwo",
          "text/html",
          "200 fac069150613fe55 - 209 test.arc ",
        ),
      ]),
    );
    expect(records.map((each) => [each.type, each.url, field(each, "content-type")])).toEqual([
      ["arc_header", "filedesc://test.arc", "text/plain"],
      ["response", "dns:site.example", "text/dns"],
      ["response", "http://site.example/", "application/http; msgtype=response"],
      ["response", "http://site.example/2", "application/http; msgtype=response"],
    ]);
    expect(field(records[3], "warc-date")).toBe("2008-04-30T20:48:25Z");
    expect(warnings).toEqual([]);
  });
});

test("a place has the offset and length of a record's own gzip member, and no other", async () => {
  const members = [a, b.subarray(0, -2), Buffer.concat([c, a])].map((bytes) => gzipSync(bytes));
  const { records } = await read(...members);
  const [second, third] = [members[0].length, members[0].length + members[1].length];
  expect(records.map(({ place }) => [place.offset, place.skip, place.memberLength])).toEqual([
    [0, 0, members[0].length],
    [second, 0, 0],
    [third, 0, 0],
    [third, c.length, 0],
  ]);
});

test("a gzip member for each byte gives the same records", async () => {
  const { records } = await read(...slices(Buffer.concat([a, b]), 1).map((byte) => gzipSync(byte)));
  expect(records.map(bytesOf)).toEqual([a, b]);
});

test("fields ignore case, and may be folded, repeated, bracketed or ended by a bare LF", async () => {
  const head =
    "WARC/0.17\nwarc-TYPE:Response\nWARC-Target-URI: <http://é.example/WARC/1.0>\nX: 1\n\t2\nx: 3\n__proto__: 4\nCONTENT-LENGTH:  2 \n\n";
  const [{ type, url, fields, block }] = (await read(head, "hi\r\n\r\n")).records;
  expect([type, url, fields.get("x"), fields.get("__proto__"), block.toString()]).toEqual([
    "response",
    "http://é.example/WARC/1.0",
    ["1 2", "3"],
    ["4"],
    "hi",
  ]);
});

test("lines that a text-mode copy ended with CRCRLF are read", async () => {
  const { records } = await read(edit(record("resource", "urn:x", "block"), /\r\n/g, "\r\r\n"), c);
  expect([records.length, records[0].url, records[0].block.toString()]).toEqual([2, "urn:x", "block"]);
});

test("skippable zstd frames are passed over", async () => {
  const { records, warnings } = await read(zstdFrame(a), skippableFrame(0x184d2a50, b), zstdFrame(c));
  expect([records.map(bytesOf), warnings]).toEqual([[a, c], []]);
});

test("reading stops when the signal says so", async () => {
  const { sources } = await read(record("resource", "urn:x", Buffer.alloc(5 << 20)));
  const reading = readRecords(sources[0], { warn: () => undefined, signal: AbortSignal.abort("enough") });
  await expect(reading.next()).rejects.toBe("enough");
});

describe("damage", () => {
  test.each(["", "\n", "\r\n", "\r\n\r\n\r\n"])("%j after a block is odd, but no damage", async (closing) => {
    const { records, codes } = await read(a.subarray(0, -4), closing, b);
    expect(records.map(bytesOf)).toEqual([a, b]);
    expect([codes, codes.some(isDamage)]).toEqual([["irregular-framing"], false]);
  });

  test.each(["plain", "gzip by record", "zstd by record"])(
    "garbage in %s is skipped, with its place and size",
    async (name) => {
      const [first, second] = PACKINGS[name]([a, b]);
      const { sources, records, warnings } = await read(first, "WARC/ \x1f\x8b".repeat(25), second);
      expect(records.map(bytesOf)).toEqual([a, b]);
      expect(warnings).toEqual([
        {
          code: "unreadable-bytes",
          message: expect.stringContaining("225 bytes"),
          file: sources[0].path,
          offset: first.length,
        },
      ]);
    },
  );

  test.each(["plain", "gzip by record", "zstd by record"])("garbage at the start of %s is no bar", async (name) => {
    const { records, codes } = await read("garbage", ...PACKINGS[name]([a, b]));
    expect([records.map(bytesOf), codes]).toEqual([[a, b], ["unreadable-bytes"]]);
  });

  test("a cut record keeps what there is of it", async () => {
    const { records, warnings } = await read(a, b.subarray(0, -14));
    expect(records[1]).toMatchObject({ cut: true, blockLength: Number(field(records[1], "content-length")) - 10 });
    expect(warnings).toMatchObject([
      { code: "truncated-record", offset: a.length, message: expect.stringContaining("/b") },
    ]);
  });

  test.each([5, 14, 60, 200, b.length - 30])(
    "a file cut %d bytes into a record, and then added to, loses no other",
    async (length) => {
      const { records, codes } = await read(a, b.subarray(0, length), c, a);
      expect(records.filter(({ cut }) => !cut).map(bytesOf)).toEqual([a, c, a]);
      expect(codes.filter(isDamage)).toHaveLength(1);
    },
  );

  test("a member with the wrong checksum is dropped by name", async () => {
    const members = PACKINGS["gzip by record"]([a, b, c]);
    members[1][members[1].length - 6] ^= 1;
    const { records, warnings } = await read(...members);
    expect(records.map(bytesOf)).toEqual([a, c]);
    expect(warnings).toMatchObject([
      { code: "corrupt-compression", offset: members[0].length, message: expect.stringContaining("site.example/b") },
    ]);
  });

  test("a header past the limit is skipped", async () => {
    const { records, codes } = await read(a, record("resource", "urn:x", "", { X: "x".repeat(2 << 20) }), c);
    expect([records.map(bytesOf), codes]).toEqual([[a, c], ["unreadable-bytes"]]);
  });

  test.each(["plain", "gzip as a whole"])(
    "a wrong length on a block too long to hold loses no record in %s",
    async (name) => {
      const video = record("resource", "urn:video", Buffer.alloc(34 << 20, "a video "));
      const { records, codes } = await read(...PACKINGS[name]([withLength(a, 33 << 20), b, video, c]));
      expect(records.map(({ url, cut }) => [url.slice(-1), cut])).toEqual([
        ["a", true],
        ["b", false],
        ["o", false],
        ["c", false],
      ]);
      expect(codes).toEqual(["truncated-record"]);
    },
  );

  test("a flood of gzip headers is passed", async () => {
    const { records, codes } = await read(gzipSync(a), Buffer.alloc(1 << 20, "1f8b080000", "hex"), gzipSync(c));
    expect([records.map(bytesOf), codes.filter(isDamage).length]).toEqual([[a, c], 1]);
  });

  test("zeros after a cut zstd frame end the file", async () => {
    const { records, codes } = await read(zstdFrame(a), zstdFrame(b).subarray(0, 6), Buffer.alloc(1 << 20));
    expect([records.map(bytesOf), codes.some(isDamage)]).toEqual([[a], true]);
  });

  test("a file of headers that never end, or that all claim the rest of it, is read to its end", async () => {
    expect((await read(a, "WARC/1.0\r\nA: WARC/1.0\r\n".repeat(100_000), c)).records.map(bytesOf)).toEqual([a, c]);
    expect((await read(...Array<Buffer>(5_000).fill(withLength(a, 30_000_000)))).records).toHaveLength(5_000);
  });
});
