import { invertLists, listCount, type SparseMatrix } from "./matrix.js";

/** For each column, how many rows have it. */
export function columnFrequencies({ ids, columns }: SparseMatrix): Uint32Array {
  const frequencies = new Uint32Array(columns);
  for (let at = 0; at < ids.length; at++) frequencies[ids[at]]++;
  return frequencies;
}

/** The columns that pass the test, numbered anew from 0. */
export function keepColumns(matrix: SparseMatrix, keep: (column: number) => boolean): SparseMatrix {
  let columns = 0;
  const renumbered = new Int32Array(matrix.columns).map((_, column) => (keep(column) ? columns++ : -1));
  const size = matrix.ids.reduce((count, column) => (renumbered[column] < 0 ? count : count + 1), 0);
  const kept = emptyMatrix(listCount(matrix), columns, size);
  for (let row = 0, next = 0; row < listCount(matrix); row++) {
    for (let at = matrix.starts[row]; at < matrix.starts[row + 1]; at++) {
      if (renumbered[matrix.ids[at]] < 0) continue;
      kept.ids[next] = renumbered[matrix.ids[at]];
      kept.values[next++] = matrix.values[at];
    }
    kept.starts[row + 1] = next;
  }
  return kept;
}

/** Matrices with the same rows, side by side. */
export function joinColumns(parts: readonly SparseMatrix[]): SparseMatrix {
  const columns = parts.reduce((sum, part) => sum + part.columns, 0);
  const size = parts.reduce((sum, part) => sum + part.ids.length, 0);
  const joined = emptyMatrix(listCount(parts[0]), columns, size);
  for (let row = 0, next = 0; row < listCount(joined); row++) {
    let firstColumn = 0;
    for (const part of parts) {
      for (let at = part.starts[row]; at < part.starts[row + 1]; at++) {
        joined.ids[next] = firstColumn + part.ids[at];
        joined.values[next++] = part.values[at];
      }
      firstColumn += part.columns;
    }
    joined.starts[row + 1] = next;
  }
  return joined;
}

export function transpose(matrix: SparseMatrix): SparseMatrix {
  const { starts, ids } = invertLists(matrix, matrix.columns);
  const next = starts.slice();
  const values = new Float32Array(ids.length);
  for (let at = 0; at < values.length; at++) values[next[matrix.ids[at]]++] = matrix.values[at];
  return { starts, ids, values, columns: listCount(matrix) };
}

function emptyMatrix(rows: number, columns: number, size: number): SparseMatrix {
  return { starts: new Uint32Array(rows + 1), ids: new Uint32Array(size), values: new Float32Array(size), columns };
}
