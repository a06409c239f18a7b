import { describe } from "../archive/record.js";
import { countAssets, type AssetCount } from "../crawl/assets.js";
import { ANSWER_TYPES, NONE, type Crawl } from "../crawl/crawl.js";
import { countIn, numbersWhere } from "../run/collections.js";
import type { Findings, Where } from "./findings.js";
import type { Provenance, Statement } from "./provenance.js";
import { NumberSet } from "./tables.js";

/** Records of the crawl that some archives hold, ascending. One that several files hold is listed for each. */
export interface Copies {
  records: Uint32Array;
  /** The place of the copy at an index of `records`. */
  whereOf(index: number): Where;
}

/** What some archives hold of a crawl, and what they should hold with it. It knows nothing of how they were chosen. */
export class Holdings {
  /** The addresses that an archive can answer for with the crawl's records. */
  readonly #answered: NumberSet;
  /** Those that it holds for their own sake, and the copies that they were listed from. */
  readonly #whole: NumberSet;
  readonly #wholeCopies: Uint32Array;
  /** The assets that have been reported as lost. */
  readonly #reported = new Set<number>();

  /** `others` has the addresses of the archives' captures that are not the crawl's. */
  constructor(
    readonly crawl: Crawl,
    private readonly copies: Copies,
    private readonly others: NumberSet,
    private readonly provenance: Provenance,
  ) {
    const { addresses, records } = crawl;
    const borrowers = copies.records.filter((record) => {
      const original = records.original(record);
      return original !== NONE && records.address(original) !== records.address(record);
    });
    const lenders = new NumberSet(borrowers.map((record) => records.address(records.original(record))));
    const addressOf = (copy: number): number => records.address(copies.records[copy]);
    const statementOf = (copy: number): Statement | undefined => provenance.statementOf(copies.whereOf(copy).file);
    const answers = numbersWhere(0, copies.records.length, (copy) => {
      const [record, address] = [copies.records[copy], addressOf(copy)];
      if (address === NONE || !records.counts(record) || !ANSWER_TYPES.includes(records.type(record))) return false;
      const statement = statementOf(copy);
      return (
        !statement?.isRest && !(statement?.originalOnly?.size && statement.originalOnly.has(addresses.text(address)))
      );
    });
    this.#answered = new NumberSet(answers.map(addressOf));
    // Where the archive does not say, any original of another address's revisit may be there for that alone.
    this.#wholeCopies = answers.filter((copy) => !lenders.has(addressOf(copy)) || statementOf(copy)?.originalOnly);
    this.#whole = new NumberSet(this.#wholeCopies.map(addressOf));
  }

  has(address: number): boolean {
    return this.#answered.has(address) || this.others.has(address);
  }

  addresses(): number[] {
    return [...this.#answered.values, ...this.others.values.filter((address) => !this.#answered.has(address))];
  }

  /** The addresses of the pages that should replay with all that they load. */
  pages(): number[] {
    return [...this.#allPages()].filter((page) => !this.provenance.statementOf(this.#whereIs(page).file)?.pagesOnly);
  }

  /** Every record that the crawl has for a held address is held too: each retry, range, request and spelling. */
  checkCaptures(findings: Findings): void {
    const { addresses, records } = this.crawl;
    const held = new NumberSet(this.copies.records);
    const lostRequests = new Map<string, number>();
    for (const address of this.#whole.values) {
      const where = this.#whereIs(address);
      const statement = this.provenance.statementOf(where.file);
      const captured = addresses.records(address);
      // Attachments of different pages share their URLs.
      if (records.subject(captured[0]) !== NONE) continue;
      for (const record of captured) {
        if (held.has(record)) continue;
        const isAlone =
          records.type(record) === "request" &&
          records.capture(record).every((member) => held.has(member) || records.type(member) === "request");
        if (isAlone && countIn(lostRequests, where.file) <= (statement?.withoutCredentials ?? 0)) continue;
        const name = describe({ type: records.type(record), url: records.url(record) });
        const loss = `The archive has this address, but only the crawl has ${name} of ${new Date(records.date(record)).toISOString()}.`;
        // A takedown takes a whole address, but for copies, and for the revisits of what it removes elsewhere.
        const isRevisit = records.capture(record).some((member) => records.original(member) !== NONE);
        const mayBeMeant = statement?.lacksCopies === true || (isRevisit && statement?.hasTakedowns === true);
        this.#report(findings, "lost-capture", loss, where, mayBeMeant);
      }
    }
  }

  /** The assets that its pages name. */
  assets(): AssetCount {
    return countAssets(this.crawl, this.#allPages(), (address) => this.has(address));
  }

  checkAssets(findings: Findings): void {
    for (const [asset, page] of this.assets().absent) {
      if (!this.provenance.statementOf(this.#whereIs(page).file)?.pagesOnly) this.reportLoss(findings, page, asset);
    }
  }

  /** Reports an asset once, for the first page that is found to load it. */
  reportLoss(findings: Findings, page: number, asset: number): void {
    if (this.#reported.has(asset)) return;
    this.#reported.add(asset);
    const { addresses } = this.crawl;
    const loss = `${addresses.url(page)} loads ${addresses.url(asset)}, which only the crawl has.`;
    const where = this.#whereIs(page);
    this.#report(findings, "lost-asset", loss, where, this.provenance.statementOf(where.file)?.hasTakedowns === true);
  }

  warn(findings: Findings, page: number, code: string, message: string): void {
    findings.add("warning", code, `${this.crawl.addresses.url(page)} ${message}`, this.#whereIs(page));
  }

  #report(findings: Findings, code: string, loss: string, where: Where, mayBeMeant: boolean): void {
    if (mayBeMeant) findings.add("warning", code, `${loss} A takedown may have kept it out.`, where);
    else findings.add("error", code, loss, where);
  }

  #allPages(): Uint32Array {
    return this.#whole.values.filter((address) => this.crawl.addresses.page(address) !== NONE);
  }

  #whereIs(address: number): Where {
    const index = this.#whole.indexOf(address);
    return index < 0 ? { file: "" } : this.copies.whereOf(this.#wholeCopies[index]);
  }
}
