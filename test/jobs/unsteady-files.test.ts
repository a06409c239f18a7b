// Inputs that cannot be read or that change, and outputs that another run or a full disk gets in the way of.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { filter, inspect, verify } from "../../src/index.js";
import { zip } from "../support/archives.js";
import { carve, readArchive, SEED } from "../support/carve.js";
import { CLI } from "../support/cli.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { ours, theirs } from "../support/sites.js";
import { page, warcFile } from "../support/warc.js";

const SITE = { seeds: [SEED], method: "prefix" } as const;

describe("a WACZ of WACZs", () => {
  const [pages, others] = [ours(), theirs()];

  test.each([false, true])("is read and verified, compressed: %s", async (compress) => {
    const parts = await Promise.all([
      carve(pages, {}, "0.wacz"),
      carve(others, { seeds: ["http://news.example/"] }, "1.wacz"),
    ]);
    const files = Object.fromEntries(parts.map(({ output }, n) => [`part-${n}.wacz`, readFileSync(output)]));
    const manifest = { resources: Object.keys(files).map((path) => ({ path, hash: `sha256:${"0".repeat(64)}` })) };
    const nested = scratchFile(
      "all.wacz",
      await zip({ ...files, "datapackage.json": JSON.stringify(manifest) }, { compress }),
    );
    const { copied, output, ledger } = await carve([nested], { seeds: [SEED] });
    expect(copied.slice(1)).toEqual(pages);
    expect(ledger.at(-1)!.file).toBe(`${nested}#part-1.wacz#archive/data.warc.gz`);
    expect((await verify([output], { against: [nested] })).findings).toEqual([]);
    expect((await verify([nested])).findings.map(({ code, file }) => [code, file])).toEqual(
      Object.keys(files).map((name) => ["wrong-file-hash", `${nested}#${name}`]),
    );
  });

  test("with a part that is damaged says so", async () => {
    const whole = await zip({ "archive/a.warc": Buffer.concat(pages) });
    const nested = scratchFile("all.wacz", await zip({ "0.wacz": whole, "1.wacz": whole.subarray(0, 99) }));
    expect((await inspect([nested])).damage).toMatchObject([{ code: "unreadable-file", file: `${nested}#1.wacz` }]);
  });
});

describe("what a folder hides", () => {
  const tar = Buffer.concat([Buffer.alloc(257), Buffer.from("ustar"), Buffer.alloc(250)]);
  test.each([
    ["not UTF-8", (folder: string) => mkdirSync(Buffer.concat([Buffer.from(`${folder}/M`), Buffer.of(0xe4)]))],
    ["link to nothing", (folder: string) => symlinkSync(`${folder}-unmounted`, join(folder, "more"))],
    ["bzip2", (folder: string) => writeFileSync(join(folder, "b.warc.bz2"), "BZh91AY&SY")],
    ["xz", (folder: string) => writeFileSync(join(folder, "part2"), Buffer.from("\xfd7zXZ\0", "latin1"))],
    ["tar", (folder: string) => writeFileSync(join(folder, "more.tgz"), gzipSync(tar))],
  ])("%s gets a warning, and fails --strict", async (cause, put) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "a.warc"), Buffer.concat(ours()));
    writeFileSync(join(folder, "a.warc.sha256"), "0123  a.warc");
    put(folder);
    expect((await inspect([folder])).damage).toMatchObject([{ message: expect.stringContaining(cause) }]);
    await expect(inspect([folder], { strict: true })).rejects.toMatchObject({ code: "unreadable-file" });
  });
});

describe.each(["detecting", "writing"])("an input that changes while %s", (phase) => {
  /** Members that are stored, not compressed, so that a change of text keeps every length. */
  const stored = (records: Buffer[]) => Buffer.concat(records.map((bytes) => gzipSync(bytes, { level: 0 })));
  const pages = [...ours(), page(`${SEED}long`, "Long", [], "x".repeat(2 << 20)), page(`${SEED}last`, "Before")];

  function filterWhile(change: (input: string) => void, name = "site.warc.gz") {
    const [input, folder] = [scratchFile("crawl.warc.gz.open", stored(pages)), scratchFolder()];
    const output = join(folder, name);
    let isChanged = false;
    const onProgress = (progress: { phase: string }) => {
      if (progress.phase === phase && !isChanged) change(input);
      isChanged ||= progress.phase === phase;
    };
    return { folder, output, done: filter([input], { ...SITE, output, onProgress }) };
  }

  test.each(["site.warc.gz", "site.wacz"])("is refused if a copied record is another now: no %s", async (name) => {
    const altered = pages.map((bytes) => Buffer.from(bytes.toString().replace("Before", "After!")));
    const { folder, done } = filterWhile((input) => writeFileSync(input, stored(altered), { flag: "r+" }), name);
    await expect(done).rejects.toMatchObject({ code: "input-changed" });
    expect(readdirSync(folder)).toEqual([]);
  });

  test.each([
    ["grew", (input: string) => appendFileSync(input, stored([page(`${SEED}new`, "New")]))],
    ["was touched", (input: string) => utimesSync(input, 1, 1)],
  ])("gives the records that were scanned, with a warning, if it only %s", async (_, change) => {
    const { output, done } = filterWhile(change);
    expect((await done).warnings).toMatchObject([{ code: "changed-input" }]);
    expect(
      readArchive(output)
        .slice(1)
        .map(({ bytes }) => bytes),
    ).toEqual(pages);
  });
});

test.each([false, true])("of two runs that write one output, one fails, with force: %s", async (force) => {
  const folder = scratchFolder();
  const output = join(folder, "site.warc");
  if (force) writeFileSync(output, "older");
  const crawls = [ours(), ours()];
  const outcomes = await Promise.allSettled(
    crawls.map((crawl) => filter([warcFile(crawl)], { ...SITE, output, force })),
  );
  expect(outcomes.filter(({ status }) => status === "rejected")).toMatchObject([{ reason: { code: "output-exists" } }]);
  const winner = crawls[outcomes.findIndex(({ status }) => status === "fulfilled")];
  expect([
    readdirSync(folder),
    readArchive(output)
      .slice(1)
      .map(({ bytes }) => bytes),
  ]).toEqual([["site.warc"], winner]);
});

test("a result that a full disk cuts short is a failure", () => {
  const command = `ulimit -f 4; node "${CLI}" detect fixtures/chemistry/crawl.warc.gz --format json > "$0"`;
  const { status, stderr } = spawnSync("bash", ["-c", command, join(scratchFolder(), "cut.json")], {
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("Cannot write standard output")]);
});
