import type { Space } from "./clustering.js";
import { growClusters } from "./dbscan.js";
import { DistanceTable, type Distances } from "./distances.js";
import { Centre } from "./euclidean.js";
import { lloyd } from "./kmeans.js";
import { MOST_TABLED_ROWS } from "./limits.js";
import type { SparseMatrix } from "./matrix.js";
import { NeighbourIndex } from "./neighbour-index.js";

/** The default engine. Say `reused` if the space will be clustered many times: a small one then keeps its distances. */
export function sparseSpace(matrix: SparseMatrix, order: Uint32Array, { reused = false } = {}): Space {
  const rowCount = order.length;
  const centre = new Centre(matrix);
  const measure = (): Distances => {
    const index = new NeighbourIndex(matrix);
    return reused && rowCount <= MOST_TABLED_ROWS ? new DistanceTable(index, rowCount) : index;
  };
  let measured: Distances | undefined;
  const distances = (): Distances => (measured ??= measure());
  return {
    rowCount,
    order,
    centre,
    distances,
    lloyd: (rows, starts) => lloyd(centre, rows, starts),
    dbscan: (eps, minPoints) => growClusters(distances(), rowCount, eps, minPoints),
  };
}
