import type { Site } from "../../boundary/site.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import type { Reason } from "../select/reasons.js";
import { needsOf } from "../select/needs.js";

/** What the next crawl should and should not fetch, as addresses. With several sites, it is to fetch them all. */
export interface Targets {
  readonly seeds: readonly number[];
  readonly pages: ReadonlySet<number>;
  /** Documents, and the redirects that do not lead to outside pages, which a crawler reaches by links. */
  readonly files: ReadonlySet<number>;
  readonly assets: ReadonlySet<number>;
  /** The other pages. */
  readonly outside: readonly number[];
  /** Files that the sites lead to, but that belong to others or that an override keeps out. */
  readonly refused: readonly number[];
  /** Whether overrides keep an address out of every site. */
  readonly isBarred: (address: number) => boolean;
}

export function targetsOf(crawl: Crawl, sites: readonly Site[]): Targets {
  const needs = sites.map((site) => needsOf(crawl, site));
  const having = (...wanted: Reason[]): Set<number> =>
    new Set(needs.flatMap(({ reasons }) => [...reasons].flatMap(([at, why]) => (wanted.includes(why) ? at : []))));
  const pages = having("page");
  const files = having("document", "override-in");
  for (const redirect of having("redirect")) {
    const landing = crawl.addresses.landing(redirect);
    const leadsOut = crawl.addresses.page(landing) !== NONE && landing !== redirect && !pages.has(landing);
    if (!leadsOut) files.add(redirect);
  }
  const isBarred = (address: number): boolean =>
    sites.every(({ overrides }) => overrides.verdict(crawl.addresses.url(address)) === false);
  const assets = new Set(needs.flatMap((need) => [...need.assets]).filter((asset) => !isBarred(asset)));
  const isWanted = (address: number): boolean => pages.has(address) || files.has(address) || assets.has(address);
  const allPages = Array.from(crawl.pages.inCrawlOrder, (page) => crawl.pages.address(page));
  return {
    seeds: [...new Set(sites.map(({ seed }) => crawl.pages.address(seed.page)))],
    pages,
    files,
    assets,
    isBarred,
    outside: allPages.filter((address) => !isWanted(address)),
    refused: [...having("outside-link", "override-out", "redirect")].filter(
      (address) => !isWanted(address) && crawl.addresses.page(address) === NONE && !isBroken(crawl, address),
    ),
  };
}

/** The spellings of an address that a crawler could request. */
export function urlsOf({ addresses, records }: Crawl, address: number): string[] {
  const captured = Array.from(addresses.records(address), (record) => records.url(record));
  const urls = captured.length > 0 ? [...new Set(captured)].sort() : [addresses.url(address)];
  return urls.filter((url) => /^https?:\/\//i.test(url) && URL.canParse(url));
}

/** A broken link costs one request, which is not worth a rule. */
function isBroken({ addresses, records }: Crawl, address: number): boolean {
  return addresses.records(address).some((record) => records.status(record) >= 400);
}
