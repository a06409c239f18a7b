import { createHash } from "node:crypto";
import { convertedUrl, ORIGINAL_LENGTH, REPAIRED_FIELDS } from "../archive/new-header.js";
import { describe, field, type ArchiveRecord, type Source } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { detach } from "../features/detach.js";
import type { Run } from "../run/run.js";
import type { Findings, Where } from "./findings.js";
import { keyOf } from "./key.js";
import { idKeyOf } from "./references.js";
import { walkRecords } from "./walk.js";

interface Copy extends Where {
  name: string;
  id: string;
  isProven: boolean;
}

/**
 * Proves that each record of an archive is one of a crawl's. A copy has the same header and block. A repaired record
 * has the same block, and the same fields but those that state its length and digests. A converted ARC record has the
 * same block, URL, date and IP address.
 */
export class Unchanged {
  private readonly copies: Copy[] = [];
  private readonly byFingerprint = new Map<string, Copy[]>();
  /** For the id of each copy, whether the crawl has it. */
  private readonly ids = new Map<string, boolean>();

  async noteCopy(record: ArchiveRecord, seeker: Seeker, where: Where): Promise<void> {
    const copy = { ...where, name: detach(describe(record)), id: idKeyOf(record), isProven: false };
    const block = await blockKey(record, seeker);
    const headers = [exactHeader(record), arcHeader(record)];
    if (record.fields.has(ORIGINAL_LENGTH.toLowerCase())) headers.push(headerBeforeRepair(record));
    for (const header of headers) {
      const fingerprint = keyOf(header, block);
      const copies = this.byFingerprint.get(fingerprint) ?? [];
      this.byFingerprint.set(fingerprint, copies);
      copies.push(copy);
    }
    this.copies.push(copy);
    this.ids.set(copy.id, false);
  }

  private async noteCrawlRecord(record: ArchiveRecord, seeker: Seeker): Promise<void> {
    const isArc = seeker.source.format === "arc";
    if (!isArc) {
      const id = idKeyOf(record);
      if (!this.ids.has(id)) return;
      this.ids.set(id, true);
    }
    const block = await blockKey(record, seeker);
    const headers = isArc ? [arcHeader(record)] : [exactHeader(record)];
    if (record.cut && !isArc) headers.push(headerBeforeRepair(record));
    for (const header of headers) {
      const fingerprint = keyOf(header, block);
      for (const copy of this.byFingerprint.get(fingerprint) ?? []) copy.isProven = true;
      this.byFingerprint.delete(fingerprint);
    }
  }

  /** Reads the crawl, and returns how many records are proven. */
  async check(crawl: readonly Source[], findings: Findings, run: Run): Promise<number> {
    await walkRecords(crawl, "comparing", run, (record, seeker) => this.noteCrawlRecord(record, seeker));
    const unproven = this.copies.filter((copy) => !copy.isProven);
    for (const copy of unproven) {
      if (this.ids.get(copy.id))
        findings.add("error", "changed-record", `The crawl has ${copy.name} with other bytes.`, copy);
      else findings.add("error", "foreign-record", `The crawl does not have ${copy.name}.`, copy);
    }
    return this.copies.length - unproven.length;
  }
}

function exactHeader(record: ArchiveRecord): string {
  return record.head.toString("latin1");
}

function headerBeforeRepair({ fields }: ArchiveRecord): string {
  return JSON.stringify([...fields].filter(([name]) => !REPAIRED_FIELDS.has(name)));
}

function arcHeader(record: ArchiveRecord): string {
  const date = field(record, "warc-date");
  if (record.type === "arc_header" || record.type === "warcinfo") return JSON.stringify([date]);
  return JSON.stringify([date, record.type, convertedUrl(record.url), field(record, "warc-ip-address")]);
}

async function blockKey(record: ArchiveRecord, seeker: Seeker): Promise<string> {
  const hash = createHash("sha256");
  for await (const bytes of seeker.blockOf(record)) hash.update(bytes);
  return hash.digest("binary");
}
