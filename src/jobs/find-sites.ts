import { setImmediate } from "node:timers/promises";
import type { Boundary, Detector } from "../boundary/boundary.js";
import { takeAlternative, takeOverrides } from "../boundary/corrections.js";
import type { MethodOptions } from "../boundary/method-options.js";
import { chooseMethod } from "../boundary/methods.js";
import type { Seed, Site } from "../boundary/site.js";
import type { Crawl } from "../crawl/crawl.js";
import { loadCrawl } from "../crawl/load.js";
import { readLabels, type LabelFile } from "../labels/labels.js";
import {
  overriddenPages,
  overridesFor,
  readOverrides,
  warnOfUnusedOverrides,
  type OverrideFile,
} from "../labels/overrides.js";
import { SitecarveError, UsageError } from "../run/errors.js";
import type { Run } from "../run/run.js";
import { counted } from "../run/wording.js";
import { chooseSeeds, givenSeeds, type AllSitesOptions, type FailedSeed, type SeedOptions } from "./choose-seeds.js";
import { takeFirst, type FirstOptions } from "./first.js";
import type { CrawlOptions } from "./options.js";

/** The options of every job that starts by finding boundaries. */
export interface SiteOptions extends CrawlOptions, SeedOptions, MethodOptions {
  /** Work on these seeds' sites alone. The other seeds still count as evidence. */
  only?: readonly string[] | undefined;
  /** Take the alternative with this id in place of the boundary that the method chose. */
  alternative?: number | undefined;
  /** A file of corrections: URLs and prefixes, each `in` or `out`. */
  overrides?: string | undefined;
  /** A file of labels to score the boundaries against. No method sees them. */
  labels?: string | undefined;
}

export interface FoundSites {
  crawl: Crawl;
  sites: Site[];
  /** Every seed that has a page, whatever `only` selects. */
  seeds: Seed[];
  failedSeeds: FailedSeed[];
  overrides: OverrideFile | undefined;
  labels: LabelFile | undefined;
}

/** Reads the crawl and finds each seed's site. The options and lists are checked first, since reading can take hours. */
export async function findSites(
  inputs: readonly string[],
  options: SiteOptions & FirstOptions & AllSitesOptions,
  run: Run,
): Promise<FoundSites> {
  const { alternative } = options;
  const method = await chooseMethod(options);
  checkAlternative(alternative, method.name);
  const given = await givenSeeds(options);
  if (options.allSites) checkAllSites(given, method.name);
  const overrides = options.overrides ? await readOverrides(options.overrides) : undefined;
  const labels = options.labels ? await readLabels(options.labels) : undefined;

  const whole = await loadCrawl(inputs, { ...options, extraction: method.extraction, custom: method.custom }, run);
  requirePages(whole);
  const listed = options.allSites ? await everySite(whole) : undefined;
  const seeds = chooseSeeds(whole, listed?.homes ?? given, options.only ?? [], run.warn);
  const { crawl, move } = takeFirst(whole, seeds.all, options, run.warn);
  const [all, wanted] = [seeds.all.map(move), seeds.wanted.map(move)];
  if (alternative !== undefined && wanted.length > 1) {
    throw new UsageError("--alternative applies to one site. Choose its seed with --only.");
  }
  warnOfUnusedOverrides(
    overrides,
    whole,
    all.map(({ url }) => url),
    run.warn,
  );

  const boundaryOf =
    listed?.boundaryOf ?? (await method.prepare(crawl, [...new Set(all.map(({ page }) => page))], run));
  const sites: Site[] = [];
  for (const seed of wanted) {
    run.progress({ phase: "detecting", done: sites.length, total: wanted.length, unit: "items" });
    await setImmediate();
    run.signal.throwIfAborted();
    const found = await boundaryOf(seed.page, seed.url);
    const chosen = alternative === undefined ? found : takeAlternative(found, alternative);
    sites.push({ seed, method: method.name, ...applyOverrides(crawl, seed, chosen, overrides) });
  }
  return { crawl, sites, seeds: all, failedSeeds: seeds.failed, overrides, labels };
}

/** The lists that a job reads beside the crawl. Like the crawl, they may never be written over. */
export function listsOf({ seedsFile, overrides, labels }: SiteOptions): string[] {
  return [seedsFile, overrides, labels].filter((path) => path !== undefined);
}

export function requirePages({ pages, records }: Crawl): void {
  if (pages.count > 0) return;
  throw new SitecarveError(
    "no-pages",
    `The crawl has ${counted(records.count, "record")} but no HTML page with status 200. \`inspect\` shows what it holds.`,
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
  const verdicts = overriddenPages(overrides, crawl);
  const withdrawn = boundary.inside.filter((page) => verdicts.get(page) === false);
  return { overrides, boundary: takeOverrides(boundary, verdicts), withdrawn };
}
