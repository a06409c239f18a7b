import { checkOutput, writeAtomically } from "../archive/atomic-file.js";
import { MemoryBudget } from "../crawl/memory.js";
import { SitecarveError, UsageError } from "../run/errors.js";
import { range } from "../run/matrix.js";
import type { Result, Run } from "../run/run.js";
import { counted } from "../run/wording.js";
import { describeSites, missingOriginalsOf, pageVerdicts, type Detection } from "./describe-sites.js";
import { findSites, listsOf, SITE_OPTIONS, type FoundSites, type SiteOptions } from "./find-sites.js";
import { runWithOptions, type OptionTypes } from "./job.js";
import { REPORT_OPTIONS, reportWriter, type ReportOptions } from "./report-file.js";
import type { FirstOptions } from "./seeds.js";

export interface DetectOptions extends SiteOptions, FirstOptions, ReportOptions {
  /** Also list each site's outside pages, with their scores and reasons. */
  outsidePages?: boolean | undefined;
  /** A CSV file to write: the shortest overrides that give these boundaries, here and in the next crawl. */
  saveOverrides?: string | undefined;
}

export type DetectResult = Result & Detection;

const OPTIONS: OptionTypes<DetectOptions> = {
  ...SITE_OPTIONS,
  ...REPORT_OPTIONS,
  first: "number",
  outsidePages: "boolean",
  saveOverrides: "string",
};

/** Listing every page for every seed is refused past this many rows, which is several times what a spreadsheet opens. */
const MAX_VERDICTS = 5_000_000;

/** Finds the boundary of each seed's site. */
export function detect(inputs: readonly string[], given: DetectOptions = {}): Promise<DetectResult> {
  return runWithOptions(OPTIONS, given, async (options, run, warnings) => {
    const writeReport = await reportWriter(options, [...inputs, ...listsOf(options)]);
    const saveOverrides = await overridesWriter(options, inputs, run);
    const found = await findSites(inputs, options, run);
    const detection = describeSites(found, await missingOriginalsOf(found.crawl, found.sites), run.warn);
    if (options.outsidePages) addOutsidePages(detection, found, options);
    await saveOverrides?.(found);
    await writeReport(async ({ boundaryReport }) => {
      // The report shows what `filter` would write, so it alone gets the warnings of that choice.
      const shown = [...warnings];
      const { selectSites } = await import("./select-sites.js");
      const { selections } = await selectSites(found, options, { ...run, warn: (warning) => shown.push(warning) });
      return boundaryReport({ ...found, selections, results: detection.sites, warnings: shown });
    });
    return detection;
  });
}

/** Refuses a bad file before the job's long work. */
async function overridesWriter(
  options: DetectOptions,
  inputs: readonly string[],
  { warn }: Run,
): Promise<((found: FoundSites) => Promise<void>) | undefined> {
  const { saveOverrides: path, force } = options;
  if (path === undefined) return undefined;
  // The name keeps the list from taking the place of an archive in an input folder, or of the report.
  if (!/\.(?:csv|txt)$/i.test(path)) throw new UsageError(`Name the saved overrides .csv or .txt, and not ${path}.`);
  const guard = { force, inputs: [...inputs, ...listsOf(options)] };
  await checkOutput(path, guard);
  const { savedOverrides } = await import("../export/saved-overrides.js");
  return async ({ crawl, sites, seeds, failedSeeds, overrides }) => {
    const text = savedOverrides(crawl, sites, overrides, seeds.length + failedSeeds.length === 1, warn);
    await writeAtomically(path, guard, (sink) => sink.write(text));
  };
}

function addOutsidePages(detection: Detection, { crawl, sites }: FoundSites, options: DetectOptions): void {
  if (sites.length > 1 && sites.length * crawl.pages.count > MAX_VERDICTS) {
    throw new SitecarveError(
      "too-many-rows",
      `${counted(crawl.pages.count, "page")} for each of ${sites.length} seeds is too many rows to list. Choose seeds with --only.`,
    );
  }
  new MemoryBudget(options).countRows(sites.length * crawl.pages.count);
  sites.forEach((site, index) => {
    const inside = new Set(site.boundary.inside);
    const outside = range(crawl.pages.count).filter((page) => !inside.has(page));
    detection.sites[index].outsidePages = pageVerdicts(crawl, site, outside);
  });
}
