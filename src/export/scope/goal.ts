import type { Site } from "../../boundary/boundary.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isEmbedded } from "../../crawl/embedded.js";
import { lookupOf } from "../../crawl/lookup.js";
import { countIn, memoised } from "../../run/collections.js";
import { foldersOf, hostnameOf, hostRootOf } from "../../url/address.js";
import { domainOf } from "../../url/domain.js";
import { needsOf } from "../select/needs.js";
import type { Reason } from "../select/reasons.js";
import {
  extensionOf,
  isFileExtension,
  isFilesHost,
  isNamedAsDocument,
  networkFolderOf,
  personalFolderOf,
  siteFolderOf,
  stablePrefix,
} from "./file-names.js";

/** What the next crawl should and should not fetch, as addresses. With several sites, it is to fetch them all. */
export interface Goal {
  readonly seeds: readonly number[];
  readonly pages: ReadonlySet<number>;
  /** What a crawler reaches by links: documents, captured or not, and redirects that do not lead to outside pages. */
  readonly files: ReadonlySet<number>;
  readonly assets: ReadonlySet<number>;
  /** The other pages, less those that are only ever frames. */
  readonly outsidePages: readonly number[];
  /** What is linked and may be a page, though it was not captured as one, or that redirects to an outside page. */
  readonly likelyPages: readonly number[];
  /** Files that the sites lead to, but that belong to others or that an override keeps out. */
  readonly unwantedFiles: readonly number[];
  /** What the sites lead to, captured or not, and overrides keep out. */
  readonly overriddenOut: readonly number[];
  /** Whether overrides keep an address out of every site. */
  readonly isOverriddenOut: (address: number) => boolean;
  /** Whether it is in a domain where a site has pages, and in nobody else's `/~name/`. */
  readonly inOwnDomain: (address: number) => boolean;
}

export function goalOf(crawl: Crawl, sites: readonly Site[]): Goal {
  const needs = sites.map((site) => needsOf(crawl, site));
  const withReason = (...wanted: Reason[]): Set<number> =>
    new Set(needs.flatMap(({ reasons }) => [...reasons].flatMap(([at, why]) => (wanted.includes(why) ? at : []))));
  const pages = withReason("page");
  const files = withReason("document", "override-in");
  for (const redirect of withReason("redirect")) {
    const landing = crawl.addresses.landing(redirect);
    const leadsOut = crawl.addresses.page(landing) !== NONE && landing !== redirect && !pages.has(landing);
    if (!leadsOut) files.add(redirect);
  }
  const isOverriddenOut = (address: number): boolean =>
    sites.every(({ overrides }) => overrides.verdict(crawl.addresses.url(address)) === false);
  const assets = new Set(needs.flatMap((need) => [...need.assets]).filter((asset) => !isOverriddenOut(asset)));
  const isWanted = (address: number): boolean => pages.has(address) || files.has(address) || assets.has(address);
  const allPages = Array.from(crawl.pages.inCrawlOrder, (page) => crawl.pages.address(page));
  const domainAt = memoised((root: string) => domainOf(hostnameOf(root)));
  // `www.example.edu/~ann/cv.pdf` gives `example.edu` and `example.edu/~ann`.
  const ownerNames = (address: number): string[] => {
    const text = crawl.addresses.text(address);
    return [domainAt(hostRootOf(text)), domainAt(hostRootOf(text)) + personalFolderOf(text)];
  };
  const siteOwnerNames = new Set([...pages].flatMap(ownerNames));
  const ledTo = withReason("override-out");
  for (const need of needs) for (const asset of need.assets) ledTo.add(asset);
  for (const page of pages) for (const link of crawl.addresses.links(page)) ledTo.add(link);
  const goal: Goal = {
    seeds: [...new Set(sites.map(({ seed }) => crawl.pages.address(seed.page)))],
    pages,
    files,
    assets,
    outsidePages: allPages.filter(
      (address) => !isWanted(address) && (!isOnlyFrame(crawl, address) || isOverriddenOut(address)),
    ),
    likelyPages: likelyPages(crawl, allPages).filter((address) => !isWanted(address)),
    unwantedFiles: [...withReason("outside-link", "override-out", "redirect")].filter(
      (address) => !isWanted(address) && crawl.addresses.page(address) === NONE && !isBroken(crawl, address),
    ),
    overriddenOut: [...ledTo].filter((address) => !isWanted(address) && isOverriddenOut(address)),
    isOverriddenOut,
    inOwnDomain: (address) => ownerNames(address).every((name) => siteOwnerNames.has(name)),
  };
  for (const document of missingDocuments(crawl, goal)) files.add(document);
  return goal;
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
    return !isFileExtension(extensionOf(addresses.text(landing)));
  });
}

/** A broken link costs one request, which is not worth a rule. */
function isBroken({ addresses, records }: Crawl, address: number): boolean {
  return addresses.records(address).some((record) => records.status(record) >= 400);
}

/**
 * The sites' own documents that the crawl has no record of. At least half of the links to one must be the sites'. And
 * it must lie among their pages or documents, or else among no pages, on a host that is in their domain or is named
 * like `cdn.example.net`.
 */
function missingDocuments({ addresses }: Crawl, goal: Goal): number[] {
  // For each uncaptured link, how many of the sites' pages have it, less how many other pages do.
  const linkBalance = new Map<number, number>();
  for (const page of goal.pages) {
    for (const link of addresses.links(page)) {
      const landing = addresses.landing(link);
      if (addresses.records(landing).length === 0) countIn(linkBalance, landing);
    }
  }
  for (const link of linkBalance.keys()) if (!isNamedAsDocument(addresses.text(link))) linkBalance.delete(link);
  if (linkBalance.size === 0) return [];
  for (const page of goal.outsidePages) {
    for (const link of addresses.links(page)) if (linkBalance.has(link)) countIn(linkBalance, link, -1);
  }

  const prefixesOf = (among: Iterable<number>, find: (text: string) => string | string[] | undefined): Set<string> => {
    const prefixes = new Set<string>();
    for (const address of among) {
      for (const prefix of [find(addresses.text(address)) ?? []].flat()) prefixes.add(prefix);
    }
    return prefixes;
  };
  const ours = prefixesOf(goal.pages, foldersOf);
  const theirs = prefixesOf([...goal.outsidePages, ...goal.likelyPages], foldersOf);
  const stablePrefixOf = (text: string): string => stablePrefix(text, () => false);
  const withDocuments = prefixesOf(
    [...goal.files].filter((file) => isNamedAsDocument(addresses.text(file))),
    stablePrefixOf,
  );
  const siteFolders = prefixesOf([...goal.files, ...goal.assets], siteFolderOf);
  const networks = prefixesOf([...goal.files, ...goal.assets], networkFolderOf);

  return [...linkBalance.keys()].filter((link) => {
    if ((linkBalance.get(link) ?? 0) < 0 || goal.isOverriddenOut(link)) return false;
    const text = addresses.text(link);
    if (networks.has(networkFolderOf(text) ?? "")) return siteFolders.has(siteFolderOf(text) ?? "");
    const nearest = foldersOf(text).findLast((folder) => ours.has(folder) || theirs.has(folder));
    if (nearest !== undefined && ours.has(nearest)) return goal.inOwnDomain(link);
    if (withDocuments.has(stablePrefixOf(text))) return true;
    return nearest === undefined && (goal.inOwnDomain(link) || isFilesHost(text));
  });
}
