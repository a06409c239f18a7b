import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { jsonChunks } from "../../src/cli/print/json.js";

test("a result's chunks are what JSON.stringify gives", () => {
  const results = fc.object({
    maxDepth: 6,
    maxKeys: 3,
    values: [fc.constantFrom(undefined, null, NaN, true, 0.5, 'a\n"b')],
  });
  const check = (result: object) =>
    expect([...jsonChunks(result)].join("")).toBe(`${JSON.stringify(result, null, 2)}\n`);
  fc.assert(fc.property(results, check), { seed: 15, examples: [[{ pages: Array(20_000).fill({ url: "x" }) }]] });
});
