// The two rules that crawlers use for a site's scope, as methods to compare the others with.
import type { Crawl, PageRange } from "../crawl/crawl.js";
import { firstWhere } from "../run/collections.js";
import { addressOf, folderOf, hostRootOf } from "../url/address.js";
import type { Boundary, Method } from "./boundary.js";

/** The site is the seed's host. */
export const host: Method = prefixMethod("host", hostRootOf);

/** The site is the seed's directory, with all that lies below it. */
export const prefix: Method = prefixMethod("directory", folderOf);

export function hostPages(crawl: Crawl, seed: number): Uint32Array {
  return pagesUnder(crawl, seed, hostRootOf(pageAddress(crawl, seed)));
}

/** The pages in and below the seed's directory. Many seeds can share a large one, so they are not listed. */
export function prefixRange(crawl: Crawl, seed: number): PageRange {
  return rangeUnder(crawl, seed, folderOf(pageAddress(crawl, seed)));
}

function prefixMethod(noun: string, prefixOf: (address: string) => string): Method {
  const detect = (crawl: Crawl, seed: number): Boundary => {
    const start = prefixOf(pageAddress(crawl, seed));
    const inside = pagesUnder(crawl, seed, start);
    return {
      inside,
      parameters: { prefix: start },
      confidence: null,
      evidence: [],
      alternatives: [],
      explain: (page) =>
        page >= inside[0] && page < inside[0] + inside.length
          ? { score: 1, reason: `in the seed's ${noun}` }
          : { score: 0, reason: `outside the seed's ${noun}` },
    };
  };
  return { groups: [], prepare: (crawl) => (seed) => detect(crawl, seed) };
}

function pageAddress(crawl: Crawl, page: number): string {
  return addressOf(crawl.pages.url(page));
}

/** Pages are numbered in order of address, so those with one prefix are a range around the seed. */
function rangeUnder(crawl: Crawl, seed: number, start: string): PageRange {
  const isUnder = (page: number): boolean => pageAddress(crawl, page).startsWith(start);
  const first = firstWhere(0, seed, isUnder);
  const end = firstWhere(seed + 1, crawl.pages.count, (page) => !isUnder(page));
  return { first, end };
}

function pagesUnder(crawl: Crawl, seed: number, start: string): Uint32Array {
  const { first, end } = rangeUnder(crawl, seed, start);
  return Uint32Array.from({ length: end - first }, (_, index) => first + index);
}
