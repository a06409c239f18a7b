import { range } from "../cluster/matrix.js";
import { SitecarveError } from "../run/errors.js";
import { runJob, type Result } from "../run/run.js";
import { counted } from "../run/wording.js";
import { describeSites, pageVerdicts, type Detection } from "./describe-sites.js";
import { findSites, listsOf, type FoundSites, type SiteOptions } from "./find-sites.js";
import type { FirstOptions } from "./first.js";
import { reportWriter, type ReportOptions } from "./report-file.js";

export interface DetectOptions extends SiteOptions, FirstOptions, ReportOptions {
  /** Also list each site's outside pages, with their scores and reasons. */
  outsidePages?: boolean | undefined;
}

export type DetectResult = Result & Detection;

/** Listing every page for every seed is refused past this many rows, which is several times what a spreadsheet opens. */
const MAX_VERDICTS = 5_000_000;

/** Finds the boundary of each seed's site. */
export function detect(inputs: readonly string[], options: DetectOptions = {}): Promise<DetectResult> {
  return runJob(options, async (run) => {
    const writeReport = await reportWriter(options, [...inputs, ...listsOf(options)]);
    const found = await findSites(inputs, options, run);
    const detection = describeSites(found, run.warn);
    if (options.outsidePages) addOutsidePages(detection, found);
    await writeReport(({ boundaryReport }) => boundaryReport(found));
    return detection;
  });
}

function addOutsidePages(detection: Detection, { crawl, sites }: FoundSites): void {
  if (sites.length > 1 && sites.length * crawl.pages.count > MAX_VERDICTS) {
    throw new SitecarveError(
      "too-many-rows",
      `${counted(crawl.pages.count, "page")} for each of ${sites.length} seeds is too many rows to list. Choose seeds with --only.`,
    );
  }
  sites.forEach((site, index) => {
    const inside = new Set(site.boundary.inside);
    const outside = range(crawl.pages.count).filter((page) => !inside.has(page));
    detection.sites[index].outsidePages = pageVerdicts(crawl, site, outside);
  });
}
