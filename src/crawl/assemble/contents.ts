import { contentKind } from "../content.js";
import { NONE } from "../crawl.js";
import { CUT, EMPTY_PAYLOAD, type Documents } from "../part.js";
import type { Catalogue } from "./catalogue.js";

/** Which parsed document each record has. A revisit at its original's address shares the original's. */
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
    const { address } = catalogue.columns;
    originals.forEach((original, revisit) => {
      if (original === NONE || this.batch(revisit) || address[original] !== address[revisit]) return;
      if (this.kind(revisit) !== this.kind(original)) return;
      this.#batches[revisit] = this.#batches[original];
      this.#rows[revisit] = this.#rows[original];
    });
  }

  /** The batch with the record's document, if it has one. */
  batch(record: number): Documents | undefined {
    return this.#batches[record] === NONE ? undefined : this.batches[this.#batches[record]];
  }

  row(record: number): number {
    return this.#rows[record];
  }

  kind(record: number): ReturnType<typeof contentKind> {
    const status = this.catalogue.columns.status[record];
    return status === 200 ? contentKind(this.catalogue.url(record), status, this.catalogue.mime(record)) : undefined;
  }

  /**
   * Orders the captures of a page, the best one first: one that has a body, then a whole one, then the latest.
   * Nothing here depends on where the records lie.
   */
  readonly preference = (a: number, b: number): number => {
    const { date, url } = this.catalogue.columns;
    return (
      this.#flaws(a) - this.#flaws(b) || date[b] - date[a] || url[a] - url[b] || this.#checksum(a) - this.#checksum(b)
    );
  };

  #flaws(record: number): number {
    if (!this.batch(record)) return 3;
    if (this.catalogue.has(record, EMPTY_PAYLOAD)) return 2;
    return Number(this.catalogue.has(this.originals[record] === NONE ? record : this.originals[record], CUT));
  }

  #checksum(record: number): number {
    return this.batch(record)?.checksum[this.row(record)] ?? 0;
  }
}
