import { createHash } from "node:crypto";
import { convertedUrl, ORIGINAL_LENGTH, REPAIRED_FIELDS } from "../archive/new-header.js";
import { describe, field, type ArchiveRecord } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { ANSWER_TYPES } from "../crawl/crawl.js";
import { detach } from "../features/detach.js";
import { numbersWhere } from "../run/collections.js";
import type { Findings } from "./findings.js";
import { idOf, keyOf, keyOfBytes } from "./key.js";
import type { Places } from "./places.js";
import { Tables } from "./tables.js";

/**
 * Proves that each record of an archive is one of a crawl's. A copy has the same header and block. A repaired record
 * has the same block, and the same fields but those that state its length and digests. A converted ARC record has the
 * same block, URL, date and IP address.
 */
export class Unchanged {
  readonly #tables = new Tables();
  /** The ids of the copies, and whether the crawl has each. */
  readonly #ids = this.#tables.keys();
  readonly #isInCrawl = this.#tables.column(Uint8Array);
  /** By a copy's row in `places`. */
  readonly #copies = {
    ids: this.#tables.column(Uint32Array),
    isOurs: this.#tables.column(Uint8Array),
    isProven: this.#tables.column(Uint8Array),
  };
  /** Each fingerprint leads to a list of its copies, the last first. Links are numbered from 1, and 0 ends a list. */
  readonly #fingerprints = this.#tables.keys();
  readonly #firstLinks = this.#tables.column(Uint32Array);
  readonly #links = { count: 0, copies: this.#tables.column(Uint32Array), next: this.#tables.column(Uint32Array) };

  /** It adds each copy to `places`. Only for a crawl that `hasArc` may a copy be a converted record. */
  constructor(
    private readonly places: Places,
    private readonly hasArc: boolean,
  ) {}

  async noteCopy(record: ArchiveRecord, seeker: Seeker, isOurs: boolean): Promise<void> {
    const copy = this.places.add(record, seeker.source);
    this.#copies.ids.set(copy, this.#ids.add(keyOf(idOf(record))));
    this.#copies.isOurs.set(copy, Number(isOurs));
    const block = await blockKey(record, seeker);
    const headers = [exactHeader(record)];
    if (this.hasArc) headers.push(arcHeader(record));
    if (record.fields.has(ORIGINAL_LENGTH.toLowerCase())) headers.push(headerBeforeRepair(record));
    for (const header of headers) {
      const [fingerprint, link] = [this.#fingerprints.add(keyOf(header, block)), ++this.#links.count];
      this.#links.copies.set(link, copy);
      this.#links.next.set(link, this.#firstLinks.get(fingerprint));
      this.#firstLinks.set(fingerprint, link);
    }
  }

  /** Returns the rows in `places` of the copies of a record of the crawl. Call it once all copies are noted. */
  async noteCrawlRecord(record: ArchiveRecord, seeker: Seeker): Promise<number[]> {
    const isArc = seeker.source.format === "arc";
    if (!isArc) {
      const id = this.#ids.find(keyOf(idOf(record)));
      if (!id) return [];
      this.#isInCrawl.set(id, 1);
    }
    const block = await blockKey(record, seeker);
    const copies = this.#prove(keyOf(isArc ? arcHeader(record) : exactHeader(record), block));
    return record.cut && !isArc ? copies.concat(this.#prove(keyOf(headerBeforeRepair(record), block))) : copies;
  }

  /** Returns how many records are proven, and the URLs of the captures that are not. Nothing can be noted after it. */
  async finish(findings: Findings, signal: AbortSignal): Promise<{ proven: number; unprovenUrls: string[] }> {
    const { ids, isOurs, isProven } = this.#copies;
    const isInCrawl = (copy: number): boolean => this.#isInCrawl.get(ids.get(copy)) === 1;
    const unproven = numbersWhere(0, this.places.count, (copy) => !isProven.get(copy));
    const faulty = unproven.filter((copy) => !isOurs.get(copy) || isInCrawl(copy));
    const unprovenUrls: string[] = [];
    for await (const [copy, header] of this.places.headersOf(faulty, signal)) {
      const [name, where] = [describe(header), this.places.whereOf(copy)];
      if (isInCrawl(copy)) findings.add("error", "changed-record", `The crawl has ${name} with other bytes.`, where);
      else findings.add("error", "foreign-record", `The crawl does not have ${name}.`, where);
      if (ANSWER_TYPES.includes(header.type)) unprovenUrls.push(detach(header.url));
    }
    this.#tables.release();
    return { proven: this.places.count - unproven.length, unprovenUrls };
  }

  /** Marks the copies that have a fingerprint, and returns the last of them in each file. */
  #prove(fingerprint: string): number[] {
    const { copies, next } = this.#links;
    const found: number[] = [];
    let kept = 0;
    for (let link = this.#firstLinks.get(this.#fingerprints.find(fingerprint)); link; link = next.get(link)) {
      const copy = copies.get(link);
      this.#copies.isProven.set(copy, 1);
      // The others leave the list, so that a record that the crawl has many times does not pass them each time.
      if (kept && this.places.fileOf(copies.get(kept)) === this.places.fileOf(copy)) next.set(kept, next.get(link));
      else found.push(copies.get((kept = link)));
    }
    return found.reverse();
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
  if (record.block.length === record.blockLength) return keyOfBytes(record.block);
  const hash = createHash("sha256");
  for await (const bytes of seeker.blockOf(record)) hash.update(bytes);
  return hash.digest("binary");
}
