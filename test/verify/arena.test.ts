import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { PackedSet } from "../../src/verify/against/packed-set.js";
import { Arena, keyOf } from "../../src/verify/arena.js";

const RUNS = { seed: 15, numRuns: 30 };

test("a releasable array has the last number set in each row, and 0 in the others", () => {
  const writes = fc.array(fc.tuple(fc.nat(5000), fc.oneof(fc.constant(0), fc.maxSafeInteger())));
  fc.assert(
    fc.property(writes, (pairs) => {
      const array = new Arena().array(Float64Array);
      for (const [row, value] of pairs) array.set(row, value);
      const model = new Map(pairs);
      const rows = pairs.flatMap(([row]) => [row, row + 1, row + 10_000]);
      expect(rows.map((row) => array.get(row))).toEqual(rows.map((row) => model.get(row) ?? 0));
    }),
    RUNS,
  );
});

test("keys are numbered in the order in which they first come, however many there are", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2000), { maxLength: 2000, size: "max" }), (numbers) => {
      const keys = numbers.map((number) => keyOf(String(number)));
      const model = new Map(Array.from(new Set(keys), (key, index) => [key, index + 1]));
      const expected = keys.map((key) => model.get(key));
      const numbered = new Arena().numberedKeys();
      expect(keys.map((key) => numbered.add(key))).toEqual(expected);
      expect(keys.map((key) => numbered.find(key))).toEqual(expected);
      expect([numbered.find(keyOf("absent")), numbered.size]).toEqual([0, model.size]);
    }),
    RUNS,
  );
});

test("numbered keys are told apart by any of their first 16 bytes", () => {
  const numbered = new Arena().numberedKeys();
  for (let at = 0; at <= 16; at++) numbered.add("\xff".repeat(at).padEnd(32, "\0"));
  expect(numbered.size).toBe(17);
});

test("a packed set agrees with its list", () => {
  const number = fc.oneof(fc.nat(20), fc.nat(2 ** 32 - 1));
  fc.assert(
    fc.property(fc.array(number, { size: "medium" }), fc.array(number), (list, others) => {
      const set = new PackedSet(Uint32Array.from(list));
      expect([...set.values]).toEqual([...new Set(list)]);
      for (const value of [...list, ...others, -1]) {
        expect([set.indexOf(value), set.has(value)]).toEqual([list.indexOf(value), list.includes(value)]);
      }
    }),
    RUNS,
  );
});
