import { linkSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { canSplit } from "../../src/archive/read.js";
import { findArchives } from "../../src/archive/sources.js";
import { bytesOf, readAll, zip } from "../support/archives.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { page } from "../support/warc.js";

const [a, b, c] = ["a", "b", "c"].map((name) => page(`http://site.example/${name}`, name));

test("a folder gives its archives in order, each once, and passes over the rest", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "sub"));
  const files = {
    "b é.warc.gz": gzipSync(b),
    "a.bin": a,
    "sub/c.wacz": await zip({ "archive/data.warc": c }),
    ".hidden.warc": a,
    "labels.csv": "url,label\n",
    "notes.txt": `An example:\n${a.toString()}`,
    "other.zip": await zip({ "a.txt": "a" }),
    "empty.warc": "",
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  linkSync(join(folder, "a.bin"), join(folder, "same.warc"));
  symlinkSync(folder, join(folder, "sub/loop"));
  const warnings: unknown[] = [];
  const paths = await findArchives([folder, join(folder, "a.bin")], (warning) => warnings.push(warning));
  expect(paths.map((path) => relative(folder, path))).toEqual(["a.bin", "b é.warc.gz", "sub/c.wacz"]);
  expect(warnings).toMatchObject([{ code: "unreadable-file", file: join(folder, "empty.warc") }]);
});

test.each([
  ["missing-file", () => join(scratchFolder(), "absent.warc")],
  ["no-archives", scratchFolder],
])("%s names the path", async (code, make) => {
  const path = make();
  await expect(findArchives([path], () => undefined)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(path),
  });
});

test.each([
  ["empty-file", ""],
  ["not-an-archive", "<html>A page</html>"],
  ["not-an-archive", gzipSync("url,label\n")],
  ["not-an-archive", await zip({ "a.txt": "a" })],
  ["unsupported-zip", await zip({ "archive/bomb.warc": Buffer.alloc(65 << 20) }, { compress: true })],
])("%s is refused by name", async (code, content) => {
  const path = scratchFile("crawl.warc.gz", content);
  await expect(readAll(path)).rejects.toMatchObject({ code, message: expect.stringContaining(path) });
});

describe("a WACZ", () => {
  const files = {
    "archive/2.warc": c,
    "archive/1.warc.gz": Buffer.concat([a, b].map((bytes) => gzipSync(bytes))),
    "raw/x": a,
  };

  test.each([{}, { zip64: true }, { compress: true }])("zipped with %j gives its WARCs in order", async (options) => {
    const { sources, records, warnings } = await readAll(scratchFile("crawl.wacz", await zip(files, options)));
    expect(sources.map(({ entry }) => entry)).toEqual(["archive/1.warc.gz", "archive/2.warc"]);
    expect([records.map(bytesOf), warnings]).toEqual([[a, b, c], []]);
    expect(canSplit(sources[0])).toBe(!("compress" in options));
  });

  test("whose folder was zipped anew is read", async () => {
    const zipped = await zip({ "crawl/archive/1.warc": a, "__MACOSX/archive/._1.warc": "x" }, { compress: true });
    const { records, warnings } = await readAll(scratchFile("crawl.zip", zipped));
    expect([records.map(bytesOf), warnings]).toEqual([[a], []]);
  });

  test("that lost its directory still gives its records", async () => {
    const zipped = await zip({ "archive/1.warc.gz": files["archive/1.warc.gz"] });
    const { records, codes } = await readAll(scratchFile("crawl.wacz", zipped.subarray(0, -30)));
    expect([records.map(bytesOf), codes[0]]).toEqual([[a, b], "damaged-zip"]);
  });
});
