import { TableReader, TableWriter, type StringTable } from "./table.js";

/** A table that has strings left, with the new id of each that it has given. */
interface Input {
  table: StringTable;
  reader: TableReader;
  newIds: Uint32Array;
}

/** The union of the tables, and for each of them the new id of each of its strings. No string is decoded. */
export function mergeTables(tables: readonly StringTable[]): { table: StringTable; newIds: Uint32Array[] } {
  const sumOf = (size: "count" | "fullLength"): number => tables.reduce((sum, table) => sum + table[size], 0);
  const writer = new TableWriter(sumOf("count"), sumOf("fullLength"));
  const newIds = tables.map((table) => new Uint32Array(table.count));
  const heap = tables.flatMap((table, at): Input[] => {
    if (table.count === 0) return [];
    const reader = new TableReader();
    reader.seek(table, 0);
    return [{ table, reader, newIds: newIds[at] }];
  });
  // A binary heap of the inputs, by their next string. A sorted array is a valid start.
  heap.sort(order);
  while (heap.length > 0) {
    const { table, reader, newIds: ids } = heap[0];
    ids[reader.id] = writer.add(reader.current);
    if (reader.id + 1 < ids.length) reader.next(table);
    else {
      heap[0] = heap[heap.length - 1];
      heap.pop();
    }
    siftDown(heap);
  }
  return { table: writer.finish(), newIds };
}

function order(a: Input, b: Input): number {
  return a.reader.current.compare(b.reader.current);
}

function siftDown(heap: Input[]): void {
  for (let parent = 0, child = 1; child < heap.length; parent = child, child = 2 * child + 1) {
    if (child + 1 < heap.length && order(heap[child + 1], heap[child]) < 0) child++;
    const above = heap[parent];
    if (order(above, heap[child]) <= 0) return;
    heap[parent] = heap[child];
    heap[child] = above;
  }
}
