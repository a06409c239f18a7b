import type { IdLists } from "../../run/matrix.js";
import type { TokenRows } from "../part.js";
import type { Contents } from "./contents.js";

/** Copies one group's row for each page, from the page's best capture. */
export function gatherRows(group: string, contents: Contents, captures: IdLists): TokenRows {
  const count = captures.starts.length - 1;
  const capacity = contents.batches.reduce((sum, batch) => sum + (batch.groups.get(group)?.ids.length ?? 0), 0);
  const starts = new Uint32Array(count + 1);
  const ids = new Uint32Array(capacity);
  const values = new Float32Array(capacity);
  let length = 0;
  for (let page = 0; page < count; page++) {
    const record = captures.ids[captures.starts[page]];
    const rows = contents.batch(record)?.groups.get(group);
    const row = contents.row(record);
    for (let at = rows?.starts[row] ?? 0; rows && at < rows.starts[row + 1]; at++) {
      ids[length] = rows.ids[at];
      values[length++] = rows.values[at];
    }
    starts[page + 1] = length;
  }
  return { starts, ids: ids.subarray(0, length), values: values.subarray(0, length) };
}

/** Renumbers the ids that occur from 0, in place and keeping their order. Returns the old id of each. */
export function dropUnusedColumns(ids: Uint32Array, idCount: number): Uint32Array {
  const columns = new Uint32Array(idCount);
  for (let at = 0; at < ids.length; at++) columns[ids[at]] = 1;
  const oldIds = new Uint32Array(idCount);
  let count = 0;
  for (let id = 0; id < idCount; id++) {
    if (columns[id] === 0) continue;
    oldIds[count] = id;
    columns[id] = count++;
  }
  if (count < idCount) for (let at = 0; at < ids.length; at++) ids[at] = columns[ids[at]];
  return oldIds.subarray(0, count);
}
