import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { detect, features, filter, inspect, verify } from "../../src/index.js";
import { page, response, warcFile } from "../support/warc.js";

const seeds = ["http://uni.example/"];

describe.each([
  ["inspect", inspect],
  ["detect", detect],
  ["filter", filter],
  ["features", features],
])("an empty file beside the others, for %s", (_, job) => {
  const whole = warcFile([page(seeds[0], "Home")]);
  const empty = join(dirname(whole), "killed.warc.gz");
  writeFileSync(empty, "");
  const options = { seeds, method: "prefix", dryRun: true } as const;

  test.each([
    ["named", [whole, empty]],
    ["in a folder", [dirname(whole)]],
  ])("%s, is a warning, and under `strict` an error", async (_, inputs) => {
    const { warnings } = await job(inputs, options);
    expect(warnings.filter(({ code }) => code !== "unknown-option")).toMatchObject([
      { code: "unreadable-file", file: empty },
    ]);
    await expect(job(inputs, { ...options, strict: true })).rejects.toMatchObject({ code: "unreadable-file" });
  });
});

test("a response whose HTTP header is past the limit gets a warning, and still verifies", async () => {
  const crawl = [warcFile([response(seeds[0], "<title>Home</title>", { headers: `X: ${"a".repeat(1 << 20)}\r\n` })])];
  expect((await inspect(crawl)).warnings).toMatchObject([{ code: "header-too-large", offset: 0 }]);
  expect(await verify(crawl)).toMatchObject({ digests: 2, findings: [] });
});

test("an output inside an input folder gets a warning, since the next run would read it", async () => {
  const crawl = warcFile([page(seeds[0], "Home")]);
  const folder = dirname(crawl);
  const codesFor = async (input: string, name: string) => {
    const { warnings } = await filter([input], { seeds, method: "prefix", output: join(folder, name) });
    return warnings.map(({ code }) => code);
  };
  expect(await codesFor(folder, "sites/")).toEqual(["output-in-crawl"]);
  expect(await codesFor(crawl, "site.warc")).toEqual([]);
});
