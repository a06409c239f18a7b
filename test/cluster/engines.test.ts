import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { ALGORITHMS } from "../../src/cluster/algorithms.js";
import { referenceSpace } from "../../src/cluster/reference-engine.js";
import { NeighbourIndex, sparseSpace } from "../../src/cluster/sparse-engine.js";
import { tfidf } from "../../src/cluster/tfidf.js";
import { range } from "../../src/run/matrix.js";
import { distance, matrixOf, onALine, PARAMETERS, pause, somePoints } from "../support/points.js";

const radius = fc.option(fc.constantFrom(0, 0.5, 1, Math.SQRT2, 2, 3, 100), { nil: undefined });
const someParameters = fc.record({
  k: fc.integer({ min: 1, max: 8 }),
  minPoints: fc.integer({ min: 1, max: 6 }),
  randomSeed: fc.nat(),
  eps: radius,
  threshold: radius,
});

test.each(Object.entries(ALGORITHMS))(
  "%s gives one partition in both engines, and from kept distances",
  async (_, run) => {
    const agree = fc.asyncProperty(somePoints, someParameters, fc.boolean(), async (points, parameters, weighted) => {
      const matrix = weighted ? tfidf(matrixOf(points)) : matrixOf(points);
      const order = range(points.length).reverse();
      const expected = await run(referenceSpace(matrix, order, { pause }), parameters);
      expect(await run(sparseSpace(matrix, order, { pause }), parameters)).toEqual(expected);
      expect(await run(sparseSpace(matrix, order, { pause, reused: true }), parameters)).toEqual(expected);
    });
    await fc.assert(agree, { seed: 1, numRuns: 80 });
  },
);

test("the index prunes no row that is within the radius", async () => {
  const exact = fc.asyncProperty(somePoints, fc.constantFrom(0, 1, 2, 3, 5), async (points, limit) => {
    const index = new NeighbourIndex(matrixOf(points));
    const found = points.map((_, row) => [
      ...index
        .around(row, limit)
        .filter((to) => index.to(to, limit) <= limit)
        .sort(),
    ]);
    expect(found).toEqual(
      points.map((point) => [...points.keys()].filter((to) => distance(point, points[to]) <= limit)),
    );
  });
  await fc.assert(exact, { seed: 1, numRuns: 50 });
});

test("the reference engine refuses too many rows or columns, and names the other engine", async () => {
  const long = matrixOf(onALine(...range(2001)));
  expect(() => referenceSpace(long, range(2001), { pause })).toThrow(/at most 2,000 vectors.*--engine sparse/);
  const wide = { ...matrixOf(onALine(...range(500))), columns: 300_000 };
  await expect(ALGORITHMS.kmeans(referenceSpace(wide, range(500), { pause }), PARAMETERS)).rejects.toThrow(
    /--engine sparse/,
  );
});

test("tfidf gives the values in scikit-learn's guide to TfidfTransformer", () => {
  // prettier-ignore
  const { values } = tfidf(matrixOf([[3, 0, 1], [2, 0, 0], [3, 0, 0], [4, 0, 0], [3, 2, 0], [3, 0, 2]]));
  const published = [0.85151335, 0.52433293, 1, 1, 1, 0.55422893, 0.83236428, 0.63035731, 0.77630514];
  expect([...values]).toEqual(published.map((value) => expect.closeTo(value, 6)));
});
