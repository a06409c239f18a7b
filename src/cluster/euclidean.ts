import { listCount, type SparseMatrix } from "../run/matrix.js";

const GRID = 2 ** 32;

/**
 * Rounds away the last bits of a squared distance, which depend on the order of summing. Equal distances then tie in
 * both engines, and equal rows are 0 apart. Whole numbers stay exact.
 */
export function settled(squaredDistance: number): number {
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

/** The mean of some rows. One is moved from cluster to cluster, so memory does not grow with their number. */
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
    return settled(this.lengths[row] + (this.squaredSum - 2 * size * product) / (size * size));
  }
}
