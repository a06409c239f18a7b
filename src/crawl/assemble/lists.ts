import type { IdLists } from "../../run/matrix.js";
import { NONE } from "../crawl.js";
import type { PackedColumn } from "../part/columns.js";

/** For each id below `idCount`, the positions in `column` that hold it, ascending. NONE is passed over. */
export function positionsById(column: PackedColumn, idCount: number): IdLists {
  // A counting sort. `starts[id + 1]` is where the next position of `id` goes, and so ends as the next list's start.
  const starts = new Uint32Array(idCount + 2);
  for (let at = 0; at < column.length; at++) if (column[at] !== NONE) starts[column[at] + 2]++;
  for (let id = 0; id < idCount; id++) starts[id + 2] += starts[id + 1];
  const ids = new Uint32Array(starts[idCount + 1]);
  for (let at = 0; at < column.length; at++) if (column[at] !== NONE) ids[starts[column[at] + 1]++] = at;
  return { starts: starts.subarray(0, idCount + 1), ids };
}

/**
 * Builds `count` lists of ids below `idCount`, in which an id counts once, where it first comes.
 * `capacity` need only be an upper bound: memory that is never written to is never taken from the system.
 */
export function distinctLists(
  { count, idCount, capacity }: { count: number; idCount: number; capacity: number },
  fill: (list: number, add: (id: number) => void) => void,
): IdLists {
  const starts = new Uint32Array(count + 1);
  const ids = new Uint32Array(capacity);
  const lastList = new Int32Array(idCount).fill(NONE);
  let list = 0;
  let length = 0;
  const add = (id: number): void => {
    if (id === NONE || lastList[id] === list) return;
    lastList[id] = list;
    ids[length++] = id;
  };
  for (; list < count; list++) {
    fill(list, add);
    starts[list + 1] = length;
  }
  return { starts, ids: ids.subarray(0, length) };
}
