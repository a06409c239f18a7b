import { CR, LF } from "../header-lines.js";
import { MAX_HEADER_BYTES } from "../limits.js";
import type { Cursor } from "./cursor.js";
import type { Header } from "./grammar.js";

/** The header at a position, if there is one. */
export async function headerAt(cursor: Cursor, position: number): Promise<Header | undefined> {
  for (let wanted = 1; wanted <= MAX_HEADER_BYTES;) {
    const bytes = await cursor.view(position, wanted);
    const length = cursor.grammar.measure(bytes);
    if (length > 0) return length > MAX_HEADER_BYTES ? undefined : cursor.grammar.parse(bytes.subarray(0, length));
    if (bytes.length < wanted) break;
    wanted = bytes.length < MAX_HEADER_BYTES ? Math.min(2 * bytes.length, MAX_HEADER_BYTES) : Infinity;
  }
  return undefined;
}

export function lineBreaksAtStart(bytes: Buffer): number {
  let count = 0;
  while (bytes[count] === CR || bytes[count] === LF) count++;
  return count;
}

/** The first position from this one on that holds no line break. */
export async function skipLineBreaks(cursor: Cursor, position: number): Promise<number> {
  for (;;) {
    const bytes = await cursor.view(position, 1);
    const count = lineBreaksAtStart(bytes);
    position += count;
    if (count < bytes.length || count === 0) return position;
  }
}

export interface Found {
  /** Of the next record, or else of the end of the stretch. */
  position: number;
  found: boolean;
  /** Whether the bytes passed end as a record should. */
  closed: boolean;
}

/** Looks for the next record of this stretch, and gives up once past `limit`. */
export async function findRecord(cursor: Cursor, position: number, limit = Infinity): Promise<Found> {
  const { closing } = cursor.grammar;
  for (; ; position += MAX_HEADER_BYTES) {
    const bytes = await cursor.view(position, 3 * MAX_HEADER_BYTES);
    const at = cursor.grammar.find(bytes.subarray(0, 3 * MAX_HEADER_BYTES));
    if (at >= 0 || bytes.length < 3 * MAX_HEADER_BYTES || position > limit) {
      const passed = at < 0 ? bytes : bytes.subarray(0, at);
      return {
        position: Math.min(position + passed.length, cursor.reached),
        found: at >= 0,
        closed: passed.subarray(-closing.length).equals(closing),
      };
    }
  }
}
