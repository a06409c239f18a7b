// Checks a record's block and payload digests.
import { createHash } from "node:crypto";
import { Dechunker, isChunked } from "../archive/chunked.js";
import { algorithmOf, normaliseDigest } from "../archive/digest.js";
import { headerLength } from "../archive/header-lines.js";
import { hasOverlongHeader, payloadOf } from "../archive/http.js";
import { describeRecord, field, type ArchiveRecord } from "../archive/record.js";
import type { Findings, Where } from "./findings.js";

/** A header may repeat the field any number of times, and each costs a hash of the whole block. */
const MAX_BLOCK_DIGESTS = 2;

/** A digest in a record's header. Writers differ on which bytes it covers, and it need match only one of the ways. */
interface StatedDigest {
  kind: "block" | "payload";
  digest: string;
  coverages: Coverage[];
}

/** The bytes that a writer may have digested: the rest of the block from `start`, as stored or dechunked. */
interface Coverage {
  start: number;
  dechunk?: boolean;
}

/** The digests that cover a record's own block. A revisit's or a first segment's payload lies in other records. */
export function statedDigestsOf(record: ArchiveRecord): StatedDigest[] {
  const blockDigests = record.fields.get("warc-block-digest")?.slice(0, MAX_BLOCK_DIGESTS) ?? [];
  const digests = blockDigests.map((digest): StatedDigest => ({ kind: "block", digest, coverages: [{ start: 0 }] }));
  if (record.type === "revisit" || record.fields.has("warc-segment-number")) return digests;
  return [...digests, ...statedPayloadDigestOf(record)];
}

/** A list of one, or of none. */
export function statedPayloadDigestOf(record: ArchiveRecord): StatedDigest[] {
  const digest = field(record, "warc-payload-digest");
  return digest === undefined ? [] : [{ kind: "payload", digest, coverages: payloadCoverages(record) }];
}

/** Checks the digests in one pass over the bytes, and returns how many could be checked. */
export async function checkDigests(
  digests: StatedDigest[],
  bytes: AsyncIterable<Buffer>,
  { record, where, findings }: { record: ArchiveRecord; where: Where; findings: Findings },
): Promise<number> {
  const checks = digests.flatMap(({ kind, digest, coverages }) => {
    const expected = normaliseDigest(digest);
    // The label, such as `sha1:`, is enough. Passing the whole digest would decode it a second time.
    const algorithm = algorithmOf(digest.slice(0, digest.indexOf(":") + 1));
    if (algorithm) return { kind, expected, hashers: coverages.map((coverage) => hasher(algorithm, coverage)) };
    const message = `The ${kind} digest of ${describeRecord(record)} uses an algorithm that cannot be checked.`;
    findings.add("warning", "unknown-digest", message, where);
    return [];
  });
  if (checks.length === 0) return 0;
  for await (const piece of bytes) for (const { hashers } of checks) for (const each of hashers) each.update(piece);
  for (const { kind, expected, hashers } of checks) {
    if (hashers.some((each) => each.digest() === expected)) continue;
    // A crawler that stops a download early may have digested more than it kept.
    const severity = kind === "payload" && record.fields.has("warc-truncated") ? "warning" : "error";
    findings.add(
      severity,
      `wrong-${kind}-digest`,
      `The ${kind} of ${describeRecord(record)} does not match its digest.`,
      where,
    );
  }
  return checks.length;
}

/** The standard digests a body without its transfer coding, but widely used writers digest it as stored. */
function payloadCoverages(record: ArchiveRecord): Coverage[] {
  const message = payloadOf(record);
  if (record.type === "resource") return [{ start: 0 }];
  if (hasOverlongHeader(record)) return [{ start: record.block.indexOf("\r\n\r\n") + 4 }];
  const afterHeader = Math.max(0, headerLength(record.block));
  const starts = new Set([message ? record.block.length - message.body.length : 0, afterHeader]);
  const coverages: Coverage[] = [...starts].map((start) => ({ start }));
  return message && isChunked(message) ? [...coverages, { ...coverages[0], dechunk: true }] : coverages;
}

function hasher(algorithm: string, { start, dechunk }: Coverage): { update(bytes: Buffer): void; digest(): string } {
  const hash = createHash(algorithm);
  const dechunker = dechunk ? new Dechunker((bytes) => hash.update(bytes)) : undefined;
  let toSkip = start;
  return {
    update(bytes) {
      const rest = bytes.subarray(toSkip);
      toSkip -= bytes.length - rest.length;
      if (dechunker) dechunker.push(rest);
      else hash.update(rest);
    },
    digest() {
      dechunker?.end();
      return `${algorithm}:${hash.digest("hex")}`;
    },
  };
}
