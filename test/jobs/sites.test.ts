import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { detect, filter, scope, sites, verify } from "../../src/index.js";
import { bare, campus, designed, recordsOf, under, UNIVERSITY } from "../boundary/auto/sites.js";
import { sitecarve } from "../support/cli.js";
import { scratchFolder } from "../support/scratch.js";
import { warcFile } from "../support/warc.js";

const LAB = `${UNIVERSITY}chemistry/lab/`;
const records = recordsOf({
  ...campus().all,
  ...designed(under(LAB, ["", "a", "b", "c", "d", "e", "f"]), { name: "Flame lab", theme: "flame" }),
  ...designed(under("http://library.uni.example/", ["", "a", "b", "c"]), { name: "Library", theme: "books" }),
  "http://far.example/": bare("=Far\u001b[2J"),
});
const crawl = warcFile(records);

describe("sites", () => {
  test("nests a lab in its department, and that and another host in the university", async () => {
    const result = await sites([crawl]);
    expect(result.pageCount).toBe(35);
    expect(result.sites.map(({ id, parent, seed, pages }) => [id, parent, seed, pages.length])).toEqual([
      [1, null, UNIVERSITY, 5],
      [2, 1, `${UNIVERSITY}chemistry/`, 6],
      [3, 2, LAB, 7],
      [4, 1, `${UNIVERSITY}history/`, 6],
      [5, 1, `${UNIVERSITY}physics/`, 6],
      [6, 1, "http://library.uni.example/", 4],
      [7, null, "http://far.example/", 1],
    ]);
    expect(result.sites[2].title).toBe("Flame lab");
  });

  test("gives each site the confidence and evidence that detect gives its home page", async () => {
    for (const { seed, confidence, evidence } of (await sites([crawl])).sites) {
      expect((await detect([crawl], { seeds: [seed] })).sites[0]).toMatchObject({ confidence, evidence });
    }
  });

  test("does not depend on the order of the records", async () => {
    expect((await sites([warcFile(records.toReversed())])).sites).toEqual((await sites([crawl])).sites);
  });

  test("prints an outline, and a crawl's text stays text", () => {
    const { stdout } = sitecarve("sites", crawl);
    expect(stdout).toMatch(/^7 sites in 35 pages\n/);
    expect(stdout).toMatch(/^ {2}└ Flame lab +7 +\d\d\.0% +http:\/\/www.uni.example\/chemistry\/lab\/$/m);
    expect(stdout).not.toContain("\u001b");
    const rows = sitecarve("sites", crawl, "--format", "csv").stdout.trim().split(/\r?\n/);
    expect(rows[0]).toContain("id,parent,seed,title,pageCount,confidence");
    expect(rows[7]).toMatch(/^7,,http:\/\/far.example\/,"?'=Far/);
  });
});

describe("allSites", () => {
  test("writes a sound archive for each site, and keeps every page once", async () => {
    const output = `${scratchFolder()}/`;
    const [result, tree] = [await filter([crawl], { allSites: true, output }), await sites([crawl])];
    const summary = (site: (typeof tree.sites | typeof result.sites)[number]) => [
      site.seed,
      site.confidence,
      site.pages.map(({ url }) => url),
    ];
    expect(result.sites.map(summary)).toEqual(tree.sites.map(summary));
    const archives = readdirSync(output).map((name) => join(output, name));
    expect(archives).toHaveLength(7);
    for (const archive of archives) expect((await verify([archive], { against: [crawl] })).findings).toEqual([]);
  });

  test("lets --only choose among the sites", async () => {
    const result = await scope([crawl], { allSites: true, only: [LAB], for: "heritrix" });
    expect(result.trial).toMatchObject({ sitePages: 7, missed: [], wronglyAdmitted: [] });
  });

  test.each([
    [{ seeds: [LAB] }, /takes the place of seeds/],
    [{ method: "prefix" as const }, /does not apply to prefix/],
  ])("refuses %j", async (options, message) => {
    await expect(filter([crawl], { allSites: true, dryRun: true, ...options })).rejects.toThrow(message);
  });
});
