import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isNavigation } from "../../crawl/embedded.js";
import { addTo, memoised } from "../../run/collections.js";
import { hostRootOf } from "../../url/address.js";
import { usageOf } from "../usage/usage.js";

/** A path in a script from another host is tried on this many of the seeds' hosts. */
const MAX_ORIGINS = 8;

/** What a page or a file leads to beyond the links and assets in its markup. */
export type HiddenLinks = (address: number) => { loads: Iterable<number>[]; links: number[] };

/**
 * The links outside markup that this crawl shows a crawler to have followed. A request's Referer may name one. A script
 * that names pages proves nothing by itself, since a search index names them all: it counts as a menu only if the
 * crawler came to one of them before any page that links there. `seeds` are the addresses of the sites' first pages.
 */
export function hiddenLinksOf(crawl: Crawl, seeds: readonly number[], followsScripts: boolean): HiddenLinks {
  const { addresses } = crawl;
  const referred = referredPages(crawl, followsScripts);
  if (!followsScripts) return (user) => ({ loads: [], links: referred.get(user) ?? [] });
  const isUnexplained = unexplainedPages(crawl, seeds);
  const origins = [...new Set(seeds.map((seed) => hostRootOf(addresses.text(seed))))].map((root) => `http://${root}`);
  const ownOrigins = new Set(origins);

  return (user) => {
    // A path in a script starts from the page that runs it, which matters where the script is on another host.
    const isOnSeedHost = ownOrigins.has(`http://${hostRootOf(addresses.text(user))}`);
    const bases = [addresses.url(user), ...(isOnSeedHost ? [] : origins.slice(0, MAX_ORIGINS))];
    const named = [...addresses.mentions(user)]
      .flatMap((id) => bases.map((base) => URL.parse(addresses.mention(id), base)))
      .map((url) => (url ? addresses.find(url.href) : NONE))
      .filter((address) => address !== NONE && addresses.page(addresses.landing(address)) !== NONE);
    const isMenu = named.some((address) => isUnexplained(addresses.landing(address)));
    const uses = usageOf(crawl).usesOf(user);
    return {
      loads: uses.filter(({ isGuess }) => !isGuess).map(({ files }) => files),
      links: [...(referred.get(user) ?? []), ...(isMenu ? named : [])],
    };
  };
}

/** The pages that were asked for, by where their links were found. */
function referredPages(crawl: Crawl, followsScripts: boolean): Map<number, number[]> {
  const { addresses, records } = crawl;
  // A browser may have had the link from a script, and so may Heritrix, which alone gives a `via` in its metadata.
  const hasVia = memoised((address: number) =>
    addresses.records(address).some((record) => records.type(record) === "metadata" && records.referrer(record)),
  );
  const referred = new Map<number, number[]>();
  for (let record = 0; record < records.count; record++) {
    const [address, referrer] = [records.address(record), records.referrer(record)];
    if (!referrer || referrer.isOrigin || address === NONE || !records.counts(record)) continue;
    if (!isNavigation(crawl, record, referrer)) continue;
    if (followsScripts || (referrer.byCrawler && !hasVia(address))) addTo(referred, referrer.address, address);
  }
  return referred;
}

/** Whether a page was captured though it is no seed, and no page that had been captured by then links to it. */
function unexplainedPages(crawl: Crawl, seeds: readonly number[]): (address: number) => boolean {
  const { addresses, records, pages } = crawl;
  const dateOf = memoised((address: number) =>
    addresses.records(address).reduce((first, record) => Math.min(first, records.date(record)), Infinity),
  );
  const recorded = crawl.seeds.map(({ url }) => addresses.find(url)).filter((address) => address !== NONE);
  const explained = new Set([...seeds, ...recorded].map((seed) => addresses.landing(seed)));
  for (const page of pages.inCrawlOrder) {
    const from = pages.address(page);
    for (const link of addresses.links(from)) {
      const to = addresses.landing(link);
      if (to !== from && !explained.has(to) && addresses.page(to) !== NONE && dateOf(from) <= dateOf(to)) {
        explained.add(to);
      }
    }
  }
  return (address) => !explained.has(address);
}
