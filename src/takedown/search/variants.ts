// Finds the variants of a removed page: the same page at another URL, such as its print view or its JSON. They go with
// it. Anything less sure stays, and is listed as a copy.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { addTo, groupBy, tally } from "../../run/collections.js";
import { hostRootOf, pathOf, withoutWww } from "../../url/address.js";
import { canonicalKey } from "../../url/canonical-key.js";
import type { ItemMatches } from "./matches.js";
import type { RemovedItem } from "./removed-content.js";

export type VariantReason = "spelling" | "alternate";

/** More pages than these are not the variants of one, but a site. */
const FEW_PAGES = 3;

/** The second page of a gallery has its title and its introduction, and other pictures. */
const LATER_PAGE = /[/?&](?:page|paged|pg|start|offset)[=/](?!1\b)\d+/i;

/** Give `noteCanonical` the canonical links of the addresses that stay, before asking it anything. */
export class VariantFinder {
  readonly #byKey: ReadonlyMap<string, number[]>;
  readonly #byTitle: ReadonlyMap<string | null, number[]>;
  readonly #pageCount: number;
  /** The hosts that are taken down whole, by their roots. */
  readonly #removedHosts: ReadonlySet<string>;
  /** By address, those that name it as canonical. */
  readonly #byCanonical = new Map<number, number[]>();
  #linked: Set<number> | undefined;

  constructor(
    private readonly crawl: Crawl,
    private readonly staying: ReadonlySet<number>,
    gone: readonly number[],
  ) {
    const { addresses } = crawl;
    const pages = [...staying].filter((address) => addresses.page(address) !== NONE);
    this.#byKey = groupBy(staying, (address) => this.#keyOf(address));
    this.#byTitle = groupBy(pages, (page) => this.#titleOf(page));
    this.#pageCount = pages.length;
    const rootAt = (address: number): string => hostRootOf(addresses.text(address));
    const removedCounts = tally(gone.filter((address) => addresses.page(address) !== NONE).map(rootAt));
    for (const page of pages) removedCounts.delete(rootAt(page));
    this.#removedHosts = new Set([...removedCounts].flatMap(([root, count]) => (count > FEW_PAGES ? root : [])));
  }

  noteCanonical(address: number, url: string): void {
    const canonical = this.#addressAt(url);
    if (canonical !== NONE && address !== NONE) addTo(this.#byCanonical, canonical, address);
  }

  /**
   * The pages with a page's title that only add to its query, or call it canonical. A blog has one for each comment, as
   * `?replytocom=5`, and so many would make the post's text look like a template.
   */
  duplicatesOf(page: number): number[] {
    const callItCanonical = new Set(this.#byCanonical.get(page));
    return this.#sameTitleAs(page).filter((other) => callItCanonical.has(other) || this.#addsToQuery(other, page));
  }

  /** Those that a viewer would show for an address that is gone. */
  sameKeyAs(address: number): number[] {
    return this.#byKey.get(this.#keyOf(address)) ?? [];
  }

  /** `found` is what the search found of the item. */
  variantsOf(item: RemovedItem, found: ItemMatches): Map<number, VariantReason> {
    const { addresses } = this.crawl;
    const shares = new Map<number, number>();
    for (const { address, share } of found.matches) shares.set(address, Math.max(share, shares.get(address) ?? 0));
    const shareOf = (other: number): number => shares.get(other) ?? 0;
    const variants = new Map<number, VariantReason>(
      this.#alternatesOf(item, found, shareOf).map((other) => [other, "alternate"]),
    );
    // Whoever takes out one of two hosts that serve the same site means to keep the other.
    if (this.#removedHosts.has(hostRootOf(addresses.text(item.address)))) return variants;
    for (const other of this.sameKeyAs(item.address))
      if (shareOf(other) > 0.5 || this.#isSpelling(other, item.address)) variants.set(other, "spelling");
    return variants;
  }

  /** It works one way only: a print view goes with its article, but an article does not go with its print view. */
  #alternatesOf(item: RemovedItem, { matches }: ItemMatches, shareOf: (other: number) => number): number[] {
    const { addresses } = this.crawl;
    const { address, canonical } = item;
    const isPage = (other: number): boolean => addresses.page(other) !== NONE;
    const isAlike = (other: number): boolean => shareOf(other) > 0.5;
    const copies = new Set(matches.flatMap((match) => (match.kind === "phrase" ? [] : match.address)));
    const declared = item.alternates.map((url) => this.#addressAt(url)).filter((other) => this.staying.has(other));
    const links = new Set(addresses.links(address));
    const itsCanonical = canonical === undefined ? NONE : this.#addressAt(canonical);
    return [
      // Some sites call their home page the canonical URL of every page, so that alone shows nothing.
      ...(this.#byCanonical.get(address) ?? []).filter((other) => !isPage(other) || isAlike(other)),
      // Any other file that it declares, such as a feed, goes only if no other page declares it too.
      ...declared.filter(
        (other) => (isPage(other) || this.#addsToQuery(other, address)) && (copies.has(other) || isAlike(other)),
      ),
      ...this.#sameTitleAs(address).filter(
        (other) =>
          shareOf(other) === 1 &&
          (this.#addsToQuery(other, address) || (links.has(other) && !this.#isLinkedFromOthers(other))),
      ),
    ].filter((other) => other !== itsCanonical && !(isPage(other) && LATER_PAGE.test(addresses.text(other))));
  }

  /** Whether another page that stays links to it. */
  #isLinkedFromOthers(page: number): boolean {
    if (this.#linked) return this.#linked.has(page);
    this.#linked = new Set();
    for (const user of this.staying)
      for (const link of this.crawl.addresses.links(user)) if (link !== user) this.#linked.add(link);
    return this.#linked.has(page);
  }

  /** `www.`, a final slash and the order of a query change nothing. Letter case can, as in a wiki. */
  #isSpelling(one: number, other: number): boolean {
    const [first, second] = [one, other].map((address) => {
      const text = withoutWww(this.crawl.addresses.text(address));
      return [pathOf(text).replace(/\/$/, ""), ...parametersOf(text).sort()].join();
    });
    return first === second && this.#titleOf(one) === this.#titleOf(other);
  }

  /** The pages with its title, unless most pages have that. */
  #sameTitleAs(page: number): number[] {
    const title = this.#titleOf(page);
    const sameTitle = title === null ? [] : (this.#byTitle.get(title) ?? []);
    return sameTitle.length > Math.max(FEW_PAGES, this.#pageCount / 2) ? [] : sameTitle;
  }

  #addsToQuery(longer: number, shorter: number): boolean {
    const [long, short] = [longer, shorter].map((address) => this.crawl.addresses.text(address));
    return pathOf(long) === pathOf(short) && parametersOf(short).every((each) => parametersOf(long).includes(each));
  }

  #titleOf(address: number): string | null {
    const page = this.crawl.addresses.page(address);
    return page === NONE ? null : this.crawl.pages.title(page);
  }

  #keyOf(address: number): string {
    const text = this.crawl.addresses.text(address);
    return text.includes("__wb_method=") ? text : canonicalKey(this.crawl.addresses.url(address));
  }

  #addressAt(url: string): number {
    const address = this.crawl.addresses.find(url);
    return address === NONE ? NONE : lookupOf(this.crawl).landing(address);
  }
}

function parametersOf(address: string): string[] {
  return address
    .slice(pathOf(address).length + 1)
    .split("&")
    .filter(Boolean);
}
