import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { IdMap, PackedLists } from "../../src/run/packed.js";

const id = fc.oneof(fc.nat(40), fc.nat(2 ** 32 - 1));
const pairs = fc.array(fc.tuple(id, id), { maxLength: 300, size: "max" });

test("an IdMap answers as a Map does", () => {
  const property = fc.property(pairs, id, (entries, asked) => {
    const [ours, theirs] = [new IdMap(), new Map(entries)];
    for (const [key, value] of entries) ours.set(key, value);
    expect([...ours]).toEqual([...theirs]);
    expect([ours.size, ours.has(asked), ours.get(asked)]).toEqual([theirs.size, theirs.has(asked), theirs.get(asked)]);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("iterating over an IdMap visits what is added meanwhile", () => {
  const map = new IdMap();
  map.set(0, 0);
  for (const [key] of map) if (key < 100) map.set(key + 1, key);
  expect(map.size).toBe(101);
});

test("packed lists keep the order of their keys and of their items", () => {
  const property = fc.property(pairs, (entries) => {
    const lists = new PackedLists();
    for (const [key, item] of entries) lists.add(key, item);
    const keys = [...new Set(entries.map(([key]) => key))];
    expect([...lists]).toEqual(keys.map((key) => [key, entries.filter(([k]) => k === key).map(([, item]) => item)]));
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});
