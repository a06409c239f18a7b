// Where a crawl began: the seeds that it records, or else a guess.
import { groupBy } from "../run/collections.js";
import { addressOf } from "../url/address.js";
import { LONGEST_REDIRECT_CHAIN } from "./assemble/redirects.js";
import { NONE, type Crawl, type RecordedSeed } from "./crawl.js";
import { isEmbedded } from "./embedded.js";
import { lookupOf } from "./lookup.js";
import { HERITRIX_SEED } from "./scan/crawlers/notes.js";
import type { Scan } from "./scan/scan.js";

/** The seeds that the scans found, the first for each address, without those captured only outside the window. */
export function recordedSeeds(
  scans: readonly Scan[],
  crawl: Pick<Crawl, "addresses" | "pages" | "window">,
): RecordedSeed[] {
  const { addresses } = crawl;
  const counts = ({ url }: RecordedSeed): boolean =>
    !crawl.window || addresses.find(url) === NONE || addresses.outsideWindow(addresses.find(url)).length === 0;
  const byAddress = groupBy(scans.flatMap((scan) => scan.seeds).filter(counts), ({ url }) => addressOf(url));
  const distinct = Array.from(byAddress.values(), ([first]) => first);
  return withoutRedirectTargets(distinct, crawl);
}

/**
 * If the seed `/club` redirects or refreshes to `/club/en/`, Heritrix marks both as seeds. Only the first was given.
 */
function withoutRedirectTargets(
  seeds: RecordedSeed[],
  { addresses, pages }: Pick<Crawl, "addresses" | "pages">,
): RecordedSeed[] {
  const marked = seeds.filter(({ evidence }) => evidence === HERITRIX_SEED);
  const targets = new Set<number>();
  for (const start of marked.map(({ url }) => addresses.find(url))) {
    if (targets.has(start)) continue;
    const chain = new Set([start]);
    for (const address of chain) {
      if (address !== start) targets.add(address);
      if (chain.size > LONGEST_REDIRECT_CHAIN) continue;
      const page = addresses.page(address);
      if (page === NONE) for (const target of addresses.redirects(address)) chain.add(target);
      else if (pages.refresh(page) !== NONE) chain.add(pages.address(pages.refresh(page)));
    }
  }
  return seeds.filter(({ url, evidence }) => evidence !== HERITRIX_SEED || !targets.has(addresses.find(url)));
}

/**
 * The page that a crawl with no recorded seed most likely began at: the first in its WACZ's list, else the first that
 * is not inside another. A browser's crawler often writes a frame, such as a bot check's, ahead of the page around it.
 */
export function likelySeed(crawl: Crawl): number {
  const { addresses, pages, links, packaging } = crawl;
  for (const { url } of packaging.pages) {
    const address = addresses.find(url);
    const page = address === NONE ? NONE : addresses.page(addresses.landing(address));
    if (page !== NONE) return page;
  }
  const framed = new Set<number>();
  for (const page of pages.inCrawlOrder) {
    const own = pages.address(page);
    for (const asset of addresses.assets(own))
      if (addresses.landing(asset) !== own) framed.add(addresses.landing(asset));
  }
  const outermost = pages.inCrawlOrder.filter(
    (page) => !framed.has(pages.address(page)) && !isEmbedded(crawl, pages.address(page)),
  );
  // In a crawl with no request records, the only sign of a frame that a script added is that it has no links in or out.
  const isConnected = (page: number): boolean =>
    links.starts[page + 1] > links.starts[page] || lookupOf(crawl).isLinked(pages.address(page));
  return outermost.find(isConnected) ?? outermost.at(0) ?? pages.inCrawlOrder[0];
}
