import { makeFolder, writeAtomically } from "../archive/atomic-file.js";
import { warnOfChangedInputs, writeArchives, type Archive, type Size } from "../export/archives.js";
import { findMissingOriginals, refuseMissingOriginals, type MissingOriginals } from "../export/missing-originals.js";
import { restArchive, siteArchives } from "../export/plan.js";
import { warnOfSourceInfo } from "../export/provenance.js";
import { decideAll } from "../export/select/decisions.js";
import { selectSite, storedBytes, type SelectOptions } from "../export/select/selection.js";
import { warnOfTakedowns } from "../export/select/takedowns.js";
import { summarise, warnOfCutAssets, type Summary } from "../export/summary.js";
import { runJob, type Result } from "../run/run.js";
import type { AllSitesOptions } from "./choose-seeds.js";
import { describeSites, type Detection } from "./describe-sites.js";
import { checkOutputs, type OutputOptions } from "./filter-outputs.js";
import { findSites, type SiteOptions } from "./find-sites.js";
import { reportWriter } from "./report-file.js";

export interface FilterOptions extends SiteOptions, AllSitesOptions, SelectOptions, OutputOptions {}

/** An archive as written. In a dry run: what it would take from the input, as stored there. */
export interface FilterOutput extends Size {
  /** Null in a dry run that names no output. */
  path: string | null;
  seeds: string[];
}

export interface FilterResult extends Result, Detection, Summary {
  dryRun: boolean;
  /** The sites' archives. */
  outputs: FilterOutput[];
  /** The sites whose revisits need a crawl that is not among the inputs. */
  missingOriginals: MissingOriginals[];
  /** With `rest`. */
  rest?: Size & { path: string };
}

/** Finds each seed's site, and writes it with all that it needs as an archive. */
export function filter(inputs: readonly string[], options: FilterOptions): Promise<FilterResult> {
  return runJob(options, async (run) => {
    const { files, seeds, destination, guard, check } = await checkOutputs(inputs, options, run.warn);
    const folder = destination.isFolder && !options.dryRun ? destination.path : undefined;
    const writeReport = await reportWriter(options, guard.inputs, folder);
    const found = await findSites(files, { ...options, seeds, seedsFile: undefined }, run);
    const { crawl, sites } = found;
    await check(sites.map(({ seed }) => seed.url));

    const selections = sites.map((site) => selectSite(crawl, site, options));
    const missingOriginals = await findMissingOriginals(crawl, selections);
    const detection = describeSites(found, missingOriginals, run.warn);
    if (options.strict) refuseMissingOriginals(missingOriginals);
    const decisions = decideAll(crawl, selections, options);
    const archives = siteArchives(crawl, selections, destination, options);
    const rest = options.rest === undefined ? [] : [restArchive(options.rest, crawl, selections, decisions)];
    if (options.overrides !== undefined) warnOfTakedowns(crawl, selections, decisions, run.warn);
    warnOfCutAssets(crawl, selections, run.warn);
    await warnOfSourceInfo(crawl, decisions, rest.length > 0, run.warn);

    const { dryRun = false, output, ledger } = options;
    const all = [...archives, ...rest];
    if (folder !== undefined) await makeFolder(folder);
    const sizes = dryRun ? all.map(storedSize) : await writeArchives(all, guard, run);
    if (ledger !== undefined) {
      const { writeLedger } = await import("../export/ledger.js");
      await writeAtomically(ledger, guard, (sink) =>
        writeLedger(sink, crawl, selections, decisions, archives, run.signal),
      );
    }
    await writeReport(({ boundaryReport }) => boundaryReport(found));
    await warnOfChangedInputs(crawl, run.warn);
    return {
      ...detection,
      dryRun,
      outputs: archives.map(({ path, sites }, index) => ({
        path: output === undefined ? null : path,
        seeds: sites.map(({ seed }) => seed.url),
        ...sizes[index],
      })),
      ...(options.rest !== undefined && { rest: { path: options.rest, ...sizes[archives.length] } }),
      ...summarise(crawl, selections, decisions),
      missingOriginals,
    };
  });
}

function storedSize({ crawl, records }: Archive): Size {
  return { records: records.length, bytes: storedBytes(crawl, records) };
}
