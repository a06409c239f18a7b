import type { Run } from "../run/run.js";
import { addressOf } from "../url/address.js";
import { assemble } from "./assemble/assemble.js";
import type { Crawl, RecordedSeed } from "./crawl.js";
import { gatherScans, type GatherOptions } from "./gather.js";
import { IndexFolder } from "./index/index-folder.js";
import { joinScans } from "./join.js";
import { logWarning, reportLog } from "./warnings.js";

export interface LoadOptions extends GatherOptions {
  /** A folder of shards to use, and to bring up to date. */
  index?: string | undefined;
}

/** Reads a crawl. The result is the same with and without an index, and for any number of threads. */
export async function loadCrawl(inputs: readonly string[], options: LoadOptions, run: Run): Promise<Crawl> {
  const { extraction, custom, index: folder } = options;
  // An index is a cache, so a job goes on without one that is read-only or on a full disk.
  const goOn = ({ message }: Error): void => run.warn({ code: "index-not-updated", message });
  const index = folder === undefined || custom?.size ? undefined : new IndexFolder(folder, extraction, run.warn, goOn);
  const gathered = await gatherScans(inputs, options, index, run);
  const { scans, log } = gathered;
  const whole = await joinScans(gathered, options, index, run);
  const crawl = assemble(whole, extraction.groups, (warning) => logWarning(log, warning));
  reportLog(log, extraction.groups, run.warn);
  return { ...crawl, seeds: distinctSeeds(scans.flatMap((scan) => scan.seeds)) };
}

function distinctSeeds(seeds: RecordedSeed[]): RecordedSeed[] {
  const byAddress = new Map<string, RecordedSeed>();
  for (const seed of seeds) byAddress.set(addressOf(seed.url), byAddress.get(addressOf(seed.url)) ?? seed);
  return [...byAddress.values()];
}
