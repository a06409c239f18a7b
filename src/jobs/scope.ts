import { CRAWLER_NAMES, type CrawlerName } from "../export/scope/crawlers/crawler.js";
import { scopeFor, type CrawlScope } from "../export/scope/scope.js";
import { UsageError } from "../run/errors.js";
import type { Result } from "../run/run.js";
import { warnOfDoubt } from "./describe-sites.js";
import { BOUNDARY_OPTIONS, findSites, type SiteOptions } from "./find-sites.js";
import { runWithOptions, type OptionTypes } from "./job.js";
import type { AllSitesOptions, FailedSeed } from "./seeds.js";

export interface ScopeOptions extends Omit<SiteOptions, "labels">, AllSitesOptions {
  /** The crawler to write rules for. */
  for: CrawlerName;
}

export interface ScopeResult extends Result, CrawlScope {
  for: CrawlerName;
  failedSeeds: FailedSeed[];
}

const OPTIONS: OptionTypes<ScopeOptions> = {
  ...BOUNDARY_OPTIONS,
  alternative: "number",
  allSites: "boolean",
  for: "string",
};

/** Turns the boundaries into rules for the next crawl, and tries them on this one. */
export function scope(inputs: readonly string[], given: ScopeOptions): Promise<ScopeResult> {
  return runWithOptions(OPTIONS, given, async (options, run) => {
    if (!CRAWLER_NAMES.includes(options.for)) {
      throw new UsageError(`Name the crawler with --for: ${CRAWLER_NAMES.join(", ")}.`);
    }
    const { crawl, sites, failedSeeds } = await findSites(inputs, options, run);
    for (const { seed, boundary } of sites) warnOfDoubt(seed.url, boundary, run.warn);
    const rules = scopeFor(crawl, sites, options.for, run.warn);
    return { for: options.for, ...rules, failedSeeds };
  });
}
