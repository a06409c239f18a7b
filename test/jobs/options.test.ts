// What a JavaScript caller, whom no compiler checks, can give the library.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import * as library from "../../src/index.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { page, warcFile } from "../support/warc.js";

const [CLUB, SHOP] = ["http://club.example/", "http://shop.example/"];
const crawl = [warcFile([page(CLUB, "Club"), page(SHOP, "Shop")])];

const faultsOf = ({ warnings }) => warnings.filter(({ code }) => code.endsWith("-option"));

test.each([
  ["seed", "seeds"],
  ["overides", "overrides"],
  ["min-points", "minPoints"],
  ["SaveOverrides", "saveOverrides"],
])("%s gets a warning that suggests %s", async (given, meant) => {
  expect(faultsOf(await library.detect(crawl, { [given]: "x" }))).toEqual([
    { code: "unknown-option", message: `"${given}" is no option of this function. Did you mean "${meant}"?` },
  ]);
});

test.each<[string, (options: object) => Promise<unknown>]>([
  ["inspect", (options) => library.inspect(crawl, options)],
  ["sites", (options) => library.sites(crawl, options)],
  ["filter", (options) => library.filter(crawl, { dryRun: true, ...options })],
  ["verify", (options) => library.verify(crawl, options)],
  ["remove", (options) => library.remove(crawl, { urls: SHOP, dryRun: true, ...options })],
  ["diff", (options) => library.diff(crawl, crawl, options)],
  ["scope", (options) => library.scope(crawl, { for: "wget", ...options })],
  ["features", (options) => library.features(crawl, options)],
  ["buildIndex", (options) => library.buildIndex(crawl, { output: scratchFolder(), ...options })],
  ["simulate", (options) => library.simulate({ set: "A", method: "bf", graphs: 1, runs: 1, ...options })],
])("%s warns of an option that is like none of its own, and carries on", async (_, job) => {
  expect(faultsOf(await job({ wallpaper: true, unset: undefined }))).toEqual([
    { code: "unknown-option", message: '"wallpaper" is no option of this function.' },
  ]);
});

test("a string stands for a list of one, and null for no option", async () => {
  const { sites, warnings } = await library.detect(crawl, { seeds: SHOP, only: SHOP, labels: null, method: null });
  expect([sites.map(({ seed }) => seed), warnings]).toEqual([[SHOP], []]);
});

test("inherited options count, and so does the string false", async () => {
  const output = scratchFile("site.warc", "earlier");
  const options = Object.assign(Object.create({ dryRun: true, seeds: SHOP }), {
    output,
    force: true,
    ledger: undefined,
  });
  expect(await library.filter(crawl, options)).toMatchObject({ dryRun: true, sites: [{ seed: SHOP }], warnings: [] });
  await expect(library.filter(crawl, { output, force: "false" })).rejects.toMatchObject({ code: "output-exists" });
  expect(readFileSync(output, "utf8")).toBe("earlier");
});

test("a job can be given to map, which passes an index", async () => {
  expect(await Promise.all([crawl, crawl].map(library.inspect))).toMatchObject(
    Array(2).fill({ pageCount: 2, warnings: [] }),
  );
});

test("a value of the wrong type that happens to work gets a warning", async () => {
  const output = join(scratchFolder(), "site.warc");
  const result = await library.filter(crawl, { seeds: new Set([SHOP]), output, credentials: 1 });
  expect(result.outputs).toMatchObject([{ seeds: [SHOP] }]);
  expect(faultsOf(result).map(({ message }) => message)).toEqual([
    "The option seeds must be an array of strings, and not Set(1) { 'http://shop.example/' }.",
    "The option credentials must be true or false, and not 1.",
  ]);
});

test.each([
  [{ ouput: "site.wacz" }, /Name the output.*\n"ouput" is no option.*Did you mean "output"/],
  [{ output: 5 }, /^The option output must be a string, and not 5\.$/],
  ["site.wacz", /The options must be an object, and not 'site.wacz'/],
  [undefined, /Name the output/],
])("%j is a usage error that names the cause", async (options, message) => {
  await expect(library.filter(crawl, options)).rejects.toMatchObject({
    code: "usage",
    message: expect.stringMatching(message),
  });
});
