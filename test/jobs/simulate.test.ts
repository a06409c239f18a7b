import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { simulate, type SimulateOptions, type SimulateResult } from "../../src/jobs/simulate.js";
import { sitecarve, sitecarveJson } from "../support/cli.js";
import { scratchFolder } from "../support/scratch.js";

const SMALL = { set: ["A"], graphs: 1, runs: 1, steps: 500 } as const;
const SMALL_FLAGS = ["--set", "A", "--graphs", "1", "--runs", "1"];

const untimed = ({ rows }: SimulateResult) => rows.map((row) => ({ ...row, microsecondsPerStep: 0 }));

describe("simulate", () => {
  test("gives sets of about the paper's sizes, where RW meets the least noise", async () => {
    const { sets, rows } = await simulate({ runs: 1, method: ["bf", "rw"], steps: 2000 });
    [200, 400, 800, 1440].forEach((noise, position) => {
      expect(Math.abs(sets[position].sitePages / 100 - 1)).toBeLessThan(0.15);
      expect(Math.abs(sets[position].noisePages / noise - 1)).toBeLessThan(0.25);
    });
    for (const row of rows.filter(({ method }) => method === "bf")) {
      expect(row).toMatchObject({ classCoverage: 1, noiseCoverage: 1, accuracy: row.accuracyVisited });
    }
    for (const row of rows.filter(({ method }) => method === "rw")) {
      expect(row.noiseCoverage).toBeLessThan(row.classCoverage);
    }
  });

  test("is perfect where the classes share no word, and no better than chance where they share all", async () => {
    const accuracy = async (bias: number) =>
      (await simulate({ set: "A", graphs: 1, runs: 10, method: "bf", bias })).rows[0].accuracy;
    expect(await accuracy(1)).toBe(1);
    expect(await accuracy(0.5)).toBeLessThan(0.6);
  });

  test("counts unvisited pages as noise", async () => {
    const { rows, sets } = await simulate({ ...SMALL, method: ["rw"], steps: 1 });
    const [{ sitePages, noisePages }] = sets;
    expect(rows[0].accuracy).toBeCloseTo((noisePages + 1) / (sitePages + noisePages));
  });

  test("scores keeping nothing as the share of noise: among the written labels, and among the visited pages", async () => {
    const { rows, outputs } = await simulate({ set: "A", graphs: 1, runs: 1, steps: 300, output: scratchFolder() });
    const labels = readFileSync(join(outputs[0].path, "labels.csv"), "utf8");
    const [ins, outs] = [/,in$/gm, /,out$/gm].map((label) => labels.match(label)!.length);
    for (const { accuracyKeepNone, accuracyVisitedKeepNone, classCoverage, noiseCoverage } of rows) {
      expect(accuracyKeepNone).toBeCloseTo(outs / (ins + outs), 12);
      const visited = ins * classCoverage + outs * noiseCoverage;
      expect(accuracyVisitedKeepNone).toBeCloseTo((outs * noiseCoverage) / visited, 12);
    }
    expect(rows.at(-1)!.accuracyVisitedKeepNone).toBeLessThan(outs / (ins + outs));
  });

  test("repeats a row whatever else is asked for, and changes it with the random seed", async () => {
    const alone = untimed(await simulate({ ...SMALL, set: ["B"], method: ["rw"] }));
    expect(untimed(await simulate({ ...SMALL, set: ["A", "B"] })).slice(-1)).toEqual(alone);
    expect(untimed(await simulate({ ...SMALL, set: ["B"], method: ["rw"], randomSeed: 2 }))).not.toEqual(alone);
  });

  test.each<[SimulateOptions, RegExp]>([
    [{ bias: 2 }, /--bias takes a number from 0 to 1/],
    [{ runs: 0 }, /--runs/],
    [{ method: "bf", steps: 5 }, /--steps applies to rw and ro/],
    [{ set: [] }, /--set needs at least one value/],
    [{ words: 5 }, /even/],
    [{ siteDepth: 6 }, /--noise-depth is 5 for set A/],
    [{ alpha: 0, beta: 0 }, /no pages/],
  ])("refuses %j", async (options, message) => {
    await expect(simulate(options)).rejects.toMatchObject({ code: "usage", message: expect.stringMatching(message) });
  });

  test("stops when aborted", async () => {
    const controller = new AbortController();
    const running = simulate({ signal: controller.signal, onProgress: () => controller.abort() });
    await expect(running).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("the command", () => {
  test("prints Table 5 as CSV", () => {
    const lines = sitecarve("simulate", ...SMALL_FLAGS, "--method", "rw,ro,df,bf", "--format", "csv")
      .stdout.trim()
      .split("\n");
    expect(lines[0]).toMatch(/^set,method,accuracy,accuracyVisited,classCoverage,noiseCoverage,steps,/);
    expect(lines.slice(1).map((line) => line.slice(0, 4))).toEqual(["A,bf", "A,df", "A,ro", "A,rw"]);
  });

  test("writes a data set in which detect finds what the simulation found, and replaces none unasked", () => {
    const parent = scratchFolder();
    const { rows, outputs } = sitecarveJson("simulate", ...SMALL_FLAGS, "--method", "bf", "-o", parent);
    const [crawl, labels, description] = ["crawl.warc.gz", "labels.csv", "dataset.json"].map((name) =>
      join(outputs[0].path, name),
    );
    const { seed } = JSON.parse(readFileSync(description, "utf8"));
    const { sites } = sitecarveJson(
      "detect",
      crawl,
      "--seed",
      seed,
      "--labels",
      labels,
      "--method",
      "bf",
      "--features",
      "text",
    );
    expect(sites[0].scores).toMatchObject({ accuracy: rows[0].accuracy, f1: rows[0].f1 });
    expect(sitecarve("simulate", ...SMALL_FLAGS, "-o", parent)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--force"),
    });
  });
});
