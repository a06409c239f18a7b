import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { verify } from "../../src/jobs/verify.js";
import { sitecarve } from "../support/cli.js";
import { scratchFile } from "../support/scratch.js";
import { digest, idOf, page, record, request, response, warcFile, warcinfo } from "../support/warc.js";

const URL = "http://site.example/";
const SAME = "http://netpreserve.org/warc/1.1/revisit/identical-payload-digest";
const NOT_MODIFIED = "http://netpreserve.org/warc/1.1/revisit/server-not-modified";

async function found(...files: Buffer[][]) {
  const { findings } = await verify(files.map((records) => warcFile(records)));
  return findings.map(({ severity, code }) => `${severity} ${code}`);
}

test("a sound archive passes, and says how much was checked", async () => {
  const home = page(URL, "Home");
  const result = await verify([warcFile([warcinfo(), request(URL, { "WARC-Concurrent-To": idOf(home) }), home])]);
  expect(result).toMatchObject({ ok: true, records: 3, digests: 4, against: null, findings: [], warnings: [] });
});

describe("digests", () => {
  test("one changed byte fails both, at the record's offset", async () => {
    const [info, home] = [warcinfo(), page(URL, "Home")];
    const file = warcFile([info, Buffer.from(home.toString().replace("Home", "Dome"))], "crawl.warc");
    const { ok, findings } = await verify([file]);
    const place = { severity: "error", file, offset: info.length };
    expect([ok, findings]).toMatchObject([
      false,
      [
        { ...place, code: "wrong-block-digest" },
        { ...place, code: "wrong-payload-digest" },
      ],
    ]);
  });

  test.each([
    ["2\r\nab\r\n1\r\nc\r\n0\r\n\r\n", []],
    ["abc", []],
    ["abd", ["error wrong-payload-digest"]],
  ])("a chunked body with a digest over %j gives %j", async (digested, findings) => {
    const options = { headers: "Transfer-Encoding: chunked\r\n", fields: { "WARC-Payload-Digest": digest(digested) } };
    expect(await found([response(URL, "2\r\nab\r\n1\r\nc\r\n0\r\n\r\n", options)])).toEqual(findings);
  });

  test("a block too long to hold is checked to its last byte", async () => {
    const video = response(URL, Buffer.alloc(33 << 20, "a video "));
    const check = async () => (await verify([warcFile([video], "crawl.warc")])).errorCount;
    expect(await check()).toBe(0);
    video[video.length - 5] ^= 1;
    expect(await check()).toBe(2);
  });

  test("an unknown algorithm is a warning, which fails only under strict", async () => {
    const file = warcFile([record("resource", URL, "a", { "WARC-Block-Digest": "blake3:00" })]);
    expect(await verify([file])).toMatchObject({ ok: true, digests: 0, findings: [{ code: "unknown-digest" }] });
    expect((await verify([file], { strict: true })).ok).toBe(false);
  });
});

test("damage is an error, and odd framing a warning", async () => {
  const home = page(URL, "Home");
  expect(await found([home.subarray(0, -20)])).toEqual(["error truncated-record"]);
  expect(await found([home.subarray(0, -2)])).toEqual(["warning irregular-framing"]);
  const wholeFile = scratchFile("crawl.warc.gz", gzipSync(Buffer.concat([warcinfo(), home, request(URL)])));
  expect((await verify([wholeFile])).findings).toMatchObject([{ severity: "warning", code: "shared-member" }]);
});

test.each(["WARC-Record-ID", "WARC-Date", "WARC-Target-URI", "WARC-Type"])("%s is mandatory", async (name) => {
  expect(await found([record("resource", URL, "a", { [name]: undefined })])).toEqual(["error missing-field"]);
});

describe("a revisit", () => {
  const original = response("http://other.example/", "payload", { fields: { "WARC-Date": "2024-04-01T00:00:00.5Z" } });
  const revisit = (fields: object, url = URL) =>
    record("revisit", url, "", { "WARC-Profile": SAME, "WARC-Payload-Digest": digest("unknown"), ...fields });

  test.each([
    ["id", revisit({ "WARC-Refers-To": idOf(original) })],
    [
      "URL and date",
      revisit({
        "WARC-Refers-To-Target-URI": "<http://other.example/>",
        "WARC-Refers-To-Date": "2024-04-01T00:00:00Z",
      }),
    ],
    ["digest", revisit({ "WARC-Payload-Digest": digest("payload").replace("sha256", "SHA-256") })],
    ["an earlier capture", revisit({ "WARC-Profile": NOT_MODIFIED }, "http://other.example/")],
  ])("finds its original by %s in a later file, and dangles without it", async (_by, bytes) => {
    expect(await found([bytes], [original])).toEqual([]);
    expect(await found([bytes], [page(`${URL}a`, "A")])).toEqual(["error dangling-revisit"]);
  });

  test("is never matched by the digest of nothing", async () => {
    const notModified = revisit({ "WARC-Profile": NOT_MODIFIED, "WARC-Payload-Digest": digest("") });
    expect(await found([response("http://other.example/", ""), notModified])).toEqual(["error dangling-revisit"]);
  });
});

test("a request without its response is an error, and any other loose reference a warning", async () => {
  const absent = "<urn:uuid:absent>";
  expect(await found([request(URL, { "WARC-Concurrent-To": absent })])).toEqual(["error dangling-reference"]);
  const noted = [1, 2].map(() => response(URL, "", { fields: { "WARC-Warcinfo-ID": absent } }));
  expect(await found(noted)).toEqual(["warning dangling-reference"]);
});

test("an id may come twice only with the same record", async () => {
  const home = page(URL, "Home");
  expect(await found([home], [home])).toEqual([]);
  expect(await found([home, request(URL, { "WARC-Record-ID": idOf(home) })])).toEqual(["warning duplicate-id"]);
});

test("segments must all be there, and their payload is digested joined", async () => {
  const first = response(URL, "one", {
    fields: { "WARC-Segment-Number": "1", "WARC-Payload-Digest": digest("onetwo") },
  });
  const total = String(Number(/Content-Length: (\d+)/.exec(first.toString())![1]) + 3);
  const last = (block: string) =>
    record("continuation", URL, block, {
      "WARC-Segment-Number": "2",
      "WARC-Segment-Origin-ID": idOf(first),
      "WARC-Segment-Total-Length": total,
    });
  expect(await found([last("two")], [first])).toEqual([]);
  expect(await found([first, last("six")])).toEqual(["error wrong-payload-digest"]);
  expect(await found([first])).toEqual(["error missing-segment"]);
  expect(await found([last("two")])).toEqual(["error missing-segment"]);
});

test("the command ends with 1 on an error, and prints no escape sequence from the archive", () => {
  expect(sitecarve("verify", warcFile([page(URL, "Home")]))).toMatchObject({ status: 0, stderr: "" });
  const { status, stdout } = sitecarve("verify", warcFile([page(`${URL}\x1b[2J`, "Home").subarray(0, -20)]));
  expect([status, stdout.includes("[truncated-record]"), stdout.includes("\x1b")]).toEqual([1, true, false]);
});
