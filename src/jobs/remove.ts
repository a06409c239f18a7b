import { makeFolder } from "../archive/atomic-file.js";
import { hashFile } from "../archive/fixity.js";
import { crawlFiles } from "../crawl/input-files.js";
import { loadCrawl } from "../crawl/load.js";
import { dryRunSize, warnOfChangedInputs, writeArchives } from "../export/archives.js";
import { checkPaths, type Formats } from "../export/destination.js";
import { warnOfDisclosures, warnOfLostSubmissions } from "../export/disclosures.js";
import type { SelectOptions } from "../export/select/selection.js";
import { readMetadata, warnOfUnusedMetadata } from "../labels/metadata.js";
import { matchRemovals, readRemovals } from "../labels/removals.js";
import { groupBy } from "../run/collections.js";
import { UsageError } from "../run/errors.js";
import type { Result } from "../run/run.js";
import { leftoversOf, warnOfCopies, type Leftovers } from "../takedown/leftovers.js";
import { archivesAfterRemoval, omissionOf, outputFilesOf, type OutputContext } from "../takedown/remove/archives.js";
import { readInputMetadata } from "../takedown/remove/inputs.js";
import { findRemoval, removedUrls, warnOfRemoval, type RemovedUrl } from "../takedown/remove/removal.js";
import { warnOfDescriptions, warnOfOtherFiles } from "../takedown/remove/wacz.js";
import { ARCHIVE_OPTIONS, checkDestination, outputsOf, type FilterOutput } from "./filter-outputs.js";
import {
  CRAWL_OPTIONS,
  runWithOptions,
  type CrawlOptions,
  type MetadataOptions,
  type OptionTypes,
  type WriteOptions,
} from "./job.js";

export interface RemoveOptions
  extends
    CrawlOptions,
    WriteOptions,
    MetadataOptions,
    Pick<SelectOptions, "sourceInfo" | "credentials">,
    Pick<Formats, "bag"> {
  /** The URLs to remove. One that ends in `*` is a prefix. */
  urls?: readonly string[] | undefined;
  /** A file with more, one a line. */
  urlsFile?: string | undefined;
  /** A `.warc.gz`, `.warc` or `.wacz` file for all the inputs together, or a folder for a file each. */
  output?: string | undefined;
  /** Also remove the captures that hold copies. */
  copies?: boolean | undefined;
  /** Find it all, and write nothing. */
  dryRun?: boolean | undefined;
}

export interface RemoveResult extends Result, Leftovers {
  dryRun: boolean;
  removed: RemovedUrl[];
  /** How many more records `credentials: false` and `sourceInfo: false` left out. */
  leftOut: { credentials: number; sourceInfo: number };
  outputs: FilterOutput[];
}

const OPTIONS: OptionTypes<RemoveOptions> = {
  ...CRAWL_OPTIONS,
  ...ARCHIVE_OPTIONS,
  urls: "list",
  urlsFile: "string",
  copies: "boolean",
};

/** Writes archives anew without some URLs and all that goes with them, and tells what is left of those. */
export function remove(inputs: readonly string[], given: RemoveOptions): Promise<RemoveResult> {
  return runWithOptions(OPTIONS, given, async (options, run) => {
    const { urls = [], urlsFile, dryRun = false, force, sourceInfo, credentials } = options;
    if (urls.length === 0 && urlsFile === undefined && credentials !== false && sourceInfo !== false) {
      throw new UsageError("Name what to remove, with --urls FILE or --url URL.");
    }
    const destination = checkDestination(inputs, options, run.warn);
    const list = await readRemovals(urlsFile, urls);
    const metadata = options.metadata === undefined ? undefined : await readMetadata(options.metadata);
    const files = await crawlFiles(inputs, options, run.warn);
    const guard = { force, inputs: [...files, urlsFile, options.metadata].filter((path) => path !== undefined) };
    const outputFiles = outputFilesOf(files, destination);
    const folder = destination.isFolder ? destination.path : undefined;
    const paths = outputFiles.map(({ path, bag }) => bag ?? path);
    // A dry run replaces nothing, so it minds every fault but that an output exists.
    const checked = dryRun ? { ...guard, force: true } : guard;
    if (options.output !== undefined)
      await checkPaths(destination.bag ? [] : paths, folder, checked, destination.bag ? paths : []);

    const crawl = await loadCrawl(files, { ...options, extraction: { groups: [] } }, run);
    const inputMetadata = await readInputMetadata(crawl);
    const removal = await findRemoval(crawl, matchRemovals(list, crawl), inputMetadata, options, run);
    const leftovers = leftoversOf(removal.takedown, removal.searchResults);
    const hashes = new Map<string, string>();
    for (const file of dryRun ? [] : files) hashes.set(file, await hashFile(file, "sha256", run.signal));
    const brokenAssets = leftovers.broken.filter(({ usedBy }) => usedBy.length > 0).length;
    const context: OutputContext = {
      removal,
      inputMetadata,
      metadata,
      hashes,
      brokenAssets,
      sourceInfo,
      credentials,
    };
    const archives = archivesAfterRemoval(outputFiles, context);

    const byOmission = groupBy(new Uint32Array(crawl.records.count).keys(), (record) => omissionOf(record, context));
    warnOfCopies(leftovers.copies, "--copies removes them too.", run.warn);
    warnOfRemoval(removal, (record) => !omissionOf(record, context), run.warn);
    for (const [path, each] of inputMetadata) {
      warnOfOtherFiles(crawl, each, run.warn);
      warnOfDescriptions(removal, path, each, run.warn);
    }
    warnOfUnusedMetadata(
      metadata,
      archives.flatMap(({ seeds }) => seeds),
      crawl,
      run.warn,
    );
    await warnOfDisclosures(crawl, byOmission.get(undefined) ?? [], [], run.warn);
    warnOfLostSubmissions(crawl, byOmission.get("credentials") ?? [], run.warn);

    if (folder !== undefined && !dryRun) await makeFolder(folder);
    const written = dryRun ? archives.map(dryRunSize) : await writeArchives(archives, guard, run);
    await warnOfChangedInputs(crawl, run.warn);
    return {
      dryRun,
      removed: removedUrls(removal),
      ...leftovers,
      leftOut: {
        credentials: byOmission.get("credentials")?.length ?? 0,
        sourceInfo: byOmission.get("source-info")?.length ?? 0,
      },
      outputs: outputsOf(archives, written),
    };
  });
}
