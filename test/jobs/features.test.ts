import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { load } from "cheerio";
import { features, UsageError } from "../../src/index.js";
import { sitecarve, sitecarveJson } from "../support/cli.js";
import { scratchFolder } from "../support/scratch.js";
import { page, warcFile, warcinfo } from "../support/warc.js";

const [HOME, ABOUT] = ["http://z.example/?a=1&b=2", "http://a.example/about"];
const CRAWL = warcFile([
  page(HOME, "Zinc zinc iron", [ABOUT, "http://never.example/"]),
  page(ABOUT, "Iron &lt;/data&gt;\u0001", [], '<a name="=1+1"></a>'),
]);

const jsonLines = (path: string) =>
  readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("returns the vectors in crawl order, each group in columns of its own", async () => {
  const { vocabulary = [], pages = [], groups } = await features([CRAWL], { features: "title+anchors+title" });
  const terms = pages.map(({ columns, values }) =>
    columns.map((column, at) => `${vocabulary[column].group}:${vocabulary[column].token}×${values[at]}`).sort(),
  );
  expect(terms).toEqual([
    ["title:iron×1", "title:zinc×2"],
    ["anchors:=1+1×1", "title:data×1", "title:iron×1"],
  ]);
  expect(groups).toEqual([
    { name: "title", tokenCount: 3, pageCount: 2, valueCount: 4 },
    { name: "anchors", tokenCount: 1, pageCount: 1, valueCount: 1 },
  ]);
});

test("the first pages from a seed have a vocabulary of their own", () => {
  const flags = ["--features", "title", "--seed", ABOUT, "--first", "1"];
  expect(sitecarveJson("features", CRAWL, ...flags)).toMatchObject({
    vocabulary: [{ token: "data" }, { token: "iron" }],
    pages: [{ url: ABOUT, columns: [0, 1], values: [1, 1] }],
  });
});

test("tfidf gives each group a length of 1", async () => {
  const { pages = [] } = await features([CRAWL], { features: "title+url", weighting: "tfidf" });
  expect(pages.map(({ values }) => Math.hypot(...values) ** 2)).toEqual([expect.closeTo(2), expect.closeTo(2)]);
});

test("a folder gets a matrix whose lists make it say what the JSON Lines say", async () => {
  const folder = join(scratchFolder(), "new/");
  const result = await features([CRAWL], { output: folder });
  expect(result).not.toHaveProperty("pages");
  expect(result.outputs.map(({ path }) => path).sort()).toEqual(readdirSync(folder).map((name) => folder + name));

  const [banner, size, ...entries] = readFileSync(`${folder}matrix.mtx`, "utf8").trimEnd().split("\n");
  const vocabulary = jsonLines(`${folder}matrix.vocabulary.jsonl`);
  expect(banner).toBe("%%MatrixMarket matrix coordinate real general");
  expect(size).toBe(`2 ${vocabulary.length} ${entries.length}`);
  const pages = jsonLines(`${folder}matrix.pages.jsonl`).map((fields) => ({ ...fields, features: [] }));
  for (const [row, column, value] of entries.map((entry) => entry.split(" ").map(Number))) {
    const { group, token } = vocabulary[column - 1];
    pages[row - 1].features.push({ group, token, value });
  }
  expect(pages[0].features).toContainEqual({ group: "title", token: "zinc", value: 2 });
  expect(jsonLines(`${folder}vectors.jsonl`)).toEqual(pages);
});

test("GraphML has the pages and the links between them, and a title stays text", async () => {
  const output = join(scratchFolder(), "links.graphml");
  await features([CRAWL], { output });
  const $ = load(readFileSync(output), { xml: true });
  expect($("#n0 data[key=label]").text()).toBe(HOME);
  expect($("#n1 data[key=title]").text()).toMatch(/^Iron <\/data>\uFFFD?$/);
  expect(
    $("edge")
      .toArray()
      .map((edge) => ({ ...edge.attribs })),
  ).toEqual([{ source: "n0", target: "n1" }]);
});

test("writes nothing if one of the files exists, unless forced", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "m.pages.jsonl"), "mine");
  await expect(features([CRAWL], { output: join(folder, "m.mtx") })).rejects.toThrow("--force");
  expect(readdirSync(folder)).toEqual(["m.pages.jsonl"]);
  await features([CRAWL], { output: join(folder, "m.mtx"), force: true });
  expect(jsonLines(join(folder, "m.pages.jsonl")).map(({ url }) => url)).toEqual([HOME, ABOUT]);
});

test("refuses an unknown kind of file, and a crawl with no pages", async () => {
  await expect(features([CRAWL], { output: join(scratchFolder(), "m.xlsx") })).rejects.toThrow(UsageError);
  const parent = scratchFolder();
  const empty = features([warcFile([warcinfo()])], { output: join(parent, "vectors/") });
  await expect(empty).rejects.toMatchObject({ code: "no-pages" });
  expect(readdirSync(parent)).toEqual([]);
});

test("the command prints a row for each value, and no formula", () => {
  const { stdout } = sitecarve("features", CRAWL, "--features", "anchors", "--format", "csv");
  expect(stdout).toBe(`url,group,token,value\n${ABOUT},anchors,"'=1+1",1\n`);
});
