import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { compare, detect, filter, simulate } from "../../src/index.js";
import { Workspace } from "../../src/report/browser/boundary/workspace.js";
import { unpackRows } from "../../src/report/row-set.js";
import { reportOn } from "../support/report.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { page, warcFile } from "../support/warc.js";

const CHEMISTRY = "fixtures/chemistry/crawl.warc.gz";

/** The URLs that the screen shows as in, for each alternative. */
function alternativesIn(data) {
  const workspace = new Workspace(data);
  const { site, corrections } = workspace.editorOf(data.sites[0]);
  return site.alternatives.map((alternative) => {
    const sides = corrections.sidesWith(alternative);
    return workspace.table.pages.filter((page) => sides[page]).map((page) => data.rows.urls[page]);
  });
}

test("the report lists the pages, scores and alternatives that detect gives, and the size that filter would keep", async () => {
  const { result, data } = await reportOn(CHEMISTRY, {});
  const [{ inside, boundary, explained, otherBytes }] = data.sites;
  const scores = new Map(unpackRows(explained.pages).map((page, row) => [page, explained.scores[row]]));
  expect(data.rows.pageCount).toBe(result.pageCount);
  expect(unpackRows(boundary).map((page) => [data.rows.urls[page], scores.get(page)])).toEqual(
    result.sites[0].pages.map(({ url, score }) => [url, expect.closeTo(score, 1.9)]),
  );
  expect(alternativesIn(data).map(({ length }) => length)).toEqual(
    result.sites[0].alternatives.map(({ pageCount }) => pageCount),
  );
  const { outputs } = await filter([CHEMISTRY], { dryRun: true });
  expect(unpackRows(inside).reduce((bytes, row) => bytes + data.rows.bytes[row], otherBytes)).toBe(outputs[0].bytes);
});

test("no alternative brings back a page that an override put out", async () => {
  const url = "https://www.example.edu/chemistry/notes/lecture1.html";
  const { data } = await reportOn(CHEMISTRY, { overrides: scratchFile("overrides.csv", `${url},out`) });
  expect(data.rows.urls).toContain(url);
  expect(data.sites[0].alternatives).not.toHaveLength(0);
  expect(alternativesIn(data).flat()).not.toContain(url);
});

test("with many seeds, a site carries scores for itself and its surroundings, not for the whole crawl", async () => {
  const hosts = Array.from({ length: 250 }, (_, number) => `http://h${number}.example/`);
  const crawl = warcFile(
    hosts.flatMap((host, at) => [page(host, "Home", [hosts[at + 1] ?? hosts[0]]), page(`${host}a`, "A")]),
  );
  const { data } = await reportOn(crawl, { method: "host", seeds: hosts });
  expect(data.sites.map(({ explained }) => explained.scores.toSorted())).toEqual(hosts.map(() => [0, 1, 1]));
});

test("the report of a doubtful boundary does not ask for a report", async () => {
  const { result, data, html } = await reportOn(CHEMISTRY, { seeds: ["https://www.example.edu/"] });
  expect(result.sites[0].review[0].message).toContain("--report");
  expect(data.sites[0].review[0].message).toContain("is doubtful");
  expect(data.warnings.map(({ message }) => message)).toContain(data.sites[0].review[0].message);
  expect(html).not.toContain("with --report");
});

test("a calendar is named as a trap", async () => {
  const days = Array.from({ length: 60 }, (_, day) => page(`http://u.example/calendar?day=${day}`, "No events"));
  const { data } = await reportOn(warcFile([page("http://u.example/", "Home"), ...days]), { method: "host" });
  expect(data.traps).toEqual([{ pattern: "u.example/calendar?day=*", reason: "a calendar", pages: [1, 60] }]);
});

test("the report carries the licences of the code in it, and not the folder of the crawl", async () => {
  const crawl = warcFile([page("http://u.example/", "Home")]);
  const { html } = await reportOn(crawl, { method: "host" });
  expect(html).toMatch(/\/\*! d3-hierarchy\s+Copyright/);
  expect(html).not.toContain(crawl);
});

test("a report can go into the folder that filter is about to make", async () => {
  const output = join(scratchFolder(), "sites/");
  await filter([warcFile([page("http://u.example/", "Home")])], { output, report: `${output}report.html` });
  expect(readFileSync(`${output}report.html`, "utf8")).toContain("<title>http://u.example/ · sitecarve</title>");
});

test.each([
  ["detect", (report: string) => detect([CHEMISTRY], { report, onProgress: tooLate })],
  ["filter", (report: string) => filter([CHEMISTRY], { report, dryRun: true, onProgress: tooLate })],
  ["compare", (report: string) => compare(["fixtures/chemistry"], { report, onProgress: tooLate })],
  ["simulate", (report: string) => simulate({ report, onProgress: tooLate })],
])("%s refuses a report that exists, or is no .html, before it starts work", async (_, job) => {
  const report = scratchFile("report.html", "mine");
  await expect(job(report)).rejects.toMatchObject({ code: "output-exists" });
  await expect(job(join(scratchFolder(), "crawl.warc.gz"))).rejects.toMatchObject({ code: "usage" });
  expect(readFileSync(report, "utf8")).toBe("mine");
});

function tooLate() {
  throw new Error("The job started.");
}
