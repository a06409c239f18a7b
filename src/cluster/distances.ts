import { range } from "../run/matrix.js";

/** Euclidean distances from one row at a time to the others. */
export interface Distances {
  /** Turns to a row. Returns, in no set order, rows among which are all those within `radius` of it, itself too. */
  around(row: number, radius: number): Uint32Array;
  /** From that row to one of those returned. Past `limit`, the answer may be Infinity in place of the true one. */
  to(other: number, limit: number): number;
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
