// The fields of our own warcinfo records that `filter` and `remove` write, and `verify` reads.
import { createHash } from "node:crypto";

/** Marks a warcinfo that we made for a source that had none of its own, and names that source. */
export const STANDS_IN_FOR = "stands-in-for";

/** The version of these fields. The first had none, and no record list. */
export const INFO_VERSION = "sitecarve-format";
/** Each names an address that is there only for another's sake, such as the original of a revisit. */
export const ORIGINAL_ONLY = "original-only";
/** How many of the revisits had no original in the crawl. */
export const MISSING_ORIGINALS = "missing-originals";
/** How many records that the site leads to were kept out by an override. */
export const OVERRIDDEN_OUT = "overridden-out";
/** How many requests and command lines were left out for their passwords, cookies or keys. Absent if none. */
export const WITHOUT_CREDENTIALS = "without-credentials";
/** `--from` and `--until`, if they were given. Only revisits' originals are from outside that time. */
export const CAPTURED_FROM = "captured-from";
export const CAPTURED_UNTIL = "captured-until";
/** Of `remove`: how many records it took out; how many of those were copies; how many removed files kept pages load. */
export const REMOVED_RECORDS = "removed-records";
export const REMOVED_COPIES = "removed-copies";
export const REMOVED_ASSETS = "removed-assets";
/** Marks the warcinfo of a file of revisits that we made, and that the crawl does not have. */
export const ADDED_REVISITS = "added-revisits";

/** How many records follow the warcinfo, and the `digestOfIds` of them. */
export const RECORD_COUNT = "records";
export const RECORD_DIGEST = "record-ids";

const IDS_AT_ONCE = 1000;

/** The SHA-256 of the ids, without angle brackets, sorted, and each followed by a line feed. */
export function digestOfIds(ids: readonly string[]): string {
  const hash = createHash("sha256");
  const sorted = ids.toSorted();
  for (let at = 0; at < sorted.length; at += IDS_AT_ONCE) {
    hash.update(`${sorted.slice(at, at + IDS_AT_ONCE).join("\n")}\n`);
  }
  return `sha256:${hash.digest("hex")}`;
}

/** The two fields by which `verify` sees that no record has been added or lost. */
export function recordList(ids: readonly string[]): [name: string, value: string][] {
  return [
    [RECORD_COUNT, String(ids.length)],
    [RECORD_DIGEST, digestOfIds(ids)],
  ];
}
