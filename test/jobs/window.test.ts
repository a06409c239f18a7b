import { join } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { detect, sites, verify } from "../../src/index.js";
import { carve, file, image, overrides, post, readArchive, readWacz, revisit, SEED } from "../support/carve.js";
import { scratchFolder } from "../support/scratch.js";
import { urlOf, withField } from "../support/sites.js";
import { idOf, page, request, warcFile, warcinfo } from "../support/warc.js";

const on = (date: string, bytes: Buffer) => withField(bytes, "WARC-Date", date);
const [MAY, JUNE] = ["2024-05-01T12:00:00Z", "2024-06-01T12:00:00Z"];

const logo = on(MAY, image(`${SEED}logo.png`));
const inMay = [
  on(MAY, page(SEED, "Chemistry", ["old"], '<img src="logo.png"><img src="may.png">')),
  on(MAY, page(`${SEED}old`, "Old", [SEED])),
  on(MAY, image(`${SEED}may.png`)),
  logo,
];
const inJune = [
  on(JUNE, page(SEED, "Chemistry", ["new"], '<img src="logo.png">')),
  on(JUNE, page(`${SEED}new`, "New", [SEED])),
  revisit(`${SEED}logo.png`, logo),
];

test.each(["site.warc.gz", "site.wacz"])("%s holds June with its originals, and verifies", async (name) => {
  const { copied, pages, ledger, codes, output, inputs, result } = await carve(
    [...inMay, ...inJune],
    { from: "2024-06" },
    name,
  );
  expect({ copied, pages, codes }).toEqual({ copied: [logo, ...inJune], pages: [SEED, `${SEED}new`], codes: [] });
  expect(ledger.slice(0, 4).map(({ reason }) => reason)).toEqual([...Array(3).fill("outside-window"), "original"]);
  expect(result.assets).toEqual({ kept: 1, neverCrawled: [], removed: [] });
  expect(await verify([output], { against: inputs })).toMatchObject({ ok: true, findings: [] });
});

test("a WACZ lists each page under its capture in the window", async () => {
  const { output } = await carve([...inMay, ...inJune], { until: "2024-05-31" }, "site.wacz");
  const lines = readWacz(output).get("pages/pages.jsonl")!.toString().trim().split("\n").slice(1);
  expect(lines.map((line) => JSON.parse(line).ts)).toEqual([MAY, MAY]);
});

test("verify holds each archive to its own dates, and still sees a capture that is missing from them", async () => {
  const crawl = [warcFile([...inMay, ...inJune])];
  const [may, june] = [await carve(crawl, { until: "2024-05" }), await carve(crawl, { from: "2024-06" })];
  expect((await verify([may.output, june.output], { against: crawl })).errorCount).toBe(0);
  const fuller = warcFile([...inMay, ...inJune, on("2024-06-02T00:00:00Z", page(SEED, "Again"))]);
  expect((await verify([june.output], { against: [fuller] })).findings).toMatchObject([{ code: "lost-capture" }]);
});

test("an asset that only another time has is reported, and not as never crawled", async () => {
  const { result, output, inputs } = await carve([...inMay, ...inJune.slice(0, 2)], { from: "2024-06" });
  expect(result.assets).toEqual({ kept: 0, neverCrawled: [], removed: [`${SEED}logo.png`] });
  expect(result.warnings).toMatchObject([{ code: "assets-outside-window", seed: SEED }]);
  expect(await verify([output], { against: inputs })).toMatchObject({ ok: true, against: { neverCrawledAssets: 0 } });
});

test("an endpoint that only answers POSTs is not taken for such an asset", async () => {
  const asking = (date: string) => {
    const answer = on(date, file(`${SEED}api`, "application/json", "{}"));
    const question = post(`${SEED}api`, "q=1", { "WARC-Date": date, "WARC-Concurrent-To": idOf(answer) });
    return [on(date, page(SEED, "Chemistry", [], '<link rel="preload" href="api">')), answer, question];
  };
  const [cut, alone] = [await carve([...asking(MAY), ...asking(JUNE)], { from: "2024-06" }), await carve(asking(JUNE))];
  expect([cut.codes, cut.result.assets]).toEqual([[], alone.result.assets]);
});

test("a linked document that only another time has is reported", async () => {
  const crawl = [on(MAY, file(`${SEED}a.pdf`)), on(JUNE, page(SEED, "Chemistry", ["a.pdf"]))];
  expect((await carve(crawl, { from: "2024-06" })).codes).toEqual(["assets-outside-window"]);
});

test("a takedown of an original from another time takes its revisits, and counts as used", async () => {
  const crawl = [logo, on(JUNE, page(SEED, "Chemistry", [], '<img src="copy.png">')), revisit(`${SEED}copy.png`, logo)];
  const { urls, codes } = await carve(crawl, { from: "2024-06", overrides: overrides(`${SEED}logo.png,out`) });
  expect([urls, codes]).toEqual([[SEED], ["revisit-taken-down"]]);
});

test("midnight does not part a request from its answer", async () => {
  const asking = request(SEED, { "WARC-Date": "2024-05-31T23:59:59Z" });
  const answer = on("2024-06-01T00:00:00Z", withField(page(SEED, "Chemistry"), "WARC-Concurrent-To", idOf(asking)));
  expect((await carve([...inMay, asking, answer], { from: "2024-06-01" })).copied).toEqual([asking, answer]);
  expect((await carve([...inMay, asking, answer], { until: "2024-05-31" })).copied).toEqual(inMay);
});

test("a file from another time lends no seed, and no warning of its revisits", async () => {
  const gone = "http://gone.example/";
  const hollow = on(MAY, revisit(`${gone}a.png`, image(`${gone}a.png`)));
  const files = [
    warcFile([on(MAY, warcinfo(`seed: ${gone}\r\n`)), on(MAY, page(gone, "Gone")), hollow, logo]),
    warcFile([on(JUNE, warcinfo(`seed: ${SEED}\r\n`)), ...inJune]),
  ];
  expect(await detect(files, { from: JUNE })).toMatchObject({ sites: [{ seed: SEED }], failedSeeds: [], warnings: [] });
  expect(await sites(files, { from: JUNE })).toMatchObject({ pageCount: 2 });
  await expect(detect(files, { from: JUNE, seeds: [gone] })).rejects.toThrow(`${gone} has no capture from ${JUNE}`);
});

test("a window with nothing in it says when the crawl ran", async () => {
  await expect(carve([...inMay, ...inJune], { from: "2025" })).rejects.toMatchObject({
    code: "empty-window",
    message: expect.stringContaining(`from ${MAY} to ${JUNE}`),
  });
});

test("the kept captures are just those in the window, and the rest has the others", async () => {
  const day = fc.integer({ min: 1, max: 9 });
  await fc.assert(
    fc.asyncProperty(fc.array(day, { minLength: 6, maxLength: 6 }), day, day, async (days, a, b) => {
      const [from, until] = [Math.min(a, b), Math.max(a, b)];
      const captures = [from, ...days].map((at, index) =>
        on(`2024-05-0${at}T23:59:59.5Z`, page(SEED + (index % 3 || ""), "Page")),
      );
      const rest = join(scratchFolder(), "rest.warc.gz");
      const { copied } = await carve(captures, { from: `2024-05-0${from}`, until: `2024-05-0${until}`, rest });
      expect(copied).toEqual(
        captures.filter((_, index) => index === 0 || (days[index - 1] >= from && days[index - 1] <= until)),
      );
      expect(
        readArchive(rest)
          .slice(1)
          .map(({ url }) => url),
      ).toEqual(captures.filter((each) => !copied.some((copy) => copy.equals(each))).map(urlOf));
    }),
    { seed: 13, numRuns: 15 },
  );
});

async function endsOf(from: string | Date, until: string | Date) {
  const [{ block }] = (await carve(inJune, { from, until })).records;
  return [...block.toString().matchAll(/^captured-\w+: (.*)\r/gm)].map(([, time]) => time);
}

const WHOLE_DAY = ["2024-06-01T00:00:00Z", "2024-06-01T23:59:59.999Z"];

test.each([
  ...["2024-06-01", "2024/6/1", "20240601", "1 June 2024", "1st Jun 2024", "JUNE 1, 2024", " 01-jun-2024 "].map(
    (text) => [text, WHOLE_DAY],
  ),
  ["2024", ["2024-01-01T00:00:00Z", "2024-12-31T23:59:59.999Z"]],
  ["June 2024", ["2024-06-01T00:00:00Z", "2024-06-30T23:59:59.999Z"]],
  ["20240601120000", [JUNE, "2024-06-01T12:00:00.999Z"]],
  ["2024-06-01 12:00 UTC", [JUNE, "2024-06-01T12:00:59.999Z"]],
  ["2024-06-01T14:00:00+02:00", [JUNE, "2024-06-01T12:00:00.999Z"]],
  [new Date(JUNE), [JUNE, JUNE]],
] as [string | Date, string[]][])("%s is read as its whole stretch of time", async (date, ends) => {
  expect(await endsOf(date, date)).toEqual(ends);
});

test("a day that cannot be a month is read wherever it stands", async () => {
  expect(await endsOf("31.05.2024", "6/30/2024")).toEqual(["2024-05-31T00:00:00Z", "2024-06-30T23:59:59.999Z"]);
});

test.each([
  ["01/06/2024", "could be 2024-06-01 or 2024-01-06"],
  ["2024-02-30", "takes a date"],
  ["2024-06-01T25:00", "takes a date"],
  ["240601", "takes a date"],
  ["last week", "takes a date"],
  ["2026", "later than --until"],
])("--from %s is refused before anything is read", async (from, cause) => {
  await expect(detect(["no-such.warc.gz"], { from, until: "2025" })).rejects.toMatchObject({
    code: "usage",
    message: expect.stringContaining(cause),
  });
});
