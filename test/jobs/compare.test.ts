import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "@jest/globals";
import { compare, detect, UsageError, type CompareOptions, type CompareResult } from "../../src/index.js";
import { DEPARTMENT, departmentDataset, SEED, SHOP, UNIVERSITY } from "../support/department.js";
import { scratchFolder } from "../support/scratch.js";

const CHEMISTRY = departmentDataset("chemistry");
const SMALL: CompareOptions = { features: ["scripts"], method: ["kmeans"], k: [3] };

describe("the full grid", () => {
  let result: CompareResult;
  beforeAll(async () => void (result = await compare([CHEMISTRY])));

  test("gives Table 1 a row for each of ten groups and four algorithms: its most accurate cell", () => {
    const [{ tuned, cells }] = result.datasets;
    expect(new Set(tuned.map(({ features, method }) => `${features} ${method}`)).size).toBe(40);
    for (const { features, method, scores, labelTuned } of tuned) {
      const rivals = cells.filter((cell) => cell.features === features && cell.method === method);
      expect(scores.accuracy).toBe(Math.max(...rivals.map((cell) => cell.scores.accuracy)));
      expect(labelTuned).toBe(true);
    }
  });

  test("keeps the label-free rows apart", () => {
    const [{ labelFree, ...facts }] = result.datasets;
    expect(facts).toMatchObject({ name: "chemistry", seed: SEED, pageCount: 10, inSiteCount: 4, leaveOneOut: null });
    expect(labelFree).toMatchObject([
      { method: "auto", labelTuned: false, features: null },
      { method: "host", labelTuned: false, scores: { precision: 0.5, recall: 0.75 } },
      { method: "prefix", labelTuned: false, scores: { precision: 1, recall: 0.75 } },
      { method: "keep-all", labelTuned: false, scores: { accuracy: 0.4 } },
      { method: "keep-none", labelTuned: false, scores: { accuracy: 0.6 } },
    ]);
  });

  test("tries radii above 0 in a group where every page has copies", () => {
    const knn = result.datasets[0].cells.filter(({ features, method }) => features === "scripts" && method === "knn");
    // √(1² + 20²) and √(1² + 50²), rounded up.
    expect(new Set(knn.map(({ parameters }) => parameters.threshold))).toEqual(new Set([0, 20.1, 50.1]));
  });

  test("has scores that detect gives again", async () => {
    for (const row of result.datasets[0].tuned.filter(({ features }) => features === "url")) {
      const options = { method: row.method as "knn", features: "url", ...row.parameters };
      const { sites } = await detect([CHEMISTRY], { ...options, seeds: [SEED], labels: join(CHEMISTRY, "labels.csv") });
      expect(sites[0].scores).toEqual(row.scores);
    }
  });
});

test("Table 2 has the best two algorithms of the best two groups", async () => {
  const { datasets } = await compare([CHEMISTRY], { features: ["title", "text", "scripts"] });
  expect(datasets[0].best.map(({ features, scores }) => [features, scores.accuracy])).toEqual([
    ["scripts", 1],
    ["scripts", 1],
    [expect.stringMatching(/title|text/), expect.any(Number)],
    [datasets[0].best[2].features, expect.any(Number)],
  ]);
});

test("leave-one-out never tunes on the data set that it scores", async () => {
  // One data set is best served by the scripts, the other by the titles, which keep everything.
  const everything = departmentDataset("everything", [...DEPARTMENT, ...UNIVERSITY, ...SHOP]);
  const { datasets, means } = await compare([CHEMISTRY, everything, `${CHEMISTRY}/`], {
    ...SMALL,
    features: ["scripts", "title"],
  });
  expect(datasets).toMatchObject([
    { best: [{ features: "scripts" }, {}], leaveOneOut: { features: "title", scores: { accuracy: 0.4 } } },
    { best: [{ features: "title" }, {}], leaveOneOut: { features: "scripts", scores: { accuracy: 0.4 } } },
  ]);
  const accuracies = Object.fromEntries(means.map(({ method, scores }) => [method, scores.accuracy]));
  expect(accuracies).toMatchObject({ best: 1, kmeans: 0.7, "leave-one-out": 0.4, "keep-all": 0.7 });
});

test("tuning by F1 can choose another cell than tuning by accuracy", async () => {
  const folder = departmentDataset("odd", [SEED, ...SHOP.slice(0, 2), ...UNIVERSITY.slice(0, 1)]);
  const grid = { features: ["url"], method: ["knn"], threshold: [0, 100] } as const;
  const chosen = async (tuneBy: "f1" | "accuracy") =>
    (await compare([folder], { ...grid, tuneBy })).datasets[0].tuned[0];
  // The seed alone: accuracy 0.7, F1 0.4. Everything: accuracy 0.4, F1 0.57.
  expect((await chosen("accuracy")).parameters).toEqual({ threshold: 0 });
  expect((await chosen("f1")).parameters).toEqual({ threshold: 100 });
});

test("runs give the mean and standard deviation over consecutive random seeds", async () => {
  const cell = async (options: CompareOptions) =>
    (await compare([CHEMISTRY], { ...SMALL, features: ["url"], ...options })).datasets[0].cells[0];
  const [a, b] = [(await cell({ randomSeed: 1 })).scores.f1, (await cell({ randomSeed: 2 })).scores.f1];
  expect(a).not.toBe(b);
  const { scores, spread } = await cell({ randomSeed: 1, runs: 2 });
  expect(scores.f1).toBeCloseTo((a + b) / 2);
  expect(spread?.f1).toBeCloseTo(Math.abs(a - b) / Math.SQRT2);
});

describe("first", () => {
  test("takes pages breadth-first from the seed, not in the order of the file", async () => {
    // The seed; the university's home and the people page; then the shop, the news and the labs.
    const { datasets } = await compare([CHEMISTRY], { ...SMALL, first: 3 });
    expect(datasets[0]).toMatchObject({ pageCount: 3, inSiteCount: 2 });
    const { sites, pageCount } = await detect([CHEMISTRY], { method: "host", seeds: [SEED], first: 5 });
    expect(pageCount).toBe(5);
    expect(sites[0].pages.map(({ url }) => url).sort()).toEqual([UNIVERSITY[0], SEED, DEPARTMENT[1], UNIVERSITY[2]]);
  });

  test("does not miss the pages that it cut, nor their labels", async () => {
    const folder = departmentDataset("part");
    const labels = join(folder, "labels.csv");
    const options = { method: "host", seeds: [SEED], first: 3, labels, overrides: labels } as const;
    expect(await detect([folder], options)).toMatchObject({
      warnings: [],
      sites: [{ unscored: { labelsWithoutPage: 0 } }],
    });

    writeFileSync(labels, `url,label\n${SEED},in\n${DEPARTMENT[1]},in\n${UNIVERSITY[0]},out\nhttp://typo.example/,in`);
    const { warnings } = await compare([folder], { ...SMALL, first: 3 });
    expect(warnings).toMatchObject([{ message: expect.stringContaining("no page for 1 label,") }]);
  });

  test("says when links lead to fewer", async () => {
    const { datasets, warnings } = await compare([CHEMISTRY], { ...SMALL, first: 500 });
    expect(datasets[0].pageCount).toBe(9);
    expect(warnings).toMatchObject([{ code: "too-few-pages", file: CHEMISTRY }]);
  });
});

test("a user's own group and algorithm each get their rows", async () => {
  const byFirstToken = (vectors: readonly { ids: Uint32Array }[]) => vectors.map(({ ids }) => ids[0] ?? -1);
  const { datasets } = await compare([CHEMISTRY], { method: [byFirstToken], selectors: { nav: "nav a" } });
  expect(datasets[0].tuned).toHaveLength(11);
  const row = datasets[0].tuned.find(({ features }) => features === "nav");
  expect(row).toMatchObject({ method: "byFirstToken", scores: { f1: 1 } });
});

test("an option takes one value or a list, whose repeats are dropped", async () => {
  const { datasets } = await compare([CHEMISTRY], { features: "url", method: "dbscan", minPoints: 2, eps: [1, 1] });
  expect(datasets[0].cells).toMatchObject([{ features: "url", parameters: { eps: 1, minPoints: 2 } }]);
});

test("a group that was asked for and is empty gets a warning", async () => {
  const { warnings } = await compare([CHEMISTRY], { ...SMALL, features: ["mailto", "url+mailto"] });
  expect(warnings).toMatchObject([{ code: "empty-group", file: CHEMISTRY }]);
});

test("starts no other group once an algorithm has failed", async () => {
  let calls = 0;
  const failsOnce = async (vectors: readonly unknown[]) => {
    if (++calls === 1) throw new Error("mine");
    await setImmediate();
    return vectors.map(() => 0);
  };
  await expect(compare([CHEMISTRY], { method: failsOnce, jobs: 2 })).rejects.toThrow("mine");
  for (let turn = 0; turn < 20; turn++) await setImmediate();
  expect(calls).toBe(2);
});

test("stops when it is aborted", async () => {
  const controller = new AbortController();
  const onProgress = ({ phase }: { phase: string }) => phase.startsWith("comparing") && controller.abort();
  await expect(compare([CHEMISTRY], { signal: controller.signal, onProgress })).rejects.toThrow(/abort/);
});

test.each<[object, string]>([
  [{ method: ["auto"] }, "--method takes one of kmeans, bisecting, knn, dbscan"],
  [{ method: ["knn"], k: [3] }, "--k applies to kmeans and bisecting"],
  [{ k: [2, 0] }, "--k takes a whole number"],
  [{ features: [] }, "--features needs at least one value"],
  [{ method: [() => [], () => []] }, 'Two algorithms are called "custom"'],
  [{ runs: 0 }, "--runs takes a whole number"],
  [{ first: 0 }, "--first takes a whole number"],
  [{ jobs: 0 }, "--jobs takes a whole number"],
])("%j is a usage error", async (options, message) => {
  await expect(compare([CHEMISTRY], options)).rejects.toThrow(UsageError);
  await expect(compare([CHEMISTRY], options)).rejects.toThrow(message);
});

describe("a data set", () => {
  const withFile = (name: string, content: string) => {
    const folder = departmentDataset("faulty");
    writeFileSync(join(folder, name), content);
    return folder;
  };

  test("needs no dataset.json", async () => {
    const folder = departmentDataset("bare");
    rmSync(join(folder, "dataset.json"));
    const { datasets, warnings } = await compare([folder], SMALL);
    expect(datasets[0].seed).toBe(SEED);
    expect(warnings).toMatchObject([{ code: "seed-guessed", file: folder }]);
  });

  test("takes the one seed that is given, or its own of as many as there are data sets", async () => {
    const folders = [CHEMISTRY, departmentDataset("other")];
    const used = async (seeds: string[]) =>
      (await compare(folders, { ...SMALL, seeds })).datasets.map(({ seed }) => seed);
    expect(await used([DEPARTMENT[1]])).toEqual([DEPARTMENT[1], DEPARTMENT[1]]);
    expect(await used(DEPARTMENT.slice(2))).toEqual(DEPARTMENT.slice(2));
    await expect(used(DEPARTMENT)).rejects.toThrow("4 seeds for 2 data sets");
  });

  test("is named by its path if another has its name", async () => {
    const folders = [CHEMISTRY, departmentDataset("chemistry")];
    expect((await compare(folders, SMALL)).datasets.map(({ name }) => name)).toEqual(folders);
  });

  test("must exist and have labels", async () => {
    const folder = join(scratchFolder(), "empty");
    await expect(compare([folder])).rejects.toThrow("empty does not exist");
    mkdirSync(folder);
    await expect(compare([folder])).rejects.toThrow("empty has no labels.csv");
  });

  test.each([
    ["dataset.json", "{seed", "dataset.json is not a JSON object"],
    ["dataset.json", "null", "dataset.json is not a JSON object"],
    ["dataset.json", '{"seed": 7}', "has a seed that is not one URL"],
    ["dataset.json", '{"seed": "http://uni.example/physics/"}', "faulty: "],
    ["labels.csv", "url,label\nhttp://elsewhere.example/,in", "labels none of the pages as in"],
  ])("whose %s holds %j is refused", async (name, content, message) => {
    await expect(compare([withFile(name, content)], SMALL)).rejects.toThrow(message);
  });
});
