import type { Seed, Site } from "../boundary/boundary.js";
import { findAddress } from "../boundary/seeds.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { loadCrawls } from "../crawl/load.js";
import { isoTime } from "../crawl/window.js";
import { diffSite, lastPageDate, pairSites, type SiteDiff, type SitePair } from "../diff/site-diff.js";
import { PASSAGES_GROUP } from "../features/groups/passages.js";
import { warnOfUnusedOverrides } from "../labels/overrides.js";
import type { Review } from "../review/codes.js";
import { missingOriginals, reviewSite, reviewsOf } from "../review/review.js";
import { SitecarveError, UsageError } from "../run/errors.js";
import type { Result, Run, Warning } from "../run/run.js";
import { addressOf } from "../url/address.js";
import { missingOriginalsOf } from "./describe-sites.js";
import {
  BOUNDARY_OPTIONS,
  listsOf,
  prepareSearch,
  siteFinder,
  sitesIn,
  type Search,
  type SiteOptions,
} from "./find-sites.js";
import { runWithOptions, type OptionTypes } from "./job.js";
import { REPORT_OPTIONS, reportWriter, type ReportOptions } from "./report-file.js";
import { chooseSeeds, locateAll, refuseSeeds, type AllSitesOptions, type FailedSeed } from "./seeds.js";

export type { SiteDiff };

export interface DiffOptions extends Omit<SiteOptions, "labels" | "alternative">, AllSitesOptions, ReportOptions {
  /** Earlier crawls that the two were deduplicated against, as files or folders. They are not compared. */
  originals?: readonly string[] | undefined;
}

export interface DiffResult extends Result {
  /** Those that are gone, replaced, shrunk or new come first, and those with nothing to tell last. */
  sites: SiteDiff[];
  /** The seeds that have a page in neither crawl. */
  failedSeeds: FailedSeed[];
}

const OPTIONS: OptionTypes<DiffOptions> = {
  ...BOUNDARY_OPTIONS,
  ...REPORT_OPTIONS,
  allSites: "boolean",
  originals: "list",
};

const WEEK = 7 * 24 * 3600 * 1000;

interface Found {
  pairs: SitePair[];
  failedSeeds: FailedSeed[];
  /** Every seed that has a page in the new crawl. */
  seeds: Seed[];
  /** Why the others have none. */
  failures: ReadonlyMap<string, string>;
}

/** Tells what changed in each seed's site between two crawls. Each is a file, a folder, or a list of them. */
export function diff(
  oldCrawl: string | readonly string[],
  newCrawl: string | readonly string[],
  given: DiffOptions = {},
): Promise<DiffResult> {
  return runWithOptions(OPTIONS, given, async (options, run, warnings) => {
    const inputs = [oldCrawl, newCrawl].map((paths) => [paths].flat());
    if (!inputs.flat().every((path: unknown) => typeof path === "string")) {
      throw new UsageError('Give the old crawl and the new one, such as diff("may.wacz", "june.wacz").');
    }
    const writeReport = await reportWriter(options, [
      ...inputs.flat(),
      ...(options.originals ?? []),
      ...listsOf(options),
    ]);
    const search = await prepareSearch(options, [PASSAGES_GROUP]);
    const crawls = await loadCrawls(inputs, search.reading, run);
    const found = await (options.allSites ? pairAllSites : pairBySeeds)(crawls, search, run);
    const sites: SiteDiff[] = [];
    for (const pair of found.pairs) {
      run.progress({ phase: "comparing", done: sites.length, total: found.pairs.length, unit: "items" });
      run.signal.throwIfAborted();
      const { reasons, ...changes } = diffSite(crawls, pair);
      warnOfSeveralCrawls(crawls, pair, run);
      const own = await reasonsInNew(crawls, pair, found, changes.notCompared.length > 0);
      sites.push({ ...changes, review: reviewsOf({ ...reasons, ...own }) });
    }
    warnIfSwapped(crawls, run);
    const result = { sites: sites.toSorted((a, b) => urgency(b) - urgency(a)), failedSeeds: found.failedSeeds };
    await writeReport(({ diffReport }) => diffReport({ ...result, inputs, crawls, pairs: found.pairs, warnings }));
    return result;
  });
}

async function pairAllSites(crawls: readonly Crawl[], search: Search, run: Run): Promise<Found> {
  const quiet = { ...run, warn: () => undefined };
  const sites: Site[][] = [];
  for (const crawl of crawls) {
    sites.push(crawl.pages.count > 0 ? (await sitesIn(crawl, { ...search, only: [] }, quiet)).sites : []);
  }
  const pairs = pairSites(crawls, sites[0], sites[1]);
  const urls = pairs.map(({ seed }) => seed);
  const wanted = wantedAmong(crawls, urls, search.only);
  warnOfOverrides(crawls, urls, search, run);
  return { pairs: pairs.filter(({ seed }) => wanted.has(seed)), failedSeeds: [], seeds: [], failures: new Map() };
}

async function pairBySeeds(crawls: readonly Crawl[], search: Search, run: Run): Promise<Found> {
  const urls = seedsOf(crawls, search.given, run);
  const located = crawls.map((crawl) => locateAll(crawl, urls));
  const seedsByUrl = located.map(({ all }) => new Map(all.map((seed) => [seed.url, seed])));
  const hasPage = (url: string): boolean => seedsByUrl.some((seeds) => seeds.has(url));
  if (!urls.some(hasPage)) refuseSeeds(located[1].failed);
  const wanted = wantedAmong(crawls, urls, search.only);
  warnOfOverrides(crawls, urls, search, run);

  const finders = crawls.map((crawl, side) => siteFinder(crawl, located[side].all, search, run));
  const pairs: SitePair[] = [];
  for (const url of urls.filter((each) => wanted.has(each) && hasPage(each))) {
    const sites: (Site | undefined)[] = [];
    for (const [side, seed] of seedsByUrl.map((seeds) => seeds.get(url)).entries()) {
      sites.push(seed && (await finders[side](seed)));
    }
    for (const side of [0, 1]) {
      const seed = sites[side] ? undefined : standInSeed(crawls[side], crawls[1 - side], sites[1 - side]);
      if (seed) sites[side] = await finders[side](seed);
    }
    pairs.push({ seed: url, sites: [sites[0], sites[1]] });
  }
  const { all, failed } = located[1];
  return {
    pairs,
    failedSeeds: failed.filter(({ seed }) => wanted.has(seed) && !hasPage(seed)),
    seeds: all,
    failures: new Map(failed.map(({ seed, message }) => [seed, message])),
  };
}

/** Those given, else those that either crawl records, else the old crawl's guess. */
function seedsOf(crawls: readonly Crawl[], given: readonly string[], run: Run): string[] {
  const named = given.length > 0 ? given : crawls.toReversed().flatMap(({ seeds }) => seeds.map(({ url }) => url));
  const byAddress = new Map<string, string>();
  for (const url of named) if (!byAddress.has(addressOf(url))) byAddress.set(addressOf(url), url);
  if (byAddress.size > 0) return [...byAddress.values()];
  const crawl = crawls.find(({ pages }) => pages.count > 0);
  if (!crawl) throw new SitecarveError("no-pages", "Neither crawl has an HTML page with status 200.");
  return chooseSeeds(crawl, [], [], run.warn).all.map(({ url }) => url);
}

function wantedAmong(crawls: readonly Crawl[], urls: readonly string[], only: readonly string[]): Set<string> {
  const isMeant = (typed: string, url: string): boolean =>
    typed === url ||
    crawls.some((crawl) => findAddress(crawl, typed) !== NONE && findAddress(crawl, typed) === findAddress(crawl, url));
  const chosen = only.map((typed) => {
    const url = urls.find((each) => isMeant(typed, each));
    if (url === undefined) throw new UsageError(`--only ${typed} is none of the seeds, such as ${urls[0]}.`);
    return url;
  });
  return new Set(only.length > 0 ? chosen : urls);
}

/** A site is not gone because its home page failed. If the crawl has most of its other pages, any of them will do. */
function standInSeed(crawl: Crawl, other: Crawl, site: Site | undefined): Seed | undefined {
  if (!site) return undefined;
  const { inside } = site.boundary;
  const pages = Array.from(inside, (page) => crawl.addresses.page(other.pages.address(page)));
  const present = pages.filter((page) => page !== NONE);
  if (2 * present.length <= inside.length) return undefined;
  return { url: site.seed.url, address: crawl.pages.address(present[0]), page: present[0] };
}

/** An override is unused only if it matches nothing in either crawl. */
function warnOfOverrides(crawls: readonly Crawl[], urls: readonly string[], { overrides }: Search, run: Run): void {
  const [inOld, inNew] = crawls.map((crawl) => {
    const warnings: Warning[] = [];
    warnOfUnusedOverrides(overrides, crawl, urls, (warning) => warnings.push(warning));
    return warnings;
  });
  const messages = new Set(inOld.map(({ message }) => message));
  for (const warning of inNew) if (messages.has(warning.message)) run.warn(warning);
}

/** The reasons for a look that the new crawl gives by itself, and the old one's gaps if they hinder the comparison. */
async function reasonsInNew(
  [before, after]: readonly Crawl[],
  { seed, sites: [old, site] }: SitePair,
  { seeds, failures }: Found,
  isHindered: boolean,
): Promise<Partial<Record<Review["code"], string>>> {
  const failure = failures.get(seed);
  if (!site) return { "no-site": `The new crawl has no site for ${seed}.${failure ? ` ${failure}` : ""}` };
  const missing = (await missingOriginalsOf(after, [site])).at(0);
  const missingInOld = old && isHindered && !missing ? (await missingOriginalsOf(before, [old])).at(0) : undefined;
  return {
    ...(failure && { "no-site": `${failure} Its site was found from another page.` }),
    ...(missingInOld && { "missing-originals": missingOriginals(missingInOld) }),
    ...Object.fromEntries(reviewSite(after, site, seeds, missing).map(({ code, message }) => [code, message])),
  };
}

/** A page is taken at its best capture, so a folder of several months would hide what the latest one found. */
function warnOfSeveralCrawls(crawls: readonly Crawl[], { seed, sites }: SitePair, run: Run): void {
  crawls.forEach(({ addresses, records }, side) => {
    const captures = sites[side] ? addresses.records(sites[side].seed.address) : [];
    const dates = Float64Array.from(captures, (record) => records.date(record))
      .filter(Boolean)
      .sort();
    const [first = 0, last = 0] = [dates.at(0), dates.at(-1)];
    if (last - first < WEEK) return;
    const span = `The ${side === 0 ? "old" : "new"} crawl has ${seed} from ${isoTime(first)} to ${isoTime(last)}`;
    const message = `${span}. Each page's best capture is compared, and a later failure is not seen. Give one crawl alone.`;
    run.warn({ code: "several-crawls", message, seed });
  });
}

function warnIfSwapped(crawls: readonly Crawl[], run: Run): void {
  const [before, after] = crawls.map(lastPageDate);
  if (after === 0 || after >= before) return;
  run.warn({ code: "new-is-older", message: "The new crawl is older than the old one, so the changes run backwards." });
}

function urgency({ status, review }: SiteDiff): number {
  const isGrave = status === "gone" || review.some(({ code }) => code === "replaced" || code === "shrunk");
  return isGrave ? 4 : status === "new" ? 3 : review.length > 0 ? 2 : Number(status === "changed");
}
