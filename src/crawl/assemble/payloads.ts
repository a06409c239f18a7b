import { CONTENT_KINDS, type ContentKind } from "../content.js";
import { NONE } from "../crawl.js";
import { idColumn, type PackedColumn } from "../part/columns.js";
import { CUT_SHORT, EMPTY_PAYLOAD, type ParsedBatch } from "../part/part.js";
import { listLength } from "../part/shared-lists.js";
import type { Catalogue } from "./catalogue.js";

/** A bot check links to little but its maker and its terms. */
const FEW_LINKS = 5;

/**
 * Where each record's parsed payload is: a batch, and a row in it. A revisit at its original's address shares the
 * original's row. At another address relative links lead elsewhere, so it needs a row of its own: see rereads.ts.
 */
export class Payloads {
  readonly #batches: PackedColumn;
  readonly #rows: PackedColumn;
  /** For each address, the most links that any of its captures has. */
  readonly #mostLinks: Uint32Array;

  constructor(
    private readonly catalogue: Catalogue,
    readonly batches: readonly ParsedBatch[],
    private readonly originals: PackedColumn,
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
      const key = this.parseKey(revisit);
      if (this.batch(revisit) && !parsed.has(key)) parsed.set(key, revisit);
      const { address } = catalogue.columns;
      // Mentions are kept as written, so they are the same at any address.
      const parsesAlike =
        this.kind(original) === this.kind(revisit) &&
        (address[original] === address[revisit] || this.kind(revisit) === "text");
      const sharesWith = parsed.get(key) ?? (parsesAlike ? original : revisit);
      this.#batches[revisit] = this.#batches[sharesWith];
      this.#rows[revisit] = this.#rows[sharesWith];
    }
    const most = (this.#mostLinks = new Uint32Array(catalogue.addressCount));
    for (let record = 0; record < catalogue.count; record++) {
      const address = catalogue.columns.address[record];
      if (address !== NONE) most[address] = Math.max(most[address], this.#linkCount(record));
    }
  }

  /** Equal for the records that have one payload, at one URL and of one type. Only the first of them is parsed. */
  parseKey(record: number): string {
    const { url, mime, status } = this.catalogue.columns;
    return [this.storedIn(record), url[record], mime[record], status[record]].join();
  }

  /** The record with this one's payload: its original, or itself. */
  storedIn(record: number): number {
    return this.originals[record] === NONE ? record : this.originals[record];
  }

  /** The batch with the record's parsed payload, if it has one. */
  batch(record: number): ParsedBatch | undefined {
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
  readonly bestFirst = (a: number, b: number): number => {
    const { date, url, blockChecksum } = this.catalogue.columns;
    return (
      this.#flawRank(a) - this.#flawRank(b) ||
      date[b] - date[a] ||
      url[a] - url[b] ||
      blockChecksum[a] - blockChecksum[b]
    );
  };

  /** 0 for a sound capture, and higher for a worse one. */
  #flawRank(record: number): number {
    if (!this.batch(record)) return 5;
    if (this.catalogue.hasFlag(record, EMPTY_PAYLOAD)) return 4;
    // Such as a `/` that only sends its reader on to `/index.php`.
    if (this.refresh(record) === this.catalogue.columns.address[record]) return 3;
    if (this.#isInterstitial(record)) return 2;
    return Number(this.catalogue.hasFlag(this.storedIn(record), CUT_SHORT));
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
