import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { seededRandom } from "../../src/cluster/random.js";
import { breadthFirst, depthFirst, randomWalk, walkerOn, type WalkName } from "../../src/cluster/walks.js";
import { packLists } from "../../src/run/matrix.js";

async function walk(name: WalkName, points: number[][], links: number[][], steps: number) {
  const columns = packLists(points.map((point) => point.map((_, column) => column)));
  const vectors = { ...columns, values: Float32Array.from(points.flat()), columns: points[0].length };
  const walker = walkerOn(vectors, packLists(links), () => Promise.resolve());
  const { split, steps: taken } = await walker(name, 0, steps, seededRandom(1));
  const rows = split.visited.toSorted((a, b) => a - b);
  return { inside: rows.filter((row) => split.isInside(row)), visited: rows, steps: taken };
}

describe("orders", () => {
  const tree = packLists([[1, 2], [3, 2], [4], [0], [], [0]]);

  test("breadth first, with distances and to a depth", () => {
    expect([...breadthFirst(tree, 0).keys()]).toEqual([0, 1, 2, 3, 4]);
    expect(Object.fromEntries(breadthFirst(tree, 0, 1))).toEqual({ 0: 0, 1: 1, 2: 1 });
  });

  test("depth first", () => {
    expect([...depthFirst(tree, 0)]).toEqual([0, 1, 3, 2, 4]);
  });

  test("a random walk stays at each row as often as it has neighbours, and never finds a row by its out-link", () => {
    const next = randomWalk(packLists([[1, 2], [0, 2], [3], [], [0]]), 0, seededRandom(1));
    const visits = [0, 0, 0, 0, 0];
    for (let step = 0; step < 40_000; step++) visits[next()]++;
    // The four edges, without their direction, have eight ends.
    [2, 2, 3, 1, 0].forEach((degree, row) => expect(visits[row] / 40_000).toBeCloseTo(degree / 8, 1.7));
  });
});

describe("on two groups of points along a line", () => {
  const points = [[1], [2], [3], [20], [21], [22], [2]];
  const links = [[1, 3], [2], [0], [4], [5], [], [0]];

  test.each(["bf", "df", "rw"] as const)("%s finds the seed's, but for a row that no link leads to", async (name) => {
    expect(await walk(name, points, links, 500)).toMatchObject({ inside: [0, 1, 2], visited: [0, 1, 2, 3, 4, 5] });
  });

  test("ro needs no links", async () => {
    expect(await walk("ro", points, links, 500)).toMatchObject({ inside: [0, 1, 2, 6], steps: 500 });
  });

  test("a sweep's steps are the rows that it looked at, up to the limit", async () => {
    expect((await walk("bf", points, [[3, 1], [], [], [], [], [], []], Infinity)).steps).toBe(6);
    expect(await walk("df", points, links, 3)).toMatchObject({ visited: [0, 1, 2], steps: 3 });
  });

  test("a seed without links is a site of one", async () => {
    expect(await walk("rw", [[1], [1]], [[], [0]], 100)).toEqual({ inside: [0], visited: [0], steps: 0 });
  });

  test.each(["bf", "df", "rw", "ro"] as const)("%s keeps equal rows together", async (name) => {
    expect((await walk(name, [[5], [5], [5]], [[1], [2], []], 100)).inside).toEqual([0, 1, 2]);
  });
});

test("running sums give what centroids worked out afresh at each step give", async () => {
  const point = fc.array(fc.nat(1000), { minLength: 3, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(point, { minLength: 2, maxLength: 12, selector: String }), async (points) => {
      const random = seededRandom(1);
      const sides = new Map([[0, 0]]);
      for (let step = 0; step < 60; step++) {
        const row = random.below(points.length);
        const own = sides.get(row) ?? sides.get(0)!;
        const [toOwn, toOther] = [own, 1 - own].map((side) => {
          const others = points.filter((_, other) => other !== row && sides.get(other) === side);
          const offset = (value: number, axis: number) => others.reduce((sum, other) => sum + other[axis] - value, 0);
          return others.length && Math.hypot(...points[row].map(offset)) / others.length;
        });
        sides.set(row, toOther < toOwn - 1e-9 ? 1 - own : own);
      }
      const expected = [...points.keys()].filter((row) => sides.get(row) === sides.get(0));
      expect((await walk("ro", points, [], 60)).inside).toEqual(expected);
    }),
    { seed: 1 },
  );
});
