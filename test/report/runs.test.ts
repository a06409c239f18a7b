import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { fromRuns, toRuns } from "../../src/report/runs.js";

test("neighbouring pages are one run", () => {
  expect(toRuns([0, 1, 2, 7, 9, 10])).toEqual([0, 3, 4, 1, 1, 2]);
});

test("any set of pages comes back as it was", () => {
  const sets = fc.uniqueArray(fc.nat(40)).map((pages) => pages.sort((a, b) => a - b));
  fc.assert(
    fc.property(sets, (pages) => expect(fromRuns(toRuns(pages))).toEqual(pages)),
    { seed: 1 },
  );
});
