import { NOISE, type Algorithm, type Partition, type Space } from "./clustering.js";
import type { Distances } from "./distances.js";
import { radiusFor, sampleDistances } from "./radius.js";

/**
 * DBSCAN as Ester and others define it: a core row has `minPoints` rows, itself included, at most `eps` away. A border
 * row that two clusters reach goes to the first. By default about nine rows in ten are core rows.
 */
export const dbscan: Algorithm = async (space, { minPoints, eps = radiusFor(coreDistances(space, minPoints)) }) => ({
  partition: await space.dbscan(eps, minPoints),
  parameters: { eps, minPoints },
});

/** The eps at which rows become core rows. With `minPoints` 1 all are, so then: at which they have a neighbour. */
export function coreDistances(space: Space, minPoints: number): number[] {
  const distances = space.distances();
  return sampleDistances(space, (row) => {
    const toOthers = new Float64Array(distances.around(row, Infinity)).map((other) => distances.to(other, Infinity));
    return toOthers.sort().at(Math.max(1, minPoints - 1));
  });
}

/** Looks around each row once and keeps no list of neighbours, so memory is linear however wide `eps` is. */
export async function growClusters(space: Space, eps: number, minPoints: number): Promise<Partition> {
  const distances = space.distances();
  const partition = new Int32Array(space.rowCount).fill(NOISE);
  const visited = new Uint8Array(space.rowCount);
  let done = 0;
  for (let first = 0, cluster = 0; first < space.rowCount; first++) {
    const reached = [first];
    for (const row of reached) {
      if (visited[row]) continue;
      visited[row] = 1;
      await space.pause(done++);
      const candidates = distances.around(row, eps);
      if (!isCore(distances, candidates, eps, minPoints)) continue;
      for (let index = 0; index < candidates.length; index++) {
        const other = candidates[index];
        if (partition[other] !== NOISE || distances.to(other, eps) > eps) continue;
        partition[other] = cluster;
        reached.push(other);
      }
    }
    if (reached.length > 1) cluster++;
  }
  return partition;
}

function isCore(distances: Distances, candidates: Uint32Array, eps: number, minPoints: number): boolean {
  let found = 0;
  for (let index = 0; index < candidates.length && found < minPoints; index++) {
    if (distances.to(candidates[index], eps) <= eps) found++;
  }
  return found === minPoints;
}
