import type { Algorithm, Space } from "./clustering.js";
import { radiusFor, sampleDistances } from "./radius.js";

/**
 * The paper's "KNN", which is no classifier: in order, each row joins the cluster of the nearest row before it if that
 * is within the threshold, and otherwise starts a cluster. By default about one row in ten starts one.
 */
export const knn: Algorithm = async (space, { threshold = radiusFor(nearestEarlierDistances(space)) }) => {
  const nearestEarlier = earlierSearch(space);
  const partition = new Int32Array(space.rowCount);
  let clusters = 0;
  for (const [turn, row] of space.order.entries()) {
    await space.pause(turn);
    const nearest = nearestEarlier(row, threshold);
    partition[row] = nearest ? partition[nearest.row] : clusters++;
  }
  return { partition, parameters: { threshold } };
};

/** How far rows are from the nearest row before them. */
export function nearestEarlierDistances(space: Space): number[] {
  const nearestEarlier = earlierSearch(space);
  return sampleDistances(space, (row) => nearestEarlier(row, Infinity)?.distance);
}

/** Of rows that are equally near, the search finds the earliest. */
function earlierSearch(space: Space): (row: number, radius: number) => { row: number; distance: number } | undefined {
  const distances = space.distances();
  const turns = new Uint32Array(space.rowCount);
  space.order.forEach((row, turn) => (turns[row] = turn));
  return (row, radius) => {
    const candidates = distances.around(row, radius);
    let nearest = row;
    let least = radius;
    for (let index = 0; index < candidates.length; index++) {
      const other = candidates[index];
      if (turns[other] >= turns[row]) continue;
      const distance = distances.to(other, least);
      if (distance < least || (distance === least && turns[other] < turns[nearest])) {
        nearest = other;
        least = distance;
      }
    }
    return nearest === row ? undefined : { row: nearest, distance: least };
  };
}
