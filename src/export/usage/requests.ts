import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isEmbedded, isNavigation } from "../../crawl/embedded.js";
import { lookupOf } from "../../crawl/lookup.js";
import { addTo } from "../../run/collections.js";
import { PackedLists } from "../../run/packed.js";
import { hostRootOf } from "../../url/address.js";

/** What a crawl's requests tell of who loaded what. Users and files are addresses. */
export interface Requests {
  /** By page, the files that have its WARC-Page-ID. */
  byPageId: PackedLists;
  /** By page, stylesheet or script, the files that have it as their Referer. */
  byReferrer: PackedLists;
  /** By the root of a host, the request records whose Referer names only that host. */
  byOrigin: Map<string, number[]>;
  /** For how many milliseconds a page can go on loading files in this crawl. */
  loadingTime: number;
}

/** What a browser fetched under one WARC-Page-ID. */
interface PageLoad {
  /** The page that it opened, and any that this sent it on to. */
  pages: Set<number>;
  /** All else that it fetched. */
  others: Set<number>;
  /** The roots of the hosts where it had such a page and no frame. A Referer of only that host means the page. */
  origins: Set<string>;
}

/** Twice the longest time that a page is seen to take, within these bounds. Browsertrix gives a page 90 seconds. */
const LOADING_MILLISECONDS = { least: 5000, unmeasured: 15_000, most: 120_000 };

export function readRequests(crawl: Crawl): Requests {
  const { addresses, records } = crawl;
  const lookup = lookupOf(crawl);
  const pageLoads = pageLoadsOf(crawl);
  const [byPageId, byReferrer, requestsByUser] = [new PackedLists(), new PackedLists(), new PackedLists()];
  const byOrigin = new Map<string, number[]>();
  for (const { pages, others } of pageLoads.values()) {
    for (const page of pages) for (const other of others) byPageId.add(page, other);
  }

  for (let record = 0; record < records.count; record++) {
    const referrer = records.counts(record) ? records.referrer(record) : undefined;
    if (!referrer || !lookup.isAnswered(records.address(record)) || isNavigation(crawl, record, referrer)) continue;
    // Heritrix gives robots.txt the Referer of whatever it was about to fetch.
    if (referrer.byCrawler && records.url(record).endsWith("/robots.txt")) continue;
    const user = addresses.landing(referrer.address);
    const origin = hostRootOf(addresses.text(referrer.address));
    // A Referer is vague if it is only a host, or an address that a script gave the page and that was never captured.
    const isVague = referrer.isOrigin || !lookup.isAnswered(user);
    if (!isVague || hostRootOf(addresses.text(records.address(record))) === origin) requestsByUser.add(user, record);
    const isExplained = pageLoads.get(records.pageId(record))?.origins.has(origin) === true;
    if (isVague && !isExplained && !referrer.byCrawler) addTo(byOrigin, origin, record);
  }

  const delays: number[] = [];
  for (const [user, requests] of requestsByUser) {
    const loads = withoutLinks(crawl, user, requests);
    for (const file of new Set(loads.map((request) => records.address(request)))) byReferrer.add(user, file);
    const delay = longestDelay(crawl, user, loads);
    if (delay !== undefined) delays.push(delay);
  }
  const { least, unmeasured, most } = LOADING_MILLISECONDS;
  const measured = delays.reduce((longest, delay) => Math.max(longest, 2 * delay), least);
  return { byPageId, byReferrer, byOrigin, loadingTime: delays.length > 0 ? Math.min(most, measured) : unmeasured };
}

/** `destination` is a request's Sec-Fetch-Dest. A page that is prefetched is no part of the page that links to it. */
function isSubresource(destination: string): boolean {
  return !["", "document", "prefetch"].includes(destination);
}

/** A crawler also sends a Referer when it follows a link, and what a PDF or a sitemap leads to is only ever a link. */
function withoutLinks(crawl: Crawl, user: number, requests: readonly number[]): number[] {
  const { addresses, records } = crawl;
  const lookup = lookupOf(crawl);
  const isRead = addresses.records(user).some((record) => records.kind(record) !== undefined);
  const linked = new Set(addresses.links(user).map((link) => lookup.resolve(link)));
  for (const link of linked) for (const target of lookup.redirects(link)) linked.add(target);
  return requests.filter((request) => {
    if (isSubresource(records.destination(request))) return true;
    return !linked.has(records.address(request)) && (isRead || !records.referrer(request)?.byCrawler);
  });
}

/** The longest time from a page to a request that a browser made for it. Undefined if the dates show none. */
function longestDelay({ addresses, records }: Crawl, user: number, requests: readonly number[]): number | undefined {
  if (addresses.page(user) === NONE) return undefined;
  const start = addresses.records(user).reduce((latest, record) => Math.max(latest, records.date(record)), 0);
  const byBrowser = requests.filter((request) => !records.referrer(request)?.byCrawler);
  const longest = byBrowser.reduce((delay, request) => Math.max(delay, records.date(request) - start), 0);
  return longest > 0 ? longest : undefined;
}

/** By WARC-Page-ID. */
function pageLoadsOf(crawl: Crawl): Map<string, PageLoad> {
  const { records, packaging } = crawl;
  const byId = new Map<string, number[]>();
  for (let record = 0; record < records.count; record++) {
    const id = records.counts(record) ? records.pageId(record) : "";
    if (id && records.address(record) !== NONE && records.subject(record) === NONE) addTo(byId, id, record);
  }
  const listed = new Map(byId.size > 0 ? packaging.pages.map(({ id, url }) => [id, url]) : []);
  return new Map(Array.from(byId, ([id, own]) => [id, pageLoadOf(crawl, own, listed.get(id))]));
}

function pageLoadOf(crawl: Crawl, own: readonly number[], listedUrl: string | undefined): PageLoad {
  const { addresses, records } = crawl;
  const addressesWhere = (test: (record: number) => boolean): Set<number> =>
    new Set(own.filter(test).map((record) => records.address(record)));
  const leadsToPage = (address: number): boolean => addresses.page(addresses.landing(address)) !== NONE;
  const htmlPages = addressesWhere((record) => records.kind(record) === "page");

  // An HTML request with a Referer and no destination is taken for a frame's, unless no page was opened without one.
  const subresources = addressesWhere((record) => isSubresource(records.destination(record)));
  for (const page of htmlPages) {
    for (const asset of addresses.referenced(page)) {
      if (asset !== page) subresources.add(asset).add(addresses.landing(asset));
    }
  }
  const withReferrer = addressesWhere(
    (record) => records.referrer(record) !== undefined && !records.destination(record),
  );
  const isTopLevel = (address: number): boolean => !subresources.has(address) && !withReferrer.has(address);
  const hasTopLevel = [...htmlPages].some(isTopLevel);
  const navigated = addressesWhere((record) => {
    const address = records.address(record);
    return (
      leadsToPage(address) &&
      (isTopLevel(address) || (!hasTopLevel && !subresources.has(address) && !isEmbedded(crawl, address)))
    );
  });

  const pages = new Set([...htmlPages].filter((page) => navigated.has(page)));
  const start = listedUrl === undefined ? NONE : addresses.find(listedUrl);
  if (start !== NONE && leadsToPage(start)) pages.add(addresses.landing(start));
  const origins = new Set([...pages].map((page) => hostRootOf(addresses.text(page))));
  for (const frame of htmlPages) if (!pages.has(frame)) origins.delete(hostRootOf(addresses.text(frame)));
  const others = addressesWhere(
    (record) => !navigated.has(records.address(record)) && !pages.has(records.address(record)),
  );
  return { pages, others, origins };
}
