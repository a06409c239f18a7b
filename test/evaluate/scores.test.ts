import { expect, test } from "@jest/globals";
import { scoresOf } from "../../src/evaluate/scores.js";

// Whole-number counts, with 62 in-site pages of 500, that give the figures printed in the 2010 paper's Table 1.
test.each([
  ["URL, bisecting", 56, 3, 6, 435, 87.42, 98.2],
  ["hyperlinks, k-means", 53, 0, 9, 438, 87.28, 98.2],
  ["title, k-means", 57, 10, 5, 428, 83.98, 97.0],
  ["text, k-means", 53, 7, 9, 431, 81.09, 96.8],
  ["composite, DBSCAN", 37, 16, 25, 422, 62.82, 91.8],
  ["text, KNN", 2, 323, 60, 115, 64.02, 23.4],
  ["URL, KNN", 62, 438, 0, 0, 45.92, 12.4],
])("reproduces the paper's row for %s", (_, inKept, outKept, inDropped, outDropped, entropy, accuracy) => {
  const scores = scoresOf({ inKept, outKept, inDropped, outDropped });
  // The paper cuts digits off.
  expect(Math.abs(100 * scores.entropyScore - entropy)).toBeLessThan(0.011);
  expect(scores.entropy).toBeCloseTo(1 - entropy / 100, 3);
  expect(100 * scores.accuracy).toBeCloseTo(accuracy, 9);
});

test("precision, recall and F1 are those of the in-site pages", () => {
  const scores = scoresOf({ inKept: 3, outKept: 1, inDropped: 3, outDropped: 13 });
  expect(scores).toMatchObject({ precision: 0.75, recall: 0.5, f1: 0.6 });
});

test("keeping nothing has a high accuracy, and an F1 of 0", () => {
  const scores = scoresOf({ inKept: 0, outKept: 0, inDropped: 62, outDropped: 438 });
  expect(scores).toMatchObject({ accuracy: 0.876, precision: 0, recall: 0, f1: 0 });
});

test("no labels give no credit", () => {
  expect(Object.values(scoresOf({ inKept: 0, outKept: 0, inDropped: 0, outDropped: 0 }))).toEqual([0, 0, 0, 0, 0, 0]);
});
