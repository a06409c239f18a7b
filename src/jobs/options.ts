import type { RunOptions } from "../run/run.js";

/** The options of every job that reads a crawl. */
export interface CrawlOptions extends RunOptions {
  /** A folder of index shards to use, and to bring up to date. */
  index?: string | undefined;
  /** How many threads to read with. Default: one for each core. */
  jobs?: number | undefined;
  /** Fail on any damage instead of warning of it. */
  strict?: boolean | undefined;
}

/** The options of every job that writes a file. */
export interface WriteOptions {
  /** Replace an output that exists. An input is never replaced. */
  force?: boolean | undefined;
}
