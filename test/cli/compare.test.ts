import { expect, test } from "@jest/globals";
import { sitecarve, sitecarveJson } from "../support/cli.js";
import { departmentDataset } from "../support/department.js";

const CHEMISTRY = departmentDataset("chemistry");
const NARROW = ["compare", CHEMISTRY, "--features", "scripts,title", "--method", "kmeans", "--k", "1", "--k", "3"];

test("CSV is Table 1's rows, and then the label-free ones", () => {
  const lines = sitecarve(...NARROW, "--format", "csv")
    .stdout.trimEnd()
    .split("\n");
  expect(lines.slice(0, 2)).toEqual([
    "dataset,features,method,parameters,labelTuned,accuracy,entropy,entropyScore,precision,recall,f1",
    "chemistry,scripts,kmeans,k=3,true,1,0,1,1,1,1",
  ]);
  expect(lines).toHaveLength(1 + 2 + 5);
  expect(lines.at(-1)).toMatch(/^chemistry,,keep-none,,false,0.6,/);
});

test("--all lists every cell", () => {
  expect(sitecarve(...NARROW, "--all", "--format", "csv").stdout.match(/,true,/g)).toHaveLength(4);
  expect(sitecarveJson(...NARROW, "--all").datasets[0].cells).toHaveLength(4);
});

test("the tables say which rows have seen the labels", () => {
  const { stdout } = sitecarve(...NARROW, departmentDataset("history"), "--runs", "2", "--format", "markdown");
  expect(stdout.match(/^\*\*.*/gm)).toEqual([
    "**Table 1: chemistry, 10 pages, 4 in the site (label-tuned)**",
    "**chemistry (label-free)**",
    "**Table 1: history, 10 pages, 4 in the site (label-tuned)**",
    "**history (label-free)**",
    "**Table 2: the best two groups and their best two algorithms (label-tuned)**",
    "**Leave-one-out: tuned on the other data sets' labels, scored on this one**",
    "**Means over 2 data sets (label-tuned)**",
    "**Means over 2 data sets (label-free)**",
  ]);
  expect(stdout).toContain("| scripts | kmeans | k=3 | 100.0% ± 0.0% | 0.000 ± 0.000 |");
});

test("LaTeX is plain ASCII, which any engine takes", () => {
  const { stdout } = sitecarve(...NARROW, "--runs", "2", "--format", "latex");
  expect(stdout).toContain("& 1 $-$ entropy &");
  expect(stdout).toMatch(/^[\n -~]+$/);
});

test("threads do not change the result", () => {
  const args = ["compare", "fixtures/history", "--features", "text,url", "--k", "5", "--min-points", "3", "--all"];
  expect(sitecarve(...args, "--jobs", "2")).toEqual({ ...sitecarve(...args, "--jobs", "1"), status: 0, stderr: "" });
});

test("a word in a list of numbers is a usage error", () => {
  const { status, stderr } = sitecarve("compare", CHEMISTRY, "--k", "2,many");
  expect([status, stderr]).toEqual([2, expect.stringContaining("--k takes a number")]);
});
