// The fields of our own warcinfo records that `filter` writes and `verify` reads.
import { createHash } from "node:crypto";

/** The field that marks a stand-in warcinfo, and names its source. */
export const STANDS_IN_FOR = "stands-in-for";

/** The version of these fields. The first had none, and no record list. */
export const INFO_VERSION = "sitecarve-format";
/** Each names an address that is there only for another's sake, as the original of its revisit is. */
export const ORIGINAL_ONLY = "original-only";
/** How many of the revisits had no original in the crawl. */
export const MISSING_ORIGINALS = "missing-originals";
/** How many records that the site leads to were kept out by an override. */
export const OVERRIDDEN_OUT = "overridden-out";
/** The ends of the time that was cut out, where one was. Only revisits' originals are from outside it. */
export const CAPTURED_FROM = "captured-from";
export const CAPTURED_UNTIL = "captured-until";
/** It opens a file of revisits that no crawl has. */
export const ADDED_REVISITS = "added-revisits";

/** These say which records follow it. */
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
