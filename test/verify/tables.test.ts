import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { keyOf } from "../../src/verify/key.js";
import { NumberSet, Tables } from "../../src/verify/tables.js";

const RUNS = { seed: 15, numRuns: 30 };

test("a column has the last number set in each row, and 0 in the others", () => {
  const writes = fc.array(fc.tuple(fc.nat(5000), fc.oneof(fc.constant(0), fc.maxSafeInteger())));
  fc.assert(
    fc.property(writes, (pairs) => {
      const column = new Tables().column(Float64Array);
      for (const [row, value] of pairs) column.set(row, value);
      const model = new Map(pairs);
      const rows = pairs.flatMap(([row]) => [row, row + 1, row + 10_000]);
      expect(rows.map((row) => column.get(row))).toEqual(rows.map((row) => model.get(row) ?? 0));
    }),
    RUNS,
  );
});

test("a key table numbers keys in the order in which they first come, however it has grown", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2000), { maxLength: 2000, size: "max" }), (numbers) => {
      const keys = numbers.map((number) => keyOf(String(number)));
      const model = new Map(Array.from(new Set(keys), (key, index) => [key, index + 1]));
      const expected = keys.map((key) => model.get(key));
      const table = new Tables().keys();
      expect(keys.map((key) => table.add(key))).toEqual(expected);
      expect(keys.map((key) => table.find(key))).toEqual(expected);
      expect([table.find(keyOf("absent")), table.size]).toEqual([0, model.size]);
    }),
    RUNS,
  );
});

test("a key table tells keys apart by any of their first 16 bytes", () => {
  const table = new Tables().keys();
  for (let at = 0; at <= 16; at++) table.add("\xff".repeat(at).padEnd(32, "\0"));
  expect(table.size).toBe(17);
});

test("a number set agrees with its list", () => {
  const number = fc.oneof(fc.nat(20), fc.nat(2 ** 32 - 1));
  fc.assert(
    fc.property(fc.array(number, { size: "medium" }), fc.array(number), (list, others) => {
      const set = new NumberSet(Uint32Array.from(list));
      expect([...set.values]).toEqual([...new Set(list)]);
      for (const value of [...list, ...others, -1]) {
        expect([set.indexOf(value), set.has(value)]).toEqual([list.indexOf(value), list.includes(value)]);
      }
    }),
    RUNS,
  );
});
