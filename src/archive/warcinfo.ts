// The fields of our own warcinfo records that `filter` and `remove` write, and `verify` reads.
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
/** How many requests and command lines were left out for their passwords, cookies or keys. Absent if none. */
export const WITHOUT_CREDENTIALS = "without-credentials";
/** The ends of the time that was cut out, where one was. Only revisits' originals are from outside it. */
export const CAPTURED_FROM = "captured-from";
export const CAPTURED_UNTIL = "captured-until";
/** Of `remove`: how many records it took out; how many of those were copies; how many removed files kept pages load. */
export const REMOVED_RECORDS = "removed-records";
export const REMOVED_COPIES = "removed-copies";
export const REMOVED_ASSETS = "removed-assets";
/** It opens a file of revisits that no crawl has. */
export const ADDED_REVISITS = "added-revisits";

/** These say which records follow it. */
export const RECORD_COUNT = "records";
export const RECORD_DIGEST = "record-ids";

const IDS_AT_ONCE = 1000;

/** The SHA-256 of the ids, without angle brackets, sorted, and each followed by a line feed. */
export function digestOfIds(ids: readonly string[]): string {
  const hash = createHash("sha256");
  const sorted = ids.toSorted();
  for (let at = 0; at < sorted.length; at += IDS_AT_ONCE)
    hash.update(`${sorted.slice(at, at + IDS_AT_ONCE).join("\n")}\n`);
  return `sha256:${hash.digest("hex")}`;
}

export function recordList(ids: readonly string[]): [name: string, value: string][] {
  return [
    [RECORD_COUNT, String(ids.length)],
    [RECORD_DIGEST, digestOfIds(ids)],
  ];
}
