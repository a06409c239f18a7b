import { buffer } from "node:stream/consumers";
import { describe, expect, test } from "@jest/globals";
import { ZipFile } from "yazl";
import { load, loadRecords } from "../support/crawl.js";
import { scratchFile } from "../support/scratch.js";
import { page, record, response, warcinfo } from "../support/warc.js";

const [A, B] = ["http://a.example/", "http://b.example/"];

const wget = (...words: string[]) => warcinfo(`wget-arguments: ${words.map((word) => `"${word}" `).join("")}\r\n`);
const seedsOf = async (...files: Buffer[][]) => (await loadRecords(...files)).crawl.seeds.map(({ url }) => url);

describe("wget's seeds", () => {
  test.each([
    [
      ["-r", "-np", A, "-l", "2", B],
      [A, B],
    ],
    [["--referer", B, `--base=${B}`, "-U", "", A], [A]],
    [["-rB", B, "-e", `http_proxy=${B}`, "--header", 'X: "y"', A], [A]],
    [["--http-passw", "secret.word", "--warc-file", "crawl.warc", "-nH", "a.example/dir"], [`${A}dir`]],
    [["--proxy", "http://user:secret@a.example/"], [A]],
    [["-i", `${B}list.txt`], []],
  ])("in %j", async (words, seeds) => {
    expect(await seedsOf([wget(...words)])).toEqual(seeds);
  });

  test("count once, though each file of a crawl repeats them", async () => {
    expect(await seedsOf([wget(A)], [wget(A, B)])).toEqual([A, B]);
  });

  test("are overruled by those that a filtered archive names, in that file alone", async () => {
    const filtered = [warcinfo(`seed: ${A}one\r\nseed: ${A}two\r\n`), warcinfo(`seed: ${A}earlier\r\n`), wget(A)];
    expect(await seedsOf(filtered, [wget(B)])).toEqual([`${A}one`, `${A}two`, B]);
  });
});

test("Heritrix marks its seeds, and also what they redirect to", async () => {
  const moved = record("metadata", B, `seed:\r\nvia: ${A}\r\nhopsFromSeed: R\r\n`);
  expect(await seedsOf([record("metadata", A, "seed:\r\nfetchTimeMs: 4\r\n"), moved])).toEqual([A]);
});

test("Heritrix's embeds are assets, and a <link> is a guess unless it names a page", async () => {
  const outlinks = ["a.png E img/@src", "b.css E link/@href", "next E link/@href", "other L a/@href"];
  const { crawl, assetsOf, linksOf } = await loadRecords([
    page(A, "Home"),
    record("metadata", A, outlinks.map((outlink) => `outlink: ${A}${outlink}\r\n`).join("")),
    page(`${A}next`, "Next"),
    response(`${A}b.css`, "", { mime: "text/css" }),
  ]);
  expect([assetsOf(A), linksOf(A)]).toEqual([[`${A}a.png`], []]);
  expect([...crawl.addresses.guessed(crawl.addresses.find(A))]).toEqual([crawl.addresses.find(`${A}b.css`)]);
});

test("Browsertrix's page info lists assets, and is passed over if it is not as expected", async () => {
  const urls = { [A]: { status: 200 }, [`${B}data.json`]: { status: 200 }, "data:,x": {} };
  const blocks = [JSON.stringify({ url: A, urls }), "{", "null", '{"urls":7}'];
  const { assetsOf } = await loadRecords(
    [page(A, "Home")],
    blocks.map((block) => record("resource", `urn:pageinfo:${A}`, block)),
  );
  expect(assetsOf(A)).toEqual([`${B}data.json`]);
});

test("a WACZ's page list marks seeds", async () => {
  const lines = [
    { format: "json-pages-1.0" },
    { url: `${A}x` },
    { url: A, seed: true, text: "word ".repeat(1e5) },
    { url: B, seed: true },
  ];
  const zip = new ZipFile();
  zip.addBuffer(page(A, "Home"), "archive/data.warc");
  zip.addBuffer(
    Buffer.from(`"seed" broken\n${lines.map((line) => JSON.stringify(line)).join("\n")}`),
    "pages/pages.jsonl",
  );
  zip.end();
  const { crawl } = await load([scratchFile("crawl.wacz", await buffer(zip.outputStream))]);
  expect(crawl.seeds).toEqual([A, B].map((url) => ({ url, evidence: "marked as a seed in pages.jsonl" })));
});
