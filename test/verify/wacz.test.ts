import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import { verify } from "../../src/jobs/verify.js";
import { zip } from "../support/archives.js";
import { scratchFile } from "../support/scratch.js";
import { digest, page } from "../support/warc.js";

type Files = Record<string, string | Buffer | undefined>;

const [a, b] = ["a", "b"].map((name) => gzipSync(page(`http://site.example/${name}`, name)));

function line(name: string, offset: number, length: number, filename = "data.warc.gz") {
  return `example,site)/${name} 20240501120000 ${JSON.stringify({ url: `http://site.example/${name}`, offset, length, filename })}\n`;
}

const [lineA, lineB] = [line("a", 0, a.length), line("b", a.length, b.length)];
const INDEX = "indexes/index.cdxj";

const present = (files: Files) =>
  Object.entries(files).filter((entry): entry is [string, string] => entry[1] !== undefined);

/** `changes` are made before the hashes are taken, and `tampering` after. */
async function found(changes: Files, tampering: Files = {}, options = {}) {
  const files = present({
    "archive/data.warc.gz": Buffer.concat([a, b]),
    [INDEX]: lineA + lineB,
    "pages/pages.jsonl": '{"format":"json-pages-1.0"}\n{"url":"http://site.example/a"}\n',
    ...changes,
  });
  const manifest = JSON.stringify({
    resources: files.map(([path, bytes]) => ({ path, hash: digest(bytes), bytes: bytes.length })),
  });
  const all = present({
    ...Object.fromEntries(files),
    "datapackage.json": manifest,
    "datapackage-digest.json": JSON.stringify({ path: "datapackage.json", hash: digest(manifest) }),
    ...tampering,
  });
  const { findings } = await verify([scratchFile("site.wacz", await zip(Object.fromEntries(all), options))]);
  return findings.map(({ severity, code }) => `${severity} ${code}`);
}

test("a sound package passes", async () => {
  expect(await found({})).toEqual([]);
});

test.each([
  ["an offset inside a record", line("b", a.length + 1, b.length)],
  ["another record's offset", line("b", 0, a.length)],
  ["another file", line("b", a.length, b.length, "other.warc.gz")],
  ["no JSON", "example,site)/b 20240501120000 {\n"],
])("an index line with %s is an error", async (_fault, wrong) => {
  expect(await found({ [INDEX]: lineA + wrong })).toEqual(["error wrong-index-line", "warning unindexed-record"]);
});

test.each([-1, 1])("an index length that is out by %d is an error", async (difference) => {
  expect(await found({ [INDEX]: line("a", 0, a.length + difference) + lineB })).toEqual(["error wrong-index-line"]);
});

test("a two-level index is checked at both levels", async () => {
  const blocks = [lineA, lineB].map((text) => gzipSync(text));
  const withBlocks = (offset: number) => ({
    [INDEX]: undefined,
    "indexes/index.cdx.gz": Buffer.concat(blocks),
    "indexes/index.idx": `!meta 0 {"filename":"index.cdx.gz"}\nkey 0 ${JSON.stringify({ offset, length: blocks[1].length, digest: digest(blocks[1]) })}\n`,
  });
  expect(await found(withBlocks(blocks[0].length))).toEqual([]);
  expect(await found(withBlocks(0))).toEqual(["error wrong-index-line"]);
});

test.each<[string, Files, Files]>([
  ["warning unsorted-index", { [INDEX]: lineB + lineA }, {}],
  ["error missing-file", { [INDEX]: undefined }, {}],
  ["error missing-file", { "extra.txt": "a" }, { "extra.txt": undefined }],
  ["error wrong-file-hash", { "extra.txt": "a" }, { "extra.txt": "b" }],
  [
    "error wrong-file-hash",
    {},
    { "datapackage-digest.json": JSON.stringify({ path: "datapackage.json", hash: digest("") }) },
  ],
  ["warning unlisted-file", {}, { "extra.txt": "a" }],
  ["error unreadable-file", {}, { "datapackage.json": "[", "datapackage-digest.json": undefined }],
  ["error unreadable-file", { "indexes/more.cdx.gz": "not gzip" }, {}],
  ["error wrong-page-line", { "pages/pages.jsonl": "null\n" }, {}],
  ["warning missing-page", { "pages/extraPages.jsonl": '{"url":"http://site.example/c"}' }, {}],
])("%s for %j, then %j", async (finding, changes, tampering) => {
  expect(await found(changes, tampering)).toEqual([finding]);
});

test("a WARC that the ZIP compresses is a warning", async () => {
  expect(await found({}, {}, { compress: true })).toEqual(["warning compressed-entry"]);
});
