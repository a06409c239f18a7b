// What users' programs rely on. A name may be added to surface.json, but never changed or taken out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { flagsOf } from "../src/cli/command.js";
import { COMMANDS } from "../src/cli/program.js";
import { sitecarveJson } from "./support/cli.js";
import { scratchFolder } from "./support/scratch.js";

const surface = JSON.parse(readFileSync("test/surface.json", "utf8"));

const DATASET = "fixtures/chemistry";
const CRAWL = `${DATASET}/crawl.warc.gz`;
const out = (name: string) => join(scratchFolder(), name);

const PLANS = out("plans");
sitecarveJson("filter", CRAWL, "-o", out("sites/"), "--bag", "--plan", PLANS);

const RUNS = {
  inspect: [CRAWL, "--pages"],
  sites: [CRAWL],
  detect: [CRAWL, "--labels", `${DATASET}/labels.csv`],
  filter: [CRAWL, "-o", out("site.wacz"), "--rest", out("rest.warc.gz")],
  verify: [CRAWL, "--against", CRAWL],
  remove: [CRAWL, "--url", "https://www.example.edu/chemistry/news/*", "-o", out("public.wacz")],
  diff: ["fixtures/monthly/may.warc.gz", "fixtures/monthly/june.warc.gz", "--seeds", "fixtures/monthly/seeds.txt"],
  scope: [CRAWL, "--for", "wget"],
  compare: [DATASET, "--features", "title", "--method", "kmeans"],
  features: [CRAWL, "--features", "title", "-o", out("features/")],
  simulate: ["--set", "A", "--runs", "1"],
  index: [CRAWL, "-o", out("index")],
  write: [PLANS],
};

/** The paths of all fields, such as `sites.pages.url`, but for objects whose keys are data. */
function fieldsOf(value: unknown, path = ""): string[] {
  if (Array.isArray(value) && value.length > 0) return value.flatMap((item) => fieldsOf(item, path));
  const entries = value && typeof value === "object" && !/(byType|warnings)$/.test(path) ? Object.entries(value) : [];
  return entries.length === 0
    ? [path]
    : entries.flatMap(([key, item]) => fieldsOf(item, path ? `${path}.${key}` : key));
}

const sorted = (names: Iterable<string>) => [...new Set(names)].sort();

test("the library's exports", async () => {
  expect(sorted(Object.keys(await import("../src/index.js")))).toEqual(surface.exports);
});

test("the commands and their flags", () => {
  const flags = COMMANDS.map((command) => [command.name, sorted(Object.keys(flagsOf(command)))]);
  expect(Object.fromEntries(flags)).toEqual(surface.flags);
});

test.each(Object.entries(RUNS))("the fields of %s's JSON", (name, args) => {
  expect(sorted(fieldsOf(sitecarveJson(name, ...args)))).toEqual(surface.fields[name]);
});
