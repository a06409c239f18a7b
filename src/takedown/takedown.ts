// What goes with the addresses that a person takes down, and what of them is left in the records that stay.
import { ANSWER_TYPES, NONE, type Crawl } from "../crawl/crawl.js";
import { lookupOf } from "../crawl/lookup.js";
import { dependentsOf, isCode, type Dependents, type Remainder } from "../export/select/dependents.js";
import { addTo, groupBy } from "../run/collections.js";
import type { Run } from "../run/run.js";
import { folderOf } from "../url/folders.js";
import { canonicalKey } from "../url/key.js";
import type { RemovalReason } from "./reasons.js";
import { findTraces, type ListedText, type Traces } from "./search/traces.js";
import type { Sought } from "./search/wanted.js";
import { isPicture, sizeFinder } from "./sizes.js";

export interface Cause {
  readonly reason: RemovalReason;
  /** The address that it goes with, or its own if it is named. */
  readonly of: number;
}

/** The archive to take them out of. */
export interface Holdings extends Remainder {
  /** Ascending. */
  readonly records: readonly number[];
  /** Whether a person has said that an address stays, though it goes with another. */
  readonly spares: (address: number, of: number) => boolean;
  /** The text in a WACZ's page lists. */
  readonly listedTexts?: () => AsyncIterable<ListedText>;
}

export class Takedown {
  /** The addresses that go, with all their captures. */
  readonly addresses = new Map<number, Cause>();
  /** The records that go, though their address may stay. */
  readonly records = new Map<number, Cause>();
  /** As `dependentsOf` last gave them. */
  readonly contested = new Set<number>();
  shared: Dependents["shared"] = new Map();
  /** By picture that stays since a page uses it, another size of it that went. */
  readonly keptSizes = new Map<number, number>();
  readonly #held: ReadonlySet<number>;
  readonly #revisits: ReadonlyMap<number, number[]>;
  #sizesOf: (picture: number) => number[] = () => [];

  constructor(
    readonly crawl: Crawl,
    private readonly holdings: Holdings,
  ) {
    const { records } = crawl;
    this.#held = new Set(holdings.addresses);
    const revisits = holdings.records.filter((record) => records.original(record) !== NONE);
    this.#revisits = groupBy(revisits, (revisit) => records.original(revisit));
  }

  /** Takes out the addresses with all that goes with them, and searches the rest. */
  async takeOut(named: Iterable<number>, jobs: number | undefined, run: Run): Promise<Traces> {
    const { crawl, addresses } = this;
    for (const address of named) addresses.set(address, { reason: "named", of: address });
    for (const address of [...addresses.keys()]) this.#addSpelledTarget(address);
    const pictures = [...addresses.keys()].filter((address) => isPicture(crawl, address));
    const held = [...this.#held].filter((address) => isPicture(crawl, address));
    this.#sizesOf = await sizeFinder(crawl, held, this.#pagesShowing(new Set(pictures)), run.signal);
    for (const picture of pictures) for (const size of this.#sizesOf(picture)) this.#add(size, "size", picture);
    this.#settle();

    const records = this.holdings.records.filter((record) => !this.causeOf(record));
    const { listedTexts } = this.holdings;
    const rest = { addresses: new Set(this.staying()), records, revisits: this.#revisits, listedTexts };
    const traces = await findTraces(crawl, this.#sought(), rest, jobs, run);
    const count = addresses.size;
    for (const { address, form, of } of traces.forms) this.#add(address, form, of);
    if (addresses.size > count) this.#settle();
    for (const address of traces.declared) {
      const cause = addresses.get(address);
      if (cause?.reason === "only-used") addresses.set(address, { ...cause, reason: "alternate" });
    }
    return traces;
  }

  /** Takes out the captures that hold copies, and leaves an address's other captures. */
  takeOutCopies(copies: Iterable<{ record: number; of: number }>): void {
    const { records } = this.crawl;
    for (const [picture, of] of this.keptSizes) this.#add(picture, "copy", of);
    for (const { record, of } of copies) {
      const address = records.address(record);
      if (address !== NONE && this.holdings.spares(address, of)) continue;
      // A page's extracted text can hold what its markup does not.
      if (records.subject(record) === NONE) this.#addCapture(record, { reason: "copy", of });
      else if (!this.causeOf(record)) this.records.set(record, { reason: "copy", of });
    }
    this.#settle();
  }

  /** Undefined for a record that stays. */
  causeOf(record: number): Cause | undefined {
    const { records } = this.crawl;
    const subject = records.subject(record);
    if (this.addresses.has(subject)) return { reason: "description", of: subject };
    const [own, ofAddress] = [this.records.get(record), this.addresses.get(records.address(record))];
    return own?.reason === "description" ? own : (ofAddress ?? own);
  }

  staying(): number[] {
    return [...this.#held].filter((address) => !this.addresses.has(address));
  }

  /** Adds what cannot stay without what is gone, until there is no more. */
  #settle(): void {
    let count;
    do {
      count = this.addresses.size;
      this.#addRedirectsAndRevisits();
      const suspects = new Map<number, number>();
      for (const picture of this.addresses.keys())
        for (const size of this.#sizesOf(picture)) suspects.set(size, picture);
      const gone = new Set(this.addresses.keys());
      const { only, contested, shared } = dependentsOf(this.crawl, gone, this.holdings, suspects);
      for (const [file, of] of only)
        this.addresses.set(file, { reason: suspects.has(file) ? "size" : "only-used", of });
      for (const file of contested) this.contested.add(file);
      this.shared = shared;
      this.keptSizes.clear();
      for (const [size, of] of suspects)
        if (this.#held.has(size) && !this.addresses.has(size)) this.keptSizes.set(size, of);
    } while (this.addresses.size > count);
  }

  #addRedirectsAndRevisits(): void {
    const { addresses, records } = this.crawl;
    const redirectsTo = new Map<number, number[]>();
    for (const file of this.#held) {
      const targets = lookupOf(this.crawl).redirects(file);
      // One that led elsewhere at another time is still of use.
      if (targets.length === 1 && !lookupOf(this.crawl).succeeded(file)) addTo(redirectsTo, targets[0], file);
    }
    // A map's iterator also visits what is added meanwhile.
    for (const [address, cause] of this.addresses) {
      for (const redirect of redirectsTo.get(address) ?? []) this.#add(redirect, "redirect", address);
      for (const record of addresses.records(address)) this.#addCapture(record, cause);
    }
    for (const [record, cause] of this.records) {
      const address = records.address(record);
      for (const revisit of this.#revisits.get(record) ?? [])
        this.#addCapture(revisit, { reason: "revisit", of: address });
      if (address === NONE || this.addresses.has(address) || records.subject(record) !== NONE) continue;
      const isLeft = (other: number): boolean => ANSWER_TYPES.includes(records.type(other)) && !this.records.has(other);
      if (!addresses.records(address).some(isLeft)) this.addresses.set(address, cause);
    }
  }

  #addCapture(record: number, cause: Cause): void {
    const { records } = this.crawl;
    for (const member of this.records.has(record) ? [] : records.capture(record)) {
      const isNote = records.subject(member) !== NONE && member !== record;
      this.records.set(member, isNote ? { reason: "description", of: records.address(record) } : cause);
    }
  }

  #add(address: number, reason: RemovalReason, of: number): void {
    if (!this.addresses.has(address) && !this.holdings.spares(address, of)) this.addresses.set(address, { reason, of });
  }

  /** Whoever names `/people/ann`, which redirects to `/people/ann/`, means the page. */
  #addSpelledTarget(address: number): void {
    const { addresses } = this.crawl;
    const landing = addresses.landing(address);
    if (landing === address || addresses.records(landing).length === 0) return;
    if (canonicalKey(addresses.url(landing)) === canonicalKey(addresses.url(address)))
      this.#add(landing, "spelling", address);
  }

  /** The pages whose markup can tie the pictures that go to their other sizes. */
  #pagesShowing(pictures: ReadonlySet<number>): number[] {
    const { addresses } = this.crawl;
    const lookup = lookupOf(this.crawl);
    const shows = (page: number): boolean =>
      addresses.referenced(page).some((asset) => pictures.has(lookup.landing(lookup.target(asset))));
    const showing = pictures.size > 0 ? this.staying().filter(shows) : [];
    return [...this.addresses.keys(), ...showing].filter((address) => addresses.page(address) !== NONE);
  }

  /**
   * A library is no part of what a page says, and another copy of it is no leak. Nor is the text of a frame from
   * elsewhere, such as a video's player or another page's preview.
   */
  #sought(): Sought[] {
    const { addresses, records } = this.crawl;
    const isProse = (record: number): boolean =>
      records.kind(record) === "page" || records.mime(record) === "text/plain";
    return [...this.addresses].flatMap(([address, { reason, of }]): Sought[] => {
      if (reason === "named" || reason === "spelling") return [[address, !isCode(this.crawl, address)]];
      if (reason === "redirect" || isCode(this.crawl, address)) return [];
      const isBeside = addresses.text(address).startsWith(folderOf(addresses.text(of)));
      return [[address, isBeside && addresses.records(address).some(isProse)]];
    });
  }
}
