import { range } from "../run/matrix.js";
import { membersOf, MOST_ITERATIONS, type Algorithm, type Partition, type Space } from "./clustering.js";
import type { Centre } from "./distances.js";
import { seededRandom, type Random } from "./random.js";

/** One run of Lloyd's algorithm from k-means++ starts. An iteration costs k passes over the matrix. */
export const kmeans: Algorithm = async (space, { k, randomSeed }) => ({
  partition: await splitRows(space, [...range(space.rowCount)], k, seededRandom(randomSeed)),
  parameters: { k, randomSeed },
});

/** A cluster number for each of `rows`. There are fewer than `k` clusters where fewer than `k` rows differ. */
export function splitRows(space: Space, rows: readonly number[], k: number, random: Random): Promise<Partition> {
  return space.lloyd(rows, startingRows(space.centre, rows, k, random));
}

/** k-means++: each start is drawn with a chance in proportion to its squared distance from the starts before it. */
function startingRows(centre: Centre, rows: readonly number[], k: number, random: Random): number[] {
  const starts = [rows[random.below(rows.length)]];
  let squares = rows.map(() => Infinity);
  while (starts.length < k) {
    centre.moveTo(starts.slice(-1));
    squares = squares.map((square, index) => Math.min(square, centre.squaredDistanceTo(rows[index])));
    let total = 0;
    const runningTotals = squares.map((square) => (total += square));
    if (total === 0) break;
    const drawn = random.fraction() * total;
    starts.push(rows[runningTotals.findIndex((sum) => sum > drawn)]);
  }
  return starts;
}

/** A tie goes to the first centre, and a centre that loses all its rows stays where it was. */
export async function lloyd(space: Space, rows: readonly number[], starts: readonly number[]): Promise<Partition> {
  let clusters = starts.map((row) => [row]);
  let partition = nearestCentres(space.centre, rows, clusters);
  for (let iteration = 1; iteration < MOST_ITERATIONS; iteration++) {
    await space.pause();
    const before = partition;
    const members = membersOf(before, rows);
    clusters = clusters.map((former, cluster) => members.get(cluster) ?? former);
    partition = nearestCentres(space.centre, rows, clusters);
    if (partition.every((cluster, index) => cluster === before[index])) break;
  }
  return partition;
}

function nearestCentres(centre: Centre, rows: readonly number[], clusters: readonly number[][]): Partition {
  const partition = new Int32Array(rows.length);
  const nearest = new Float64Array(rows.length).fill(Infinity);
  clusters.forEach((members, cluster) => {
    centre.moveTo(members);
    for (let index = 0; index < rows.length; index++) {
      const distance = centre.squaredDistanceTo(rows[index]);
      if (distance < nearest[index]) {
        nearest[index] = distance;
        partition[index] = cluster;
      }
    }
  });
  return partition;
}
