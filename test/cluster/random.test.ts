import { expect, test } from "@jest/globals";
import { seededRandom } from "../../src/cluster/random.js";

test("the first draws of neighbouring seeds are spread evenly", () => {
  const tenths = Array(10).fill(0);
  for (let seed = 0; seed < 1000; seed++) tenths[Math.floor(10 * seededRandom(seed).fraction())]++;
  expect(Math.min(...tenths)).toBeGreaterThan(70);
});

test("below gives every whole number under the limit, and no other", () => {
  const random = seededRandom(1);
  expect(new Set(Array.from({ length: 100 }, () => random.below(3)))).toEqual(new Set([0, 1, 2]));
});
