import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import { buildIndex, filter, inspect, verify } from "../../src/index.js";
import { CLI, sitecarve, sitecarveJson } from "../support/cli.js";
import { upTo } from "../support/crawl.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { page } from "../support/warc.js";

const SEED = "http://site.example/0";
const PAGES = Buffer.concat(
  upTo(5000).map((n) => page(`http://site.example/${n}`, `Page ${n} | Site`, ["/0", `/${n + 1}`])),
);
const CRAWL = scratchFile("crawl.warc", PAGES);

function inSmallHeap(args: string[]) {
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=24" };
  return spawnSync(process.execPath, [CLI, ...args], { env, encoding: "utf8", maxBuffer: 1 << 28 });
}

test("a crawl past --max-memory is refused with its size, and nothing is written", () => {
  const output = join(scratchFolder(), "site.warc.gz");
  const { status, stderr } = sitecarve("filter", CRAWL, "--seed", SEED, "-o", output, "--max-memory", "201MB");
  expect(stderr).toMatch(/^sitecarve: This job needs about 2\d0 MB of memory, and --max-memory is 201 MB\. Give fewer/);
  expect([status, existsSync(output)]).toEqual([1, false]);
});

test("the limit holds with an index too, and a crawl below it is read", async () => {
  const index = scratchFolder();
  await buildIndex([CRAWL], { output: index });
  await expect(inspect([CRAWL], { index, maxMemory: 201e6 })).rejects.toMatchObject({ code: "too-large" });
  for (const maxMemory of ["1g", "0.5 GB", "300MiB", 300e6])
    expect((await inspect([CRAWL], { index, maxMemory })).pageCount).toBe(5000);
});

test.each(["8", "lots", "0GB", "-1g"])("--max-memory=%s is a usage error", (size) => {
  const { status, stderr } = sitecarve("inspect", CRAWL, `--max-memory=${size}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining("a size with its unit")]);
});

test("a large crawl is refused from a sample, before any reading or verifying", async () => {
  const copies = Math.ceil(52e6 / PAGES.length);
  const large = scratchFile("large.warc", Buffer.concat(Array(copies).fill(PAGES)));
  const phases = [];
  const options = { maxMemory: "230MB", onProgress: ({ phase }) => phases.push(phase) };
  await expect(filter([large], { ...options, dryRun: true })).rejects.toMatchObject({ code: "too-large" });
  await expect(verify([CRAWL], { ...options, against: [large] })).rejects.toMatchObject({ code: "too-large" });
  expect(phases).toEqual([]);
});

test("a job that Node's heap cannot hold runs all the same, with its result printed once and its exit status", () => {
  const { status, stdout, stderr } = inSmallHeap(["detect", CRAWL, "--seed", SEED, "--format", "json", "--quiet"]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout)).toEqual(sitecarveJson("detect", CRAWL, "--seed", SEED));
  expect(inSmallHeap(["detect", CRAWL, "--seed", "http://other.example/"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^sitecarve: The seed .* is not in the crawl.*\n$/),
  });
});

test.each([
  ["a flag", "--overrides=/dev/stdin"],
  ["a config file", `--config=${scratchFile("config.json", '{ "overrides": "/dev/stdin" }')}`],
])("it is not run again if %s names a pipe, whose overrides would be lost the second time", (_, flag) => {
  const command = `echo http://site.example/1,out | "$0" --max-old-space-size=24 "$1" detect "$2" "$3"`;
  const { status, stderr } = spawnSync("sh", ["-c", command, process.execPath, CLI, CRAWL, flag], { encoding: "utf8" });
  expect(stderr).toMatch(/Set NODE_OPTIONS=--max-old-space-size=\d+, and run it again/);
  expect(status).toBe(1);
});

test("the size that a refusal names is enough, also for a file that is one gzip member", async () => {
  const whole = scratchFile("whole.warc.gz", gzipSync(Buffer.concat([PAGES, PAGES]), { level: 0 }));
  const { message } = await inspect([whole], { maxMemory: "205MB" }).catch((error) => error);
  const [, needed] = /needs about (\d+) MB of memory, and --max-memory is 205 MB/.exec(message);
  expect(Number(needed)).toBeLessThan(230);
  expect((await inspect([whole], { maxMemory: `${Number(needed) + 5}MB` })).pageCount).toBe(5000);
});

test("a small crawl fits in a small limit", async () => {
  expect((await inspect(["fixtures/chemistry/crawl.warc.gz"], { maxMemory: "150MB" })).pageCount).toBeGreaterThan(0);
});
