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

export function listCount(lists: IdLists): number {
  return lists.starts.length - 1;
}

/** A view of one list, not a copy. */
export function listAt(lists: IdLists, index: number): Uint32Array {
  return lists.ids.subarray(lists.starts[index], lists.starts[index + 1]);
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
  for (const id of lists.ids) starts[id + 1]++;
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
  return all.filter((id, at) => at === 0 || id !== all[at - 1]);
}
