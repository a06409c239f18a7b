import { availableParallelism } from "node:os";
import { chooseMethod } from "../boundary/methods.js";
import { checkNumbers } from "../boundary/option-checks.js";
import { ownGroups, scanRequest, warnOfEmptyGroups, type ScanRequest } from "../boundary/page-vectors.js";
import { loadCrawl } from "../crawl/load.js";
import type { Comparison, GridOptions } from "../evaluate/compare/comparison.js";
import { openDatasets, type Dataset } from "../evaluate/compare/dataset.js";
import { GridRunner, scoreDataset, type LabelledCrawl } from "../evaluate/compare/score-dataset.js";
import { setUpComparison } from "../evaluate/compare/setup.js";
import { tabulate, type DatasetScores } from "../evaluate/compare/tables.js";
import { truthOf } from "../evaluate/scores.js";
import { labelPages } from "../labels/labels.js";
import { checkPathList, SitecarveError } from "../run/errors.js";
import type { Result, Run, Warn, Warning } from "../run/run.js";
import { FEATURE_OPTIONS, requirePages } from "./find-sites.js";
import { READ_OPTIONS, runWithOptions, type CrawlOptions, type OptionTypes } from "./job.js";
import { REPORT_OPTIONS, reportWriter, type ReportOptions } from "./report-file.js";
import { chooseSeeds, givenSeeds, SEED_OPTIONS, takeFirst, type FirstOptions, type SeedOptions } from "./seeds.js";

/** Seeds take the place of the data sets' own: one for all of them, or one for each in order. */
export interface CompareOptions
  extends GridOptions, SeedOptions, FirstOptions, ReportOptions, Omit<CrawlOptions, "index"> {}

export type CompareResult = Result & Comparison;

const OPTIONS: OptionTypes<CompareOptions> = {
  ...READ_OPTIONS,
  ...SEED_OPTIONS,
  ...FEATURE_OPTIONS,
  ...REPORT_OPTIONS,
  features: "other",
  method: "other",
  k: "other",
  threshold: "other",
  eps: "other",
  minPoints: "other",
  engine: "string",
  runs: "number",
  randomSeed: "number",
  tuneBy: "string",
  first: "number",
};

const LABEL_FREE_METHODS = ["auto", "host", "prefix"] as const;

/** Scores feature groups against algorithms. Each input is a folder with archives and `labels.csv`. */
export function compare(inputs: readonly string[], given: CompareOptions = {}): Promise<CompareResult> {
  return runWithOptions(OPTIONS, given, async (options, run, warnings) => {
    checkPathList(inputs);
    const setup = setUpComparison(options);
    checkNumbers({ first: options.first, jobs: options.jobs });
    const writeReport = await reportWriter(options, inputs);
    const labelFree = await Promise.all(LABEL_FREE_METHODS.map((method) => chooseMethod({ method })));
    const request = scanRequest(
      [...new Set([...setup.choices, ...labelFree].flatMap(({ groups }) => groups))],
      options,
    );
    const runner = new GridRunner(Math.min(options.jobs ?? availableParallelism(), setup.choices.length), run.signal);
    // Of the paper's ten, some are empty in most crawls.
    const named = options.features === undefined ? ownGroups(options) : setup.choices.map(({ features }) => features);
    const trials: DatasetScores[] = [];
    const warningsOfEach: Warning[][] = [];
    const seeds = await givenSeeds(options);
    try {
      for (const dataset of await openDatasets(inputs, seeds)) {
        const earlier = warnings.length;
        const labelled = await readDataset(dataset, request, options, run);
        warnOfEmptyGroups(labelled.crawl, named, (warning) => run.warn({ file: dataset.folder, ...warning }));
        trials.push(await scoreDataset(labelled, { setup, labelFree, runner }, run));
        warningsOfEach.push(warnings.slice(earlier));
      }
    } finally {
      await runner.close();
    }
    const { choices, tuneBy, grid } = setup;
    const settings = { ...choices[0].settings, tuneBy, runs: grid.runs, randomSeed: grid.randomSeed };
    const comparison = { ...settings, ...tabulate(trials, tuneBy) };
    await writeReport(({ comparisonReport }) =>
      comparisonReport(comparison, { ...options, setup, seeds }, warningsOfEach),
    );
    return comparison;
  });
}

async function readDataset(
  dataset: Dataset,
  request: ScanRequest,
  options: CompareOptions,
  run: Run,
): Promise<LabelledCrawl> {
  const { name, folder } = dataset;
  const warn: Warn = (warning) => run.warn({ file: folder, ...warning });
  const whole = await loadCrawl([folder], { ...options, ...request }, run);
  const [given, ...others] = namingFolder(folder, () => {
    requirePages(whole);
    return chooseSeeds(whole, dataset.seed === undefined ? [] : [dataset.seed], [], warn).all;
  });
  if (others.length > 0) {
    warn({
      code: "seed-guessed",
      message: `Of the crawl's seeds, ${given.url} is used. Name one in dataset.json, or with --seed.`,
    });
  }
  const { crawl, move } = takeFirst(whole, [given], options, warn);
  const truth = truthOf(crawl, labelPages(dataset.labels, crawl, given.url, warn));
  if (!truth.inUrls.some(Boolean)) {
    const message = `${dataset.labels.path} labels none of the pages as in. Check that its URLs are this crawl's.`;
    throw new SitecarveError("no-labelled-pages", message);
  }
  return { name, crawl, seed: move(given), truth };
}

/** Among many data sets, an error must say whose it is. */
function namingFolder<Value>(folder: string, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    throw error instanceof SitecarveError ? new SitecarveError(error.code, `${folder}: ${error.message}`) : error;
  }
}
