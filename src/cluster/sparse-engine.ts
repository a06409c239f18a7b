import type { Engine, Space } from "./clustering.js";
import { growClusters } from "./dbscan.js";
import { DistanceTable, type Distances } from "./distances.js";
import { Centre } from "./euclidean.js";
import { lloyd } from "./kmeans.js";
import { MOST_TABLED_ROWS } from "./limits.js";
import { NeighbourIndex } from "./neighbour-index.js";

/** The default engine, which never stores a zero. */
export const sparseSpace: Engine = (matrix, order, { pause, reused }) => {
  const rowCount = order.length;
  const measure = (): Distances => {
    const index = new NeighbourIndex(matrix);
    return reused && rowCount <= MOST_TABLED_ROWS ? new DistanceTable(index, rowCount) : index;
  };
  let measured: Distances | undefined;
  const space: Space = {
    rowCount,
    order,
    centre: new Centre(matrix),
    pause,
    distances: () => (measured ??= measure()),
    lloyd: (rows, starts) => lloyd(space, rows, starts),
    dbscan: (eps, minPoints) => growClusters(space, eps, minPoints),
  };
  return space;
};
