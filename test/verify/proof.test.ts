import { readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { verify } from "../../src/index.js";
import { ARC_HEADER, arcRecord } from "../support/archives.js";
import { carve, file, image, overrides, readArchive, revisit, SEED } from "../support/carve.js";
import { sitecarve } from "../support/cli.js";
import { scratchFile } from "../support/scratch.js";
import { asked, at, CDN, HOST, OTHER, ours, theirs, withField } from "../support/sites.js";
import { digest, idOf, page, record, redirect, request, response, warcFile, warcinfo } from "../support/warc.js";

const range = (bytes: string) =>
  response(`${SEED}film`, "AB", {
    status: "206 Partial Content",
    mime: "video/mp4",
    headers: `Content-Range: bytes ${bytes}/4\r\n`,
  });
const lender = page(`${OTHER}copy`, "Copy", [], '<img src="copy.png">');
const [retried, secondRange] = [image(`${SEED}retry.png`), range("2-3")];
const CRAWL = [
  warcinfo(),
  ...ours(
    `<img src="${CDN}old.png"><img src="retry.png"><img src="gone.png"><video src="film"></video><a href="a.pdf">`,
  ),
  redirect(`${CDN}old.png`, "new.png"),
  image(`${CDN}new.png`),
  response(`${SEED}retry.png`, "", { status: "503 Busy" }),
  retried,
  range("0-1"),
  secondRange,
  file(`${SEED}a.pdf`),
  ...asked(file(`${CDN}data`, "application/json"), [`Referer: ${SEED}`]),
  revisit(`${SEED}copy`, lender),
  lender,
  page(`${OTHER}copy`, "Changed"),
  image(`${OTHER}copy.png`),
  ...theirs(),
];
const crawl = warcFile(CRAWL);
const arc = scratchFile(
  "old.arc",
  Buffer.concat([ARC_HEADER, arcRecord(`${SEED}old`, "HTTP/1.0 200 OK\r\n\r\n<html>Old")]),
);
const bare = warcFile([page(`${SEED}more`, "More")]);

const codesOf = async (records: Buffer[], against: string[] = [crawl]) =>
  (await verify([warcFile(records)], { against })).findings.map(({ severity, code }) => `${severity} ${code}`);

describe("the record list", () => {
  test("shows the loss of any one record, and its own loss is noticed", async () => {
    const inputs = fc.shuffledSubarray([arc, bare]).map((others) => [crawl, ...others]);
    await fc.assert(
      fc.asyncProperty(inputs, fc.boolean(), async (inputs, pagesOnly) => {
        const whole = (await carve(inputs, { pagesOnly })).records.map(({ bytes }) => bytes);
        expect(await codesOf(whole, inputs)).toEqual([]);
        for (const lost of whole.keys()) {
          const expected = lost === 0 ? "warning no-record-list" : "error missing-record";
          expect(await codesOf(whole.toSpliced(lost, 1), inputs)).toContain(expected);
        }
      }),
      { seed: 11, numRuns: 6 },
    );
  });

  test("needs no crawl, and shows a record that took another's place", async () => {
    const [info, ...rest] = (await carve([crawl])).records.map(({ bytes }) => bytes);
    expect(await codesOf([info], [])).toEqual(["error missing-record"]);
    expect(await codesOf([info, ...rest.with(rest.length - 1, CRAWL.at(-1)!)], [])).toContain("error missing-record");
  });

  test("holds for each of two archives that were joined", async () => {
    const outputs = await Promise.all([SEED, OTHER].map((seed) => carve([crawl], { seeds: [seed] })));
    const joined = outputs.flatMap(({ records }) => records.map(({ bytes }) => bytes));
    expect(await codesOf(joined)).toEqual([]);
    expect(await codesOf(joined.slice(0, -1))).toContain("error missing-record");
  });
});

test.each([
  ["the success after an error", retried],
  ["one range of two", secondRange],
])("with no list, the crawl still shows the loss of %s", async (_, lost) => {
  const kept = (await carve([crawl])).copied.filter((bytes) => !bytes.equals(lost));
  expect(await codesOf(kept)).toEqual(["error lost-capture", "warning no-record-list"]);
});

describe("an asset that is gone", () => {
  const logo = image(`${CDN}logo.png`);
  const tag = `<img src="${CDN}logo.png">`;
  const shared = warcFile([...ours(tag), ...theirs(tag), logo]);
  const without = ({ records }: { records: { bytes: Buffer }[] }) =>
    records.map(({ bytes }) => bytes).filter((bytes) => !bytes.equals(logo));

  test.each([
    [`${CDN}logo.png,out`, "warning lost-asset"],
    [`${HOST},in`, "error lost-asset"],
  ])("after the override %s gives %s", async (line, finding) => {
    expect(await codesOf(without(await carve([shared], { overrides: overrides(line) })), [shared])).toContain(finding);
  });

  test("is not excused by another site's archive that has it", async () => {
    const [own, other] = await Promise.all([SEED, OTHER].map((seed) => carve([shared], { seeds: [seed] })));
    const { findings } = await verify([warcFile(without(own)), other.output], { against: [shared] });
    expect(findings.map(({ code }) => code)).toContain("lost-asset");
  });
});

test.each([{}, { pagesOnly: true }, { overrides: overrides(`${CDN}new.png,out`) }])(
  "filter and verify count the same assets with %j",
  async (options) => {
    const { output, result } = await carve([crawl], options, "site.wacz");
    const kept = "pagesOnly" in options ? 0 : "overrides" in options ? 2 : 4;
    expect(result.assets).toMatchObject({ kept, neverCrawled: [`${SEED}copy.png`, `${SEED}gone.png`] });
    expect(await verify([output], { against: [crawl] })).toMatchObject({
      ok: true,
      against: { keptAssets: kept, neverCrawledAssets: 2 },
    });
  },
);

test("a POST that is there only for its content is no asset to filter or to verify", async () => {
  const ask = (answer: Buffer, query: string, referrer: string) =>
    asked(answer, [`Referer: ${referrer}`, "Content-Type: application/x-www-form-urlencoded"], {
      method: "POST",
      body: query,
    });
  const original = file(`${CDN}api`, "application/json", "{}");
  const retry = at(9, file(`${CDN}api`, "application/json", "[]"));
  const records = [
    ...ours(),
    ...theirs(),
    ...ask(original, "q=1", OTHER),
    ...ask(retry, "q=1", OTHER),
    ...ask(revisit(`${CDN}api`, original), "q=2", SEED),
  ];
  const { output, inputs, copied, result } = await carve(records);
  expect([original, retry].map((bytes) => copied.some((copy) => copy.equals(bytes)))).toEqual([true, false]);
  expect(await verify([output], { against: inputs })).toMatchObject({
    findings: [],
    against: { keptAssets: result.assets.kept },
  });
});

describe("whose fault it is", () => {
  const home = page(SEED, "Home");
  const again = revisit(SEED, home);

  test.each([
    ["wget-revisit-digest", [home, withField(again, "WARC-Block-Digest", digest(""))]],
    ["browsertrix-revisit-request", [home, again, request(SEED, { "WARC-Concurrent-To": "<urn:unwritten>" })]],
  ])("%s is a habit, and passes even --strict", async (code, records) => {
    expect(await verify([warcFile(records)], { strict: true })).toMatchObject({
      ok: true,
      habits: [{ code, records: 1 }],
    });
  });

  test("damage that the crawl had is an error alone, and a warning against it", async () => {
    const { output, inputs } = await carve([withField(home, "WARC-Payload-Digest", digest("other"))]);
    const code = "wrong-payload-digest";
    expect((await verify([output])).findings).toMatchObject([{ severity: "error", code, origin: "archive" }]);
    expect(await verify([output], { against: inputs })).toMatchObject({
      ok: true,
      findings: [{ severity: "warning", code, origin: "input" }],
    });
  });

  test("an original that the crawl had is ours to have lost, whatever the revisit says", async () => {
    const copy = withField(revisit(`${SEED}copy`, lender), "WARC-Refers-To-Container", "file://earlier.wacz");
    expect(await codesOf([copy], [warcFile([lender, copy])])).toContain("error dangling-revisit");
  });

  test("a request that lost its answer is no habit", async () => {
    const ask = record("request", SEED, "", { "WARC-Concurrent-To": idOf(again) });
    expect(await codesOf([home, ask], [warcFile([home, again, ask])])).toContain("error dangling-reference");
  });
});

describe("what the first release wrote", () => {
  const FOLDER = "test/released/0.1.0";
  const against = [`${FOLDER}/crawl.warc.gz`];

  test.each(["site.warc.gz", "site.wacz"])("%s verifies, and can be filtered again", async (name) => {
    expect(await verify([`${FOLDER}/${name}`], { against })).toMatchObject({ findings: [] });
    const { result, output } = await carve([`${FOLDER}/${name}`], { seeds: undefined });
    expect(result.sites[0].pages).toHaveLength(
      JSON.parse(readFileSync(`${FOLDER}/result.json`, "utf8")).sites[0].pages.length,
    );
    expect(await verify([output], { against: [`${FOLDER}/${name}`] })).toMatchObject({ findings: [] });
  });

  test("fails when it is cut down to its warcinfo", async () => {
    expect(await codesOf([readArchive(`${FOLDER}/site.warc.gz`)[0].bytes], against)).toEqual(["error missing-record"]);
  });
});

test.each([
  [["--pages", "3"], "--browser"],
  [["--browser"], "--against"],
  [["--browser", "--against", crawl, "--pages", "0"], "whole number"],
])("%j is a usage error", (flags, advice) => {
  expect(sitecarve("verify", crawl, ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
});
