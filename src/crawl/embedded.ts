// Tells the pages that people open from the HTML that only other pages load: frames, and fragments that scripts fetch.
import { NONE, type Crawl, type Referrer } from "./crawl.js";
import { lookupOf } from "./lookup.js";

const FRAME_DESTINATIONS = ["iframe", "frame", "embed", "object"];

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

/**
 * Whether a request opens a page in its own right. Its destination decides, such as `Sec-Fetch-Dest: iframe`. With
 * none, it does if a crawler sent it or if some page links there.
 */
export function isNavigation(crawl: Crawl, request: number, { byCrawler }: Referrer): boolean {
  const { addresses, records } = crawl;
  const address = records.address(request);
  const landing = addresses.landing(address);
  if (addresses.page(landing) === NONE) return false;
  const destination = records.destination(request);
  if (destination) return destination === "document" || destination === "prefetch";
  return byCrawler || lookupOf(crawl).isLinked(address) || lookupOf(crawl).isLinked(landing);
}

function isForFrame(crawl: Crawl, request: number): boolean {
  const referrer = crawl.records.referrer(request);
  if (referrer) return !isNavigation(crawl, request, referrer);
  return FRAME_DESTINATIONS.includes(crawl.records.destination(request));
}
