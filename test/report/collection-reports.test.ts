import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { diff, sites } from "../../src/index.js";
import { readSeeds } from "../../src/labels/read.js";
import { seedList } from "../../src/report/browser/sites/seed-list.js";
import { addressOf } from "../../src/url/address.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { page, warcFile } from "../support/warc.js";

const HOME = "http://club.example/";
const crawl = warcFile([page(HOME, "Club", ["a"]), page(`${HOME}a`, "A", [HOME])]);

function linkTo(path: string) {
  const link = join(scratchFolder(), "link.html");
  symlinkSync(path, link);
  return link;
}

describe.each([
  ["sites", (input: string, options: object) => sites([input], options)],
  ["diff", (input: string, options: object) => diff(crawl, input, options)],
])("the report of %s", (_, job) => {
  test("changes nothing in the result, and names no folder", async () => {
    const report = join(scratchFolder(), "report.html");
    expect(await job(crawl, { report })).toEqual(await job(crawl, {}));
    expect(readFileSync(report, "utf8")).toContain('"crawl.warc.gz"');
    expect(readFileSync(report, "utf8")).not.toContain("sitecarve-test-");
  });

  test("is refused before the crawl is read, and replaced only by force", async () => {
    const report = scratchFile("report.html", "mine");
    await expect(job("absent.warc", { report: "report.txt" })).rejects.toThrow(/must end in .html/);
    await expect(job("absent.warc", { report })).rejects.toThrow(/exists/);
    await job(crawl, { report, force: true });
    expect(readFileSync(report, "utf8")).toMatch(/^<!doctype html>/);
  });

  test("never takes the place of the crawl", async () => {
    await expect(job(crawl, { report: linkTo(crawl), force: true })).rejects.toThrow(/is an input/);
  });

  test("is not written by a run that fails", async () => {
    const report = join(scratchFolder(), "report.html");
    await expect(job("absent.warc", { report })).rejects.toThrow(/absent.warc/);
    expect(existsSync(report)).toBe(false);
  });
});

test.each(["seedsFile", "overrides", "originals"])("the report of diff never takes the place of %s", async (name) => {
  const report = scratchFile("list.html", HOME);
  const options = { [name]: name === "originals" ? [report] : report, report, force: true };
  await expect(diff(crawl, crawl, options)).rejects.toThrow(/is an input/);
});

test("a seed list is read back as the addresses that went into it", async () => {
  const piece = fc.constantFrom(..."a/,;|\"'>*#?=% \t\u200b\u00a0é", ",1", ";in", " out", ",url", "|yes", "%2C");
  const paths = fc.array(fc.string({ unit: piece, maxLength: 6 }), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(paths, async (some) => {
      const seeds = some.map((path, index) => `http://s${index}.example/${path}`);
      const read = await readSeeds(scratchFile("seeds.txt", seedList(seeds)));
      expect(read.map(addressOf)).toEqual(seeds.map(addressOf));
    }),
    { seed: 1, numRuns: 500 },
  );
});
