import type { Site } from "../../boundary/site.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isEmbedded } from "../../crawl/embedded.js";
import { lookupOf } from "../../crawl/lookup.js";
import { countIn, memoised } from "../../run/collections.js";
import { domainOf } from "../../url/domain.js";
import { foldersOf, hostnameOf, rootOf } from "../../url/folders.js";
import { needsOf } from "../select/needs.js";
import type { Reason } from "../select/reasons.js";
import type { Crawler } from "./crawlers/crawler.js";
import {
  canNameFiles,
  extensionOf,
  isFilesHost,
  isNamedAsDocument,
  lastingPrefix,
  networkFolderOf,
  personalFolderOf,
  siteFolderOf,
} from "./file-names.js";

/** What the next crawl should and should not fetch, as addresses. With several sites, it is to fetch them all. */
export interface Targets {
  readonly seeds: readonly number[];
  readonly pages: ReadonlySet<number>;
  /** What a crawler reaches by links: documents, captured or not, and redirects that do not lead to outside pages. */
  readonly files: ReadonlySet<number>;
  readonly assets: ReadonlySet<number>;
  /** The other pages, less those that are only ever frames. */
  readonly outside: readonly number[];
  /** What is linked and may be a page, though it was not captured as one, or that redirects to an outside page. */
  readonly likelyPages: readonly number[];
  /** Files that the sites lead to, but that belong to others or that an override keeps out. */
  readonly refused: readonly number[];
  /** What the sites lead to, captured or not, and overrides keep out. */
  readonly barred: readonly number[];
  /** Whether overrides keep an address out of every site. */
  readonly isBarred: (address: number) => boolean;
  /** Whether it is in a domain where a site has pages, and in nobody else's `/~name/`. All else is a stranger's. */
  readonly inOwnDomain: (address: number) => boolean;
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
  const domainAt = memoised((root: string) => domainOf(hostnameOf(root)));
  const inDomain = (address: number): string[] => {
    const text = crawl.addresses.text(address);
    return [domainAt(rootOf(text)), domainAt(rootOf(text)) + personalFolderOf(text)];
  };
  const domains = new Set([...pages].flatMap(inDomain));
  const ledTo = having("override-out");
  for (const need of needs) for (const asset of need.assets) ledTo.add(asset);
  for (const page of pages) for (const link of crawl.addresses.links(page)) ledTo.add(link);
  const targets: Targets = {
    seeds: [...new Set(sites.map(({ seed }) => crawl.pages.address(seed.page)))],
    pages,
    files,
    assets,
    outside: allPages.filter((address) => !isWanted(address) && (!isOnlyFrame(crawl, address) || isBarred(address))),
    likelyPages: likelyPages(crawl, allPages).filter((address) => !isWanted(address)),
    refused: [...having("outside-link", "override-out", "redirect")].filter(
      (address) => !isWanted(address) && crawl.addresses.page(address) === NONE && !isBroken(crawl, address),
    ),
    barred: [...ledTo].filter((address) => !isWanted(address) && isBarred(address)),
    isBarred,
    inOwnDomain: (address) => inDomain(address).every((name) => domains.has(name)),
  };
  for (const document of missingDocuments(crawl, targets)) files.add(document);
  return targets;
}

/** Whether it is shown inside other pages, and none links to it. */
export function isOnlyFrame(crawl: Crawl, address: number): boolean {
  const lookup = lookupOf(crawl);
  return !lookup.isLinked(address) && (lookup.isFramed(address) || isEmbedded(crawl, address));
}

function likelyPages(crawl: Crawl, pages: readonly number[]): number[] {
  const { addresses } = crawl;
  const links = new Set<number>();
  for (const page of pages) for (const link of addresses.links(page)) links.add(link);
  return [...links].filter((link) => {
    const landing = addresses.landing(link);
    if (addresses.page(link) !== NONE || !lookupOf(crawl).isLinked(link)) return false;
    if (addresses.records(landing).length > 0) return addresses.page(landing) !== NONE;
    return !canNameFiles(extensionOf(addresses.text(landing)));
  });
}

/** Every form in which a crawler may meet some addresses. */
export function keysOf(crawl: Crawl, crawler: Crawler, ...groups: Iterable<number>[]): string[] {
  return groups.flatMap((group) => [...group].flatMap((at) => urlsOf(crawl, at))).flatMap((url) => crawler.keysOf(url));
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

/**
 * The documents that the sites link to and that the crawl has no record of, where they would be the sites' own: most
 * links to them are the sites', and they lie among their pages or documents, or among no pages on a host that is in
 * their domain or named as one for files.
 */
export function missingDocuments({ addresses }: Crawl, targets: Targets): number[] {
  // By how many the sites' links to each outnumber the others.
  const lead = new Map<number, number>();
  for (const page of targets.pages) {
    for (const link of addresses.links(page)) {
      const landing = addresses.landing(link);
      if (addresses.records(landing).length === 0) countIn(lead, landing);
    }
  }
  for (const link of lead.keys()) if (!isNamedAsDocument(addresses.text(link))) lead.delete(link);
  if (lead.size === 0) return [];
  for (const page of targets.outside) {
    for (const link of addresses.links(page)) if (lead.has(link)) countIn(lead, link, -1);
  }

  const placesOf = (among: Iterable<number>, find: (text: string) => string | string[] | undefined): Set<string> => {
    const places = new Set<string>();
    for (const address of among) for (const place of [find(addresses.text(address)) ?? []].flat()) places.add(place);
    return places;
  };
  const ours = placesOf(targets.pages, foldersOf);
  const theirs = placesOf([...targets.outside, ...targets.likelyPages], foldersOf);
  const lastingOf = (text: string): string => lastingPrefix(text, () => false);
  const withDocuments = placesOf(
    [...targets.files].filter((file) => isNamedAsDocument(addresses.text(file))),
    lastingOf,
  );
  const siteFolders = placesOf([...targets.files, ...targets.assets], siteFolderOf);
  const networks = placesOf([...targets.files, ...targets.assets], networkFolderOf);

  return [...lead.keys()].filter((link) => {
    if ((lead.get(link) ?? 0) < 0 || targets.isBarred(link)) return false;
    const text = addresses.text(link);
    if (networks.has(networkFolderOf(text) ?? "")) return siteFolders.has(siteFolderOf(text) ?? "");
    const nearest = foldersOf(text).findLast((folder) => ours.has(folder) || theirs.has(folder));
    if (nearest !== undefined && ours.has(nearest)) return targets.inOwnDomain(link);
    if (withDocuments.has(lastingOf(text))) return true;
    return nearest === undefined && (targets.inOwnDomain(link) || isFilesHost(text));
  });
}
