import { createHash } from "node:crypto";
import { convertedUrl, ORIGINAL_LENGTH, REPAIRED_FIELDS } from "../archive/new-header.js";
import { describe, field, type ArchiveRecord } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { ANSWER_TYPES } from "../crawl/crawl.js";
import { detach } from "../features/detach.js";
import { addTo, countWhere } from "../run/collections.js";
import type { Findings, Where } from "./findings.js";
import { idOf, keyOf } from "./key.js";

interface Copy extends Where {
  type: string;
  url: string;
  id: string;
  isOurs: boolean;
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

  async noteCopy(record: ArchiveRecord, seeker: Seeker, where: Where, isOurs: boolean): Promise<void> {
    const { type, url } = record;
    const copy = { ...where, type: detach(type), url: detach(url), id: keyOf(idOf(record)), isOurs, isProven: false };
    const block = await blockKey(record, seeker);
    const headers = [exactHeader(record), arcHeader(record)];
    if (record.fields.has(ORIGINAL_LENGTH.toLowerCase())) headers.push(headerBeforeRepair(record));
    for (const header of headers) addTo(this.byFingerprint, keyOf(header, block), copy);
    this.copies.push(copy);
    this.ids.set(copy.id, false);
  }

  /** Returns where the archives have a copy of a record of the crawl. Call it once all copies are noted. */
  async noteCrawlRecord(record: ArchiveRecord, seeker: Seeker): Promise<Where[]> {
    const isArc = seeker.source.format === "arc";
    if (!isArc) {
      const id = keyOf(idOf(record));
      if (!this.ids.has(id)) return [];
      this.ids.set(id, true);
    }
    const block = await blockKey(record, seeker);
    const headers = isArc ? [arcHeader(record)] : [exactHeader(record)];
    if (record.cut && !isArc) headers.push(headerBeforeRepair(record));
    return headers.flatMap((header) => {
      const fingerprint = keyOf(header, block);
      const copies = this.byFingerprint.get(fingerprint) ?? [];
      for (const copy of copies) copy.isProven = true;
      // One for each file is enough for a record that the crawl has many times.
      const places = [...new Map(copies.map((copy) => [copy.file, copy])).values()];
      if (places.length < copies.length) this.byFingerprint.set(fingerprint, places);
      return places;
    });
  }

  /** Returns how many records are proven, and the URLs of the captures that are not. */
  check(findings: Findings): { proven: number; unprovenUrls: string[] } {
    const unproven = this.copies.filter(({ isProven, isOurs, id }) => !isProven && (!isOurs || this.ids.get(id)));
    for (const copy of unproven) {
      if (this.ids.get(copy.id))
        findings.add("error", "changed-record", `The crawl has ${describe(copy)} with other bytes.`, copy);
      else findings.add("error", "foreign-record", `The crawl does not have ${describe(copy)}.`, copy);
    }
    const unprovenUrls = unproven.filter(({ type }) => ANSWER_TYPES.includes(type)).map(({ url }) => url);
    return { proven: countWhere(this.copies, ({ isProven }) => isProven), unprovenUrls };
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
