import { contentKind, type ContentKind } from "../content.js";
import { NONE } from "../crawl.js";
import { CUT, EMPTY_PAYLOAD, type Documents } from "../part.js";
import type { Catalogue } from "./catalogue.js";

/** Which parsed document each record has. A revisit shares one where it can, as at its original's address. */
export class Contents {
  readonly #batches: Int32Array;
  readonly #rows: Int32Array;

  constructor(
    private readonly catalogue: Catalogue,
    readonly batches: readonly Documents[],
    private readonly originals: Int32Array,
  ) {
    this.#batches = new Int32Array(catalogue.count).fill(NONE);
    this.#rows = new Int32Array(catalogue.count);
    batches.forEach((batch, index) => {
      batch.record.forEach((record, row) => {
        this.#batches[record] = index;
        this.#rows[record] = row;
      });
    });
    const parsed = new Map<string, number>();
    originals.forEach((original, revisit) => {
      if (original === NONE) return;
      const reading = this.reading(revisit);
      if (this.batch(revisit) && !parsed.has(reading)) parsed.set(reading, revisit);
      const { address } = catalogue.columns;
      const isAlike = address[original] === address[revisit] && this.kind(original) === this.kind(revisit);
      const twin = parsed.get(reading) ?? (isAlike ? original : revisit);
      this.#batches[revisit] = this.#batches[twin];
      this.#rows[revisit] = this.#rows[twin];
    });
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

  /** The address that the record's meta refresh leads to, or NONE. */
  refresh(record: number): number {
    return this.batch(record)?.refresh[this.row(record)] ?? NONE;
  }

  kind(record: number): ContentKind | undefined {
    const status = this.catalogue.columns.status[record];
    return status === 200 ? contentKind(this.catalogue.url(record), status, this.catalogue.mime(record)) : undefined;
  }

  /**
   * Orders the captures of a page, the best one first: the one with the least flaw, then the latest.
   * Nothing here depends on where the records lie.
   */
  readonly preference = (a: number, b: number): number => {
    const { date, url } = this.catalogue.columns;
    return (
      this.#flaws(a) - this.#flaws(b) || date[b] - date[a] || url[a] - url[b] || this.#checksum(a) - this.#checksum(b)
    );
  };

  #flaws(record: number): number {
    if (!this.batch(record)) return 4;
    if (this.catalogue.has(record, EMPTY_PAYLOAD)) return 3;
    // Such as a `/` that only sends its reader on to `/index.php`.
    if (this.refresh(record) === this.catalogue.columns.address[record]) return 2;
    return Number(this.catalogue.has(this.holder(record), CUT));
  }

  #checksum(record: number): number {
    return this.batch(record)?.checksum[this.row(record)] ?? 0;
  }
}
