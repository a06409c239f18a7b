import { makeFolder, writeAtomically, type OutputGuard } from "../archive/atomic-file.js";
import { loadCrawl } from "../crawl/load.js";
import { dryRunSize, warnOfChangedInputs, writeArchives, type Written } from "../export/archives.js";
import { warnOfDisclosures, warnOfLostSubmissions } from "../export/disclosures.js";
import { findMissingOriginals, refuseMissingOriginals, type MissingOriginals } from "../export/missing-originals.js";
import { planPath, restPlanPath } from "../export/plan-file/names.js";
import { decideAll } from "../export/select/decisions.js";
import { isKept, type Reason } from "../export/select/reasons.js";
import type { SelectOptions } from "../export/select/selection.js";
import { restArchive, siteArchives, type CarvedArchive } from "../export/site-archives.js";
import { summariseDecisions, type Summary } from "../export/summary.js";
import { warnOfCutAssets, warnOfTakedowns } from "../export/warnings.js";
import { readMetadata, warnOfUnusedMetadata } from "../labels/metadata.js";
import { numbersWhere } from "../run/collections.js";
import type { Result, Run } from "../run/run.js";
import { describeSites, type Detection } from "./describe-sites.js";
import {
  ARCHIVE_OPTIONS,
  checkDestination,
  checkOutputs,
  outputsOf,
  type FilterOutput,
  type OutputOptions,
} from "./filter-outputs.js";
import { prepareSearch, SITE_OPTIONS, sitesIn, type SiteOptions } from "./find-sites.js";
import { runWithOptions, type OptionTypes } from "./job.js";
import { reportWriter } from "./report-file.js";
import type { AllSitesOptions } from "./seeds.js";
import { selectSites, type SiteCopy } from "./select-sites.js";

export interface FilterOptions extends SiteOptions, AllSitesOptions, SelectOptions, OutputOptions {}

export interface FilterResult extends Result, Detection, Summary {
  dryRun: boolean;
  /** The sites' archives. */
  outputs: FilterOutput[];
  /** The sites whose revisits need a crawl that is not among the inputs. */
  missingOriginals: MissingOriginals[];
  /** What a site keeps that still holds something of what its `out` overrides take down. */
  copies: SiteCopy[];
  /** With `rest`. */
  rest?: Written & { path: string; plan?: string };
}

const OPTIONS: OptionTypes<FilterOptions> = {
  ...SITE_OPTIONS,
  ...ARCHIVE_OPTIONS,
  allSites: "boolean",
  pagesOnly: "boolean",
  wacz: "boolean",
  rest: "string",
  ledger: "string",
  plan: "string",
  report: "string",
};

/** Finds each seed's site, and writes it with all that it needs as an archive. */
export function filter(inputs: readonly string[], given: FilterOptions): Promise<FilterResult> {
  return runWithOptions(OPTIONS, given, async (options, run, warnings) => {
    const destination = checkDestination(inputs, options, run.warn);
    const search = await prepareSearch(options);
    const { files, guard, check } = await checkOutputs(inputs, destination, options, run.warn);
    await check(search.only.length > 0 ? search.only : search.given);
    const folder = destination.isFolder && !options.dryRun ? destination.path : undefined;
    const writeReport = await reportWriter(options, guard.inputs, folder);
    const metadata = options.metadata === undefined ? undefined : await readMetadata(options.metadata);
    const found = await sitesIn(await loadCrawl(files, search.reading, run), search, run);
    const { crawl, sites } = found;
    await check(sites.map(({ seed }) => seed.url));

    const { selections, copies } = await selectSites(found, options, run);
    const missingOriginals = await findMissingOriginals(crawl, selections);
    const detection = describeSites(found, missingOriginals, run.warn);
    if (options.strict) refuseMissingOriginals(missingOriginals);
    const decisions = decideAll(crawl, selections, options);
    const archives = siteArchives(crawl, selections, destination, options, metadata);
    const rest = options.rest === undefined ? [] : [restArchive(options.rest, crawl, selections, decisions)];
    if (options.overrides !== undefined) warnOfTakedowns(crawl, selections, decisions, run.warn);
    warnOfCutAssets(crawl, selections, run.warn);
    const allSeeds = [...found.seeds.map(({ url }) => url), ...search.given];
    warnOfUnusedMetadata(metadata, allSeeds, crawl, run.warn);
    const recordsThat = (test: (reason: Reason) => boolean): Uint32Array =>
      numbersWhere(0, decisions.length, (record) => test(decisions[record]));
    await warnOfDisclosures(crawl, recordsThat(isKept), rest.at(0)?.records ?? [], run.warn);
    if (options.credentials === false)
      warnOfLostSubmissions(
        crawl,
        recordsThat((reason) => reason === "no-credentials"),
        run.warn,
      );

    const { dryRun = false, ledger, plan } = options;
    const all = [...archives, ...rest];
    if (folder !== undefined) await makeFolder(folder);
    const sizes =
      plan !== undefined
        ? await savePlans(plan, archives, rest, guard, run)
        : dryRun
          ? all.map(dryRunSize)
          : await writeArchives(all, guard, run);
    if (ledger !== undefined) {
      const { writeLedger } = await import("../export/ledger.js");
      await writeAtomically(ledger, guard, (sink) =>
        writeLedger(sink, crawl, selections, decisions, archives, run.signal),
      );
    }
    await warnOfChangedInputs(crawl, run.warn);
    await writeReport(({ boundaryReport }) =>
      boundaryReport({ ...found, selections, results: detection.sites, warnings, pagesOnly: options.pagesOnly }),
    );
    return {
      ...detection,
      dryRun,
      outputs: outputsOf(archives, sizes),
      ...(options.rest !== undefined && { rest: { path: options.rest, ...sizes[archives.length] } }),
      ...summariseDecisions(crawl, selections, decisions),
      missingOriginals,
      copies,
    };
  });
}

async function savePlans(
  folder: string,
  sites: readonly CarvedArchive[],
  rest: readonly CarvedArchive[],
  guard: OutputGuard,
  run: Run,
): Promise<(Written & { plan: string })[]> {
  const { savePlan } = await import("../export/plan-file/save.js");
  await makeFolder(folder);
  const planned: (Written & { plan: string })[] = [];
  for (const archive of [...sites, ...rest]) {
    const plan = rest.includes(archive) ? restPlanPath(folder) : planPath(folder, archive.path);
    await writeAtomically(plan, guard, (sink) => savePlan(sink, archive, guard.inputs, run.signal));
    planned.push({ ...dryRunSize(archive), plan });
    run.progress({ phase: "planning", done: planned.length, total: sites.length + rest.length, unit: "items" });
  }
  return planned;
}
