import type { SparseMatrix } from "../run/matrix.js";
import type { Pause } from "../run/pause.js";
import type { Centre, Distances } from "./distances.js";

/** Lloyd's algorithm stops here even if rows still move, and the last assignment stands. */
export const MOST_ITERATIONS = 100;

/** A larger k is a usage error: every cluster costs a pass over the matrix in every iteration. */
export const MOST_CLUSTERS = 1000;

/** The cluster number of a row that is in no cluster. */
export const NOISE = -1;

/** Each row's cluster number, or NOISE. */
export type Partition = Int32Array;

/** The rows of a matrix, as an engine offers them to the algorithms. */
export interface Space {
  readonly rowCount: number;
  /** All rows, in the order in which `knn` takes them. For pages, that is the order of the crawl. */
  readonly order: Uint32Array;
  readonly centre: Centre;
  readonly pause: Pause;
  /** Built on first use, since k-means needs none. */
  distances(): Distances;
  /** Lloyd's algorithm on `rows`, with a centre starting at each of `starts`: a cluster number for each of `rows`. */
  lloyd(rows: readonly number[], starts: readonly number[]): Promise<Partition>;
  dbscan(eps: number, minPoints: number): Promise<Partition>;
}

/** Makes a space. Say `reused` if it will be clustered many times, so that it may keep its distances. */
export type Engine = (matrix: SparseMatrix, order: Uint32Array, use: { pause: Pause; reused?: boolean }) => Space;

/** Each algorithm reads only those that it needs. `eps` and `threshold`, if left out, are derived from the data. */
export interface AlgorithmParameters {
  k: number;
  minPoints: number;
  randomSeed: number;
  eps?: number | undefined;
  threshold?: number | undefined;
}

export interface Clustering {
  partition: Partition;
  /** The values used: given again, they give the same partition. */
  parameters: Record<string, number>;
}

export type Algorithm = (space: Space, parameters: AlgorithmParameters) => Promise<Clustering>;

/** The rows of each cluster, by its number. `partition` has an entry for each of `rows`. */
export function membersOf(partition: Partition, rows: ArrayLike<number>): Map<number, number[]> {
  const clusters = new Map<number, number[]>();
  partition.forEach((cluster, index) => {
    const members = clusters.get(cluster);
    if (members) members.push(rows[index]);
    else if (cluster !== NOISE) clusters.set(cluster, [rows[index]]);
  });
  return clusters;
}
