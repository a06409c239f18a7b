import type { MemoryOptions } from "../crawl/memory.js";
import type { TimeWindow } from "../crawl/window.js";
import type { RunOptions } from "../run/run.js";

/** The options of every job that reads a crawl. */
export interface CrawlOptions extends RunOptions, MemoryOptions {
  /** A folder of index shards to use, and to bring up to date. */
  index?: string | undefined;
  /** How many threads to read with. Default: one for each core. */
  jobs?: number | undefined;
  /** Fail on any damage instead of warning of it. */
  strict?: boolean | undefined;
}

/** The options of every job that finds sites. Captures from other times still serve as the originals of revisits. */
export interface WindowOptions {
  /** Only captures from this time on count. A day, a month or a year is taken whole, in UTC. */
  from?: string | Date | undefined;
  /** Only captures up to this time count, itself included. */
  until?: string | Date | undefined;
}

export async function windowOf({ from, until }: WindowOptions): Promise<TimeWindow | undefined> {
  if (from === undefined && until === undefined) return undefined;
  return (await import("../labels/dates.js")).parseWindow(from, until);
}

/** The options of every job that writes a file. */
export interface WriteOptions {
  /** Replace an output that exists. An input is never replaced. */
  force?: boolean | undefined;
}

/** The options of every job that writes archives. */
export interface MetadataOptions {
  /** A JSON file with the title, description, creator, rights, collection and identifier to write into them. */
  metadata?: string | undefined;
}
