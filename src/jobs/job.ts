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
        : [Value] extends [(...args: never[]) => unknown]
          ? "function"
          : "other";

export const RUN_OPTIONS: OptionTypes<RunOptions> = { signal: "other", onProgress: "function" };

export const READ_OPTIONS: OptionTypes<Omit<CrawlOptions, "index">> = {
  ...RUN_OPTIONS,
  maxMemory: "other",
  jobs: "number",
  strict: "boolean",
};

export const CRAWL_OPTIONS: OptionTypes<CrawlOptions> = { ...READ_OPTIONS, index: "string" };

export const WINDOW_OPTIONS: OptionTypes<WindowOptions> = { from: "other", until: "other" };

const EXPECTED = {
  boolean: "true or false",
  number: "a number",
  string: "a string",
  list: "an array of strings",
  function: "a function",
};

type TypeNames = keyof typeof EXPECTED | "other";

/**
 * Runs a job on checked options. A fault in them is only a warning, since a program may pass one object to several
 * jobs, or 1 for true. If the job then fails, as it does with `ouput` for `output`, the error names the fault too.
 */
export async function runWithOptions<Options extends RunOptions, Fields>(
  types: OptionTypes<Options>,
  given: Options,
  job: (options: Options, run: Run, warnings: readonly Warning[]) => Promise<Fields>,
): Promise<Result & Fields> {
  const { options, faults } = checkOptions<Options>(types, given);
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

/** A plain copy of the options, with those that the object inherits, and what is wrong with them. */
function checkOptions<Options>(types: OptionTypes<Options>, given: unknown): { options: Options; faults: Warning[] } {
  const values = (typeof given === "object" ? (given ?? {}) : {}) as Record<string, unknown>;
  const options = { ...values };
  const faults: Warning[] = [];
  const expect = (what: string, expected: string, value: unknown): void => {
    const shown = inspect(value, { depth: 0, maxArrayLength: 3, breakLength: Infinity });
    faults.push({ code: "bad-option", message: `${what} must be ${expected}, and not ${shown}.` });
  };
  if (typeof given === "string") expect("The options", "an object", given);

  const names = new Map(Object.keys(types).map((name) => [normalisedKey(name), name]));
  for (const [name, value] of Object.entries(values)) {
    if (Object.hasOwn(types, name) || value === undefined) continue;
    const message = `${JSON.stringify(name)} is no option of this function.${didYouMean(name, names)}`;
    faults.push({ code: "unknown-option", message });
  }
  for (const [name, type] of Object.entries<TypeNames>(types)) {
    const value = (options[name] = asMeant(values[name], type));
    if (value === undefined || type === "other") continue;
    if (!(type === "list" ? isListOfStrings(value) : typeof value === type))
      expect(`The option ${name}`, EXPECTED[type], value);
  }
  return { options: options as Options, faults };
}

/** As a config file takes it: `null` is no option, `"example.org"` a list of one, and `"false"` is false. */
function asMeant(value: unknown, type: TypeNames): unknown {
  if (typeof value !== "string") return value ?? undefined;
  if (type === "list") return value === "" ? [] : [value];
  return type === "boolean" && /^(?:true|false)$/i.test(value) ? value.toLowerCase() === "true" : value;
}

function isListOfStrings(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
