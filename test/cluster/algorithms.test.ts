import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { ALGORITHMS } from "../../src/cluster/algorithms.js";
import { sparseSpace } from "../../src/cluster/sparse-engine.js";
import { range } from "../../src/run/matrix.js";
import { pauseFor } from "../../src/run/pause.js";
import {
  clustersOf,
  distance,
  matrixOf,
  NINE_POINTS,
  onALine,
  PARAMETERS,
  somePoints,
  spaceOf,
} from "../support/points.js";

const { kmeans, bisecting, knn, dbscan } = ALGORITHMS;

describe.each(Object.entries(ALGORITHMS))("%s", (_, algorithm) => {
  test("finds three far groups", async () => {
    const clustering = await algorithm(spaceOf(NINE_POINTS), { ...PARAMETERS, threshold: 2 });
    expect(clustersOf(clustering).join(" ")).toBe("0,1,2 3,4,5 6,7,8");
  });

  test("keeps rows together that are all alike, or all empty", async () => {
    expect(clustersOf(await algorithm(spaceOf(onALine(7, 7, 7, 7)), PARAMETERS))).toEqual([[0, 1, 2, 3]]);
    expect(clustersOf(await algorithm(spaceOf([[], [], [], []]), PARAMETERS))).toEqual([[0, 1, 2, 3]]);
  });

  test("stops midway when it is aborted", async () => {
    const space = sparseSpace(matrixOf(NINE_POINTS), range(9), { pause: pauseFor(AbortSignal.abort()) });
    await expect(algorithm(space, PARAMETERS)).rejects.toThrow(/abort/);
  });

  test("gives the same clusters again from the parameters that it states", async () => {
    const repeats = fc.asyncProperty(somePoints, fc.nat(), async (points, randomSeed) => {
      const first = await algorithm(spaceOf(points), { ...PARAMETERS, randomSeed });
      expect(await algorithm(spaceOf(points), { ...PARAMETERS, ...first.parameters })).toEqual(first);
    });
    await fc.assert(repeats, { seed: 1, numRuns: 30 });
  });
});

describe("kmeans", () => {
  test("leaves every row nearest to the mean of its own cluster", async () => {
    const settles = fc.asyncProperty(somePoints, fc.integer({ min: 1, max: 6 }), async (points, k) => {
      const clusters = clustersOf(await kmeans(spaceOf(points), { ...PARAMETERS, k }));
      const means = clusters.map((rows) =>
        points[0].map((_, column) => rows.reduce((sum, row) => sum + points[row][column], 0) / rows.length),
      );
      clusters.forEach((rows, cluster) => {
        for (const row of rows) {
          const distances = means.map((mean) => distance(points[row], mean));
          expect(distances[cluster]).toBeCloseTo(Math.min(...distances), 8);
        }
      });
    });
    await fc.assert(settles, { seed: 1, numRuns: 50 });
  });

  test("starts elsewhere with another random seed", async () => {
    const space = spaceOf(onALine(...Array(30).keys()));
    const clustersFrom = async (randomSeed: number) =>
      clustersOf(await kmeans(space, { ...PARAMETERS, k: 7, randomSeed }));
    expect(await clustersFrom(1)).not.toEqual(await clustersFrom(2));
  });
});

describe("bisecting", () => {
  test("splits the cluster with the most rows, not the widest", async () => {
    const space = spaceOf(onALine(1, 1, 3, 3, 10_000, 10_050));
    expect(clustersOf(await bisecting(space, PARAMETERS)).join(" ")).toBe("0,1 2,3 4,5");
  });

  test("passes over a cluster whose rows are all alike", async () => {
    const space = spaceOf(onALine(1, 1, 1, 1, 10_000, 10_050));
    expect(clustersOf(await bisecting(space, { ...PARAMETERS, k: 9 })).join(" ")).toBe("0,1,2,3 4 5");
  });
});

describe("knn", () => {
  const parameters = { ...PARAMETERS, threshold: 2 };

  test("follows a chain in crawl order, but never joins two clusters", async () => {
    expect(clustersOf(await knn(spaceOf(onALine(1, 3, 5)), parameters)).join(" ")).toBe("0,1,2");
    expect(clustersOf(await knn(spaceOf(onALine(1, 3, 5), Uint32Array.of(2, 0, 1)), parameters)).join(" ")).toBe(
      "0 1,2",
    );
  });

  test("joins the nearest earlier row, not the first within the threshold", async () => {
    expect(clustersOf(await knn(spaceOf(onALine(1, 4, 3)), parameters)).join(" ")).toBe("0 1,2");
  });

  test("by default lets nine rows in ten join an earlier one", async () => {
    // The gaps are 1, 2, ... 10.
    const clustering = await knn(spaceOf(onALine(0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55)), PARAMETERS);
    expect(clustering.parameters).toEqual({ threshold: 9 });
    expect(clustersOf(clustering).at(-1)).toEqual([10]);
  });
});

describe("dbscan", () => {
  test("counts a row itself and one exactly eps away, keeps border rows, and leaves noise out", async () => {
    const clustering = await dbscan(spaceOf(onALine(1, 3, 5, 8)), { ...PARAMETERS, eps: 2 });
    expect([...clustering.partition]).toEqual([0, 0, 0, -1]);
  });

  test("does not cross a border row from one cluster to the next", async () => {
    const space = spaceOf(onALine(1, 1, 1, 2, 4, 6, 7, 7, 7));
    expect(clustersOf(await dbscan(space, { ...PARAMETERS, eps: 2, minPoints: 4 })).join(" ")).toBe(
      "0,1,2,3,4 5,6,7,8",
    );
  });

  test("with eps 0 groups equal rows", async () => {
    const clustering = await dbscan(spaceOf(onALine(1, 2, 1)), { ...PARAMETERS, eps: 0, minPoints: 1 });
    expect(clustersOf(clustering).join(" ")).toBe("0,2 1");
  });

  test("rounds a derived eps up to three digits", async () => {
    // Six of the nine points have their second neighbour at √2.
    expect((await dbscan(spaceOf(NINE_POINTS), PARAMETERS)).parameters).toEqual({ eps: 1.42, minPoints: 3 });
  });
});
