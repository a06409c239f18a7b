import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { NONE } from "../../src/crawl/crawl.js";
import { findString, Interner, mergeTables, stringAt } from "../../src/crawl/part/string-table.js";
import { contentOf, load, revisit, upTo, wholeOf } from "../support/crawl.js";
import { scratchFolder } from "../support/scratch.js";
import { digest, redirect, request, response, warcFile } from "../support/warc.js";

const extraction = { groups: ["hyperlinks", "title", "images", "url"] };

/** Few enough of each that captures collide. */
const urls = fc
  .tuple(
    fc.constantFrom("http://a.example/", "https://a.example/", "http://b.example/"),
    fc.constantFrom("", "index.html", "x", "d/", "d/é"),
  )
  .map((pieces) => pieces.join(""));
const bodies = fc.constantFrom(
  "",
  '<title>One</title><a href="x">x</a><img src="1.png">',
  '<title>Two 𝒜 ﬁ</title><a href="d/">d</a><a href="//b.example/index.html">b</a>',
  '<title>Three</title><a href="../x">x</a><a href="https://c.example/index.html">c</a><img src="2.png">',
);
const dates = fc.constantFrom("2024-01-01T00:00:00Z", "2024-01-02T00:00:00Z").map((date) => ({ "WARC-Date": date }));
const records = fc.oneof(
  fc
    .tuple(urls, bodies, dates, fc.constantFrom("200 OK", "200 OK", "502 Bad"))
    .map(([url, body, fields, status]) => response(url, body, { fields, status })),
  fc.tuple(urls, urls).map(([url, target]) => redirect(url, target)),
  fc
    .tuple(urls, bodies, dates)
    .map(([url, body, date]) => revisit(url, { ...date, "WARC-Payload-Digest": digest(body) })),
  urls.map((url) => request(url)),
);
const crawls = fc.array(fc.record({ bytes: records, file: fc.nat(2), rank: fc.nat() }), {
  minLength: 1,
  maxLength: 25,
  size: "max",
});

function scattered(items: { bytes: Buffer; file: number; rank: number }[]) {
  const shuffled = items.toSorted((a, b) => a.rank - b.rank);
  const files = upTo(3).map((number) => shuffled.filter(({ file }) => file === number).map(({ bytes }) => bytes));
  return files.filter((file) => file.length > 0).map((file) => warcFile(file));
}

test("a crawl is the same for any order of its records and any split into files", async () => {
  const property = fc.asyncProperty(crawls, async (items) => {
    const inOne = await load([warcFile(items.map(({ bytes }) => bytes))], { extraction });
    const split = await load(scattered(items), { extraction });
    expect(contentOf(split.crawl)).toEqual(contentOf(inOne.crawl));
    expect(split.codes.sort()).toEqual(inOne.codes.sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a crawl and its warnings are the same from an index", async () => {
  const property = fc.asyncProperty(crawls, async (items) => {
    const [paths, index] = [scattered(items), scratchFolder()];
    const results = [];
    for (const options of [{}, { index }, { index }]) {
      const { crawl, warnings } = await load(paths, { extraction, ...options });
      results.push([wholeOf(crawl), warnings]);
    }
    expect(results.slice(1)).toEqual([results[0], results[0]]);
  });
  await fc.assert(property, { seed: 2, numRuns: 10 });
});

test("merged string tables hold what sorting the strings gives", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "b", "long".repeat(5000), "\0", "é", "\ud7ff", "\ue000", "\ufeff", "𝒜"),
    maxLength: 3,
  });
  const property = fc.property(fc.array(fc.array(text, { maxLength: 30 }), { maxLength: 5 }), (lists) => {
    const tables = lists.map((list) => {
      const interner = new Interner();
      for (const string of list) interner.idOf(string);
      return interner.finish().table;
    });
    const { table, newIds } = mergeTables(tables);
    const sorted = [...new Set(lists.flat())].sort();
    expect(upTo(table.count).map((id) => stringAt(table, id))).toEqual(sorted);
    expect([...sorted, "c"].map((string) => findString(table, string))).toEqual([...sorted.keys(), NONE]);
    expect(newIds.map((ids) => Array.from(ids, (id) => sorted[id]))).toEqual(
      lists.map((list) => [...new Set(list)].sort()),
    );
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});
