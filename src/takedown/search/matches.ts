// Decides which hits are copies of a removed page's own text, and which are only what its site repeats. A "listing" is
// a page that links to the removed one and may quote it, as a blog's home page does.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isCode } from "../../export/usage/file-kinds.js";
import { MAIN, MARGIN } from "../../features/markup/zones.js";
import { addTo, entryOf, groupBy, memoised, tally } from "../../run/collections.js";
import { foldersOf, hostRootOf, pathOf } from "../../url/address.js";
import type { RemovedContent, RemovedItem, Snippet } from "./removed-content.js";

/**
 * Something that stays: a record. If `record` is NONE, a page's line in a page list; if `address` is too, a description
 * of the archive.
 */
export interface KeptItem {
  readonly record: number;
  readonly address: number;
  readonly description?: string;
}

/** A kept item that has some content of a removed one. */
export interface ContentMatch extends KeptItem {
  /** `phrase` is too little for a copy: a title, an address, a line of a margin, or a few words. */
  kind: "payload" | "text" | "phrase";
  /** How much of the removed item's own text it has, from 0 to 1. */
  share: number;
  excerpt: string;
}

/** All that was found of one removed item. */
export interface ItemMatches {
  readonly matches: readonly ContentMatch[];
  readonly hasOwnText: boolean;
  /** Its passages that the site repeats though they are in no margin: how each starts, and some pages that have it. */
  readonly repeated: ReadonlyMap<string, number[]>;
}

/** Text that this many pages have is a stock phrase, unless they are listings. */
const MANY_PAGES = 10;
/** Fewer pages can share main content just by listing the same post, as a blog's home page and `/2026/` do. */
const MIN_PAGES_FOR_MAIN_TEMPLATE = 5;
const MAX_TRACKING_PIXEL_BYTES = 200;
/** About fifteen words of a longer sentence. */
const FINGERPRINTS_IN_A_QUOTATION = 3;
const FEED_TYPE = /rss|atom|feed|\/xml$/;
/** Text is the template's if more than this share of a folder's pages have it. */
const TEMPLATE_SHARE = { margin: 0.5, other: 0.7 };

/** Gathers the hits of one pass, and then judges them for each removed item. */
export class MatchFinder {
  /** Most pages have the same fingerprints, which are their template's, and so share one group. */
  readonly #itemsByHits = new Map<string, KeptItem[]>();
  readonly #byFingerprint = new Map<number, KeptItem[][]>();
  readonly #inFeeds = new Set<number>();
  readonly #pagesByFolder: ReadonlyMap<string, number>;
  readonly #pagesWithByFolder = memoised((fingerprint: number) =>
    this.#countByFolder(new Set(this.#pagesWith(fingerprint))),
  );
  readonly #addressesWith = memoised((fingerprint: number) =>
    [...new Set(this.#keptItemsWith(fingerprint).map(({ address }) => address))].filter((address) => address !== NONE),
  );

  /** `pages` are those that stay. The `duplicates` of a removed page are no sign that the site repeats its text. */
  constructor(
    private readonly crawl: Crawl,
    private readonly removed: RemovedContent,
    pages: Iterable<number>,
    private readonly duplicates: ReadonlySet<number>,
  ) {
    this.#pagesByFolder = this.#countByFolder(pages);
  }

  add(kept: KeptItem, fingerprints: Uint32Array): void {
    if (fingerprints.length === 0) return;
    if (kept.record !== NONE && FEED_TYPE.test(this.crawl.records.mime(kept.record)))
      for (const fingerprint of fingerprints) this.#inFeeds.add(fingerprint);
    const group = entryOf(this.#itemsByHits, fingerprints.join(), () => []);
    if (group.push(kept) === 1) for (const fingerprint of fingerprints) addTo(this.#byFingerprint, fingerprint, group);
  }

  /** Call it once all hits are added. `linkers` are the pages that link to the item. */
  matchesOf(item: RemovedItem, linkers: ReadonlySet<number>): ItemMatches {
    const { snippets } = this.removed;
    // A link from a menu makes no page a listing.
    const onHost = this.#pagesByFolder.get(hostRootOf(this.crawl.addresses.text(item.address))) ?? 0;
    const isInMenu = linkers.size >= Math.max(MANY_PAGES, onHost / 2);
    const listings = isInMenu ? new Set<number>() : linkers;
    const byRepetition = groupBy(item.fingerprints, (fingerprint) => this.#isRepeated(fingerprint, item, listings));
    const [own, ofSite] = [byRepetition.get(false) ?? [], byRepetition.get(true) ?? []];
    const teasers = this.#teasersAmong(own, item);
    const body = new Set(own.filter((fingerprint) => isInBody(snippets[fingerprint]) && !teasers.has(fingerprint)));
    const found = new Map<KeptItem, number[]>();
    for (const fingerprint of own) for (const kept of this.#keptItemsWith(fingerprint)) addTo(found, kept, fingerprint);
    // A list of recent posts puts the address on every page. A feed or a log that has it is still worth naming.
    for (const fingerprint of ofSite.filter((each) => snippets[each].kind === "address"))
      for (const kept of this.#keptItemsWith(fingerprint))
        if (pageOf(this.crawl, kept) === NONE) addTo(found, kept, fingerprint);
    const matches = Array.from(found, ([kept, fingerprints]) => this.#matchOf(kept, fingerprints, body, listings));
    matches.sort((a, b) => a.record - b.record || a.address - b.address);
    const sentences = ofSite.filter((fingerprint) => isInBody(snippets[fingerprint]) && !snippets[fingerprint].isShort);
    const repeated = new Map(
      sentences.map((fingerprint) => [snippets[fingerprint].excerpt, this.#somePagesWith(fingerprint)]),
    );
    return { matches, hasOwnText: body.size > 0, repeated };
  }

  /** `body` has the fingerprints of the removed item's own text, without its titles and margins. */
  #matchOf(
    kept: KeptItem,
    fingerprints: readonly number[],
    body: ReadonlySet<number>,
    listings: ReadonlySet<number>,
  ): ContentMatch {
    const snippets = fingerprints.map((fingerprint) => this.removed.snippets[fingerprint]);
    if (snippets.some(({ kind }) => kind === "payload")) {
      // Another copy of a library is no leak, and the pages that load it need it.
      const isLibrary = kept.address !== NONE && isCode(this.crawl, kept.address);
      return { ...kept, kind: isLibrary ? "phrase" : "payload", share: 1, excerpt: "" };
    }
    const sentences = snippets.filter((_, at) => body.has(fingerprints[at]));
    const share = sentences.length / Math.max(1, body.size);
    const long = [...tally(sentences)].filter(([{ isShort }]) => !isShort);
    const quoted = long.find(
      ([sentence, count]) => count >= Math.min(sentence.fingerprintCount, FINGERPRINTS_IN_A_QUOTATION),
    );
    // Two pages can share a turn of phrase by chance, but not a feed, or a page that names the removed one.
    const page = pageOf(this.crawl, kept);
    const isRelated = page === NONE || listings.has(page) || snippets.some(({ kind }) => kind !== "passage");
    const isCopy = quoted !== undefined || (isRelated && (long.length > 0 || share > 0.5));
    const [{ excerpt }] = quoted ?? long.at(0) ?? [sentences.at(0) ?? snippets[0]];
    return { ...kept, kind: isCopy ? "text" : "phrase", share, excerpt };
  }

  /** If the removed item is itself a listing, the fingerprints of its teasers, which belong to the pages it lists. */
  #teasersAmong(fingerprints: readonly number[], { headingLinks }: RemovedItem): Set<number> {
    const linkedAbove = (fingerprint: number): number => headingLinks.get(fingerprint) ?? NONE;
    const listed = new Set(
      fingerprints
        .filter((fingerprint) => [...this.#pagesWith(fingerprint)].includes(linkedAbove(fingerprint)))
        .map(linkedAbove),
    );
    return new Set(listed.size > 1 ? fingerprints.filter((fingerprint) => listed.has(linkedAbove(fingerprint))) : []);
  }

  /** A visitor counter sends every page the same pixel, and a stock icon is all over a site. */
  #isStockFile(fingerprint: number, { address, bytes }: RemovedItem): boolean {
    const others = this.#addressesWith(fingerprint);
    const pathAt = (each: number): string => pathOf(this.crawl.addresses.text(each));
    return (
      others.length >= MANY_PAGES ||
      (bytes <= MAX_TRACKING_PIXEL_BYTES && others.some((other) => pathAt(other) === pathAt(address)))
    );
  }

  /** Whether the site repeats it, as a stock file, a stock phrase or part of a template. */
  #isRepeated(fingerprint: number, item: RemovedItem, listings: ReadonlySet<number>): boolean {
    if (!this.#byFingerprint.has(fingerprint)) return false;
    if (!item.searchesText) return this.#isStockFile(fingerprint, item);
    const { zone } = this.removed.snippets[fingerprint];
    const isStockPhrase = this.#somePagesWith(fingerprint, listings).length >= MANY_PAGES;
    if (isStockPhrase && !this.#inFeeds.has(fingerprint)) return true;
    // On a small blog, every other page can be a listing.
    const isOnlyListed =
      zone !== MARGIN && listings.size < MANY_PAGES && this.#somePagesWith(fingerprint, listings).length === 0;
    if (isOnlyListed && this.#inFeeds.has(fingerprint)) return false;
    const pageCounts = this.#pagesWithByFolder(fingerprint);
    return foldersOf(this.crawl.addresses.text(item.address)).some((folder, depth) => {
      const [count, all] = [pageCounts.get(folder) ?? 0, this.#pagesByFolder.get(folder) ?? 0];
      const fewest =
        zone === MARGIN ? 1 : zone === MAIN && (depth > 0 || isOnlyListed) ? MIN_PAGES_FOR_MAIN_TEMPLATE : 2;
      const isMarginLike = zone === MARGIN || (zone !== MAIN && count >= MANY_PAGES);
      return count >= fewest && count > all * TEMPLATE_SHARE[isMarginLike ? "margin" : "other"];
    });
  }

  /** Up to `MANY_PAGES`. */
  #somePagesWith(fingerprint: number, except?: ReadonlySet<number>): number[] {
    const pages = new Set<number>();
    for (const page of this.#pagesWith(fingerprint))
      if (!except?.has(page) && pages.add(page).size === MANY_PAGES) break;
    return [...pages];
  }

  #keptItemsWith(fingerprint: number): KeptItem[] {
    return this.#byFingerprint.get(fingerprint)?.flat() ?? [];
  }

  /** A page can come more than once. */
  *#pagesWith(fingerprint: number): Generator<number> {
    for (const group of this.#byFingerprint.get(fingerprint) ?? []) {
      for (const kept of group) {
        const page = pageOf(this.crawl, kept);
        if (page !== NONE && !this.duplicates.has(page)) yield page;
      }
    }
  }

  #countByFolder(pages: Iterable<number>): Map<string, number> {
    return tally([...pages].flatMap((page) => foldersOf(this.crawl.addresses.text(page))));
  }
}

function isInBody({ kind, zone }: Snippet): boolean {
  return kind === "passage" && zone !== MARGIN;
}

/** The address of the page that an item is, or is about, as its extracted text is; else NONE. */
export function pageOf({ records, addresses }: Crawl, { record, address }: KeptItem): number {
  const subject = record === NONE ? address : records.subject(record);
  const page = subject === NONE ? address : addresses.landing(subject);
  return page !== NONE && addresses.page(page) !== NONE ? page : NONE;
}
