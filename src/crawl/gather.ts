import { setImmediate } from "node:timers/promises";
import { findArchives } from "../archive/sources.js";
import { UsageError } from "../run/errors.js";
import type { Run, Warn } from "../run/run.js";
import type { IndexFolder } from "./index/index-folder.js";
import { inputFile, type InputFile } from "./input-file.js";
import { MemoryBudget, type MemoryOptions } from "./memory.js";
import { keepGroups } from "./part.js";
import { sampleFiles } from "./scan/sample.js";
import { scanFiles, type ScanOptions } from "./scan/scan-files.js";
import type { Scan } from "./scan/scan.js";
import { appendLog, emptyLog, logWarning, refuseDamage, reportLog, type WarningLog } from "./warnings.js";

export interface GatherOptions extends ScanOptions, MemoryOptions {
  strict?: boolean | undefined;
}

export interface Gathered {
  files: InputFile[];
  /** One for each file. */
  scans: Scan[];
  /** Their warnings, in the order of the files. */
  log: WarningLog;
}

/** The crawl's files, for a job that needs them before the scan. The scan will not meet what is passed over here. */
export async function crawlFiles(
  inputs: readonly string[],
  { strict }: Pick<GatherOptions, "strict">,
  warn: Warn,
): Promise<string[]> {
  const log = emptyLog();
  const paths = await findArchives(inputs, (warning) => logWarning(log, warning));
  if (strict) refuseDamage(log);
  reportLog(log, [], warn);
  return paths;
}

/** For a job that reads its crawl late: throws if a sample shows that it will not fit. */
export async function forecastMemory(paths: readonly string[], options: MemoryOptions, { signal }: Run): Promise<void> {
  const [files, budget] = [await Promise.all(paths.map(inputFile)), new MemoryBudget(options)];
  budget.expect(files);
  await sampleFiles(files, { groups: [] }, budget, signal);
}

/** Gets a scan of each input file: from the index where it has one, and otherwise by reading the file. */
export async function gatherScans(
  inputs: readonly string[],
  options: GatherOptions,
  index: IndexFolder | undefined,
  budget: MemoryBudget,
  run: Run,
): Promise<Gathered> {
  const { jobs = 1, extraction, strict } = options;
  if (!Number.isInteger(jobs) || jobs < 1) throw new UsageError("--jobs takes a whole number from 1 up.");
  const log = emptyLog();
  const isIndexed = async (path: string): Promise<boolean> => index?.knows(await inputFile(path)) ?? false;
  const paths = await findArchives(inputs, (warning) => logWarning(log, warning), isIndexed);
  if (strict) refuseDamage(log);
  const files = await Promise.all(paths.map(inputFile));
  budget.expect(files);
  await index?.create();

  const scans = new Map<InputFile, Scan>();
  const accept = (file: InputFile, scan: Scan): void => {
    keepGroups(scan.part, extraction.groups);
    scans.set(file, scan);
  };
  for (const file of files) {
    await setImmediate();
    run.signal.throwIfAborted();
    const scan = index?.load(file);
    if (!scan) continue;
    if (strict) refuseDamage(scan.log);
    accept(file, scan);
    budget.count([scan.part], file.size);
  }
  const unread = files.filter((file) => !scans.has(file));
  // A user's own function would be called twice for the pages of a sample.
  const groups = extraction.groups.filter((group) => !options.custom?.has(group));
  await sampleFiles(unread, { ...extraction, groups }, budget, run.signal);
  const reading = { ...options, extraction: index?.extraction ?? extraction };
  for await (const [file, scan] of scanFiles(unread, reading, budget, run)) {
    if (strict) refuseDamage(scan.log);
    await index?.store(file, scan);
    accept(file, scan);
  }

  const inOrder = files.flatMap((file) => scans.get(file) ?? []);
  for (const scan of inOrder) appendLog(log, scan.log);
  return { files, scans: inOrder, log };
}
