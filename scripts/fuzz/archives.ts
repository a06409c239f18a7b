import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import zstd from "@bokuweb/zstd-wasm";
import yazl from "yazl";
import { isDamage, readRecords } from "../../src/archive/read.js";
import type { Place } from "../../src/archive/record.js";
import { openSources } from "../../src/archive/sources.js";
import { WarcWriter } from "../../src/archive/warc-writer.js";
import type { Random } from "../../src/cluster/random.js";
import { verify } from "../../src/jobs/verify.js";
import { mutate, pick, type Target } from "./mutate.js";

const TOKENS = [
  ...[
    "WARC/1.0\r\n",
    "\r\n",
    "\r\n\r\n",
    "\n",
    " ",
    ":",
    "Content-Length: 9\r\n",
    "WARC-Type: revisit\r\n",
    "WARC-Truncated: length\r\n",
  ],
  ...["WARC-Segment-Number: 1\r\n", "\x1f\x8b\x08\x00", "\x28\xb5\x2f\xfd", "PK\x03\x04", "\0\0\0", "\xff\xff\xff\xff"],
  ...["http://a/ 0.0.0.0 20080430204825 a/b 5\n", "{", '"', "null", '"__proto__":'],
];

const sha256 = (bytes: string | Buffer): string => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;

const BODY = '<title>A</title><img src="/3"><a href="/2">two</a>';
const PAGE = `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n${BODY}`;

const WARC = [
  ["warcinfo", "software: fuzz\r\n", ""],
  ["response", PAGE, `WARC-Payload-Digest: ${sha256(BODY)}\r\n`],
  ["request", "GET / HTTP/1.1\r\n\r\n", "WARC-Concurrent-To: <urn:1>\r\n"],
  ["revisit", "", "WARC-Refers-To: <urn:1>\r\nWARC-Profile: urn:profile\r\n"],
  ["response", PAGE.slice(0, 50), "WARC-Segment-Number: 1\r\n"],
  [
    "continuation",
    PAGE.slice(50),
    `WARC-Segment-Number: 2\r\nWARC-Segment-Origin-ID: <urn:4>\r\nWARC-Segment-Total-Length: ${PAGE.length}\r\n`,
  ],
].map(([type, block, fields], id) =>
  Buffer.from(
    `WARC/1.1\r\nWARC-Type: ${type}\r\nWARC-Record-ID: <urn:${id}>\r\nWARC-Date: 2024-05-01T12:00:00Z\r\n` +
      `WARC-Target-URI: http://site.example/${id}\r\nWARC-Block-Digest: ${sha256(block)}\r\n${fields}` +
      `Content-Length: ${block.length}\r\n\r\n${block}\r\n\r\n`,
  ),
);

const ARC = ["filedesc://a.arc", "http://site.example/1", "http://site.example/2"].map((url) =>
  Buffer.from(`${url} 192.0.2.1 20080430204825 text/html ${PAGE.length}\n${PAGE}\n`),
);

const PACKINGS: ((records: Buffer[]) => Buffer[])[] = [
  (records) => records,
  (records) => records.map((bytes) => gzipSync(bytes)),
  (records) => records.map((bytes) => gzipSync(bytes, { level: 0 })),
  (records) => [gzipSync(Buffer.concat(records))],
  (records) => records.flatMap((bytes) => [gzipSync(bytes.subarray(0, 99)), gzipSync(bytes.subarray(99))]),
  (records) => records.map((bytes) => Buffer.from(zstd.compress(bytes))),
];

export async function archiveTargets(folder: string): Promise<Target[]> {
  // The package has one instance, which a second init() would break.
  await zstd.init();
  zstd.init = () => Promise.resolve();
  const [input, output] = [join(folder, "input"), join(folder, "output")];
  const run = async (bytes: Buffer): Promise<void> => {
    writeFileSync(input, bytes);
    await checkCopy(input, output);
  };
  return [
    { name: "warc", make: (random) => damaged(random, WARC), run },
    { name: "arc", make: (random) => damaged(random, ARC), run },
    { name: "wacz", make: damagedWacz, run },
  ];
}

/** Damage to a record before it is compressed, to the file after, or both. */
function damaged(random: Random, records: Buffer[]): Buffer {
  const target = random.below(2 * records.length);
  const edited = records.map((bytes, at) => (at === target ? mutate(random, bytes, TOKENS) : bytes));
  const file = Buffer.concat(pick(random, PACKINGS)(edited));
  return target < records.length && random.below(2) ? file : mutate(random, file, TOKENS);
}

async function damagedWacz(random: Random): Promise<Buffer> {
  const line = { url: "http://site.example/1", filename: "a.warc", offset: WARC[0].length, length: WARC[1].length };
  const index = gzipSync(`example,site)/1 20240501120000 ${JSON.stringify(line)}\n`);
  const files = Object.entries({
    "archive/a.warc": Buffer.concat(WARC),
    "indexes/a.cdx.gz": index,
    "indexes/a.idx": `!meta 0 {"filename":"a.cdx.gz"}\na 1 {"offset":0,"length":${index.length},"digest":"${sha256(index)}"}\n`,
    "pages/pages.jsonl": '{"format":"json-pages-1.0"}\n{"url":"http://site.example/1","seed":true}\n',
  });
  const resources = files.map(([path, content]) => ({ path, hash: sha256(content), bytes: content.length }));
  files.push(["datapackage.json", JSON.stringify({ resources })]);
  const target = random.below(2 * files.length);
  const zip = new yazl.ZipFile();
  for (const [at, [name, content]] of files.entries()) {
    const bytes = at === target ? mutate(random, Buffer.from(content), TOKENS) : Buffer.from(content);
    zip.addBuffer(bytes, name, { compress: random.below(3) === 0, mtime: new Date(2024, 0) });
  }
  zip.end();
  const file = await buffer(zip.outputStream);
  return target < files.length ? file : mutate(random, file, TOKENS);
}

/** A copy of all that can be read is undamaged, has the same records, and has no kind of error that its input lacks. */
async function checkCopy(input: string, output: string): Promise<void> {
  const pieces: Buffer[] = [];
  const writer = new WarcWriter({ write: async (bytes) => void pieces.push(Buffer.from(bytes)) }, true);
  for (const source of await openSources(input, () => undefined)) {
    const places: Place[] = [];
    for await (const { place } of readRecords(source, { warn: () => undefined })) places.push(place);
    await writer.copy(source, places).catch((cause: unknown) => assert.fail(`Not copied: ${String(cause)}`));
  }
  const before = new Set((await verify([input])).findings.map(({ code }) => code));
  if (writer.records === 0) return;
  writeFileSync(output, Buffer.concat(pieces));
  // Loading the input as a crawl is most of the work, so only some inputs pay for it.
  const against = writer.bytes % 4 === 0 ? [input] : [];
  const after = await verify([output], { against, jobs: 1 }).catch((cause: unknown) =>
    assert.fail(`Not verified: ${String(cause)}`),
  );
  assert.equal(after.records, writer.records, "The copy has other records");
  for (const { code } of after.findings) assert.ok(before.has(code) && !isDamage(code), `The copy has ${code}`);
}
