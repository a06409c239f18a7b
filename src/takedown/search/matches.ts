// Tells, among all that the search found, a page's own text from what its site repeats. docs/takedown.md gives the rules.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isCode } from "../../export/select/dependents.js";
import { MAIN, MARGIN } from "../../features/zones.js";
import { addTo, entryOf, groupBy, memoised, tally } from "../../run/collections.js";
import { foldersOf, pathOf, rootOf } from "../../url/folders.js";
import type { Origin, Target, Wanted } from "./wanted.js";

/** A record that stays. With a `record` of NONE, a page's entry in a page list, or with no `address` either, a description. */
export interface Holder {
  readonly record: number;
  readonly address: number;
  readonly description?: string;
}

/** That a holder has something of a target's. */
export interface Match extends Holder {
  /** `phrase` is too little for a copy: a title, an address, a line of a margin, or a few words. */
  kind: "payload" | "text" | "phrase";
  /** How much of the target's own text it has, from 0 to 1. */
  share: number;
  excerpt: string;
}

export interface Verdict {
  readonly matches: readonly Match[];
  readonly hasOwnText: boolean;
  /** By how they start, the passages that were put down to the site though they are in no margin, and some pages with each. */
  readonly repeated: ReadonlyMap<string, number[]>;
}

/** So many pages do not all quote one page, unless they list it. */
const MANY_PAGES = 10;
/** The main content of fewer pages is alike because they list one post, as the home page and `/2026/` do. */
const LISTINGS = 5;
/** In bytes. */
const LARGEST_DOT = 200;
/** About fifteen words of a longer sentence. */
const NEEDLES_IN_A_QUOTATION = 3;
const FEED_TYPE = /rss|atom|feed|\/xml$/;
const SHARE_OF_FOLDER = { marked: 0.5, unmarked: 0.7 };

/** Gathers the hits of one pass. */
export class Matches {
  /** Most pages have the same needles, which are their template's, and share one list. */
  readonly #groups = new Map<string, Holder[]>();
  readonly #byNeedle = new Map<number, Holder[][]>();
  readonly #inFeeds = new Set<number>();
  readonly #pagesByFolder: ReadonlyMap<string, number>;
  readonly #holdersByFolder = memoised((needle: number) => this.#countByFolder(new Set(this.#pagesWith(needle))));
  readonly #addressesWith = memoised((needle: number) =>
    [...new Set(this.#holdersOf(needle).map(({ address }) => address))].filter((address) => address !== NONE),
  );

  /** `pages` are the addresses of those that stay. The `variants` of a target say nothing of what the site repeats. */
  constructor(
    private readonly crawl: Crawl,
    private readonly wanted: Wanted,
    pages: Iterable<number>,
    private readonly variants: ReadonlySet<number>,
  ) {
    this.#pagesByFolder = this.#countByFolder(pages);
  }

  add(holder: Holder, needles: Uint32Array): void {
    if (needles.length === 0) return;
    if (holder.record !== NONE && FEED_TYPE.test(this.crawl.records.mime(holder.record)))
      for (const needle of needles) this.#inFeeds.add(needle);
    const group = entryOf(this.#groups, needles.join(), () => []);
    if (group.push(holder) === 1) for (const needle of needles) addTo(this.#byNeedle, needle, group);
  }

  /** Call it once all hits are added. `linkers` are the pages that link to the target. */
  verdictOn(target: Target, linkers: ReadonlySet<number>): Verdict {
    const { origins } = this.wanted;
    // A link from a menu makes no page a listing.
    const onHost = this.#pagesByFolder.get(rootOf(this.crawl.addresses.text(target.address))) ?? 0;
    const isInMenu = linkers.size >= Math.max(MANY_PAGES, onHost / 2);
    const listings = isInMenu ? new Set<number>() : linkers;
    const byRepetition = groupBy(target.needles, (needle) => this.#isRepeated(needle, target, listings));
    const [own, ofSite] = [byRepetition.get(false) ?? [], byRepetition.get(true) ?? []];
    const teasers = this.#teasersAmong(own, target);
    const body = new Set(own.filter((needle) => isInBody(origins[needle]) && !teasers.has(needle)));
    const found = new Map<Holder, number[]>();
    for (const needle of own) for (const holder of this.#holdersOf(needle)) addTo(found, holder, needle);
    // A list of recent posts puts the address on every page. A feed or a log that has it is still worth naming.
    for (const needle of ofSite.filter((each) => origins[each].kind === "address"))
      for (const holder of this.#holdersOf(needle))
        if (pageOf(this.crawl, holder) === NONE) addTo(found, holder, needle);
    const matches = Array.from(found, ([holder, needles]) => this.#matchOf(holder, needles, body, listings));
    matches.sort((a, b) => a.record - b.record || a.address - b.address);
    const sentences = ofSite.filter((needle) => isInBody(origins[needle]) && !origins[needle].isShort);
    const repeated = new Map(sentences.map((needle) => [origins[needle].excerpt, this.#somePagesWith(needle)]));
    return { matches, hasOwnText: body.size > 0, repeated };
  }

  /** `body` has the needles of the target's own text, without its names and margins. */
  #matchOf(
    holder: Holder,
    needles: readonly number[],
    body: ReadonlySet<number>,
    listings: ReadonlySet<number>,
  ): Match {
    const origins = needles.map((needle) => this.wanted.origins[needle]);
    if (origins.some(({ kind }) => kind === "payload")) {
      // Another copy of a library is no leak, and the pages that load it need it.
      const isLibrary = holder.address !== NONE && isCode(this.crawl, holder.address);
      return { ...holder, kind: isLibrary ? "phrase" : "payload", share: 1, excerpt: "" };
    }
    const sentences = origins.filter((_, at) => body.has(needles[at]));
    const share = sentences.length / Math.max(1, body.size);
    const long = [...tally(sentences)].filter(([{ isShort }]) => !isShort);
    const quoted = long.find(([sentence, count]) => count >= Math.min(sentence.needles, NEEDLES_IN_A_QUOTATION));
    // Two pages can share a turn of phrase by chance. A feed, or a page that refers to the target, does not.
    const page = pageOf(this.crawl, holder);
    const isRelated = page === NONE || listings.has(page) || origins.some(({ kind }) => kind !== "passage");
    const isCopy = quoted !== undefined || (isRelated && (long.length > 0 || share > 0.5));
    const [{ excerpt }] = quoted ?? long.at(0) ?? [sentences.at(0) ?? origins[0]];
    return { ...holder, kind: isCopy ? "text" : "phrase", share, excerpt };
  }

  /** If the target is a listing, the needles that it has from the pages which it lists. They are no copies of it. */
  #teasersAmong(needles: readonly number[], { under }: Target): Set<number> {
    const pageAbove = (needle: number): number => under.get(needle) ?? NONE;
    const listed = new Set(
      needles.filter((needle) => [...this.#pagesWith(needle)].includes(pageAbove(needle))).map(pageAbove),
    );
    return new Set(listed.size > 1 ? needles.filter((needle) => listed.has(pageAbove(needle))) : []);
  }

  /** A counter answers every page with the same dot, and a stock icon is all over a site. Neither is a page's own. */
  #isStockFile(needle: number, { address, bytes }: Target): boolean {
    const others = this.#addressesWith(needle);
    const pathAt = (each: number): string => pathOf(this.crawl.addresses.text(each));
    return (
      others.length >= MANY_PAGES || (bytes <= LARGEST_DOT && others.some((other) => pathAt(other) === pathAt(address)))
    );
  }

  #isRepeated(needle: number, target: Target, listings: ReadonlySet<number>): boolean {
    if (!this.#byNeedle.has(needle)) return false;
    if (!target.readsText) return this.#isStockFile(needle, target);
    const { zone } = this.wanted.origins[needle];
    const isStock = this.#somePagesWith(needle, listings).length >= MANY_PAGES;
    if (isStock && !this.#inFeeds.has(needle)) return true;
    // On a small blog, every other page can be a listing.
    const isOnlyListed =
      zone !== MARGIN && listings.size < MANY_PAGES && this.#somePagesWith(needle, listings).length === 0;
    if (isOnlyListed && this.#inFeeds.has(needle)) return false;
    const holders = this.#holdersByFolder(needle);
    return foldersOf(this.crawl.addresses.text(target.address)).some((folder, depth) => {
      const [count, all] = [holders.get(folder) ?? 0, this.#pagesByFolder.get(folder) ?? 0];
      const fewest = zone === MARGIN ? 1 : zone === MAIN && (depth > 0 || isOnlyListed) ? LISTINGS : 2;
      const isMarked = zone === MARGIN || (zone !== MAIN && count >= MANY_PAGES);
      return count >= fewest && count > all * SHARE_OF_FOLDER[isMarked ? "marked" : "unmarked"];
    });
  }

  /** Up to `MANY_PAGES`. */
  #somePagesWith(needle: number, except?: ReadonlySet<number>): number[] {
    const pages = new Set<number>();
    for (const page of this.#pagesWith(needle)) if (!except?.has(page) && pages.add(page).size === MANY_PAGES) break;
    return [...pages];
  }

  #holdersOf(needle: number): Holder[] {
    return this.#byNeedle.get(needle)?.flat() ?? [];
  }

  /** A page can come more than once. */
  *#pagesWith(needle: number): Generator<number> {
    for (const group of this.#byNeedle.get(needle) ?? []) {
      for (const holder of group) {
        const page = pageOf(this.crawl, holder);
        if (page !== NONE && !this.variants.has(page)) yield page;
      }
    }
  }

  #countByFolder(pages: Iterable<number>): Map<string, number> {
    return tally([...pages].flatMap((page) => foldersOf(this.crawl.addresses.text(page))));
  }
}

function isInBody({ kind, zone }: Origin): boolean {
  return kind === "passage" && zone !== MARGIN;
}

/** The address of the page that a holder is, or is about, as its extracted text is; else NONE. */
export function pageOf({ records, addresses }: Crawl, { record, address }: Holder): number {
  const subject = record === NONE ? address : records.subject(record);
  const page = subject === NONE ? address : addresses.landing(subject);
  return page !== NONE && addresses.page(page) !== NONE ? page : NONE;
}
