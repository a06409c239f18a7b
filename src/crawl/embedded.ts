import { NONE, type Crawl, type Referrer } from "./crawl.js";
import { lookupOf } from "./lookup.js";

const FRAME_DESTINATIONS = ["iframe", "frame", "embed", "object"];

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
  // With no requests to go by, a frame that a script made shows only in having no link to or from it.
  const isConnected = (page: number): boolean =>
    links.starts[page + 1] > links.starts[page] || lookupOf(crawl).isLinked(pages.address(page));
  return outermost.find(isConnected) ?? outermost.at(0) ?? pages.inCrawlOrder[0];
}

/** Whether a page was captured only to be shown inside another, as far as its requests say. */
export function isEmbedded(crawl: Crawl, address: number): boolean {
  const requests = [...crawl.addresses.records(address)].filter((record) => crawl.records.type(record) === "request");
  return requests.length > 0 && requests.every((request) => isForFrame(crawl, request));
}

/** Whether a page exists to be part of others: a frame, or a piece of HTML that a script fetches. */
export function isFragment(crawl: Crawl, address: number): boolean {
  const lookup = lookupOf(crawl);
  if (isEmbedded(crawl, address)) return true;
  const isUntitled = crawl.pages.title(crawl.addresses.page(address)) === null;
  return !lookup.isLinked(address) && (lookup.isFramed(address) || isUntitled);
}

function isForFrame(crawl: Crawl, request: number): boolean {
  const referrer = crawl.records.referrer(request);
  if (referrer) return !isNavigation(crawl, request, referrer);
  return FRAME_DESTINATIONS.includes(crawl.records.destination(request));
}

/** A request for a page loads a frame or a fragment if it says so. If it is silent, a link to the page decides. */
export function isNavigation(crawl: Crawl, request: number, { byCrawler }: Referrer): boolean {
  const { addresses, records } = crawl;
  const address = records.address(request);
  const landing = addresses.landing(address);
  if (addresses.page(landing) === NONE) return false;
  const destination = records.destination(request);
  if (destination) return destination === "document" || destination === "prefetch";
  return byCrawler || lookupOf(crawl).isLinked(address) || lookupOf(crawl).isLinked(landing);
}
