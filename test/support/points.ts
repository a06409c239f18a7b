// Small dense matrices, and plain arithmetic on them, to hold the sparse algorithms against.
import fc from "fast-check";
import { sparseSpace } from "../../src/cluster/sparse-engine.js";
import { packLists, range } from "../../src/run/matrix.js";

export const pause = async () => {};

export const PARAMETERS = { k: 3, minPoints: 3, randomSeed: 1 };

/** Three squares' corners, far apart: rows 0-2, 3-5 and 6-8. */
// prettier-ignore
export const NINE_POINTS = [[0, 0], [0, 1], [1, 0], [100, 0], [100, 1], [101, 0], [0, 300], [0, 301], [1, 300]];

export function matrixOf(points: number[][]) {
  const lists = packLists(points.map((point) => point.flatMap((value, column) => (value ? [column] : []))));
  return { ...lists, values: Float32Array.from(points.flat().filter(Boolean)), columns: points[0].length };
}

export function spaceOf(points: number[][], order = range(points.length)) {
  return sparseSpace(matrixOf(points), order, { pause });
}

export function onALine(...positions: number[]) {
  return positions.map((position) => [position]);
}

export function distance(a: number[], b: number[]) {
  return Math.sqrt(a.reduce((sum, value, column) => sum + (value - b[column]) ** 2, 0));
}

/** The rows of each cluster, whatever their numbering. Noise is left out. */
export function clustersOf({ partition }: { partition: Int32Array }) {
  const numbers = [...new Set(partition)].filter((cluster) => cluster >= 0);
  return numbers.map((cluster) => [...partition.keys()].filter((row) => partition[row] === cluster));
}

const count = (zeros: number) => fc.oneof({ arbitrary: fc.constant(0), weight: zeros }, fc.integer({ min: 1, max: 4 }));

/** Counts like a crawl's: a few common columns and many rare ones, with ties, repeats and empty rows. */
export const somePoints = fc.array(
  fc.tuple(count(1), count(1), count(2), ...Array.from({ length: 8 }, () => count(20))),
  { minLength: 1, maxLength: 50, size: "max" },
);
