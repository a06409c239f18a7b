import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { sitecarveJson } from "../../support/cli.js";
import { describeShared, SHARED } from "../../support/shared.js";

function f1(folder: string) {
  const { seed } = JSON.parse(readFileSync(join(folder, "dataset.json"), "utf8"));
  const labels = join(folder, "labels.csv");
  return sitecarveJson("detect", join(folder, "crawl.warc.gz"), "--seed", seed, "--labels", labels).sites[0].scores.f1;
}

describe("auto on the synthetic departments", () => {
  test.each(["chemistry", "mathematics", "history", "archaeology"])("finds %s", (name) => {
    expect(f1(join("fixtures", name))).toBeGreaterThanOrEqual(0.98);
  });
});

describeShared("auto on real crawls, one of each hard kind", () => {
  test.each(["pyohio-2023", "rust-nomicon-flat", "uci-ihler", "webkb-cornell"])("finds %s", (name) => {
    expect(f1(join(SHARED, "corpus", name))).toBeGreaterThanOrEqual(0.98);
  });
});
