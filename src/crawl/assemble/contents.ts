import { idColumn, type Column } from "../columns.js";
import { CONTENT_KINDS, type ContentKind } from "../content.js";
import { NONE } from "../crawl.js";
import { CUT, EMPTY_PAYLOAD, type Documents } from "../part.js";
import { listLength } from "../shared-lists.js";
import type { Catalogue } from "./catalogue.js";

/** A bot check links to little but its maker and its terms. */
const FEW_LINKS = 5;

/** Which parsed document each record has. A revisit shares one where it can, as at its original's address. */
export class Contents {
  readonly #batches: Column;
  readonly #rows: Column;
  /** For each address, the links of its fullest capture. */
  readonly #mostLinks: Uint32Array;

  constructor(
    private readonly catalogue: Catalogue,
    readonly batches: readonly Documents[],
    private readonly originals: Column,
  ) {
    this.#batches = idColumn(catalogue.count, batches.length, () => NONE);
    const mostRows = batches.reduce((most, batch) => Math.max(most, batch.record.length), 0);
    this.#rows = idColumn(catalogue.count, mostRows, () => 0);
    batches.forEach((batch, index) => {
      batch.record.forEach((record, row) => {
        this.#batches[record] = index;
        this.#rows[record] = row;
      });
    });
    const parsed = new Map<string, number>();
    for (let revisit = 0; revisit < catalogue.count; revisit++) {
      const original = originals[revisit];
      if (original === NONE) continue;
      const reading = this.reading(revisit);
      if (this.batch(revisit) && !parsed.has(reading)) parsed.set(reading, revisit);
      const { address } = catalogue.columns;
      // Mentions are kept as written, so they are the same at any address.
      const isAlike =
        this.kind(original) === this.kind(revisit) &&
        (address[original] === address[revisit] || this.kind(revisit) === "text");
      const twin = parsed.get(reading) ?? (isAlike ? original : revisit);
      this.#batches[revisit] = this.#batches[twin];
      this.#rows[revisit] = this.#rows[twin];
    }
    const most = (this.#mostLinks = new Uint32Array(catalogue.addressCount));
    for (let record = 0; record < catalogue.count; record++) {
      const address = catalogue.columns.address[record];
      if (address !== NONE) most[address] = Math.max(most[address], this.#linkCount(record));
    }
  }

  /** Equal for the records that have one payload, at one URL and of one type. Only the first of them is parsed. */
  reading(record: number): string {
    const { url, mime, status } = this.catalogue.columns;
    return [this.holder(record), url[record], mime[record], status[record]].join();
  }

  /** The record with this one's payload: its original, or itself. */
  holder(record: number): number {
    return this.originals[record] === NONE ? record : this.originals[record];
  }

  /** The batch with the record's document, if it has one. */
  batch(record: number): Documents | undefined {
    return this.#batches[record] === NONE ? undefined : this.batches[this.#batches[record]];
  }

  row(record: number): number {
    return this.#rows[record];
  }

  /** The address that the record's refresh leads to, or NONE. */
  refresh(record: number): number {
    return this.batch(record)?.refresh[this.row(record)] ?? NONE;
  }

  kind(record: number): ContentKind | undefined {
    return CONTENT_KINDS[this.catalogue.columns.kind[record]];
  }

  /**
   * Orders the captures of a page, the best one first: the one with the least flaw, then the latest.
   * Nothing here depends on where the records lie.
   */
  readonly preference = (a: number, b: number): number => {
    const { date, url, blockChecksum } = this.catalogue.columns;
    return (
      this.#flaws(a) - this.#flaws(b) || date[b] - date[a] || url[a] - url[b] || blockChecksum[a] - blockChecksum[b]
    );
  };

  #flaws(record: number): number {
    if (!this.batch(record)) return 5;
    if (this.catalogue.has(record, EMPTY_PAYLOAD)) return 4;
    // Such as a `/` that only sends its reader on to `/index.php`.
    if (this.refresh(record) === this.catalogue.columns.address[record]) return 3;
    if (this.#isInterstitial(record)) return 2;
    return Number(this.catalogue.has(this.holder(record), CUT));
  }

  /**
   * A bot check or a maintenance notice is served in a page's place, with status 200. It leads almost nowhere, where
   * another capture of the address has a menu.
   */
  #isInterstitial(record: number): boolean {
    const links = this.#linkCount(record);
    return links <= FEW_LINKS && links * 4 < this.#mostLinks[this.catalogue.columns.address[record]];
  }

  #linkCount(record: number): number {
    const links = this.batch(record)?.links;
    return links && this.kind(record) === "page" ? listLength(links, this.row(record)) : 0;
  }
}
