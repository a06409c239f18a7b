import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { ALGORITHMS } from "../../src/cluster/algorithms.js";
import { clustersOf, distance, NINE_POINTS, onALine, PARAMETERS, somePoints, spaceOf } from "../support/points.js";

const { kmeans, bisecting, knn, dbscan } = ALGORITHMS;

describe.each(Object.entries(ALGORITHMS))("%s", (_, algorithm) => {
  test("finds three far groups", () => {
    const clustering = algorithm(spaceOf(NINE_POINTS), { ...PARAMETERS, threshold: 2 });
    expect(clustersOf(clustering).join(" ")).toBe("0,1,2 3,4,5 6,7,8");
  });

  test("keeps rows together that are all alike, or all empty", () => {
    expect(clustersOf(algorithm(spaceOf(onALine(7, 7, 7, 7)), PARAMETERS))).toEqual([[0, 1, 2, 3]]);
    expect(clustersOf(algorithm(spaceOf([[], [], [], []]), PARAMETERS))).toEqual([[0, 1, 2, 3]]);
  });

  test("gives the same clusters again from the parameters that it states", () => {
    const repeats = fc.property(somePoints, fc.nat(), (points, randomSeed) => {
      const first = algorithm(spaceOf(points), { ...PARAMETERS, randomSeed });
      expect(algorithm(spaceOf(points), { ...PARAMETERS, ...first.parameters })).toEqual(first);
    });
    fc.assert(repeats, { seed: 1, numRuns: 30 });
  });
});

describe("kmeans", () => {
  test("leaves every row nearest to the mean of its own cluster", () => {
    const settles = fc.property(somePoints, fc.integer({ min: 1, max: 6 }), (points, k) => {
      const clusters = clustersOf(kmeans(spaceOf(points), { ...PARAMETERS, k }));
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
    fc.assert(settles, { seed: 1, numRuns: 50 });
  });

  test("starts elsewhere with another random seed", () => {
    const space = spaceOf(onALine(...Array(30).keys()));
    const results = [1, 2, 3, 4, 5].map((randomSeed) => clustersOf(kmeans(space, { ...PARAMETERS, k: 7, randomSeed })));
    expect(new Set(results.map((clusters) => clusters.join(" "))).size).toBeGreaterThan(1);
  });
});

describe("bisecting", () => {
  test("splits the cluster with the most rows, not the widest", () => {
    const space = spaceOf(onALine(1, 1, 3, 3, 10_000, 10_050));
    expect(clustersOf(bisecting(space, PARAMETERS)).join(" ")).toBe("0,1 2,3 4,5");
  });

  test("passes over a cluster whose rows are all alike", () => {
    const space = spaceOf(onALine(1, 1, 1, 1, 10_000, 10_050));
    expect(clustersOf(bisecting(space, { ...PARAMETERS, k: 9 })).join(" ")).toBe("0,1,2,3 4 5");
  });
});

describe("knn", () => {
  const parameters = { ...PARAMETERS, threshold: 2 };

  test("follows a chain in crawl order, but never joins two clusters", () => {
    expect(clustersOf(knn(spaceOf(onALine(1, 3, 5)), parameters)).join(" ")).toBe("0,1,2");
    expect(clustersOf(knn(spaceOf(onALine(1, 3, 5), Uint32Array.of(2, 0, 1)), parameters)).join(" ")).toBe("0 1,2");
  });

  test("joins the nearest earlier row, not the first within the threshold", () => {
    expect(clustersOf(knn(spaceOf(onALine(1, 4, 3)), parameters)).join(" ")).toBe("0 1,2");
  });

  test("by default lets nine rows in ten join an earlier one", () => {
    // The gaps are 1, 2, ... 10.
    const clustering = knn(spaceOf(onALine(0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55)), PARAMETERS);
    expect(clustering.parameters).toEqual({ threshold: 9 });
    expect(clustersOf(clustering).at(-1)).toEqual([10]);
  });
});

describe("dbscan", () => {
  test("counts a row itself and one exactly eps away, keeps border rows, and leaves noise out", () => {
    const clustering = dbscan(spaceOf(onALine(1, 3, 5, 8)), { ...PARAMETERS, eps: 2 });
    expect([...clustering.partition]).toEqual([0, 0, 0, -1]);
  });

  test("does not cross a border row from one cluster to the next", () => {
    const space = spaceOf(onALine(1, 1, 1, 2, 4, 6, 7, 7, 7));
    expect(clustersOf(dbscan(space, { ...PARAMETERS, eps: 2, minPoints: 4 })).join(" ")).toBe("0,1,2,3,4 5,6,7,8");
  });

  test("with eps 0 groups equal rows", () => {
    const clustering = dbscan(spaceOf(onALine(1, 2, 1)), { ...PARAMETERS, eps: 0, minPoints: 1 });
    expect(clustersOf(clustering).join(" ")).toBe("0,2 1");
  });

  test("rounds a derived eps up to three digits", () => {
    // Six of the nine points have their second neighbour at √2.
    expect(dbscan(spaceOf(NINE_POINTS), PARAMETERS).parameters).toEqual({ eps: 1.42, minPoints: 3 });
  });
});
