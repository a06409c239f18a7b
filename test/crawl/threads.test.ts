import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { openSources } from "../../src/archive/sources.js";
import { createParser } from "../../src/crawl/scan/parser.js";
import { scanRange } from "../../src/crawl/scan/range.js";
import { Threads } from "../../src/crawl/scan/threads.js";
import type { Progress } from "../../src/run/run.js";
import { load, upTo, wholeOf } from "../support/crawl.js";
import { scratchFile } from "../support/scratch.js";
import { page, response, warcFile } from "../support/warc.js";

const A = "http://a.example/";
const PAGES = 120;
const extraction = { groups: ["hyperlinks", "title"] };

/** Bytes that do not compress. */
const noise = (seed: number, length: number) =>
  createHash("shake256", { outputLength: length }).update(String(seed)).digest();

/** About 10 MB, with a download that is itself an archive and lies across the edges of several ranges. */
function largeCrawl(name: string) {
  const pack = (bytes: Buffer) => (name.endsWith(".gz") ? gzipSync(bytes, { level: 0 }) : bytes);
  const filled = (url: string, number: number) => [
    page(url, `Page ${number}`, [String((number * 7) % PAGES), `http://b.example/${number}`]),
    response(`${url}.png`, noise(number, 60_000), { mime: "image/png" }),
  ];
  const inner = upTo(50).flatMap((number) => filled(`http://inner.example/${number}`, number));
  const records = upTo(PAGES).flatMap((number) => filled(`${A}${number}`, number));
  records.splice(50, 0, response(`${A}download`, Buffer.concat(inner.map(pack)), { mime: "application/warc" }));
  records.splice(200, 0, Buffer.from("not a record\r\n"));
  return scratchFile(name, Buffer.concat(records.map(pack)));
}

describe.each(["crawl.warc", "crawl.warc.gz"])("a large %s", (name) => {
  const path = largeCrawl(name);

  test("gives each record once, and the same crawl and warnings on any number of threads", async () => {
    const one = await load([path], { extraction, jobs: 1 });
    const three = await load([path], { extraction, jobs: 3 });
    expect([one.crawl.records.count, one.crawl.pages.count, one.warnings.length]).toEqual([2 * PAGES + 1, PAGES, 1]);
    expect([wholeOf(three.crawl), three.warnings]).toEqual([wholeOf(one.crawl), one.warnings]);
  });
});

test("a whole-file gzip, which has no place to split at, gives each record once", async () => {
  const path = scratchFile("whole.warc.gz", gzipSync(readFileSync(largeCrawl("crawl.warc")), { level: 1 }));
  expect((await load([path], { jobs: 2 })).crawl.records.count).toBe(2 * PAGES + 1);
});

describe("with workers", () => {
  const path = largeCrawl("crawl.warc");

  test("progress rises in bytes to the size of the input", async () => {
    const steps: Progress[] = [];
    await load([path], { jobs: 2, onProgress: (step) => steps.push(step) });
    const done = steps.map((step) => step.done);
    const { size } = statSync(path);
    expect(steps.at(-1)).toEqual({ phase: "reading", done: size, total: size, unit: "bytes" });
    expect(new Set(done).size).toBeGreaterThan(5);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
  });

  test("an abort ends the scan with its reason", async () => {
    const controller = new AbortController();
    const reason = new Error("enough");
    const onProgress = ({ done }: Progress) => done > 0 && controller.abort(reason);
    await expect(load([path], { jobs: 2, signal: controller.signal, onProgress })).rejects.toBe(reason);
  });

  test("a later file that is no archive gives its own error", async () => {
    const loading = load([path, scratchFile("notes.txt", "Dear reader")], { jobs: 2 });
    await expect(loading).rejects.toMatchObject({ code: "not-an-archive" });
  });

  test("a script given on the command line runs and ends", () => {
    const library = new URL("../../dist/index.js", import.meta.url).href;
    const script = `console.log((await (await import(process.argv[1])).inspect([process.argv[2]], { jobs: 2 })).pageCount)`;
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script, library, path]);
    expect(`${stderr}${stdout}`).toBe(`${PAGES}\n`);
  });
});

test("a worker finds what this thread does, and its errors keep their codes", async () => {
  const [source] = await openSources(warcFile([page(A, "Home", ["x"])]), () => undefined);
  const range = { source, from: 0, to: source.size, exact: false };
  const parser = await createParser(extraction);
  const refusing = {
    ...parser,
    parse: () => {
      throw new Error("not on this thread");
    },
  };
  const threads = new Threads(refusing, source.size, {
    signal: new AbortController().signal,
    progress() {},
    warn() {},
  });
  const plain = (value: unknown) =>
    JSON.stringify(value, (_, item) => (item?.entries && !Array.isArray(item) ? [...item] : item));
  try {
    await threads.addWorkers(1, extraction);
    let scan;
    while (!(scan = await Promise.any([threads.scan(range), threads.scan(range)]).catch(() => undefined)))
      await setTimeout(20);
    expect(plain(scan)).toBe(plain(await scanRange(range, parser, {})));
    const lost = { ...range, source: { ...source, path: `${source.path}.gone` } };
    const failures = await Promise.allSettled([threads.scan(lost), threads.scan(lost)]);
    expect(failures).toMatchObject([{ reason: { code: "missing-file" } }, { reason: { code: "missing-file" } }]);
  } finally {
    await threads.close();
  }
});

test.each([0, 1.5, -1])("%d is no number of threads", async (jobs) => {
  await expect(load([warcFile([page(A, "Home")])], { jobs })).rejects.toMatchObject({ code: "usage" });
});
