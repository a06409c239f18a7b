import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { codecOf, PackedMap } from "../../src/run/packed.js";

test("a packed map answers as the map that it was made of", () => {
  const values = ["a", "b", "c"];
  const key = fc.oneof(fc.nat(20), fc.nat(2 ** 32 - 1));
  const check = (entries: [number, string][], asked: number) => {
    const map = new Map(entries);
    const packed = new PackedMap(map, codecOf(values));
    expect([...packed]).toEqual([...map]);
    for (const each of [asked, ...map.keys()])
      expect([packed.has(each), packed.get(each)]).toEqual([map.has(each), map.get(each)]);
  };
  fc.assert(fc.property(fc.array(fc.tuple(key, fc.constantFrom(...values))), key, check), { seed: 15 });
});
