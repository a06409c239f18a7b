import { NONE } from "../crawl.js";

/**
 * Distinct strings in the order of JavaScript's `<`, as UTF-8 outside the heap. A string's id is its rank,
 * so ids do not depend on the order in which the strings were met.
 */
export interface StringTable {
  readonly starts: Uint32Array;
  readonly bytes: Uint8Array;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function stringCount(table: StringTable): number {
  return table.starts.length - 1;
}

/** The string with this id, or "" for NONE. */
export function stringAt({ starts, bytes }: StringTable, id: number): string {
  return id === NONE ? "" : decoder.decode(bytes.subarray(starts[id], starts[id + 1]));
}

/** The id of a string, or NONE. */
export function findString(table: StringTable, text: string): number {
  let low = 0;
  let high = stringCount(table);
  while (low < high) {
    const middle = (low + high) >>> 1;
    const candidate = stringAt(table, middle);
    if (candidate === text) return middle;
    if (candidate < text) low = middle + 1;
    else high = middle;
  }
  return NONE;
}

/** `sorted` must be distinct and ascending. */
export function packStrings(sorted: readonly string[]): StringTable {
  const text = sorted.join("");
  const bytes = new TextEncoder().encode(text);
  const ascii = bytes.length === text.length;
  const starts = new Uint32Array(sorted.length + 1);
  sorted.forEach((string, id) => (starts[id + 1] = starts[id] + (ascii ? string.length : Buffer.byteLength(string))));
  return { starts, bytes };
}
