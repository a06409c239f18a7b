// The other addresses that are only a page in another form. Anything less sure stays, and is named as a copy.
import { NONE, type Crawl } from "../crawl/crawl.js";
import { lookupOf } from "../crawl/lookup.js";
import { addTo, groupBy, tally } from "../run/collections.js";
import { pathOf, rootOf, withoutWww } from "../url/folders.js";
import { canonicalKey } from "../url/key.js";
import type { Verdict } from "./search/matches.js";
import type { Target } from "./search/wanted.js";

export type Form = "spelling" | "alternate";

/** More than these are not the forms of one page, but a site. */
const FEW_PAGES = 3;

/** The second page of a gallery has its title and its introduction, and other pictures. */
const LATER_PAGE = /[/?&](?:page|paged|pg|start|offset)[=/](?!1\b)\d+/i;

/** Knows the addresses that stay, and what each has said of its canonical page. */
export class Forms {
  readonly #byKey: ReadonlyMap<string, number[]>;
  readonly #byTitle: ReadonlyMap<string | null, number[]>;
  readonly #pageCount: number;
  /** The hosts that are taken down whole, by their roots. */
  readonly #emptied: ReadonlySet<string>;
  /** By address, those that name it as canonical. */
  readonly #claimants = new Map<number, number[]>();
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
    const rootAt = (address: number): string => rootOf(addresses.text(address));
    const lost = tally(gone.filter((address) => addresses.page(address) !== NONE).map(rootAt));
    for (const page of pages) lost.delete(rootAt(page));
    this.#emptied = new Set([...lost].flatMap(([root, count]) => (count > FEW_PAGES ? root : [])));
  }

  noteCanonical(address: number, url: string): void {
    const canonical = this.#addressAt(url);
    if (canonical !== NONE && address !== NONE) addTo(this.#claimants, canonical, address);
  }

  /** The pages that have a page's title, and its address or canonical link: `?replytocom=5`, and again for each comment. */
  variantsOf(page: number): number[] {
    const claimants = new Set(this.#claimants.get(page));
    return this.#namesakesOf(page).filter((other) => claimants.has(other) || this.#addsToQuery(other, page));
  }

  /** Those that a viewer would show for an address that is gone. */
  sameKeyAs(address: number): number[] {
    return this.#byKey.get(this.#keyOf(address)) ?? [];
  }

  of(target: Target, verdict: Verdict): Map<number, Form> {
    const { addresses } = this.crawl;
    const shares = new Map<number, number>();
    for (const { address, share } of verdict.matches) shares.set(address, Math.max(share, shares.get(address) ?? 0));
    const shareOf = (other: number): number => shares.get(other) ?? 0;
    const forms = new Map<number, Form>(
      this.#alternatesOf(target, verdict, shareOf).map((other) => [other, "alternate"]),
    );
    // Whoever takes out one of two hosts that serve the same site means to keep the other.
    if (this.#emptied.has(rootOf(addresses.text(target.address)))) return forms;
    for (const other of this.sameKeyAs(target.address))
      if (shareOf(other) > 0.5 || this.#isSpelling(other, target.address)) forms.set(other, "spelling");
    return forms;
  }

  /** Each is subordinate to the target: a print view goes with its article, and an article stays without its print view. */
  #alternatesOf(target: Target, { matches }: Verdict, shareOf: (other: number) => number): number[] {
    const { addresses } = this.crawl;
    const { address, canonical } = target;
    const isPage = (other: number): boolean => addresses.page(other) !== NONE;
    const isAlike = (other: number): boolean => shareOf(other) > 0.5;
    const copies = new Set(matches.flatMap((match) => (match.kind === "phrase" ? [] : match.address)));
    const declared = target.alternates.map((url) => this.#addressAt(url)).filter((other) => this.staying.has(other));
    const links = new Set(addresses.links(address));
    const primary = canonical === undefined ? NONE : this.#addressAt(canonical);
    return [
      // Some sites call their home page the canonical form of every page, so that alone shows nothing.
      ...(this.#claimants.get(address) ?? []).filter((other) => !isPage(other) || isAlike(other)),
      // Any other file that it declares, such as a feed, goes only if no other page declares it too.
      ...declared.filter(
        (other) => (isPage(other) || this.#addsToQuery(other, address)) && (copies.has(other) || isAlike(other)),
      ),
      ...this.#namesakesOf(address).filter(
        (other) =>
          shareOf(other) === 1 && (this.#addsToQuery(other, address) || (links.has(other) && !this.#isLinked(other))),
      ),
    ].filter((other) => other !== primary && !(isPage(other) && LATER_PAGE.test(addresses.text(other))));
  }

  /** Whether another page that stays links to it. */
  #isLinked(page: number): boolean {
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
  #namesakesOf(page: number): number[] {
    const title = this.#titleOf(page);
    const namesakes = title === null ? [] : (this.#byTitle.get(title) ?? []);
    return namesakes.length > Math.max(FEW_PAGES, this.#pageCount / 2) ? [] : namesakes;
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
