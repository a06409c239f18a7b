import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { CLI, sitecarve, sitecarveJson } from "../support/cli.js";
import { scratchFile } from "../support/scratch.js";
import { page, warcFile } from "../support/warc.js";

const SEED = "http://a.example/site/";
const crawl = warcFile(
  [
    page(SEED, "Home"),
    page(`${SEED}formula`, "=HYPERLINK(1)"),
    page(`${SEED}escape`, "\u001b[2J\u009b31m"),
    page("http://a.example/other,one", 'Other, "quoted"'),
  ],
  "crawl été 2024.warc.gz",
);
const detect = ["detect", crawl, "--seed", SEED, "--method", "prefix"];

describe("a mistake gets a short message and its exit status", () => {
  test.each([
    [["-q", ...detect], 2, "Name the command before its options"],
    [["detect"], 2, "Name at least one crawl"],
    [[...detect, "-"], 2, "Save it to a file"],
    [[...detect, "--colour"], 2, "colour"],
    [[...detect, "--k", "3"], 2, "--k does not apply"],
    [[...detect, "--jobs", "many"], 2, "--jobs takes a number"],
    [[...detect, "--jobs", "0"], 2, "--jobs"],
    [[...detect, "--labels"], 2, "labels"],
    [[...detect, "--method", "host"], 2, "more than once"],
    [[...detect, "--format", "latex"], 2, "format"],
    [[...detect, "--alternative", "1"], 2, "only auto"],
    [["detect", crawl, "--method", "kmeans", "--k", "0"], 2, "--k"],
    [["detect", crawl, "--method", "kmeans", "--selector", "nav a"], 2, "NAME=CSS"],
    [["detect", "missing.warc"], 1, "missing.warc"],
    [["detect", "package.json"], 1, "package.json"],
    [[...detect, "--labels", "missing.csv"], 1, "missing.csv"],
  ])("%j", (args, status, cause) => {
    const run = sitecarve(...args);
    expect(run).toEqual({ status, stdout: "", stderr: expect.stringContaining(cause) });
    expect(run.stderr.trimEnd().split("\n").length).toBeLessThanOrEqual(2);
    expect(run.stderr).not.toContain("unexpected");
  });
});

describe("finding one's way", () => {
  const LIST =
    /Archive a site:\n {2}detect .*\n {2}filter [^]*Run a collection:[^]*Take down:[^]*Do research:\n {2}compare /;

  test.each([
    [[], "Name a command."],
    [["detcet", crawl], '"detcet" is no command. Did you mean detect?\n'],
    [["-q", "unpack", crawl], '"unpack" is no command.\n'],
  ])("%j gets the list of commands", (args, cause) => {
    const run = sitecarve(...args);
    expect(run).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
    expect(run.stderr).toMatch(LIST);
  });

  test("--help groups the commands by job, and a command's help opens with an example", () => {
    for (const word of ["--help", "-h", "help"]) expect(sitecarve(word).stdout).toMatch(LIST);
    expect(sitecarve("filter", "--help").stdout.split("\n")[3]).toBe("  sitecarve filter crawl.warc.gz -o site.wacz");
  });

  test.each([
    ["sitecarve fi", "filter"],
    ["sitecarve filter --config absent.json --dry", "--dry-run"],
    ["sitecarve scope --for he", "heritrix"],
    ["sitecarve filter -o ''", ""],
  ])("bash completes %s", (typed, word) => {
    const script = `sitecarve() { "${process.execPath}" "${CLI}" "$@"; }
      source <(sitecarve completion)
      COMP_WORDS=(${typed}) COMP_CWORD=${typed.split(" ").length - 1}
      _sitecarve_yargs_completions; echo "\${COMPREPLY[@]}"`;
    const env = { ...process.env, SHELL: "/bin/bash" };
    expect(spawnSync("bash", ["-c", script], { encoding: "utf8", env }).stdout).toBe(`${word}\n`);
  });
});

test.each(["detect -", "detect", "detect /dev/stdin", "filter --dry-run /dev/stdin", "verify /dev/stdin"])(
  "a crawl that is piped to %s is refused with the reason",
  (command) => {
    const { status, stderr } = spawnSync("sh", ["-c", `cat "$2" | "$0" "$1" ${command}`, process.execPath, CLI, crawl]);
    expect([status === 0, String(stderr)]).toEqual([false, expect.stringContaining("A pipe will not do, since")]);
  },
);

test.each([["detect"], ["filter", "--dry-run"], ["scope", "--for", "wget"], ["diff", crawl]])(
  "%s with only a dead seed says so, and shows no empty table or rule",
  (...command) => {
    const { status, stdout, stderr } = sitecarve(
      ...command,
      crawl,
      "--seed",
      SEED,
      "--seed",
      "dead.example",
      "--only",
      "dead.example",
    );
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^sitecarve: The seed dead.example is not in the crawl/m),
    ]);
    expect(stdout).not.toMatch(/─|wget/);
  },
);

test("a failed seed among several ends with 1, after the others' results", () => {
  const { status, stdout, stderr } = sitecarve(...detect, "--seed", "http://dead.example/", "--format", "json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ schemaVersion: 1, sites: [{ seed: SEED }] });
  expect(stderr).toContain("http://dead.example/");
});

test("warnings go to standard error, unless --quiet", () => {
  expect(sitecarve("detect", crawl).stderr).toContain("[seed-guessed]");
  expect(sitecarve("detect", crawl, "--quiet").stderr).toBe("");
});

test("the CSV goes back in as labels and as overrides", () => {
  const file = scratchFile("verdicts.csv", sitecarve(...detect, "--format", "csv").stdout);
  expect(readFileSync(file, "utf8")).toMatch(/^url,label,/);
  expect(sitecarveJson(...detect, "--labels", file).sites[0].scores.accuracy).toBe(1);
  const corrected = sitecarveJson("detect", crawl, "--seed", SEED, "--method", "host", "--overrides", file);
  expect(corrected.sites[0].pages).toHaveLength(3);
});

describe("text from a crawl stays text", () => {
  test.each(["table", "csv", "json"])("no terminal escape in %s", (format) => {
    const { stdout } = sitecarve("inspect", crawl, "--pages", "--format", format);
    expect(stdout).toContain("\\u001b[2J\\u009b31m");
    expect(stdout).not.toMatch(/(?!\n)\p{Cc}/u);
  });

  test("a URL with an escape in it still matches when the CSV comes back", () => {
    const args = ["detect", warcFile([page(SEED, "Home"), page(`${SEED}\u001b[2J`, "Odd")]), "--seed", SEED];
    const file = scratchFile("verdicts.csv", sitecarve(...args, "--format", "csv").stdout);
    const { unscored } = sitecarveJson(...args, "--labels", file).sites[0];
    expect(unscored).toEqual({ pagesWithoutLabel: 0, labelsWithoutPage: 0 });
  });

  test("no formula in CSV", () => {
    expect(sitecarve(...detect, "--format", "csv").stdout).toContain(`"'=HYPERLINK(1)"`);
  });
});

test("a closed pipe ends the run quietly", () => {
  const many = warcFile(Array.from({ length: 3000 }, (_, n) => page(`${SEED}${n}`, "A page ".repeat(20))));
  const line = `"$0" "$1" detect "$2" --method host --format csv --quiet | head -n 1`;
  const run = spawnSync("bash", ["-o", "pipefail", "-c", line, process.execPath, CLI, many], { encoding: "utf8" });
  expect(run).toMatchObject({ status: 0, stderr: "", stdout: "url,label,score,reason,title\n" });
});

test.each([
  [["filter", "fixtures/chemistry/crawl.warc.gz", "-o", "s3a://bucket/sites/"]],
  [["filter", "fixtures/chemistry/crawl.warc.gz", "-o", "hdfs://node/site.wacz"]],
  [["index", "fixtures/chemistry/crawl.warc.gz", "-o", "s3a://bucket/index"]],
  [["detect", "fixtures/chemistry/crawl.warc.gz", "--index", "hdfs:///index"]],
  [["inspect", "s3://bucket/crawl.warc.gz"]],
])("%j is refused, since only local paths are used", (args) => {
  expect(sitecarve(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining("is a URL") });
});
