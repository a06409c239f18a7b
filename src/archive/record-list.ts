import { createHash } from "node:crypto";

/** The fields of our warcinfo that say which records follow it. */
export const RECORD_COUNT = "records";
export const RECORD_DIGEST = "record-ids";

/** The SHA-256 of the ids, without angle brackets, sorted, and each followed by a line feed. */
export function digestOfIds(ids: readonly string[]): string {
  const hash = createHash("sha256");
  for (const id of ids.toSorted()) hash.update(`${id}\n`);
  return `sha256:${hash.digest("hex")}`;
}

export function recordList(ids: readonly string[]): [name: string, value: string][] {
  return [
    [RECORD_COUNT, String(ids.length)],
    [RECORD_DIGEST, digestOfIds(ids)],
  ];
}
