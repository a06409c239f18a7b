import { resolve, sep } from "node:path";
import type { OutputGuard } from "../archive/atomic-file.js";
import { crawlFiles } from "../crawl/input-files.js";
import type { Archive, Written } from "../export/archives.js";
import {
  archiveExtensionOf,
  archivePathFor,
  bagPathFor,
  checkPaths,
  destinationOf,
  type Destination,
  type Formats,
} from "../export/destination.js";
import { planPath, restPlanPath } from "../export/plan-file/names.js";
import { checkPathList, UsageError } from "../run/errors.js";
import type { Warn } from "../run/run.js";
import { listsOf, type SiteOptions } from "./find-sites.js";
import type { MetadataOptions } from "./job.js";
import type { ReportOptions } from "./report-file.js";

export interface OutputOptions extends ReportOptions, Formats, MetadataOptions {
  /**
   * A `.warc.gz`, `.warc` or `.wacz` file for all the sites together, or a folder for an archive each. A folder
   * exists, or ends in a slash. Only a dry run can do without.
   */
  output?: string | undefined;
  /** A `.warc.gz` or `.warc` file for the dropped records. */
  rest?: string | undefined;
  /** A CSV file that lists every input record as kept or dropped, with the reason. */
  ledger?: string | undefined;
  /** Count, and write nothing but the ledger and the report. */
  dryRun?: boolean | undefined;
  /** A folder in which to put, in place of each archive, a plan from which `write` makes it. Sizes are a dry run's. */
  plan?: string | undefined;
}

/** Those that `remove` has too. */
export const ARCHIVE_OPTIONS = {
  output: "string",
  bag: "boolean",
  metadata: "string",
  sourceInfo: "boolean",
  credentials: "boolean",
  dryRun: "boolean",
  force: "boolean",
} as const;

export interface FilterOutput extends Written {
  /** Null in a dry run that names no output. */
  path: string | null;
  seeds: string[];
  /** With `bag`: the folder that holds it. */
  bag?: string;
  /** With `plan`: the file that describes it. */
  plan?: string;
}

export interface CheckedOutputs {
  /** The crawl's files. */
  files: string[];
  guard: OutputGuard;
  /** Refuses the outputs for these seeds. Call it before the scan, which can take hours, and again for the sites found. */
  check: (seedUrls: readonly string[]) => Promise<void>;
}

/** Where a dry run that names no output would write. */
const NOWHERE: Destination = { path: "", isFolder: false, extension: ".warc.gz" };

/** Finds the crawl's files, so that no output of `filter` can replace one. */
export async function checkOutputs(
  inputs: readonly string[],
  destination: Destination,
  options: OutputOptions & SiteOptions,
  warn: Warn,
): Promise<CheckedOutputs> {
  const { rest, ledger, report, dryRun, force, metadata, plan } = options;
  checkNames(options);
  const files = await crawlFiles(inputs, options, warn);
  const guard = { force, inputs: [...files, ...listsOf(options), ...(metadata ? [metadata] : [])] };
  const check = async (seedUrls: readonly string[]): Promise<void> => {
    const { isFolder, path, bag } = destination;
    const each = (nameFor: typeof archivePathFor): string[] => [
      ...new Set(seedUrls.map((url) => nameFor(destination, url))),
    ];
    const archives = bag ? [] : isFolder ? each(archivePathFor) : [path];
    const paths = [...(dryRun ? [] : [...archives, rest]), ledger, report].filter((path) => path !== undefined);
    await checkPaths(paths, isFolder && !dryRun ? path : undefined, guard, bag && !dryRun ? each(bagPathFor) : []);
    if (plan === undefined) return;
    const plans = (isFolder ? each(archivePathFor) : [path]).map((archive) => planPath(plan, archive));
    if (rest !== undefined) plans.push(restPlanPath(plan));
    await checkPaths(plans, plan, guard);
    const taken = new Set([plan, ...plans].map((each) => resolve(each).toLowerCase()));
    const clash = [...paths, ...(bag ? each(bagPathFor) : [])].find((each) => taken.has(resolve(each).toLowerCase()));
    if (clash) throw new UsageError(`Two outputs would be written to ${clash}. Give each a name of its own.`);
  };
  if (!dryRun && rest !== undefined) warnIfInCrawl(rest, inputs, warn);
  return { files, guard, check };
}

export function checkDestination(inputs: readonly string[], options: OutputOptions, warn: Warn): Destination {
  const { output, dryRun } = options;
  checkPathList(inputs);
  if (output === undefined && !dryRun) throw new UsageError("Name the output with -o, or only count with --dry-run.");
  if (output !== undefined && !dryRun) warnIfInCrawl(output, inputs, warn);
  return output === undefined ? NOWHERE : destinationOf(output, options);
}

export function outputsOf(archives: readonly Archive[], written: readonly Written[]): FilterOutput[] {
  return archives.map(({ path, seeds, bag }, at) => ({
    path: path === NOWHERE.path ? null : path,
    seeds: [...seeds],
    ...written[at],
    ...(bag && { bag: bag.path }),
  }));
}

function warnIfInCrawl(path: string, inputs: readonly string[], warn: Warn): void {
  const folder = inputs.find((input) => (resolve(path) + sep).startsWith(resolve(input) + sep));
  if (folder === undefined) return;
  const message = `It lies in the input folder ${folder}, so a later run will read it as part of the crawl. Move it out.`;
  warn({ code: "output-in-crawl", message, file: path });
}

function checkNames({ rest, ledger, plan, dryRun }: OutputOptions): void {
  if (plan !== undefined && dryRun) throw new UsageError("A dry run writes no plans. Leave out --plan or --dry-run.");
  if (rest !== undefined && !archiveExtensionOf(rest)?.startsWith(".warc")) {
    throw new UsageError(`The rest's name must end in .warc.gz or .warc, and ${rest} does not.`);
  }
  if (ledger !== undefined && archiveExtensionOf(ledger)) {
    throw new UsageError(`The ledger is a CSV file, and ${ledger} is an archive's name.`);
  }
}
