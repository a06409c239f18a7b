// What a JavaScript caller, whom no compiler checks, can give the library.
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import * as library from "../../src/index.js";
import { scratchFolder } from "../support/scratch.js";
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

test("a value of the wrong type that happens to work gets a warning", async () => {
  const output = join(scratchFolder(), "site.warc");
  const result = await library.filter(crawl, { seeds: new Set([SHOP]), output, credentials: "false" });
  expect(result.outputs).toMatchObject([{ seeds: [SHOP] }]);
  expect(faultsOf(result).map(({ message }) => message)).toEqual([
    "The option seeds takes an array of strings, and not Set(1) { 'http://shop.example/' }.",
    "The option credentials takes true or false, and not 'false'.",
  ]);
});

test.each([
  [{ ouput: "site.wacz" }, /Name the output.*\n"ouput" is no option.*Did you mean "output"/],
  [{ output: 5 }, /^The option output takes a string, and not 5\.$/],
  ["site.wacz", /Give the options as an object/],
  [undefined, /Give the options as an object/],
])("%j is a usage error that names the cause", async (options, message) => {
  await expect(library.filter(crawl, options)).rejects.toMatchObject({
    code: "usage",
    message: expect.stringMatching(message),
  });
});
