import { describe } from "../archive/record.js";
import { countAssets, type AssetCount } from "../crawl/assets.js";
import { ANSWER_TYPES, NONE, type Crawl } from "../crawl/crawl.js";
import { countIn } from "../run/collections.js";
import type { Findings, Where } from "./findings.js";
import type { Provenance } from "./provenance.js";

/** What some archives hold of a crawl, and what they should hold with it. It knows nothing of how they were chosen. */
export class Holdings {
  /** The addresses that an archive can answer for. */
  readonly #answered = new Set<number>();
  /** Those that it holds for their own sake, each with the place of one of its records. */
  readonly #whole = new Map<number, Where>();
  /** The assets that have been reported as lost. */
  readonly #reported = new Set<number>();

  /** `copies` has the crawl's records that the archives hold, and `others` the URLs of their other captures. */
  constructor(
    readonly crawl: Crawl,
    private readonly copies: ReadonlyMap<number, readonly Where[]>,
    others: readonly string[],
    private readonly provenance: Provenance,
  ) {
    const { addresses, records } = crawl;
    const lenders = new Set<number>();
    for (const record of copies.keys()) {
      const original = records.original(record);
      if (original !== NONE && records.address(original) !== records.address(record))
        lenders.add(records.address(original));
    }
    for (const [record, places] of copies) {
      const address = records.address(record);
      if (address === NONE || !records.counts(record) || !ANSWER_TYPES.includes(records.type(record))) continue;
      for (const where of places) {
        const statement = provenance.statementOf(where.file);
        if (statement?.isRest || statement?.originalOnly?.has(addresses.text(address))) continue;
        this.#answered.add(address);
        // Where the archive does not say, any original of another address's revisit may be there for that alone.
        if ((statement?.originalOnly || !lenders.has(address)) && !this.#whole.has(address))
          this.#whole.set(address, where);
      }
    }
    for (const url of others) this.#answered.add(addresses.find(url));
  }

  has(address: number): boolean {
    return this.#answered.has(address);
  }

  addresses(): number[] {
    return [...this.#answered].filter((address) => address !== NONE);
  }

  /** The addresses of the pages that should replay with all that they load. */
  pages(): number[] {
    return this.#allPages().filter((page) => !this.provenance.statementOf(this.#whereIs(page).file)?.pagesOnly);
  }

  /** Every record that the crawl has for a held address is held too: each retry, range, request and spelling. */
  checkCaptures(findings: Findings): void {
    const { addresses, records } = this.crawl;
    const lostRequests = new Map<string, number>();
    for (const [address, where] of this.#whole) {
      const statement = this.provenance.statementOf(where.file);
      const captured = addresses.records(address);
      // Attachments of different pages share their URLs.
      if (records.subject(captured[0]) !== NONE) continue;
      for (const record of captured) {
        if (this.copies.has(record)) continue;
        const isAlone =
          records.type(record) === "request" &&
          records.capture(record).every((member) => this.copies.has(member) || records.type(member) === "request");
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

  #allPages(): number[] {
    return [...this.#whole.keys()].filter((address) => this.crawl.addresses.page(address) !== NONE);
  }

  #whereIs(address: number): Where {
    return this.#whole.get(address) ?? { file: "" };
  }
}
