import { listCount, range, type SparseMatrix } from "../run/matrix.js";

/**
 * Up to this many rows, all distances may be kept in a table (32 MB). Past it they are worked out anew each time, and
 * the reference engine refuses, since density-clustering can take cubic time.
 */
export const MOST_TABLED_ROWS = 2000;

/** Squared distances are rounded to multiples of one over this. */
const GRID = 2 ** 32;

/** Euclidean distances from one row at a time to the others. */
export interface Distances {
  /** Makes `row` the one to measure from. Returns, in any order, all rows within `radius` of it, and perhaps others. */
  around(row: number, radius: number): Uint32Array;
  /** From that row to one of those returned. Past `limit`, the answer may be Infinity in place of the true one. */
  to(other: number, limit: number): number;
}

/** The mean of some rows. A single centre is moved from cluster to cluster, so memory does not grow with k. */
export class Centre {
  private readonly lengths: Float64Array;
  private readonly sum: Float64Array;
  private squaredSum = 0;
  private members: readonly number[] = [];

  constructor(private readonly matrix: SparseMatrix) {
    this.lengths = squaredLengths(matrix);
    this.sum = new Float64Array(matrix.columns);
  }

  moveTo(members: readonly number[]): void {
    const { starts, ids, values } = this.matrix;
    const { sum } = this;
    for (const row of this.members) {
      for (let at = starts[row]; at < starts[row + 1]; at++) sum[ids[at]] = 0;
    }
    let squaredSum = 0;
    for (const row of members) {
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        squaredSum += values[at] * (2 * sum[ids[at]] + values[at]);
        sum[ids[at]] += values[at];
      }
    }
    this.members = members;
    this.squaredSum = squaredSum;
  }

  squaredDistanceTo(row: number): number {
    const size = this.members.length;
    const product = dotProduct(this.matrix, row, this.sum);
    return roundSquare(this.lengths[row] + (this.squaredSum - 2 * size * product) / (size * size));
  }
}

/** Every distance, worked out once: for a small matrix that is clustered many times. */
export class DistanceTable implements Distances {
  private readonly rows: Uint32Array;
  private readonly table: Float64Array;
  private offset = 0;

  constructor(source: Distances, count: number) {
    this.rows = range(count);
    this.table = new Float64Array(count * count);
    for (const row of this.rows) {
      source.around(row, Infinity);
      for (let other = 0; other < row; other++) {
        this.table[row * count + other] = this.table[other * count + row] = source.to(other, Infinity);
      }
    }
  }

  around(row: number): Uint32Array {
    this.offset = row * this.rows.length;
    return this.rows;
  }

  to(other: number): number {
    return this.table[this.offset + other];
  }
}

/**
 * Rounds away the last bits of a squared distance, which depend on the order of summing. Equal distances then tie in
 * both engines, and equal rows are 0 apart. Whole numbers stay exact.
 */
export function roundSquare(squaredDistance: number): number {
  return squaredDistance > 0 ? Math.round(squaredDistance * GRID) / GRID : 0;
}

export function squaredLengths(matrix: SparseMatrix): Float64Array {
  const { starts, values } = matrix;
  return new Float64Array(listCount(matrix)).map((_, row) => {
    let sum = 0;
    for (let at = starts[row]; at < starts[row + 1]; at++) sum += values[at] * values[at];
    return sum;
  });
}

export function dotProduct({ starts, ids, values }: SparseMatrix, row: number, dense: Float64Array): number {
  let sum = 0;
  for (let at = starts[row], end = starts[row + 1]; at < end; at++) sum += values[at] * dense[ids[at]];
  return sum;
}
