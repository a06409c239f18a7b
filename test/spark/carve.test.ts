import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "@jest/globals";
import { CLI, sitecarve } from "../support/cli.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { page, response } from "../support/warc.js";

const SITES = ["a", "b", "c", "d", "e"].map((name) => `http://${name}.example/`);
const DEAD = "http://dead.example/";
const seeds = scratchFile("seeds.txt", [...SITES, DEAD].join("\n"));

/** Five sites that link to each other and share a stylesheet, each spread over three files. */
function writeCrawl() {
  const records = SITES.flatMap((site, index) =>
    ["", "one", "two", "three"].map((name) =>
      page(
        site + name,
        `${name} | Site ${index}`,
        ["/", "/one", "/two", "/three", ...(name === "two" ? SITES : [])],
        '<link rel="stylesheet" href="http://cdn.example/all.css">',
      ),
    ),
  ).concat(response("http://cdn.example/all.css", "body {}", { mime: "text/css" }));
  const folder = scratchFolder();
  for (const part of [0, 1, 2]) {
    const members = records.filter((_, index) => index % 3 === part).map((record) => gzipSync(record));
    writeFileSync(join(folder, `part ${part}.warc.gz`), Buffer.concat(members));
  }
  return folder;
}

function sparkSubmit(...args: string[]) {
  const settings = ["driver.host=127.0.0.1", "driver.bindAddress=127.0.0.1", "ui.enabled=false", "task.maxFailures=2"];
  const work = scratchFolder();
  return spawnSync(
    "spark-submit",
    [
      ...["--master", "local-cluster[2,1,1024]"],
      ...settings.flatMap((setting) => ["--conf", `spark.${setting}`]),
      "scripts/spark/carve.py",
      ...args,
    ],
    {
      encoding: "utf8",
      maxBuffer: 1 << 28,
      env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1", SPARK_LOCAL_HOSTNAME: "localhost", SPARK_LOCAL_DIRS: work },
    },
  );
}

/** The bytes after our own warcinfo record, which has an id and a date of its own. */
function copiedRecords(folder: string) {
  return readdirSync(folder).map((name) => {
    const text = gunzipSync(readFileSync(join(folder, name))).toString("latin1");
    return { name, records: text.slice(text.indexOf("WARC/1.1\r\n", 1)) };
  });
}

const crawl = writeCrawl();
let expected: { folder: string; result: { sites: unknown; failedSeeds: unknown } };

beforeAll(() => {
  const folder = scratchFolder();
  expected = {
    folder,
    result: JSON.parse(sitecarve("filter", crawl, "--seeds", seeds, "-o", folder, "--format", "json").stdout),
  };
});

test("two executors write what one machine does, even when a task has to be run again", () => {
  const [index, output, marks] = [scratchFolder(), scratchFolder(), scratchFolder()];
  // The first filter task writes its archives and then fails, so its second try finds them there.
  const flaky = scratchFile(
    "flaky.sh",
    `node "${CLI}" "$@" || exit\nif [ "$1" = filter ] && mkdir "${marks}/failed" 2>/dev/null; then exit 1; fi`,
  );
  const resultFile = join(scratchFolder(), "result.json");
  const run = sparkSubmit(
    crawl,
    "--seeds",
    seeds,
    "--index",
    index,
    "-o",
    output,
    "--result",
    resultFile,
    "--batch",
    "2",
    "--sitecarve",
    `sh ${flaky}`,
  );

  expect(run.stdout + run.stderr).toContain("Wrote 5 archives");
  const result = JSON.parse(readFileSync(resultFile, "utf8"));
  expect(readdirSync(marks)).toEqual(["failed"]);
  expect(result.sites).toEqual(expected.result.sites);
  expect(result.failedSeeds).toEqual(expected.result.failedSeeds);
  expect(run.status).toBe(1);
  expect(result.outputs.map(({ path }) => basename(path)).sort()).toEqual(readdirSync(output));
  expect(readdirSync(output)).toHaveLength(SITES.length);
  expect(copiedRecords(output)).toEqual(copiedRecords(expected.folder));
}, 600_000);

test("a task that keeps failing fails the job", () => {
  const output = scratchFolder();
  const bad = scratchFile("bad.warc", "This is no archive.");
  const run = sparkSubmit(crawl, bad, "--index", scratchFolder(), "-o", output, "--sitecarve", `node ${CLI}`);
  expect(run.status).not.toBe(0);
  expect(run.stdout + run.stderr).toContain("PIPE_FUNCTION_EXITED");
  expect(readdirSync(output)).toEqual([]);
}, 600_000);
