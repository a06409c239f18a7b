import { firstWhere } from "../run/collections.js";
import { columnFrequencies, keepColumns, listCount, range, transpose, type SparseMatrix } from "../run/matrix.js";
import type { Engine, Space } from "./clustering.js";
import { growClusters } from "./dbscan.js";
import {
  Centre,
  DistanceTable,
  dotProduct,
  MOST_TABLED_ROWS,
  roundSquare,
  squaredLengths,
  type Distances,
} from "./distances.js";
import { lloyd } from "./kmeans.js";

/** A column is common if more than this share of the rows have it, as they have a template's links and scripts. */
const COMMON_SHARE = 0.1;

/** Keeps rounding error from pruning a row that lies exactly at the limit. */
const SLACK = 1e-4;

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

/**
 * Exact distances in memory that grows with the matrix alone. Most pairs are never measured in full:
 *
 * 1. Two rows are at least as far apart as their lengths, so only a band of rows of like length is looked at.
 * 2. An inverted index gives the part of each distance that lies in the rare columns.
 * 3. The common columns, whose lists would make that index quadratic, are bounded by their length, and are multiplied
 *    out only where the pair could still be within the limit.
 */
export class NeighbourIndex implements Distances {
  private readonly squares: Float64Array;
  private readonly byLength: Uint32Array;
  private readonly rare: SparseMatrix;
  private readonly rareByColumn: SparseMatrix;
  private readonly common: SparseMatrix;
  private readonly commonLengths: Float64Array;

  private row = 0;
  /** The present row's dot product with each row, over the rare columns. */
  private readonly rareProducts: Float64Array;
  /** The present row's common columns, dense. */
  private readonly commonValues: Float64Array;

  constructor(matrix: SparseMatrix) {
    const count = listCount(matrix);
    const frequencies = columnFrequencies(matrix);
    const isCommon = (column: number): boolean => frequencies[column] > COMMON_SHARE * count;
    this.squares = squaredLengths(matrix);
    this.byLength = range(count).sort((a, b) => this.squares[a] - this.squares[b]);
    this.rare = keepColumns(matrix, (column) => !isCommon(column));
    this.rareByColumn = transpose(this.rare);
    this.common = keepColumns(matrix, isCommon);
    this.commonLengths = squaredLengths(this.common).map(Math.sqrt);
    this.rareProducts = new Float64Array(count);
    this.commonValues = new Float64Array(this.common.columns);
  }

  around(row: number, radius: number): Uint32Array {
    this.row = row;
    this.multiplyRare();
    this.spreadCommon();
    const { byLength, squares } = this;
    const excess = (rank: number): number => Math.sqrt(squares[byLength[rank]]) - Math.sqrt(squares[row]);
    return byLength.subarray(
      firstWhere(0, byLength.length, (rank) => excess(rank) >= -radius - SLACK),
      firstWhere(0, byLength.length, (rank) => excess(rank) > radius + SLACK),
    );
  }

  to(other: number, limit: number): number {
    const { row, squares, commonLengths } = this;
    const withoutCommon = squares[row] + squares[other] - 2 * this.rareProducts[other];
    if (withoutCommon - 2 * commonLengths[row] * commonLengths[other] > limit * limit + SLACK) return Infinity;
    return Math.sqrt(roundSquare(withoutCommon - 2 * dotProduct(this.common, other, this.commonValues)));
  }

  private multiplyRare(): void {
    const { row, rare } = this;
    const { starts, ids, values } = this.rareByColumn;
    const products = this.rareProducts.fill(0);
    for (let entry = rare.starts[row]; entry < rare.starts[row + 1]; entry++) {
      const column = rare.ids[entry];
      const value = rare.values[entry];
      for (let at = starts[column], end = starts[column + 1]; at < end; at++) products[ids[at]] += value * values[at];
    }
  }

  private spreadCommon(): void {
    const { starts, ids, values } = this.common;
    this.commonValues.fill(0);
    for (let at = starts[this.row]; at < starts[this.row + 1]; at++) this.commonValues[ids[at]] = values[at];
  }
}
