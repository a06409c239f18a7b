import { describeRecord } from "../../archive/record.js";
import { countAssets, type AssetCount } from "../../crawl/assets.js";
import { ANSWER_TYPES, NONE, type Crawl } from "../../crawl/crawl.js";
import { countIn, numbersWhere } from "../../run/collections.js";
import type { Findings, Where } from "../findings.js";
import type { OwnWarcinfo, Provenance } from "../provenance.js";
import { PackedSet } from "./packed-set.js";
import type { CopiedRecords } from "./record-pairs.js";

/**
 * What some archives hold of a crawl, and what they should therefore hold too: every capture of those addresses, and
 * the assets of those pages. The selection works that out as well. It is done anew here on purpose, from the crawl
 * alone, so that a mistake there shows.
 */
export class Holdings {
  /** The addresses for which the archives have a response, resource or revisit of the crawl. */
  readonly #replayable: PackedSet;
  /** Those of them that are not there only as the originals of revisits, and the copies that they were listed from. */
  readonly #primary: PackedSet;
  readonly #primaryCopies: Uint32Array;
  readonly #reportedAssets = new Set<number>();

  /** `otherAddresses` are those of the archives' captures that the crawl does not have, or has with other bytes. */
  constructor(
    readonly crawl: Crawl,
    private readonly copies: CopiedRecords,
    private readonly otherAddresses: PackedSet,
    private readonly provenance: Provenance,
  ) {
    const { addresses, records } = crawl;
    const revisitsOfOthers = copies.records.filter((record) => {
      const original = records.original(record);
      return original !== NONE && records.address(original) !== records.address(record);
    });
    const originalAddresses = new PackedSet(
      revisitsOfOthers.map((record) => records.address(records.original(record))),
    );
    const addressOf = (copy: number): number => records.address(copies.records[copy]);
    const warcinfoOf = (copy: number): OwnWarcinfo | undefined => provenance.warcinfoOf(copies.whereOf(copy).file);
    const replayableCopies = numbersWhere(0, copies.records.length, (copy) => {
      const [record, address] = [copies.records[copy], addressOf(copy)];
      if (address === NONE || !records.counts(record) || !ANSWER_TYPES.includes(records.type(record))) return false;
      const warcinfo = warcinfoOf(copy);
      const isOriginalOnly = warcinfo?.originalOnly?.size && warcinfo.originalOnly.has(addresses.text(address));
      return !warcinfo?.isRest && !isOriginalOnly;
    });
    this.#replayable = new PackedSet(replayableCopies.map(addressOf));
    // If the warcinfo does not list them, any original of a revisit at another address may be there for that alone.
    this.#primaryCopies = replayableCopies.filter(
      (copy) => !originalAddresses.has(addressOf(copy)) || warcinfoOf(copy)?.originalOnly,
    );
    this.#primary = new PackedSet(this.#primaryCopies.map(addressOf));
  }

  has(address: number): boolean {
    return this.#replayable.has(address) || this.otherAddresses.has(address);
  }

  addresses(): number[] {
    return [
      ...this.#replayable.values,
      ...this.otherAddresses.values.filter((address) => !this.#replayable.has(address)),
    ];
  }

  /** The addresses of the pages that should replay with all that they load. */
  pages(): number[] {
    return [...this.#allPages()].filter((page) => !this.provenance.warcinfoOf(this.#whereIs(page).file)?.pagesOnly);
  }

  /** A held address must have all of the crawl's records for it: each retry, range, request and spelling. */
  checkCaptures(findings: Findings): void {
    const { addresses, records } = this.crawl;
    const held = new PackedSet(this.copies.records);
    const lostRequests = new Map<string, number>();
    for (const address of this.#primary.values) {
      const where = this.#whereIs(address);
      const warcinfo = this.provenance.warcinfoOf(where.file);
      const captured = addresses.records(address);
      // Records about different pages, such as their screenshots, can share a URL, and need not be held together.
      if (records.subject(captured[0]) !== NONE) continue;
      for (const record of captured) {
        if (held.has(record)) continue;
        const isOnlyRequestLost =
          records.type(record) === "request" &&
          records.capture(record).every((member) => held.has(member) || records.type(member) === "request");
        // `--no-credentials` leaves out requests, and the warcinfo says how many.
        if (isOnlyRequestLost && countIn(lostRequests, where.file) <= (warcinfo?.withoutCredentials ?? 0)) continue;
        const name = describeRecord({ type: records.type(record), url: records.url(record) });
        const loss = `The archive has this address, but only the crawl has ${name} of ${new Date(records.date(record)).toISOString()}.`;
        // A takedown removes whole addresses. Only copies, and revisits of what it removes, go one by one.
        const isRevisit = records.capture(record).some((member) => records.original(member) !== NONE);
        const mayBeTakedown = warcinfo?.mayLackCaptures === true || (isRevisit && warcinfo?.hasTakedowns === true);
        this.#report(findings, "lost-capture", loss, where, mayBeTakedown);
      }
    }
  }

  /** The assets that its pages name. */
  assets(): AssetCount {
    return countAssets(this.crawl, this.#allPages(), (address) => this.has(address));
  }

  checkAssets(findings: Findings): void {
    for (const [asset, page] of this.assets().absent) {
      if (!this.provenance.warcinfoOf(this.#whereIs(page).file)?.pagesOnly) this.reportLostAsset(findings, page, asset);
    }
  }

  /** Reports an asset once, for the first page that is found to load it. */
  reportLostAsset(findings: Findings, page: number, asset: number): void {
    if (this.#reportedAssets.has(asset)) return;
    this.#reportedAssets.add(asset);
    const { addresses } = this.crawl;
    const loss = `${addresses.url(page)} loads ${addresses.url(asset)}, which only the crawl has.`;
    const where = this.#whereIs(page);
    this.#report(findings, "lost-asset", loss, where, this.provenance.warcinfoOf(where.file)?.hasTakedowns === true);
  }

  warn(findings: Findings, page: number, code: string, message: string): void {
    findings.add("warning", code, `${this.crawl.addresses.url(page)} ${message}`, this.#whereIs(page));
  }

  #report(findings: Findings, code: string, loss: string, where: Where, mayBeTakedown: boolean): void {
    if (mayBeTakedown) findings.add("warning", code, `${loss} A takedown may have kept it out.`, where);
    else findings.add("error", code, loss, where);
  }

  #allPages(): Uint32Array {
    return this.#primary.values.filter((address) => this.crawl.addresses.page(address) !== NONE);
  }

  #whereIs(address: number): Where {
    const index = this.#primary.indexOf(address);
    return index < 0 ? { file: "" } : this.copies.whereOf(this.#primaryCopies[index]);
  }
}
