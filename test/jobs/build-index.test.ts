import { execFile, spawnSync } from "node:child_process";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@jest/globals";
import { auto } from "../../src/boundary/auto/auto.js";
import { MAX_LIST_ENTRIES } from "../../src/features/lists.js";
import { buildIndex } from "../../src/jobs/build-index.js";
import { CLI } from "../support/cli.js";
import { load, revisit, upTo } from "../support/crawl.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { idOf, page, warcFile } from "../support/warc.js";

const A = "http://a.example/";

async function indexed(records = [page(A, "Running home")], name = "crawl.warc") {
  const [path, index] = [warcFile(records, name), join(scratchFolder(), "new", "index")];
  const shard = (await buildIndex([path], { output: index })).shards[0].path;
  /** Loads the crawl, and tells whether that wrote the shard anew. */
  const reload = async (options: Parameters<typeof load>[1] = {}) => {
    const before = statSync(shard).ino;
    return { ...(await load([path], { index, ...options })), rebuilt: statSync(shard).ino !== before };
  };
  return { path, index, shard, reload };
}

test("a second run builds only what is missing, and files of one name do not collide", async () => {
  const { path, index } = await indexed();
  const { shards } = await buildIndex([path, warcFile([page(A, "1"), page(A, "2")], "crawl.warc")], { output: index });
  expect(shards).toMatchObject([
    { input: path, built: false, records: 1 },
    { built: true, records: 2 },
  ]);
  expect(readdirSync(index)).toHaveLength(2);
});

test("detect opens no archive, even in a folder and for a page that is a revisit of another", async () => {
  const original = page("http://b.example/", "Shared", ["x"]);
  const { path, index } = await indexed([revisit(A, { "WARC-Refers-To": idOf(original) }), original]);
  const spy = scratchFile(
    "spy.cjs",
    `const fs = require("node:fs");
     for (const [owner, name] of [[fs, "openSync"], [fs, "open"], [fs.promises, "open"]]) {
       const real = owner[name];
       owner[name] = (path, ...rest) => (String(path).endsWith(".warc") && console.error("opened"), real(path, ...rest));
     }
     require("node:module").syncBuiltinESMExports();`,
  );
  const detect = (...flags: string[]) =>
    spawnSync(process.execPath, ["-r", spy, CLI, "detect", dirname(path), "--quiet", ...flags], { encoding: "utf8" });
  const plain = detect();
  expect(plain.stderr).toContain("opened");
  expect(detect("--index", index)).toMatchObject({ status: 0, stderr: "", stdout: plain.stdout });
});

test("a shard has auto's groups, and gains others when they are first asked for", async () => {
  const { reload } = await indexed();
  const rebuilds = [];
  for (const groups of [auto.groups, ["title"], ["url"], ["title", "url", ...auto.groups]]) {
    const { rebuilt, codes, crawl } = await reload({ extraction: { groups } });
    expect([codes, [...crawl.groups.keys()]]).toEqual([[], groups]);
    rebuilds.push(rebuilt);
  }
  expect(rebuilds).toEqual([false, true, true, false]);
});

test("a group is not taken from a shard that made it in another way", async () => {
  const { reload } = await indexed([page(A, "Running", [], "<h1>One</h1><h2>Two</h2>")]);
  const tokens = async (group: string, settings: object) =>
    (await reload({ extraction: { groups: [group], ...settings } })).tokensOf(A, group).map(([token]) => token);
  expect([await tokens("title", {}), await tokens("title", { stem: true })]).toEqual([["running"], ["run"]]);
  expect(await tokens("own", { selectors: { own: "h1" } })).toEqual(["one"]);
  expect(await tokens("own", { selectors: { own: "h2" } })).toEqual(["two"]);
});

test("a warning about a group comes only when that group is asked for", async () => {
  const anchors = upTo(MAX_LIST_ENTRIES + 1).map((number) => `<a name=n${number}></a>`);
  const { reload } = await indexed([page(A, "Home", [], anchors.join(""))]);
  expect((await reload({ extraction: { groups: ["anchors"] } })).codes).toEqual(["too-many-tokens"]);
  expect((await reload()).codes).toEqual([]);
});

test("a changed input is noticed, though its size and modification time are as before", async () => {
  const { path, reload } = await indexed();
  utimesSync(path, 1000, 1000);
  await reload();
  writeFileSync(path, page(A, "Walking home"));
  utimesSync(path, 1000, 1000);
  const { titleOf, codes } = await reload();
  expect([titleOf(A), codes]).toEqual(["Walking home", ["changed-input"]]);
});

test.each<[string, string, (bytes: Buffer) => Buffer]>([
  ["empty", "damaged-shard", () => Buffer.alloc(0)],
  ["cut", "damaged-shard", (bytes) => bytes.subarray(0, -1)],
  ["too long", "damaged-shard", (bytes) => Buffer.concat([bytes, bytes])],
  [
    "altered",
    "damaged-shard",
    (bytes) => Buffer.from(bytes.toString("latin1").replace("Running", "Rubbing"), "latin1"),
  ],
  ["of another version", "outdated-shard", (bytes) => bytes.fill("0", 16, 17)],
])("a shard that is %s is rebuilt with a warning, even under strict", async (_, code, spoil) => {
  const { shard, reload } = await indexed();
  writeFileSync(shard, spoil(readFileSync(shard)));
  const { warnings, titleOf } = await reload({ strict: true });
  expect([warnings, titleOf(A)]).toMatchObject([[{ code, file: shard }], "Running home"]);
  expect(await reload()).toMatchObject({ codes: [], rebuilt: false });
});

test("damage is remembered, and reported under the name that the file is now given", async () => {
  const { path, index } = await indexed([page(A, "Home").subarray(0, -10)]);
  const link = join(scratchFolder(), "link.warc");
  symlinkSync(path, link);
  const { crawl, warnings } = await load([link], { index });
  expect([crawl.sources, warnings]).toMatchObject([[{ path: link }], [{ code: "truncated-record", file: link }]]);
  expect(readdirSync(index)).toHaveLength(1);
  await expect(load([link], { index, strict: true })).rejects.toMatchObject({ code: "truncated-record" });
});

test("several processes can index the same files into one folder at once", async () => {
  const paths = upTo(3).map((number) => warcFile([page(`${A}${number}`, "Page")]));
  const output = join(scratchFolder(), "index");
  const tasks = [paths, paths.toReversed(), [paths[1]]];
  await Promise.all(
    tasks.map((files) => promisify(execFile)(process.execPath, [CLI, "index", ...files, "-o", output])),
  );
  expect(await buildIndex(paths, { output })).toMatchObject({
    shards: paths.map(() => ({ built: false })),
    warnings: [],
  });
  expect(readdirSync(output)).toHaveLength(3);
});

test("a shard that cannot be written fails the index job, and only that", async () => {
  const { path, index, shard } = await indexed();
  rmSync(shard);
  mkdirSync(shard);
  const { codes, titleOf } = await load([path], { index });
  expect([codes, titleOf(A)]).toEqual([["damaged-shard", "index-not-updated"], "Running home"]);
  await expect(buildIndex([path], { output: index })).rejects.toMatchObject({ code: "cannot-write" });
});

test("a file is no place for an index", async () => {
  const path = warcFile([page(A, "Home")]);
  await expect(buildIndex([path], { output: path })).rejects.toThrow("Name a folder.");
});
