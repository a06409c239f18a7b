import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "@jest/globals";
import { CLI, sitecarve } from "../support/cli.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { digest, page, response } from "../support/warc.js";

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

/** Runs a shell command with a cluster of two executors as Spark's default. */
function onCluster(command: string, args: string[], { cwd = ".", cores = 1, env = {} } = {}) {
  const work = scratchFolder();
  const settings = [
    `master local-cluster[2,${cores},1024]`,
    "driver.host 127.0.0.1",
    "driver.bindAddress 127.0.0.1",
    "ui.enabled false",
    "task.maxFailures 2",
  ];
  writeFileSync(join(work, "spark-defaults.conf"), settings.map((setting) => `spark.${setting}\n`).join(""));
  const local = {
    SPARK_LOCAL_IP: "127.0.0.1",
    SPARK_LOCAL_HOSTNAME: "localhost",
    SPARK_LOCAL_DIRS: work,
    SPARK_CONF_DIR: work,
  };
  // With a socket for its input, bash may read ~/.bashrc, which can put another Python first.
  return spawnSync("bash", ["--norc", "-ec", command, "bash", ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env: { ...process.env, ...local, ...env },
  });
}

const sparkSubmit = (...args: string[]) => onCluster('spark-submit scripts/spark/carve.py "$@"', args);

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
  // The first write task writes its archives and then fails, so its second try finds them there.
  const flaky = scratchFile(
    "flaky.sh",
    `node "${CLI}" "$@" || exit\nif [ "$1" = write ] && mkdir "${marks}/failed" 2>/dev/null; then exit 1; fi`,
  );
  const extras = scratchFolder();
  const [resultFile, rest, ledger, report] = ["result.json", "rest.warc.gz", "ledger.csv", "report.html"].map((name) =>
    join(extras, name),
  );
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
    ...["--", "--rest", rest, "--ledger", ledger, "--report", report],
  );

  expect(run.stdout + run.stderr).toContain("Wrote 5 archives");
  const result = JSON.parse(readFileSync(resultFile, "utf8"));
  expect(readdirSync(marks)).toEqual(["failed"]);
  expect({ ...result, outputs: [], rest: undefined }).toEqual({ ...expected.result, outputs: [] });
  for (const { path, bytes, sha256, plan } of [...result.outputs, result.rest]) {
    const written = readFileSync(path);
    expect([bytes, `sha256:${sha256}`, plan]).toEqual([written.length, digest(written), undefined]);
  }
  expect(readdirSync(extras)).toEqual(["ledger.csv", "report.html", "rest.warc.gz", "result.json"]);
  expect(readdirSync(index).filter((name) => name.includes("plan"))).toEqual([]);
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
  expect(run.stdout + run.stderr).toContain("is not a WARC, ARC or WACZ file");
  expect(readdirSync(output)).toEqual([]);
}, 600_000);

test("the documented command runs as it is written, from the packed tarball", () => {
  const [, documented] = /```text\n(spark-submit [^`]*)```/.exec(readFileSync("docs/scale.md", "utf8"))!;
  const [prefix, cwd] = [scratchFolder(), scratchFolder()];
  cpSync(crawl, join(cwd, "crawl"), { recursive: true });
  writeFileSync(join(cwd, "seeds.txt"), SITES.join("\n"));
  const env = { npm_config_prefix: prefix, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
  const install =
    'npm install --global --silent "$1/$(npm pack --silent --ignore-scripts --pack-destination "$1" | tail -1)"';
  expect(onCluster(install, [prefix], { env })).toMatchObject({ status: 0 });

  const run = onCluster(documented, [], { cwd, cores: 4, env });
  expect(run.stdout + run.stderr).toContain("Wrote 5 archives");
  expect(JSON.parse(readFileSync(join(cwd, "result.json"), "utf8")).sites).toEqual(expected.result.sites);
  expect(sitecarve("verify", join(cwd, "sites"), "--against", crawl).status).toBe(0);
}, 600_000);

test("a path on Spark's own file systems is refused", () => {
  const run = sparkSubmit(crawl, "--index", scratchFolder(), "-o", "s3a://bucket/sites");
  expect([run.status, run.stdout + run.stderr]).toEqual([2, expect.stringContaining("s3a://bucket/sites is a URL")]);
}, 600_000);
