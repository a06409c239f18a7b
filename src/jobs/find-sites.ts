import { setImmediate } from "node:timers/promises";
import type { Boundary, Detector, Seed, Site } from "../boundary/boundary.js";
import { takeAlternative, takeOverrides } from "../boundary/corrections.js";
import type { FeatureOptions, MethodOptions } from "../boundary/method-options.js";
import { chooseMethod, type ChosenMethod } from "../boundary/methods.js";
import type { Crawl } from "../crawl/crawl.js";
import { loadCrawl, type LoadOptions } from "../crawl/load.js";
import { describeWindow } from "../crawl/window.js";
import { noticeSigns } from "../features/groups/signs.js";
import { readLabels, type LabelFile } from "../labels/labels.js";
import { overriddenPages, overridesFor, warnOfUnusedOverrides, type OverrideFile } from "../labels/overrides.js";
import { readOverrides } from "../labels/read.js";
import { SitecarveError, UsageError } from "../run/errors.js";
import type { Run } from "../run/run.js";
import { counted } from "../run/wording.js";
import {
  CRAWL_OPTIONS,
  WINDOW_OPTIONS,
  windowOf,
  type CrawlOptions,
  type OptionTypes,
  type WindowOptions,
} from "./job.js";
import {
  chooseSeeds,
  givenSeeds,
  SEED_OPTIONS,
  takeFirst,
  type AllSitesOptions,
  type FailedSeed,
  type FirstOptions,
  type SeedOptions,
} from "./seeds.js";

/** The options of every job that starts by finding boundaries. */
export interface SiteOptions extends CrawlOptions, WindowOptions, SeedOptions, MethodOptions {
  /** Work on these seeds' sites alone. The other seeds still count as evidence. */
  only?: readonly string[] | undefined;
  /** Take the alternative with this id in place of the boundary that the method chose. */
  alternative?: number | undefined;
  /** A file of corrections: URLs and prefixes, each `in` or `out`. */
  overrides?: string | undefined;
  /** A file of labels to score the boundaries against. No method sees them. */
  labels?: string | undefined;
}

export const FEATURE_OPTIONS: OptionTypes<FeatureOptions> = {
  features: "string",
  weighting: "string",
  stem: "boolean",
  language: "string",
  selectors: "other",
  customGroups: "other",
};

/** Those that `diff` has too. */
export const BOUNDARY_OPTIONS: OptionTypes<Omit<SiteOptions, "labels" | "alternative">> = {
  ...CRAWL_OPTIONS,
  ...WINDOW_OPTIONS,
  ...SEED_OPTIONS,
  ...FEATURE_OPTIONS,
  method: "other",
  k: "number",
  threshold: "number",
  eps: "number",
  minPoints: "number",
  steps: "number",
  engine: "string",
  randomSeed: "number",
  only: "list",
  overrides: "string",
};

export const SITE_OPTIONS: OptionTypes<SiteOptions> = { ...BOUNDARY_OPTIONS, alternative: "number", labels: "string" };

export interface FoundSites {
  crawl: Crawl;
  sites: Site[];
  /** Every seed that has a page, whatever `only` selects. */
  seeds: Seed[];
  failedSeeds: FailedSeed[];
  overrides: OverrideFile | undefined;
  labels: LabelFile | undefined;
}

/** The options for finding sites, checked, with the lists that they name. */
export interface Search extends Pick<FoundSites, "overrides" | "labels">, FirstOptions, AllSitesOptions {
  method: ChosenMethod;
  given: readonly string[];
  only: readonly string[];
  alternative: number | undefined;
  reading: LoadOptions;
}

type SearchOptions = SiteOptions & FirstOptions & AllSitesOptions;

/** Reads the crawl and finds each seed's site. */
export async function findSites(inputs: readonly string[], options: SearchOptions, run: Run): Promise<FoundSites> {
  const search = await prepareSearch(options);
  return sitesIn(await loadCrawl(inputs, search.reading, run), search, run);
}

/** Checks the options and lists ahead of the scan, which can take hours. `groups` are read beside the method's. */
export async function prepareSearch(options: SearchOptions, groups: readonly string[] = []): Promise<Search> {
  const { alternative, only = [], first, allSites } = options;
  const method = await chooseMethod(options);
  checkAlternative(alternative, method.name);
  const window = await windowOf(options);
  const given = await givenSeeds(options);
  if (allSites) checkAllSites(given, method.name);
  const overrides = options.overrides ? await readOverrides(options.overrides) : undefined;
  const labels = options.labels ? await readLabels(options.labels) : undefined;
  const extraction = {
    ...method.extraction,
    groups: [...new Set([...method.groups, ...noticeSigns.groups, ...groups])],
  };
  const reading = { ...options, extraction, custom: method.custom, window };
  return { method, given, only, alternative, first, allSites, overrides, labels, reading };
}

export async function sitesIn(whole: Crawl, search: Search, run: Run): Promise<FoundSites> {
  const { given, only, overrides, labels } = search;
  requirePages(whole);
  const listed = search.allSites ? await everySite(whole) : undefined;
  const seeds = chooseSeeds(whole, listed?.homes ?? given, only, run.warn);
  const { crawl, move } = takeFirst(whole, seeds.all, search, run.warn);
  const [all, wanted] = [seeds.all.map(move), seeds.wanted.map(move)];
  if (search.alternative !== undefined && wanted.length > 1) {
    throw new UsageError("--alternative applies to one site. Choose its seed with --only.");
  }
  warnOfUnusedOverrides(
    overrides,
    whole,
    all.map(({ url }) => url),
    run.warn,
  );

  const siteOf = siteFinder(crawl, all, search, run, listed?.boundaryOf);
  const sites: Site[] = [];
  for (const seed of wanted) {
    run.progress({ phase: "detecting", done: sites.length, total: wanted.length, unit: "items" });
    sites.push(await siteOf(seed));
  }
  return { crawl, sites, seeds: all, failedSeeds: seeds.failed, overrides, labels };
}

/** `seeds` are all the run's, since each is evidence for the others. The work that they share waits for the first. */
export function siteFinder(
  crawl: Crawl,
  seeds: readonly Seed[],
  { method, alternative, overrides }: Search,
  run: Run,
  detector?: Detector,
): (seed: Seed) => Promise<Site> {
  return async (seed) => {
    detector ??= await method.prepare(crawl, [...new Set(seeds.map(({ page }) => page))], run);
    await setImmediate();
    run.signal.throwIfAborted();
    const detected = await detector(seed.page, seed.url);
    const chosen = alternative === undefined ? detected : takeAlternative(detected, alternative);
    const site = { seed, method: method.name, detected, ...applyOverrides(crawl, seed, chosen, overrides) };
    if (site.overrides.exceptions().addresses.length === 0) return site;
    return { ...site, overrides: (await import("../export/select/needs.js")).withExceptedAssets(crawl, site) };
  };
}

/** The lists that a job reads beside the crawl. Like the crawl, they may never be written over. */
export function listsOf({ seedsFile, overrides, labels }: SiteOptions): string[] {
  return [seedsFile, overrides, labels].filter((path) => path !== undefined);
}

export function requirePages({ pages, records, window }: Crawl): void {
  if (pages.count > 0) return;
  const when = window ? ` ${describeWindow(window)}` : "";
  throw new SitecarveError(
    "no-pages",
    `The crawl has ${counted(records.count, "record")} but no HTML page with status 200${when}. \`inspect\` shows what it holds.`,
  );
}

function checkAllSites(seeds: readonly string[], method: string): void {
  if (method !== "auto") throw new UsageError(`--all-sites does not apply to ${method}: only auto needs no seed.`);
  if (seeds.length > 0)
    throw new UsageError("--all-sites takes the place of seeds. To choose among the sites, use --only.");
}

/** These home pages are the method's own finding, so unlike a user's seeds they are no evidence for each other. */
async function everySite(crawl: Crawl): Promise<{ homes: string[]; boundaryOf: Detector }> {
  const { sites, boundaryOf } = (await import("../boundary/auto/auto.js")).listSites(crawl);
  return { homes: sites.map(({ home }) => crawl.pages.url(home)), boundaryOf };
}

function checkAlternative(alternative: number | undefined, method: string): void {
  if (alternative === undefined) return;
  if (method !== "auto") throw new UsageError(`--alternative does not apply to ${method}: only auto offers any.`);
  if (!Number.isInteger(alternative) || alternative < 1) throw new UsageError("--alternative takes an id from 1 up.");
}

function applyOverrides(
  crawl: Crawl,
  seed: Seed,
  boundary: Boundary,
  file: OverrideFile | undefined,
): Pick<Site, "boundary" | "overrides" | "withdrawn"> {
  const overrides = overridesFor(file, seed.url, crawl);
  if (!file) return { overrides, boundary, withdrawn: new Uint32Array() };
  const withdrawn = boundary.inside.filter((page) => overrides.verdict(crawl.pages.url(page)) === false);
  return { overrides, boundary: takeOverrides(boundary, overriddenPages(overrides, crawl)), withdrawn };
}
