// Taking URLs down: what must go with them, and what of them is left in the records that stay. This file decides what
// goes, for both `remove` and `filter`.
//
// picture-sizes.ts   the other sizes of a picture
// search/            the search of what stays for copies, and for the same page at other URLs
// content.ts         reads records again for those two
// leftovers.ts       what is left and what is broken, as a result lists it
// reasons.ts         the reasons for a removal
// overrides.ts       a takedown by `out` overrides, in `filter`
// remove/            a takedown on finished archives, and the archives that `remove` writes
import { ANSWER_TYPES, NONE, type Crawl } from "../crawl/crawl.js";
import { lookupOf } from "../crawl/lookup.js";
import { dependentsOf, type Dependents, type Remainder } from "../export/select/dependents.js";
import { isCode } from "../export/usage/file-kinds.js";
import { addTo, groupBy } from "../run/collections.js";
import type { Run } from "../run/run.js";
import { folderOf } from "../url/address.js";
import { canonicalKey } from "../url/canonical-key.js";
import { isPicture, sizeFinder } from "./picture-sizes.js";
import type { RemovalReason } from "./reasons.js";
import type { AddressToFind } from "./search/removed-content.js";
import { searchRemaining, type MetadataText, type SearchResults } from "./search/search.js";

/** Why an address or a record goes. */
export interface Cause {
  readonly reason: RemovalReason;
  /** The address that it goes with, or its own if it is named. */
  readonly of: number;
}

/** The archive that something is taken out of. */
export interface ArchiveContents extends Remainder {
  /** Ascending. */
  readonly records: readonly number[];
  /** Whether an `in` row keeps an address that would go with `of`. */
  readonly isProtected: (address: number, of: number) => boolean;
  /** The text in its page lists and descriptions, which is searched too. */
  readonly metadataTexts?: () => AsyncIterable<MetadataText>;
}

/** Call `takeOut` once, and then perhaps `takeOutCopies`. `causeOf` then tells which records go. */
export class Takedown {
  /** The addresses that go, with all their captures. */
  readonly addresses = new Map<number, Cause>();
  /** The records that go, though their address may stay. */
  readonly records = new Map<number, Cause>();
  /** The files that go, though something that stays may need them. */
  readonly closeCalls = new Set<number>();
  /** The files that stay because others use them too, each with the removed address that used it. */
  shared: Dependents["shared"] = new Map();
  /** The pictures that stay because a page uses them, each with another size of it that goes. */
  readonly keptSizes = new Map<number, number>();
  readonly #heldAddresses: ReadonlySet<number>;
  /** By the record that holds their content. */
  readonly #revisits: ReadonlyMap<number, number[]>;
  #sizesOf: (picture: number) => number[] = () => [];

  constructor(
    readonly crawl: Crawl,
    private readonly archive: ArchiveContents,
  ) {
    const { records } = crawl;
    this.#heldAddresses = new Set(archive.addresses);
    const revisits = archive.records.filter((record) => records.original(record) !== NONE);
    this.#revisits = groupBy(revisits, (revisit) => records.original(revisit));
  }

  /** Takes out the named addresses with all that goes with them, and searches what stays. */
  async takeOut(named: Iterable<number>, jobs: number | undefined, run: Run): Promise<SearchResults> {
    const { crawl, addresses } = this;
    for (const address of named) addresses.set(address, { reason: "named", of: address });
    for (const address of [...addresses.keys()]) this.#addRespelledTarget(address);
    const pictures = [...addresses.keys()].filter((address) => isPicture(crawl, address));
    const heldPictures = [...this.#heldAddresses].filter((address) => isPicture(crawl, address));
    this.#sizesOf = await sizeFinder(crawl, heldPictures, this.#pagesShowing(new Set(pictures)), run.signal);
    for (const picture of pictures) for (const size of this.#sizesOf(picture)) this.#add(size, "size", picture);
    this.#addDependents();

    const records = this.archive.records.filter((record) => !this.causeOf(record));
    const { metadataTexts } = this.archive;
    const remaining = { addresses: new Set(this.staying()), records, revisits: this.#revisits, metadataTexts };
    const results = await searchRemaining(crawl, this.#addressesToFind(), remaining, jobs, run);
    const count = addresses.size;
    for (const { address, reason, of } of results.variants) this.#add(address, reason, of);
    if (addresses.size > count) this.#addDependents();
    // A page's JSON has gone as a file that only it uses. If the page declares it, "alternate" says more.
    for (const address of results.declaredAlternates) {
      const cause = addresses.get(address);
      if (cause?.reason === "only-used") addresses.set(address, { ...cause, reason: "alternate" });
    }
    return results;
  }

  /** Takes out the captures that hold copies, and leaves an address's other captures. */
  takeOutCopies(copies: Iterable<{ record: number; of: number }>): void {
    const { records } = this.crawl;
    for (const [picture, of] of this.keptSizes) this.#add(picture, "copy", of);
    for (const { record, of } of copies) {
      const address = records.address(record);
      if (address !== NONE && this.archive.isProtected(address, of)) continue;
      // A page's extracted text can hold what its markup does not. Then only that record goes, and the page stays.
      if (records.subject(record) === NONE) this.#addCapture(record, { reason: "copy", of });
      else if (!this.causeOf(record)) this.records.set(record, { reason: "copy", of });
    }
    this.#addDependents();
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
    return [...this.#heldAddresses].filter((address) => !this.addresses.has(address));
  }

  /** Adds the redirects, revisits and files that depend on what is gone, until there are no more. */
  #addDependents(): void {
    let count;
    do {
      count = this.addresses.size;
      this.#addRedirectsAndRevisits();
      const otherSizes = new Map<number, number>();
      for (const picture of this.addresses.keys())
        for (const size of this.#sizesOf(picture)) otherSizes.set(size, picture);
      const gone = new Set(this.addresses.keys());
      const { only, contested, shared } = dependentsOf(this.crawl, gone, this.archive, otherSizes);
      for (const [file, of] of only)
        this.addresses.set(file, { reason: otherSizes.has(file) ? "size" : "only-used", of });
      for (const file of contested) this.closeCalls.add(file);
      this.shared = shared;
      this.keptSizes.clear();
      for (const [size, of] of otherSizes)
        if (this.#heldAddresses.has(size) && !this.addresses.has(size)) this.keptSizes.set(size, of);
    } while (this.addresses.size > count);
  }

  #addRedirectsAndRevisits(): void {
    const { addresses, records } = this.crawl;
    const redirectsTo = new Map<number, number[]>();
    for (const file of this.#heldAddresses) {
      const targets = lookupOf(this.crawl).redirects(file);
      // A redirect stays if at another time it led elsewhere, or had content.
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
      // An address goes once none of its responses is left.
      if (address === NONE || this.addresses.has(address) || records.subject(record) !== NONE) continue;
      const isLeft = (other: number): boolean => ANSWER_TYPES.includes(records.type(other)) && !this.records.has(other);
      if (!addresses.records(address).some(isLeft)) this.addresses.set(address, cause);
    }
  }

  #addCapture(record: number, cause: Cause): void {
    const { records } = this.crawl;
    for (const member of this.records.has(record) ? [] : records.capture(record)) {
      const isDescription = records.subject(member) !== NONE && member !== record;
      this.records.set(member, isDescription ? { reason: "description", of: records.address(record) } : cause);
    }
  }

  #add(address: number, reason: RemovalReason, of: number): void {
    if (!this.addresses.has(address) && !this.archive.isProtected(address, of))
      this.addresses.set(address, { reason, of });
  }

  /** Whoever names `/people/ann`, which redirects to `/people/ann/`, means the page. */
  #addRespelledTarget(address: number): void {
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
      addresses.referenced(page).some((asset) => pictures.has(lookup.landing(lookup.resolve(asset))));
    const showing = pictures.size > 0 ? this.staying().filter(shows) : [];
    return [...this.addresses.keys(), ...showing].filter((address) => addresses.page(address) !== NONE);
  }

  /**
   * What to search for. A script or stylesheet is no part of what a page says, so another copy of it is no leak. Nor is
   * the text of a frame from elsewhere, such as a video's player or another page's preview.
   */
  #addressesToFind(): AddressToFind[] {
    const { addresses, records } = this.crawl;
    const isProse = (record: number): boolean =>
      records.kind(record) === "page" || records.mime(record) === "text/plain";
    return [...this.addresses].flatMap(([address, { reason, of }]): AddressToFind[] => {
      if (reason === "named" || reason === "spelling") return [{ address, searchesText: !isCode(this.crawl, address) }];
      if (reason === "redirect" || isCode(this.crawl, address)) return [];
      const isInSameFolder = addresses.text(address).startsWith(folderOf(addresses.text(of)));
      return [{ address, searchesText: isInSameFolder && addresses.records(address).some(isProse) }];
    });
  }
}
