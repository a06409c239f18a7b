// What every part of sitecarve shares: this file has a job's warnings, progress and abort signal, and errors.ts its
// failures. The rest of the folder knows nothing of the web: collections, the sparse matrix, and worker threads.
import { SitecarveError } from "./errors.js";

/** Something that the user should know, and that did not stop the job. */
export interface Warning {
  /** Stable, so that scripts can match on it. */
  code: string;
  message: string;
  /** The seed of the site that it concerns, if that is just one. The message names it too. */
  seed?: string;
  file?: string;
  /** Where the record starts in the file as stored. */
  offset?: number;
}

export type Warn = (warning: Warning) => void;

export interface Progress {
  /** What the job is doing, such as "reading" or "writing". */
  phase: string;
  done: number;
  total: number;
  unit: "bytes" | "items";
}

/** What every job accepts beside its own options. */
export interface RunOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** What every job's result holds beside its own fields. */
export interface Result {
  schemaVersion: 1;
  warnings: Warning[];
}

/** The line from the working parts of a job back to its caller. */
export interface Run {
  readonly signal: AbortSignal;
  readonly progress: (progress: Progress) => void;
  readonly warn: Warn;
}

/** Such as a Map of over 16.7 million entries, or a buffer for which the system has no memory. */
const PAST_V8_LIMITS = /maximum size exceeded|allocation failed|Invalid string length/;

/** Runs a job and adds the warnings that it raised to its result. The job sees those so far, for its report. */
export async function runJob<Fields>(
  options: RunOptions,
  job: (run: Run, warnings: readonly Warning[]) => Promise<Fields>,
): Promise<Result & Fields> {
  const warnings: Warning[] = [];
  const signal = options.signal ?? new AbortController().signal;
  signal.throwIfAborted();
  const run: Run = {
    signal,
    progress: (progress) => options.onProgress?.(progress),
    warn: (warning) => warnings.push(warning),
  };
  const fields = await job(run, warnings).catch((error: unknown) => {
    if (!(error instanceof RangeError && PAST_V8_LIMITS.test(error.message))) throw error;
    const message = `The job is too large for one process (${error.message}). Give fewer files or seeds at once.`;
    throw new SitecarveError("too-large", message, { cause: error });
  });
  return { schemaVersion: 1, ...fields, warnings };
}
