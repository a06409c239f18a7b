import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { complementOf, packSortedRows } from "../../src/report/row-set.js";

test("the complement of some rows is the set of all the others", () => {
  const property = fc.property(fc.array(fc.boolean(), { minLength: 1 }), (members) => {
    const [inside, outside] = [true, false].map((side) => [...members.keys()].filter((page) => members[page] === side));
    expect(complementOf(packSortedRows(inside), members.length)).toEqual(packSortedRows(outside));
  });
  fc.assert(property, { seed: 5 });
});
