import type { Site } from "../../boundary/site.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { overriddenFiles } from "../../labels/overrides.js";
import { foldersOf } from "./folders.js";
import { isKept, type KeepReason, type Reason } from "./reasons.js";
import { surveyOf } from "./survey.js";
import { Territory } from "./territory.js";

/** The addresses that a site refers to, whatever their records. */
export interface Needs {
  /** For each captured address that the site leads to: why it is needed, or why not. */
  readonly reasons: ReadonlyMap<number, Reason>;
  /** All that it loads, captured or not. */
  readonly assets: ReadonlySet<number>;
}

interface Walk {
  readonly crawl: Crawl;
  readonly site: Site;
  readonly reasons: Map<number, Reason>;
  readonly assets: Set<number>;
}

/** Browsers and crawlers ask every host for these, with no link. */
const HOST_FILES = ["robots.txt", "favicon.ico"];

/** Walks out from a site's pages. The strongest claims come first, since an address keeps its first reason. */
export function needsOf(crawl: Crawl, site: Site): Needs {
  const walk: Walk = { crawl, site, reasons: new Map(), assets: new Set() };
  const pages = Array.from(site.boundary.inside, (page) => crawl.pages.address(page));
  for (const page of pages) walk.reasons.set(page, "page");
  addSeedChain(walk);
  addAssets(walk, [...walk.reasons.keys()]);
  if (surveyOf(crawl).fileCount > 0) addFiles(walk, pages);
  return walk;
}

/** True if the address is needed now and was not before. */
function add({ crawl, site, reasons }: Walk, address: number, reason: KeepReason): boolean {
  if (reasons.has(address) || crawl.addresses.records(address).length === 0) return false;
  const allowed = site.overrides.verdict(crawl.addresses.url(address)) !== false;
  reasons.set(address, allowed ? reason : "override-out");
  return allowed;
}

function isNeeded({ reasons }: Walk, address: number): boolean {
  const reason = reasons.get(address);
  return reason !== undefined && isKept(reason);
}

/** The way from the seed to its page, which can pass through a page that only refreshes to the next. */
function addSeedChain(walk: Walk): void {
  const { addresses, pages } = walk.crawl;
  const chain = new Set([walk.site.seed.address]);
  for (const address of chain) {
    const page = addresses.page(address);
    if (page === NONE) {
      if (add(walk, address, "redirect")) for (const target of addresses.redirects(address)) chain.add(target);
    } else if (page !== walk.site.seed.page && pages.refresh(page) !== NONE) {
      add(walk, address, "redirect");
      for (const link of addresses.links(address)) {
        if (addresses.page(addresses.landing(link)) === pages.refresh(page)) chain.add(link);
      }
    }
  }
}

/** All that the addresses load, and all that this loads in turn, through any redirect. A frame is an asset too. */
function addAssets(walk: Walk, users: readonly number[]): void {
  const { addresses } = walk.crawl;
  const queue: number[] = [];
  const { requestedBy } = surveyOf(walk.crawl);
  const loadedBy = (user: number): number[] => {
    // What a document or a sitemap is the Referer of, it only linked to.
    const canLoad = walk.reasons.get(user) === "page" || walk.assets.has(user);
    return [...addresses.assets(user), ...((canLoad ? requestedBy.get(user) : undefined) ?? [])];
  };
  const reach = (targets: Iterable<number>): void => {
    for (const target of targets) {
      if (walk.assets.has(target) || walk.reasons.get(target) === "page") continue;
      walk.assets.add(target);
      queue.push(target);
    }
  };
  for (const user of users) reach(loadedBy(user));
  for (const asset of queue) {
    add(walk, asset, "asset");
    if (!isNeeded(walk, asset)) continue;
    reach(addresses.redirects(asset));
    reach(loadedBy(asset));
  }
}

function addFiles(walk: Walk, pages: readonly number[]): void {
  const { crawl, site, reasons } = walk;
  const { addresses } = crawl;
  const { isFile, redirectsTo } = surveyOf(crawl);
  const territory = new Territory(crawl, pages, [...walk.assets]);
  const follow = (start: number, reason?: KeepReason): void => addChain(walk, territory, start, reason);

  for (const page of pages) {
    for (const target of addresses.redirects(page)) follow(target);
    for (const file of redirectsTo.get(page) ?? []) if (!territory.isAmongOtherPages(file)) follow(file);
  }
  const refused = new Set<number>();
  // A map's iterator also visits what is added meanwhile. Crawlers list links for scripts and documents too.
  for (const [address, reason] of reasons) {
    if (reason !== "page" && !(isKept(reason) && isFile[address])) continue;
    for (const link of addresses.links(address)) {
      if (!isFile[link] || reasons.has(link) || refused.has(link)) continue;
      if (isOwnLink(walk, territory, link)) follow(link);
      else refused.add(link);
    }
  }
  for (const file of overriddenFiles(site.overrides, crawl)) follow(file, "override-in");
  for (const file of hostFiles(crawl, pages)) follow(file, "host-file");
  for (const file of territory.unlinkedFiles()) follow(file, "unlinked");
  for (const file of dnsLookups(walk)) add(walk, file, "host-file");
  for (const link of refused) if (!reasons.has(link)) reasons.set(link, "outside-link");
}

function isOwnLink(walk: Walk, territory: Territory, link: number): boolean {
  const landing = walk.crawl.addresses.landing(link);
  if (walk.reasons.get(landing) === "page" || territory.owns(link)) return true;
  return landing !== link && surveyOf(walk.crawl).isFile[landing] === 1 && territory.owns(landing);
}

/** One of the site's addresses with all its redirects. Where they end is left out if it is a page, or another site's. */
function addChain(walk: Walk, territory: Territory, start: number, reason: KeepReason | undefined): void {
  const { addresses } = walk.crawl;
  const queue = [start];
  const added: number[] = [];
  for (const address of queue) {
    if (addresses.page(address) !== NONE) continue;
    const targets = addresses.redirects(address);
    const isForeignEnd =
      address !== start && targets.length === 0 && territory.isAmongOtherPages(address) && !territory.owns(address);
    if (isForeignEnd && reason !== "override-in") continue;
    if (!add(walk, address, reason ?? kindOf(walk.crawl, address))) continue;
    added.push(address);
    for (const target of targets) queue.push(target);
  }
  // A browser-based crawler lists what the landing page loaded under the address that it first asked for.
  if (!landsOutside(walk, start)) addAssets(walk, added);
}

function landsOutside({ crawl: { addresses }, reasons }: Walk, address: number): boolean {
  const landing = addresses.landing(address);
  return addresses.page(landing) !== NONE && reasons.get(landing) !== "page";
}

/** A redirect to a document counts with the document. */
function kindOf({ addresses, records }: Crawl, file: number): KeepReason {
  const landing = addresses.landing(file);
  const succeeded = (record: number): boolean => records.status(record) >= 200 && records.status(record) < 300;
  if (addresses.page(landing) === NONE && addresses.records(landing).some(succeeded)) return "document";
  const failed = (record: number): boolean => records.status(record) >= 400;
  return addresses.records(file).some(failed) ? "error" : "redirect";
}

function hostFiles(crawl: Crawl, pages: readonly number[]): number[] {
  const urls = rootsOf(crawl, pages).flatMap((root) => HOST_FILES.map((name) => `http://${root}${name}`));
  return addressesOf(crawl, urls);
}

function dnsLookups(walk: Walk): number[] {
  const needed = [...walk.reasons.keys()].filter((address) => isNeeded(walk, address));
  const urls = rootsOf(walk.crawl, needed).map((root) => `dns:${root.replace(/(:\d+)?\/$/, "")}`);
  return addressesOf(walk.crawl, urls);
}

function rootsOf({ addresses }: Crawl, among: readonly number[]): string[] {
  return [...new Set(among.flatMap((address) => foldersOf(addresses.url(address)).slice(0, 1)))];
}

function addressesOf({ addresses }: Crawl, urls: readonly string[]): number[] {
  return urls.map((url) => addresses.find(url)).filter((address) => address !== NONE);
}
