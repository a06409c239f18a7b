import { SitecarveError } from "../../run/errors.js";
import { LARGEST_STRING_TABLE } from "../limits.js";
import { stringCount, type StringTable } from "./table.js";

/** The union of the tables, and for each of them the new id of each of its strings. No string is decoded. */
export function mergeTables(tables: readonly StringTable[]): { table: StringTable; newIds: Uint32Array[] } {
  const newIds = tables.map((table) => new Uint32Array(stringCount(table)));
  const next = new Uint32Array(tables.length);
  const order = (a: number, b: number): number => compare(tables[a], next[a], tables[b], next[b]);
  // A binary heap of the tables that have strings left, by their next string. A sorted array is a valid start.
  const heap = [...tables.keys()].filter((table) => newIds[table].length > 0).sort(order);
  // Sized for the worst case. Memory that is never written to is never taken from the system.
  const starts = new Uint32Array(tables.reduce((sum, table) => sum + stringCount(table), 1));
  const byteCount = tables.reduce((sum, table) => sum + table.bytes.length, 0);
  const bytes = new Uint8Array(Math.min(byteCount, LARGEST_STRING_TABLE));
  const merged = { starts, bytes };
  let count = 0;
  while (heap.length > 0) {
    const least = heap[0];
    const table = tables[least];
    const id = next[least]++;
    if (count === 0 || compare(merged, count - 1, table, id) !== 0) append(merged, count++, table, id);
    newIds[least][id] = count - 1;
    if (id + 1 === stringCount(table)) {
      heap[0] = heap[heap.length - 1];
      heap.pop();
    }
    siftDown(heap, order);
  }
  return { table: { starts: starts.subarray(0, count + 1), bytes: bytes.subarray(0, starts[count]) }, newIds };
}

function append(target: StringTable, count: number, source: StringTable, id: number): void {
  const { bytes } = target;
  let to = target.starts[count];
  for (let from = source.starts[id], end = source.starts[id + 1]; from < end; from++) bytes[to++] = source.bytes[from];
  if (to > LARGEST_STRING_TABLE) {
    throw new SitecarveError(
      "too-large",
      "The crawl has over 4 GiB of distinct URLs or words. Give fewer files at once.",
    );
  }
  target.starts[count + 1] = to;
}

function compare(a: StringTable, aId: number, b: StringTable, bId: number): number {
  const aStart = a.starts[aId];
  const bStart = b.starts[bId];
  const aLength = a.starts[aId + 1] - aStart;
  const bLength = b.starts[bId + 1] - bStart;
  const aBytes = a.bytes;
  const bBytes = b.bytes;
  for (let at = 0, shared = Math.min(aLength, bLength); at < shared; at++) {
    if (aBytes[aStart + at] !== bBytes[bStart + at]) return weight(aBytes[aStart + at]) - weight(bBytes[bStart + at]);
  }
  return aLength - bLength;
}

/** JavaScript compares UTF-16 units, so U+E000 to U+FFFF come after all the characters of four bytes. */
function weight(byte: number): number {
  return byte === 0xee || byte === 0xef ? byte + 0x10 : byte;
}

function siftDown(heap: number[], order: (a: number, b: number) => number): void {
  for (let parent = 0, child = 1; child < heap.length; parent = child, child = 2 * child + 1) {
    if (child + 1 < heap.length && order(heap[child + 1], heap[child]) < 0) child++;
    const above = heap[parent];
    if (order(above, heap[child]) <= 0) return;
    heap[parent] = heap[child];
    heap[child] = above;
  }
}
