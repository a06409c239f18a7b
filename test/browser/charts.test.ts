import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import Papa from "papaparse";
import type { Locator, Page } from "playwright-core";
import { compare } from "../../src/index.js";
import { layoutFaults, redrawn } from "../support/chart-checks.js";
import { CLI } from "../support/cli.js";
import { AWKWARD_GRID, awkwardDatasets, experiment, LONG_GROUP, LONG_NAME } from "../support/experiments.js";
import { downloadBy, PHONE, reportBrowser } from "../support/report-page.js";
import { scratchFolder } from "../support/scratch.js";

const { openReport, openFile } = await reportBrowser();

const figureOf = (fraction) => (100 * fraction).toFixed(1);
const parametersOf = ({ parameters }) => Object.entries(parameters).map((pair) => pair.join("="));
const chart = (page: Page, name: string) => page.getByRole("img", { name, exact: true });

async function csv(page: Page, title: string) {
  const path = await downloadBy(page, page.getByRole("button", { name: `Download CSV: ${title}`, exact: true }));
  return Papa.parse(readFileSync(path, "utf8"), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
}

/** Runs the command line that the report shows, in a shell. */
async function repeated(page: Page, cwd: string) {
  const command = await page.locator(".settings code").innerText();
  const script = `sitecarve() { "$NODE" "$CLI" "$@"; }; ${command} --format json`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  return JSON.parse(execFileSync("sh", ["-c", script], { cwd, env, encoding: "utf8", stdio: "pipe" }));
}

/** What a reader finds at a row and a column of a heat map, by where things are drawn. */
async function heatCells(heatMap: Locator) {
  await heatMap.waitFor();
  return heatMap.evaluate((svg) => {
    const all = (mark: string) => [...svg.querySelectorAll(`[data-mark="${mark}"] > *`)];
    return [...svg.querySelector('[data-mark="cell"]')!.children].map((rect) => {
      const { left, right, top, bottom } = rect.getBoundingClientRect();
      const inColumn = (element: Element) =>
        element.getBoundingClientRect().x > left - 2 && element.getBoundingClientRect().x < right;
      const inRow = (element: Element) =>
        element.getBoundingClientRect().y > top - 2 && element.getBoundingClientRect().y < bottom;
      const within = (mark: string) => all(mark).filter((element) => inColumn(element) && inRow(element));
      const [score, details] = within("text").map((text) => text.textContent);
      const [group, method] = [all("y-axis tick label").find(inRow), all("x-axis tick label").find(inColumn)];
      return { group: group!.textContent, method: method!.textContent, score, details, star: within("dot").length > 0 };
    });
  });
}

/** For each line of a chart, the x of its corners. */
async function corners(svg: Locator) {
  await svg.waitFor();
  const paths = await svg
    .locator('[data-mark="line"] path')
    .evaluateAll((all) => all.map((path) => path.getAttribute("d")!));
  return paths.map((path) => [...path.matchAll(/[ML]([\d.]+),/g)].map(([, x]) => Number(x)));
}

const ALGORITHMS = { kmeans: "k-means", bisecting: "Bisecting", knn: "KNN", dbscan: "DBSCAN" };

describe("compare", () => {
  const { folder, datasets } = awkwardDatasets();
  const runs = {
    accuracy: experiment("compare", ...datasets, ...AWKWARD_GRID, "--all"),
    f1: experiment("compare", ...datasets, ...AWKWARD_GRID, "--tune-by", "f1"),
  };
  const { path, result } = runs.accuracy;
  const meanOf = (method: string) => result.means.find((mean) => mean.method === method).scores;

  const MEASURES = [
    ["accuracy", "Accuracy", "right side of the boundary"],
    ["f1", "F1", "harmonic mean"],
    ["precision", "Precision", "kept pages that are in the site"],
    ["recall", "Recall", "site's pages that are kept"],
    ["entropyScore", "Entropy score", "1 − H"],
  ];

  test.each([
    ["accuracy", "accuracy"],
    ["f1", "F1"],
  ])(
    "tuned by %s, every measure has its own figures and true captions, and the same best cells",
    async (tuneBy, noun) => {
      const page = await openFile(runs[tuneBy].path);
      for (const [measure, title, meaning] of MEASURES) {
        await page.getByRole("button", { name: title, exact: true }).click();
        for (const { name, tuned } of runs[tuneBy].result.datasets) {
          const top = Math.max(...tuned.map(({ scores }) => scores[tuneBy]));
          expect(await heatCells(chart(page, `${name}: ${title} (%), label-tuned`))).toEqual(
            tuned.map((row) => ({
              group: row.features,
              method: ALGORITHMS[row.method],
              score: figureOf(row.scores[measure]),
              details: expect.stringMatching(
                new RegExp(
                  [...(row.spread ? [figureOf(row.spread[measure])] : []), ...parametersOf(row)].join(".*") + "$",
                ),
              ),
              star: row.scores[tuneBy] === top,
            })),
          );
        }
        const captions = await page.locator("figcaption p").allInnerTexts();
        expect(captions).toEqual(Array(9).fill(expect.stringContaining(meaning)));
        const choices = captions.flatMap((caption) => [
          ...caption.matchAll(/(?:with the best|chosen by|their mean) (\w+)/g),
        ]);
        expect(choices.map(([, by]) => by)).toEqual(Array(10).fill(noun));
        expect(captions.filter((caption) => caption.includes("need not give the best"))).toHaveLength(
          measure === tuneBy ? 0 : 3,
        );
      }
    },
  );

  test("names the best cell and all that tie with it, with their parameters", async () => {
    const [{ best, tuned }] = result.datasets.slice(1);
    const ties = tuned.filter(({ scores }) => scores.accuracy === best[0].scores.accuracy);
    expect(ties.length).toBeGreaterThan(1);
    const page = await openFile(path);
    const names = ties.map((row) => [row.features, ALGORITHMS[row.method], ...parametersOf(row)].join(", "));
    expect(await page.locator(".best").last().innerText()).toBe(
      `Best accuracy, ${figureOf(best[0].scores.accuracy)}%: ${names[0]}. Tied with it: ${names.slice(1).join("; ")}.`,
    );
  });

  test("orders the groups of the mean heat map by their mean, as its caption says", async () => {
    const cells = await heatCells(chart(await openFile(path), "Mean over 2 data sets: Accuracy (%), label-tuned"));
    const sums = new Map<string, number>();
    for (const { group, score } of cells) sums.set(group, (sums.get(group) ?? 0) + Number(score));
    expect([...sums.values()]).toEqual([...sums.values()].sort((a, b) => b - a));
  });

  test("has the leave-one-out mean beside the label-tuned one", async () => {
    const { page, result } = await openReport("compare", ...datasets, "--features", "url,title", "--tune-by", "f1");
    const average = (of) => figureOf((of(result.datasets[0]).scores.f1 + of(result.datasets[1]).scores.f1) / 2);
    const means = [average(({ best }) => best[0]), average(({ leaveOneOut }) => leaveOneOut)];
    expect(means[0]).not.toBe(means[1]);
    const row = await page.getByRole("row", { name: /^Mean/ }).getByRole("cell").allInnerTexts();
    expect(row.slice(1, 3)).toEqual(means);
    const bars = chart(page, "Mean over 2 data sets: F1 (%), with and without labels");
    await bars.waitFor();
    const firstTwo = async (mark) => (await bars.locator(`[data-mark="${mark}"] text`).allTextContents()).slice(0, 2);
    expect(await firstTwo("y-axis tick label")).toEqual(["best cell", "leave-one-out"]);
    expect(await firstTwo("text")).toEqual(means);
  });

  test("draws k in rising order, however it was given", async () => {
    const lines = await corners(chart(await openFile(path), "chemistry: Accuracy against k"));
    expect(lines).toHaveLength(6 * 2);
    // From 2 to 3, 5 and 9.
    for (const [first, ...others] of lines) {
      expect(others.map((x) => (x - first) / (others[0] - first))).toEqual(
        [1, 3, 7].map((step) => expect.closeTo(step, 1)),
      );
    }
  });

  test("gives every chart's figures and every table as CSV, in full and safe from formulas", async () => {
    const page = await openFile(path);
    const { tuned, cells, best, leaveOneOut, labelFree } = result.datasets[1];
    const rowOf = (row) => {
      const { accuracy, f1, precision, recall, entropyScore } = row.scores;
      const names = { dataset: `'${LONG_NAME}`, method: row.method, parameters: parametersOf(row).join(" ") || null };
      return { ...names, features: row.features, accuracy, f1, precision, recall, entropyScore };
    };
    expect(await csv(page, `${LONG_NAME}: Accuracy (%), label-tuned`)).toMatchObject(
      tuned.map((row) => ({
        ...rowOf(row),
        f1Spread: row.spread?.f1 ?? 0,
        best: row.scores.accuracy === best[0].scores.accuracy,
      })),
    );
    expect(await csv(page, `${LONG_NAME}: Accuracy (%), with and without labels`)).toMatchObject(
      [best[0], leaveOneOut, ...labelFree].map(rowOf),
    );
    expect(await csv(page, `${LONG_NAME}: Accuracy against k`)).toMatchObject(
      [2, 3, 5, 9].flatMap((k) => cells.filter(({ parameters }) => parameters.k === k)).map(rowOf),
    );
    expect((await csv(page, "Accuracy, label-tuned and leave-one-out")).at(-1)).toMatchObject({
      dataset: "Mean",
      measure: "accuracy",
      labelTuned: meanOf("best").accuracy,
      leaveOneOut: meanOf("leave-one-out").accuracy,
      keepNone: meanOf("keep-none").accuracy,
    });
    expect(await csv(page, "Settings")).toContainEqual({ setting: "k", value: "5, 2, 9, 3" });
  });

  test("shows the run's warnings under their data set's name, and no path", async () => {
    const page = await openFile(path);
    expect(result.warnings).toContainEqual(expect.objectContaining({ code: "unmatched-labels" }));
    const shown = await page.locator(".warnings li").allTextContents();
    // Warnings of one code are listed together.
    const codes = result.warnings.map(({ code }) => code);
    const grouped = result.warnings.toSorted((a, b) => codes.indexOf(a.code) - codes.indexOf(b.code));
    expect(shown).toEqual(
      grouped.map(({ file, message, code }) => `${file.slice(folder.length + 1)}: ${message} ${code}`),
    );
    expect(readFileSync(path, "utf8")).not.toContain(folder);
  });

  test("shows a command that repeats the run, whatever its settings", async () => {
    const { page, result } = await openReport(
      ...["compare", ...datasets, "--selector", "menu=a[href*='/'], h1", "--features", "menu,text", "--stem"],
      ...["--language", "de", "--weighting", "tfidf", "--first", "60", "--runs", "2", "--random-seed", "7"],
      ...["--k", "4,2", "--eps", "0.5,1", "--min-points", "2", "--threshold", "0.7", "--tune-by", "f1"],
      ...["--engine", "reference", "--seed", "https://www.example.edu/"],
    );
    expect({ ...(await repeated(page, folder)), warnings: [] }).toEqual({ ...result, warnings: [] });
    expect(await page.locator(".settings dl").innerText()).toMatch(/Random seed\s+7\s+Engine\s+reference/);
  });

  test("shows no command for a run with functions, and fits their long names on a phone", async () => {
    const report = join(scratchFolder(), "report.html");
    const everyPageTogetherWhateverItsTokens = (vectors) => vectors.map(() => 0);
    const method = ["kmeans", "bisecting", "knn", "dbscan", everyPageTogetherWhateverItsTokens] as const;
    await compare([datasets[0]], { features: LONG_GROUP, method, k: [2, 3, 100], report });
    const page = await openFile(report);
    await page.setViewportSize(PHONE);
    await redrawn(page);
    expect(await page.locator(".settings code").count()).toBe(0);
    const cells = await heatCells(chart(page, "chemistry: Accuracy (%), label-tuned"));
    expect(cells).toContainEqual(expect.objectContaining({ group: LONG_GROUP, method: method[4].name }));
    expect(await layoutFaults(page)).toEqual([]);
  });
});

describe("simulate", () => {
  // With one size of web and one depth for all sets, chance decides which has the most noise.
  const flags = [
    "--growth-steps",
    "1300",
    "--noise-depth",
    "5",
    "--steps",
    "800",
    "--random-seed",
    "4",
    "--bias",
    "0.65",
  ];
  const { path, result } = experiment("simulate", "--graphs", "1", "--runs", "2", ...flags);
  const rows = result.rows.toSorted((a, b) => a.noisePages - b.noisePages);
  const METHODS = { bf: "Breadth first", df: "Depth first", ro: "Random order", rw: "Random walk" };

  test("draws each score, and that of keeping nothing beside each accuracy", async () => {
    const page = await openFile(path);
    const points = (measure, nameOf = (row) => METHODS[row.method]) =>
      rows.map((row) => `${nameOf(row)}, set ${row.set}: ${figureOf(row[measure])}%`);
    for (const [name, expected] of Object.entries({
      "Accuracy over all pages": [
        ...points("accuracy"),
        ...new Set(points("accuracyKeepNone", () => "Keeping nothing")),
      ],
      "Accuracy over visited pages": [
        ...points("accuracyVisited"),
        ...points("accuracyVisitedKeepNone", (row) => `${METHODS[row.method]}, keeping nothing`),
      ],
      "Class coverage": points("classCoverage"),
      "Noise coverage": points("noiseCoverage"),
    })) {
      await chart(page, name).waitFor();
      expect((await chart(page, name).locator("title").allTextContents()).sort()).toEqual(expected.sort());
    }
    for (const { set, sitePages, noisePages } of result.sets) {
      expect(await page.locator(".headline").innerText()).toContain(
        `${figureOf(noisePages / (sitePages + noisePages))}% on set ${set}`,
      );
    }
  });

  test("draws the sets in order of rising noise", async () => {
    const sets = [...new Set(rows.map(({ set, noisePages }) => `${set}${noisePages}`))];
    expect(sets).not.toEqual(sets.toSorted());
    const figure = chart(await openFile(path), "Class coverage");
    for (const xs of await corners(figure)) expect(xs).toEqual(xs.toSorted((a, b) => a - b));
    expect(await figure.locator('[data-mark="x-axis tick label"] text').allTextContents()).toEqual(sets);
  });

  test("gives its tables as CSV", async () => {
    const page = await openFile(path);
    const [scores, sets] = [await csv(page, "Scores"), await csv(page, "Pages and links")];
    expect(rows).toMatchObject(scores);
    expect(Object.keys(scores[0])).toEqual(expect.arrayContaining(["accuracy", "accuracyKeepNone", "steps"]));
    expect(result.sets.toSorted((a, b) => a.noisePages - b.noisePages)).toMatchObject(sets);
    expect(rows).toMatchObject(await csv(page, "Accuracy over visited pages"));
  });

  test.each([[flags], [["--set", "A,B", "--method", "bf"]]])("shows a command that repeats %j", async (given) => {
    const { page, result } = await openReport("simulate", "--graphs", "1", "--runs", "1", ...given);
    const untimed = (run) => ({ ...run, rows: run.rows.map((row) => ({ ...row, microsecondsPerStep: 0 })) });
    expect(untimed(await repeated(page, scratchFolder()))).toEqual(untimed(result));
  });
});
