import { createHash } from "node:crypto";
import { Dechunker, isChunked } from "../archive/chunked.js";
import { algorithmOf, normaliseDigest } from "../archive/digest.js";
import { headerLength } from "../archive/header-lines.js";
import { hasOverlongHeader, payloadOf } from "../archive/http.js";
import { describe, field, type ArchiveRecord } from "../archive/record.js";
import type { Findings, Where } from "./findings.js";

/** A digest that a record states, and each run of bytes that writers take it over. One of them must match. */
interface Claim {
  kind: "block" | "payload";
  digest: string;
  readings: Reading[];
}

interface Reading {
  /** Where in the block the digested bytes start. */
  start: number;
  dechunk?: boolean;
}

/** The digests that cover a record's own block. A revisit's or a first segment's payload lies in other records. */
export function claimsOf(record: ArchiveRecord): Claim[] {
  const blockDigests = record.fields.get("warc-block-digest") ?? [];
  const claims = blockDigests.map((digest): Claim => ({ kind: "block", digest, readings: [{ start: 0 }] }));
  if (record.type === "revisit" || record.fields.has("warc-segment-number")) return claims.slice(0, 2);
  return [...claims.slice(0, 2), ...payloadClaimsOf(record)];
}

export function payloadClaimsOf(record: ArchiveRecord): Claim[] {
  const digest = field(record, "warc-payload-digest");
  return digest === undefined ? [] : [{ kind: "payload", digest, readings: payloadReadings(record) }];
}

/** Checks claims in one pass over the bytes, and returns how many could be checked. */
export async function checkClaims(
  claims: Claim[],
  bytes: AsyncIterable<Buffer>,
  { record, where, findings }: { record: ArchiveRecord; where: Where; findings: Findings },
): Promise<number> {
  const checks = claims.flatMap(({ kind, digest, readings }) => {
    const stated = normaliseDigest(digest);
    // Its label is enough, and saves decoding it twice.
    const algorithm = algorithmOf(digest.slice(0, digest.indexOf(":") + 1));
    if (algorithm) return { kind, stated, hashers: readings.map((reading) => hasher(algorithm, reading)) };
    const message = `The ${kind} digest of ${describe(record)} uses an algorithm that cannot be checked.`;
    findings.add("warning", "unknown-digest", message, where);
    return [];
  });
  if (checks.length === 0) return 0;
  for await (const piece of bytes) for (const { hashers } of checks) for (const each of hashers) each.update(piece);
  for (const { kind, stated, hashers } of checks) {
    if (hashers.some((each) => each.digest() === stated)) continue;
    // A crawler that stops a download early may have digested more than it kept.
    const severity = kind === "payload" && record.fields.has("warc-truncated") ? "warning" : "error";
    findings.add(
      severity,
      `wrong-${kind}-digest`,
      `The ${kind} of ${describe(record)} does not match its digest.`,
      where,
    );
  }
  return checks.length;
}

/** The standard digests a body without its transfer coding, but widely used writers digest it as stored. */
function payloadReadings(record: ArchiveRecord): Reading[] {
  const message = payloadOf(record);
  if (record.type === "resource") return [{ start: 0 }];
  if (hasOverlongHeader(record)) return [{ start: record.block.indexOf("\r\n\r\n") + 4 }];
  const afterHeader = Math.max(0, headerLength(record.block));
  const starts = new Set([message ? record.block.length - message.body.length : 0, afterHeader]);
  const readings: Reading[] = [...starts].map((start) => ({ start }));
  return message && isChunked(message) ? [...readings, { ...readings[0], dechunk: true }] : readings;
}

function hasher(algorithm: string, { start, dechunk }: Reading): { update(bytes: Buffer): void; digest(): string } {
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
