import { listCount, type SparseMatrix } from "../../run/matrix.js";
import { dotProduct, settled } from "../euclidean.js";

/** A cluster as the sum of its rows, so that one row joins or leaves at the cost of its own length. */
class Cluster {
  size = 0;
  private readonly sum: Float64Array;
  private squaredSum = 0;

  constructor(private readonly vectors: SparseMatrix) {
    this.sum = new Float64Array(vectors.columns);
  }

  change(row: number, sign: 1 | -1): void {
    const { starts, ids, values } = this.vectors;
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const value = sign * values[at];
      this.squaredSum += value * (2 * this.sum[ids[at]] + value);
      this.sum[ids[at]] += value;
    }
    this.size += sign;
  }

  /** From the centroid to a row whose own squared length is given. */
  squaredDistanceTo(row: number, squaredLength: number): number {
    const product = dotProduct(this.vectors, row, this.sum);
    return settled(squaredLength + (this.squaredSum - 2 * this.size * product) / this.size ** 2);
  }
}

const UNVISITED = -1;

/**
 * The rows visited so far, in two clusters. The paper's W is whichever holds the seed, and N is the other: so the seed
 * is always in W, and yet W cannot drift away to become the seed plus all that is unlike it.
 */
export class Split {
  /** In order of first visit. */
  readonly visited: number[];
  private readonly clusters: readonly [Cluster, Cluster];
  /** For each row, the number of its cluster. */
  private readonly sides: Int8Array;

  constructor(
    vectors: SparseMatrix,
    private readonly squaredLengths: Float64Array,
    private readonly seed: number,
  ) {
    this.clusters = [new Cluster(vectors), new Cluster(vectors)];
    this.sides = new Int8Array(listCount(vectors)).fill(UNVISITED);
    this.sides[seed] = 0;
    this.clusters[0].change(seed, 1);
    this.visited = [seed];
  }

  private isVisited(row: number): boolean {
    return this.sides[row] !== UNVISITED;
  }

  isInside(row: number): boolean {
    return this.sides[row] === this.sides[this.seed];
  }

  /** Puts a row with the nearer centroid, its own share in either left out, and updates both. */
  place(row: number): void {
    if (this.isVisited(row)) {
      this.clusters[this.sides[row]].change(row, -1);
    } else {
      this.visited.push(row);
      this.sides[row] = this.sides[this.seed];
    }
    if (this.isMisplaced(row)) this.sides[row] ^= 1;
    this.clusters[this.sides[row]].change(row, 1);
  }

  /** Whether the other centroid is nearer than its own. On a tie a row stays, and a new one starts beside the seed. */
  isMisplaced(row: number): boolean {
    return this.squaredDistance(row, this.sides[row] ^ 1) < this.squaredDistance(row, this.sides[row]);
  }

  /** Moves a visited row to the other cluster. */
  cross(row: number): void {
    this.clusters[this.sides[row]].change(row, -1);
    this.sides[row] ^= 1;
    this.clusters[this.sides[row]].change(row, 1);
  }

  /** From 1 at W's centroid to 0 at N's. */
  closeness(row: number): number {
    const site = this.sides[this.seed];
    if (this.clusters[site ^ 1].size === 0) return 1;
    const [toSite, toNoise] = [site, site ^ 1].map((side) => Math.sqrt(this.squaredDistance(row, side)));
    return toSite === toNoise ? 0.5 : toNoise / (toSite + toNoise);
  }

  /** An empty cluster has no centroid. It counts as 0 away, so it takes the first row that differs, and keeps its last. */
  private squaredDistance(row: number, side: number): number {
    const cluster = this.clusters[side];
    return cluster.size === 0 ? 0 : cluster.squaredDistanceTo(row, this.squaredLengths[row]);
  }
}
