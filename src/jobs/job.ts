// A job is the function behind a command, and joins the other folders. Each has a file here; filter.ts shows the
// whole pipeline. This file has what they all share: the common options, and the check of what a caller gives.
import { inspect } from "node:util";
import type { MemoryOptions } from "../crawl/memory.js";
import type { TimeWindow } from "../crawl/window.js";
import { SitecarveError, UsageError } from "../run/errors.js";
import { didYouMean, normalisedKey } from "../run/misspellings.js";
import { runJob, type Result, type Run, type RunOptions, type Warning } from "../run/run.js";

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

/** The type of each option, for callers that the compiler has not seen. One of type `other` is checked where it is used. */
export type OptionTypes<Options> = { [Name in keyof Required<Options>]: TypeName<NonNullable<Options[Name]>> };

type TypeName<Value> = [Value] extends [boolean]
  ? "boolean"
  : [Value] extends [number]
    ? "number"
    : [Value] extends [string]
      ? "string"
      : [Value] extends [readonly string[]]
        ? "list"
        : "other";

export const RUN_OPTIONS: OptionTypes<RunOptions> = { signal: "other", onProgress: "other" };

export const READ_OPTIONS: OptionTypes<Omit<CrawlOptions, "index">> = {
  ...RUN_OPTIONS,
  maxMemory: "other",
  jobs: "number",
  strict: "boolean",
};

export const CRAWL_OPTIONS: OptionTypes<CrawlOptions> = { ...READ_OPTIONS, index: "string" };

export const WINDOW_OPTIONS: OptionTypes<WindowOptions> = { from: "other", until: "other" };

const EXPECTED = { boolean: "true or false", number: "a number", string: "a string", list: "an array of strings" };

/**
 * Runs a job on checked options. A fault in them is only a warning, since a program may pass one object to several
 * jobs, or 1 for true. If the job then fails, as it does with `ouput` for `output`, the error names the fault too.
 */
export async function runWithOptions<Options extends RunOptions, Fields>(
  types: OptionTypes<Options>,
  given: Options,
  job: (options: Options, run: Run, warnings: readonly Warning[]) => Promise<Fields>,
): Promise<Result & Fields> {
  const { options, faults } = checkOptions(types, given);
  return runJob(options, (run, warnings) => {
    for (const fault of faults) run.warn(fault);
    return job(options, run, warnings);
  }).catch((error: unknown) => {
    const notes = faults.map(({ message }) => message).join("\n");
    if (notes !== "" && error instanceof SitecarveError) error.message += `\n${notes}`;
    const isOfType = (error as Error | undefined)?.name === "TypeError";
    if (isOfType && faults.some(({ code }) => code === "bad-option")) throw new UsageError(notes);
    throw error;
  });
}

/** Makes a list of a lone string, as in `seeds: "example.org"`, and takes `null` for an option that is not given. */
function checkOptions<Options>(types: OptionTypes<Options>, given: Options): { options: Options; faults: Warning[] } {
  if (typeof given !== "object" || given === null) {
    throw new UsageError('Give the options as an object, such as { output: "site.wacz" }.');
  }
  const known = new Map<string, keyof typeof EXPECTED | "other">(Object.entries(types));
  const corrected: Record<string, unknown> = {};
  const faults: Warning[] = [];
  for (const [name, value] of Object.entries(given)) {
    const type = known.get(name);
    if (value === undefined || value === null) corrected[name] = undefined;
    else if (type === undefined) {
      const names = new Map([...known.keys()].map((each) => [normalisedKey(each), each]));
      const message = `${JSON.stringify(name)} is no option of this function.${didYouMean(name, names)}`;
      faults.push({ code: "unknown-option", message });
    } else if (type === "list" && typeof value === "string") corrected[name] = value === "" ? [] : [value];
    else if (type !== "other" && !(type === "list" ? isListOfStrings(value) : typeof value === type)) {
      const message = `The option ${name} takes ${EXPECTED[type]}, and not ${inspect(value, { maxArrayLength: 3 })}.`;
      faults.push({ code: "bad-option", message });
    }
  }
  return { options: Object.keys(corrected).length > 0 ? { ...given, ...corrected } : given, faults };
}

function isListOfStrings(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
