import { stat } from "node:fs/promises";
import { IndexFolder } from "../crawl/index-folder.js";
import { gatherScans, joinScans } from "../crawl/load.js";
import { MemoryBudget } from "../crawl/memory.js";
import { emptyLog, reportLog } from "../crawl/warnings.js";
import { UsageError } from "../run/errors.js";
import type { Result } from "../run/run.js";
import { READ_OPTIONS, runWithOptions, type CrawlOptions, type OptionTypes } from "./job.js";

export interface BuildIndexOptions extends Omit<CrawlOptions, "index"> {
  /** The folder for the shards. It is made if need be, and other processes may write to it at the same time. */
  output: string;
}

export interface BuildIndexResult extends Result {
  /** One for each input file. */
  shards: {
    input: string;
    path: string;
    /** False if the shard was up to date. */
    built: boolean;
    records: number;
    bytes: number;
  }[];
}

const OPTIONS: OptionTypes<BuildIndexOptions> = { ...READ_OPTIONS, output: "string" };

/** Scans each file that has no up-to-date shard, so that later jobs on the crawl need not read it. */
export function buildIndex(inputs: readonly string[], given: BuildIndexOptions): Promise<BuildIndexResult> {
  return runWithOptions(OPTIONS, given, async (options, run) => {
    if (!options.output) throw new UsageError("Name a folder for the index with -o.");
    // A shard always has the groups of the default method. This job has no use for them in memory.
    const reading = { ...options, extraction: { groups: [] } };
    const index = new IndexFolder(options.output, reading.extraction, run.warn, (error) => {
      throw error;
    });
    const gathered = await gatherScans(inputs, reading, index, new MemoryBudget(options), run);
    reportLog(gathered.log, [], run.warn);
    // These files may be only some of a crawl, so what they lack, such as a revisit's original, is not worth a warning.
    await joinScans({ ...gathered, log: emptyLog() }, reading, index, run);
    const shards = gathered.files.map(async (file, position) => {
      const path = index.pathOf(file);
      const records = gathered.scans[position].sources.reduce((sum, source) => sum + source.records, 0);
      return { input: file.path, path, built: index.built.has(path), records, bytes: (await stat(path)).size };
    });
    return { shards: await Promise.all(shards) };
  });
}
