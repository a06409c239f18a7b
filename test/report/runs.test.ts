import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { complementOf, toRuns } from "../../src/report/runs.js";

test("the complement of some pages is the runs of all the others", () => {
  const property = fc.property(fc.array(fc.boolean(), { minLength: 1 }), (members) => {
    const [inside, outside] = [true, false].map((side) => [...members.keys()].filter((page) => members[page] === side));
    expect(complementOf(toRuns(inside), members.length)).toEqual(toRuns(outside));
  });
  fc.assert(property, { seed: 5 });
});
