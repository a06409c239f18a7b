import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { sitecarve, sitecarveJson } from "../support/cli.js";
import { scratchFolder } from "../support/scratch.js";

const [MAY, JUNE, SEEDS] = ["may.warc.gz", "june.warc.gz", "seeds.txt"].map((name) => `fixtures/monthly/${name}`);
const [SOCIETY, FUND] = ["https://www.chemistry-society.example/", "https://www.research-fund.example/"];

/** A config file, beside a copy of the seeds. */
function config(settings: object | string) {
  const folder = scratchFolder();
  cpSync(SEEDS, join(folder, "my-seeds.txt"));
  writeFileSync(join(folder, "config.json"), typeof settings === "string" ? settings : JSON.stringify(settings));
  return { folder, args: ["--config", join(folder, "config.json")] };
}

const seedsIn = ({ sites }: { sites: { seed: string }[] }) => sites.map(({ seed }) => seed);

test("diff's summary leads with what needs a look, and its CSV has a row for each change", () => {
  const { status, stdout } = sitecarve("diff", MAY, JUNE, "--seeds", SEEDS);
  expect([status, ...stdout.split("\n").slice(0, 2)]).toEqual([0, "Needs a look: 1 of 3 sites", `  ${SOCIETY}`]);
  const rows = sitecarve("diff", MAY, JUNE, "--format", "csv").stdout.trim().split("\n");
  expect(rows.map((row) => row.split(",")[1])).toEqual(["change", "added", "changed", "changed", "moved"]);
});

test("diff takes just two crawls", () => {
  expect(sitecarve("diff", MAY)).toMatchObject({ status: 2, stderr: expect.stringContaining("Name two crawls") });
});

test("--fail-on-review exits with 3 once all is written, with 0 if all is sound, and with 1 for a dead seed", () => {
  const output = `${scratchFolder()}/`;
  const june = [MAY, JUNE, "--from", "2024-06", "--seeds", SEEDS, "--fail-on-review", "--quiet"];
  expect(sitecarve("filter", ...june, "-o", output)).toMatchObject({
    status: 3,
    stderr: `sitecarve: ${SOCIETY} needs a look: no-site.\n`,
  });
  expect(readdirSync(output)).toHaveLength(3);
  expect(sitecarve("diff", MAY, JUNE, "--seeds", SEEDS, "--fail-on-review").status).toBe(3);
  expect(sitecarve("detect", ...june, "--only", FUND).status).toBe(0);
  expect(sitecarve("detect", ...june, "--seed", "http://dead.example/").status).toBe(1);
}, 60_000);

test("one config file serves several commands, with paths that start from it", () => {
  const { folder, args } = config({ seeds: "my-seeds.txt", Wacz: true, sourceInfo: false, filter: { output: "out/" } });
  expect(seedsIn(sitecarveJson("detect", MAY, ...args))).toHaveLength(3);
  expect(existsSync(join(folder, "out"))).toBe(false);
  const { reasons } = sitecarveJson("filter", ...args, MAY);
  expect(readdirSync(join(folder, "out")).map((name) => name.slice(-5))).toEqual([".wacz", ".wacz", ".wacz"]);
  expect(reasons).toContainEqual(expect.objectContaining({ reason: "no-source-info" }));
}, 60_000);

test("flags win, and a seed takes the place of the file's", () => {
  const { args } = config(`\ufeff{ "seeds": ["${SOCIETY}"], "method": "host", "fail-on-review": true }\r\n`);
  expect(sitecarve("detect", JUNE, ...args).status).toBe(3);
  expect(sitecarveJson("detect", JUNE, ...args, "--no-fail-on-review", "--method", "prefix").sites).toMatchObject([
    { seed: SOCIETY, method: "prefix" },
  ]);
  expect(seedsIn(sitecarveJson("detect", MAY, ...config({ seeds: "my-seeds.txt" }).args, "--seed", FUND))).toEqual([
    FUND,
  ]);
}, 60_000);

test.each([
  [{ overides: "a.csv" }, '"overides" is no option. Did you mean "overrides"?'],
  [{ scope: { wacz: true } }, '"wacz" is no option of scope.'],
  [{ jobs: "many" }, '"jobs" takes a number'],
  [{ method: "magic" }, '"method" takes one of auto,'],
  [{ index: ["a", "b"] }, '"index" takes a path'],
  [{ "dry-run": true, dryRun: false }, "a second time"],
  [{ from: "soon" }, "--from takes a date"],
  ['{ "jobs": 1, }', "is not JSON"],
  [{ version: 2 }, "not of version 1"],
  ["[]", "must hold one object"],
])("the config %j is a usage error", (settings, cause) => {
  expect(sitecarve("detect", MAY, ...config(settings).args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test("a stored config, its saved overrides and their archive still mean the same", () => {
  const [crawl, folder] = ["test/released/0.1.0/crawl.warc.gz", "test/released/collections"];
  const { sites } = sitecarveJson("filter", crawl, "--config", `${folder}/config.json`, "--dry-run");
  expect(sites[0].pages).toMatchObject([{ title: "Chemistry" }, { title: "Notice" }]);
  expect(sitecarveJson("verify", `${folder}/may.wacz`, "--against", crawl)).toMatchObject({ ok: true, findings: [] });
});
