/** Many lists of ids in two arrays: list `i` is `ids[starts[i]]` up to `ids[starts[i + 1]]`. */
export interface IdLists {
  readonly starts: Uint32Array;
  readonly ids: Uint32Array;
}

/** Compressed sparse rows. Within a row, the column ids ascend. */
export interface SparseMatrix extends IdLists {
  readonly values: Float32Array;
  readonly columns: number;
}

/** One row: the columns that are not zero, ascending, and their values. */
export interface SparseVector {
  readonly ids: Uint32Array;
  readonly values: Float32Array;
}

export const NO_IDS = new Uint32Array();

export function listCount(lists: IdLists): number {
  return lists.starts.length - 1;
}

/** A view of one list, not a copy. */
export function listAt(lists: IdLists, index: number): Uint32Array {
  const start = lists.starts[index];
  const end = lists.starts[index + 1];
  return start === end ? NO_IDS : lists.ids.subarray(start, end);
}

export function packLists(lists: readonly ArrayLike<number>[]): IdLists {
  const starts = new Uint32Array(lists.length + 1);
  lists.forEach((list, index) => (starts[index + 1] = starts[index] + list.length));
  const ids = new Uint32Array(starts[lists.length]);
  lists.forEach((list, index) => ids.set(list, starts[index]));
  return { starts, ids };
}

/** For each id below `idCount`, the lists that hold it, ascending. */
export function invertLists(lists: IdLists, idCount: number): IdLists {
  const starts = new Uint32Array(idCount + 1);
  for (let at = 0; at < lists.ids.length; at++) starts[lists.ids[at] + 1]++;
  for (let id = 0; id < idCount; id++) starts[id + 1] += starts[id];
  const next = starts.slice(0, idCount);
  const ids = new Uint32Array(lists.ids.length);
  for (let list = 0; list < listCount(lists); list++) {
    for (let at = lists.starts[list]; at < lists.starts[list + 1]; at++) ids[next[lists.ids[at]]++] = list;
  }
  return { starts, ids };
}

/** A view of one row, not a copy. */
export function rowAt(matrix: SparseMatrix, row: number): SparseVector {
  return { ids: listAt(matrix, row), values: matrix.values.subarray(matrix.starts[row], matrix.starts[row + 1]) };
}

/** The numbers from 0 up to, but not including, `count`. */
export function range(count: number): Uint32Array {
  return new Uint32Array(count).map((_, index) => index);
}

/** The ids in any of the lists, ascending. */
export function union(lists: readonly ArrayLike<number>[]): Uint32Array {
  const all = packLists(lists).ids.sort();
  let length = 0;
  for (const id of all) if (length === 0 || id !== all[length - 1]) all[length++] = id;
  return length === all.length ? all : all.slice(0, length);
}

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
