import { createHash } from "node:crypto";
import { convertedUrl, ORIGINAL_LENGTH, REPAIRED_FIELDS } from "../../archive/new-header.js";
import { describeRecord, field, type ArchiveRecord } from "../../archive/record.js";
import type { Seeker } from "../../archive/seeker.js";
import { ANSWER_TYPES } from "../../crawl/crawl.js";
import { numbersWhere } from "../../run/collections.js";
import { detach } from "../../run/detach.js";
import { Arena, keyOf, keyOfBytes } from "../arena.js";
import type { Findings } from "../findings.js";
import { recordIdOf, type RecordPlaces } from "../reading.js";

/**
 * Checks that each record of an archive is one of the crawl's. A copy has the same header and block. A repaired record
 * has the same block, and the same fields but those that state its length and digests. A converted ARC record has the
 * same block, URL, date and IP address. The headers are compared as read, and not rebuilt with the writer's code, which
 * is what is being checked.
 */
export class UnchangedCheck {
  readonly #arena = new Arena();
  /** The ids of the copies, and whether the crawl has each. */
  readonly #ids = this.#arena.numberedKeys();
  readonly #isInCrawl = this.#arena.array(Uint8Array);
  /** By a copy's row in `places`. */
  readonly #copies = {
    ids: this.#arena.array(Uint32Array),
    isOurs: this.#arena.array(Uint8Array),
    isMatched: this.#arena.array(Uint8Array),
  };
  /**
   * A content key is a hash of a header and a block. Each has a linked list of its copies, the last first. Links are
   * numbered from 1, and 0 ends a list. `PackedLists` would not do, since `#matchCopies` takes links out.
   */
  readonly #contentKeys = this.#arena.numberedKeys();
  readonly #firstLinks = this.#arena.array(Uint32Array);
  readonly #links = { count: 0, copies: this.#arena.array(Uint32Array), next: this.#arena.array(Uint32Array) };

  /** It adds each copy to `places`. A copy can be a converted record only if the crawl `hasArc`. */
  constructor(
    private readonly places: RecordPlaces,
    private readonly hasArc: boolean,
  ) {}

  async noteCopy(record: ArchiveRecord, seeker: Seeker, isOurs: boolean): Promise<void> {
    const copy = this.places.add(record, seeker.source);
    this.#copies.ids.set(copy, this.#ids.add(keyOf(recordIdOf(record))));
    this.#copies.isOurs.set(copy, Number(isOurs));
    const block = await blockKey(record, seeker);
    const headers = [exactHeader(record)];
    if (this.hasArc) headers.push(arcHeader(record));
    if (record.fields.has(ORIGINAL_LENGTH.toLowerCase())) headers.push(headerBeforeRepair(record));
    for (const header of headers) {
      const [contentKey, link] = [this.#contentKeys.add(keyOf(header, block)), ++this.#links.count];
      this.#links.copies.set(link, copy);
      this.#links.next.set(link, this.#firstLinks.get(contentKey));
      this.#firstLinks.set(contentKey, link);
    }
  }

  /** Returns the rows in `places` of the copies of a record of the crawl. Call it once all copies are noted. */
  async noteCrawlRecord(record: ArchiveRecord, seeker: Seeker): Promise<number[]> {
    const isArc = seeker.source.format === "arc";
    if (!isArc) {
      const id = this.#ids.find(keyOf(recordIdOf(record)));
      if (!id) return [];
      this.#isInCrawl.set(id, 1);
    }
    const block = await blockKey(record, seeker);
    const copies = this.#matchCopies(keyOf(isArc ? arcHeader(record) : exactHeader(record), block));
    return record.cut && !isArc ? copies.concat(this.#matchCopies(keyOf(headerBeforeRepair(record), block))) : copies;
  }

  /**
   * Reports the records that the crawl does not have, and returns the URLs of the captures among them. Call it last.
   */
  async finish(findings: Findings, signal: AbortSignal): Promise<{ unchangedCount: number; unmatchedUrls: string[] }> {
    const { ids, isOurs, isMatched } = this.#copies;
    const isInCrawl = (copy: number): boolean => this.#isInCrawl.get(ids.get(copy)) === 1;
    const unmatched = numbersWhere(0, this.places.count, (copy) => !isMatched.get(copy));
    const faulty = unmatched.filter((copy) => !isOurs.get(copy) || isInCrawl(copy));
    const unmatchedUrls: string[] = [];
    for await (const [copy, header] of this.places.headersOf(faulty, signal)) {
      const [name, where] = [describeRecord(header), this.places.whereOf(copy)];
      if (isInCrawl(copy)) findings.add("error", "changed-record", `The crawl has ${name} with other bytes.`, where);
      else findings.add("error", "foreign-record", `The crawl does not have ${name}.`, where);
      if (ANSWER_TYPES.includes(header.type)) unmatchedUrls.push(detach(header.url));
    }
    this.#arena.release();
    return { unchangedCount: this.places.count - unmatched.length, unmatchedUrls };
  }

  /** Marks the copies that have a content key as matched, and returns the last of them in each file. */
  #matchCopies(contentKey: string): number[] {
    const { copies, next } = this.#links;
    const found: number[] = [];
    let lastKept = 0;
    for (let link = this.#firstLinks.get(this.#contentKeys.find(contentKey)); link; link = next.get(link)) {
      const copy = copies.get(link);
      this.#copies.isMatched.set(copy, 1);
      // A file's other copies leave the list, or a record that the crawl has many times would take quadratic time.
      if (lastKept && this.places.fileOf(copies.get(lastKept)) === this.places.fileOf(copy)) {
        next.set(lastKept, next.get(link));
      } else {
        found.push(copy);
        lastKept = link;
      }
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

/** What an ARC record and its conversion to WARC have in common. */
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
