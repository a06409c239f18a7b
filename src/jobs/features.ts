import type { FeatureOptions } from "../boundary/method-options.js";
import { checkNumbers } from "../boundary/option-checks.js";
import { chooseFeatures, scanRequest, type VectorSettings } from "../boundary/page-vectors.js";
import type { Crawl } from "../crawl/crawl.js";
import { crawlFiles } from "../crawl/input-files.js";
import { loadCrawl } from "../crawl/load.js";
import { checkFeatureFiles, writeFeatureFiles, type FeatureFile } from "../export/feature-files.js";
import {
  summariseGroup,
  vectorsOf,
  wholeVectors,
  type GroupSummary,
  type PageVector,
  type Term,
} from "../export/feature-vectors.js";
import type { Result, Warn } from "../run/run.js";
import { FEATURE_OPTIONS, listsOf, requirePages } from "./find-sites.js";
import { CRAWL_OPTIONS, runWithOptions, type CrawlOptions, type OptionTypes, type WriteOptions } from "./job.js";
import { chooseSeeds, givenSeeds, SEED_OPTIONS, takeFirst, type FirstOptions, type SeedOptions } from "./seeds.js";

export interface FeaturesOptions extends FeatureOptions, FirstOptions, SeedOptions, CrawlOptions, WriteOptions {
  /** A `.jsonl`, `.mtx` or `.graphml` file, or a folder for all three. Without it, the result holds the vectors. */
  output?: string | undefined;
}

export interface FeaturesResult extends Result, VectorSettings {
  features: string;
  pageCount: number;
  groups: GroupSummary[];
  outputs: FeatureFile[];
  /** Only without `output`. */
  vocabulary?: Term[];
  /** Only without `output`. In crawl order. */
  pages?: PageVector[];
}

const OPTIONS: OptionTypes<FeaturesOptions> = {
  ...CRAWL_OPTIONS,
  ...SEED_OPTIONS,
  ...FEATURE_OPTIONS,
  first: "number",
  output: "string",
  force: "boolean",
};

/** The pages' feature vectors and the links between them, for other tools. */
export function features(inputs: readonly string[], given: FeaturesOptions = {}): Promise<FeaturesResult> {
  return runWithOptions(OPTIONS, given, async (options, run) => {
    const choice = chooseFeatures(options);
    const request = scanRequest(choice.groups, options);
    checkNumbers(options);
    const seeds = await givenSeeds(options);
    const archives = await crawlFiles(inputs, options, run.warn);
    const writing = { force: options.force, inputs: [...archives, ...listsOf(options)] };
    const outputs = options.output === undefined ? [] : await checkFeatureFiles(options.output, writing);
    const whole = await loadCrawl(archives, { ...options, ...request }, run);
    requirePages(whole);
    const crawl = options.first === undefined ? whole : firstFrom(whole, seeds, options, run.warn);
    const vectors = vectorsOf(crawl, choice);
    await writeFeatureFiles(outputs, { vectors, crawl }, writing, run);
    return {
      features: choice.features,
      ...choice.settings,
      pageCount: crawl.pages.count,
      groups: choice.groups.map((name) => summariseGroup(crawl, name)),
      outputs,
      ...(outputs.length === 0 && wholeVectors(vectors)),
    };
  });
}

function firstFrom(whole: Crawl, seeds: readonly string[], options: FirstOptions, warn: Warn): Crawl {
  const { all, failed } = chooseSeeds(whole, seeds, [], warn);
  for (const { code, message } of failed) warn({ code, message });
  return takeFirst(whole, all, options, warn).crawl;
}
