import { NONE } from "../crawl.js";

/**
 * A number for each record, in the narrowest typed array that can hold them. It has no `map`, whose results would be
 * cut to that width.
 */
export interface PackedColumn extends Iterable<number> {
  readonly length: number;
  [record: number]: number;
}

/** A column that can hold NONE and the ids below `idCount`. `idAt` is called once for each row, in order. */
export function idColumn(length: number, idCount: number, idAt: (row: number) => number): PackedColumn {
  const column = new (idCount <= 2 ** 7 ? Int8Array : idCount <= 2 ** 15 ? Int16Array : Int32Array)(length);
  for (let row = 0; row < length; row++) column[row] = idAt(row);
  return column;
}

/** Concatenates columns of ids, turning an `id` in piece `i` into `newIds[i][id]`. */
export function joinIds(
  pieces: readonly ArrayLike<number>[],
  newIds: readonly Uint32Array[],
  idCount: number,
): PackedColumn {
  const isEmpty = pieces.every((piece) => rangeOf(piece).most === NONE);
  const column = idColumn(lengthOf(pieces), isEmpty ? 0 : idCount, () => NONE);
  let row = 0;
  for (const [index, piece] of isEmpty ? [] : pieces.entries()) {
    const ids = newIds[index];
    for (let at = 0; at < piece.length; at++, row++) if (piece[at] !== NONE) column[row] = ids[piece[at]];
  }
  return column;
}

/** Concatenates columns of numbers. */
export function joinNumbers(pieces: readonly ArrayLike<number>[]): PackedColumn {
  const ranges = pieces.map(rangeOf);
  const most = ranges.reduce((all, range) => Math.max(all, range.areWhole ? range.most : Infinity), 0);
  const Type = most < 2 ** 8 ? Uint8Array : most < 2 ** 16 ? Uint16Array : most < 2 ** 32 ? Uint32Array : Float64Array;
  const column = new Type(lengthOf(pieces));
  let row = 0;
  // Some columns are nearly always all 0, and memory that is never written to is never taken from the system.
  for (const piece of most > 0 ? pieces : []) {
    column.set(piece, row);
    row += piece.length;
  }
  return column;
}

function lengthOf(pieces: readonly ArrayLike<number>[]): number {
  return pieces.reduce((sum, { length }) => sum + length, 0);
}

/** The greatest value, and whether all are whole numbers from 0 up. */
function rangeOf(values: ArrayLike<number>): { most: number; areWhole: boolean } {
  let [most, areWhole] = [NONE, true];
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (value > most) most = value;
    if (value < 0 || value !== Math.floor(value)) areWhole = false;
  }
  return { most, areWhole };
}
