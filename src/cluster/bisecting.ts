import { range } from "../run/matrix.js";
import { membersOf, type Algorithm } from "./clustering.js";
import { splitRows } from "./kmeans.js";
import { seededRandom } from "./random.js";

/**
 * Splits a cluster in two by k-means until there are k. The paper does not say which: here it is the one with the most
 * rows, since on raw counts the one with the most scatter is usually a handful of very long pages.
 */
export const bisecting: Algorithm = async (space, { k, randomSeed }) => {
  const random = seededRandom(randomSeed);
  const divisible = [[...range(space.rowCount)]];
  const uniform: number[][] = [];
  while (divisible.length > 0 && divisible.length + uniform.length < k) {
    const [largest] = divisible.sort((a, b) => b.length - a.length).splice(0, 1);
    const halves = [...membersOf(await splitRows(space, largest, 2, random), largest).values()];
    (halves.length === 2 ? divisible : uniform).push(...halves);
  }
  const partition = new Int32Array(space.rowCount);
  [...divisible, ...uniform].forEach((rows, cluster) => rows.forEach((row) => (partition[row] = cluster)));
  return { partition, parameters: { k, randomSeed } };
};
