import { statSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { NONE } from "../../src/crawl/crawl.js";
import { load, loadRecords, revisit, upTo } from "../support/crawl.js";
import { scratchFile } from "../support/scratch.js";
import { idOf, page, record, request, warcFile, warcinfo } from "../support/warc.js";

const A = "http://a.example/";

/** The sets of records that stand together. */
async function capturesOf(...files: Buffer[][]) {
  const { records } = (await loadRecords(...files)).crawl;
  return [...new Set(upTo(records.count).map((record) => records.capture(record).join(" ")))];
}

describe("captures", () => {
  const home = page(A, "Home");
  const tied = { "WARC-Concurrent-To": idOf(home) };
  const refers = { "WARC-Refers-To": idOf(home) };

  test("Concurrent-To binds both ways, and so does Refers-To, but for a revisit's", async () => {
    expect(
      await capturesOf(
        [request(A, tied), page(`${A}other`, "Other"), record("metadata", undefined, "", refers)],
        [home, record("conversion", `${A}text`, "Home", refers), revisit(A, refers)],
      ),
    ).toEqual(["0 2 3 4", "1", "5"]);
  });

  test("a request with no ids goes with the response beside it, on either side", async () => {
    const records = [request(A), page(A, "1"), page(A, "2"), request(A), request(`${A}lone`), page(`${A}other`, "3")];
    expect(await capturesOf(records)).toEqual(["0 1", "2 3", "4", "5"]);
  });

  test("ids win over adjacency, and never bind a warcinfo record", async () => {
    const info = warcinfo();
    const records = [
      info,
      page(A, "Earlier"),
      request(A, tied),
      home,
      request(`${A}x`, { "WARC-Concurrent-To": idOf(info) }),
    ];
    expect(await capturesOf(records)).toEqual(["0", "1", "2 3", "4"]);
  });

  test("two copies of a file keep their captures apart", async () => {
    const records = [home, page(`${A}x`, "X"), request(A, tied)];
    expect(await capturesOf(records, records)).toEqual(["0 2", "1", "3 5", "4"]);
  });

  test("a page's screenshot, text and page info follow it", async () => {
    const about = ["view", "text", "thumbnail", "pageinfo"].map((kind) => record("resource", `urn:${kind}:${A}`, "{}"));
    expect(await capturesOf([home, page(`${A}x`, "X")], about)).toEqual(["0 2 3 4 5", "1"]);
  });
});

test("a warcinfo covers what follows it in its own file, and what names it", async () => {
  const [first, second] = [warcinfo(), warcinfo()];
  const { records } = (
    await loadRecords(
      [request(A), first, request(A), second, request(A), request(A, { "WARC-Warcinfo-ID": idOf(first) })],
      [request(A)],
    )
  ).crawl;
  expect([0, 2, 4, 5, 6].map((record) => records.warcinfo(record))).toEqual([NONE, 1, 3, 1, NONE]);
});

test.each(["crawl.warc", "crawl.warc.gz"])("the stored bytes of the records add up to %s", async (name) => {
  const path = warcFile([warcinfo(), request(A), page(A, "Home")], name);
  const { records } = (await load([path])).crawl;
  expect(upTo(3).reduce((sum, record) => sum + records.storedBytes(record), 0)).toBe(statSync(path).size);
});

describe("damage", () => {
  const whole = page(A, "Whole");
  const cutFile = () => scratchFile("cut.warc", Buffer.concat([whole, page(`${A}cut`, "Cut").subarray(0, -20)]));

  test("is a warning, and what can be read is read", async () => {
    const { crawl, warnings, titleOf } = await load([cutFile()]);
    expect(warnings).toMatchObject([{ code: "truncated-record", offset: whole.length }]);
    expect([crawl.records.cut(0), crawl.records.cut(1), titleOf(`${A}cut`)]).toEqual([false, true, "Cut"]);
  });

  test("is an error under strict, with file and offset", async () => {
    const path = cutFile();
    await expect(load([path], { strict: true })).rejects.toThrow(`${path}, offset ${whole.length}: `);
  });

  test("is not what a missing original is", async () => {
    expect((await load([warcFile([revisit(A, {})])], { strict: true })).codes).toEqual(["missing-original"]);
  });

  test("of one kind is listed a thousand times, and then counted", async () => {
    const undated = upTo(700).map(() => request(A, { "WARC-Date": "soon" }));
    const { warnings } = await load([warcFile(undated, "a.warc"), warcFile([...undated, ...undated], "b.warc")]);
    expect(warnings).toHaveLength(1001);
    expect(warnings[1000]).toEqual({ code: "bad-field", message: "Not listed: 1,100 more warnings of this kind." });
  });
});
