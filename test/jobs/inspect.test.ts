import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { inspect } from "../../src/jobs/inspect.js";
import { sitecarve } from "../support/cli.js";
import { describeShared, SHARED } from "../support/shared.js";
import { page, record, request, warcFile, warcinfo } from "../support/warc.js";

const [A, B] = ["http://a.example/", "http://b.example/"];
const records = [
  warcinfo(),
  request(B),
  page(B, "Bee"),
  page(A, "Home"),
  page(`${A}index.html`, "Home"),
  page(`${A}x`, "X"),
];

test("counts records, pages and hosts, lists each spelling, and guesses a seed", async () => {
  expect(await inspect([warcFile(records)], { pages: true })).toEqual({
    schemaVersion: 1,
    records: 6,
    byType: { response: 4, warcinfo: 1, request: 1 },
    pageCount: 4,
    pages: [
      { url: B, title: "Bee" },
      { url: A, title: "Home" },
      { url: `${A}index.html`, title: "Home" },
      { url: `${A}x`, title: "X" },
    ],
    hosts: [
      { host: "a.example", pageCount: 3, records: 3 },
      { host: "b.example", pageCount: 1, records: 2 },
    ],
    seeds: [{ url: B, evidence: expect.stringContaining("guess") }],
    damage: [],
    warnings: [],
  });
});

test("a crawl with no pages is just reported, whatever its records' types are called", async () => {
  const result = await inspect([warcFile([record("__proto__", undefined, ""), record("constructor", A, "")])]);
  expect(JSON.stringify(result.byType)).toBe('{"__proto__":1,"constructor":1}');
  expect(result).toMatchObject({ pageCount: 0, seeds: [] });
});

test("the command shows seeds and damage, and never wget's other arguments", () => {
  const info = warcinfo(`wget-arguments: "--password=hunter2" "${A}"\r\n`);
  const { status, stdout, stderr } = sitecarve(
    "inspect",
    warcFile([info, page(A, "Home").subarray(0, -9)], "a.warc"),
    "--pages",
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/2 records, 1 page and 1 host\. It is damaged[^]*wget's command line[^]*Home/);
  expect(stderr).toContain("[truncated-record]");
  expect(stdout + stderr).not.toContain("hunter2");
});

describeShared("archives from many writers", () => {
  const list = join(SHARED, "formats/expected.json");
  const files = existsSync(list) ? JSON.parse(readFileSync(list, "utf8")).files : { "expected.json": {} };
  const inspectFile = (name: string) => inspect([join(SHARED, "formats/files", name)], { pages: true, jobs: 1 });

  test.each(Object.keys(files))("%s has the records, pages and titles that a reference reader finds", async (name) => {
    const { records, byType, htmlPages, htmlPageCount } = files[name];
    const result = await inspectFile(name);
    expect([result.records, result.byType]).toEqual([records, byType]);
    expect(result.pages).toEqual(expect.arrayContaining(htmlPages));
    // The reference counts captures, and no revisits.
    expect(result.pageCount).toBeLessThanOrEqual(htmlPageCount + (byType.revisit ?? 0));
  });

  test("one crawl as WARC and as ARC has the same pages", async () => {
    const [warc, arc] = await Promise.all(["aut-heritrix-0.17.warc.gz", "aut-heritrix.arc.gz"].map(inspectFile));
    expect(arc.pages).toEqual(warc.pages);
  });
});
