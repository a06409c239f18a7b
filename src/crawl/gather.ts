import { findArchives } from "../archive/sources.js";
import { UsageError } from "../run/errors.js";
import type { Run, Warn } from "../run/run.js";
import type { IndexFolder } from "./index/index-folder.js";
import { inputFile, type InputFile } from "./input-file.js";
import { keepGroups } from "./part.js";
import { scanFiles, type ScanOptions } from "./scan/scan-files.js";
import type { Scan } from "./scan/scan.js";
import { appendLog, emptyLog, logWarning, refuseDamage, reportLog, type WarningLog } from "./warnings.js";

export interface GatherOptions extends ScanOptions {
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

/** Gets a scan of each input file: from the index where it has one, and otherwise by reading the file. */
export async function gatherScans(
  inputs: readonly string[],
  options: GatherOptions,
  index: IndexFolder | undefined,
  run: Run,
): Promise<Gathered> {
  const { jobs = 1, extraction, strict } = options;
  if (!Number.isInteger(jobs) || jobs < 1) throw new UsageError("--jobs takes a whole number from 1 up.");
  const log = emptyLog();
  const isIndexed = async (path: string): Promise<boolean> => index?.knows(await inputFile(path)) ?? false;
  const paths = await findArchives(inputs, (warning) => logWarning(log, warning), isIndexed);
  if (strict) refuseDamage(log);
  const files = await Promise.all(paths.map(inputFile));
  await index?.create();

  const scans = new Map<InputFile, Scan>();
  const accept = (file: InputFile, scan: Scan): void => {
    keepGroups(scan.part, extraction.groups);
    scans.set(file, scan);
  };
  for (const file of files) {
    run.signal.throwIfAborted();
    const scan = await index?.load(file);
    if (scan && strict) refuseDamage(scan.log);
    if (scan) accept(file, scan);
  }
  const unread = files.filter((file) => !scans.has(file));
  for await (const [file, scan] of scanFiles(
    unread,
    { ...options, extraction: index?.extraction ?? extraction },
    run,
  )) {
    if (strict) refuseDamage(scan.log);
    await index?.store(file, scan);
    accept(file, scan);
  }

  const inOrder = files.flatMap((file) => scans.get(file) ?? []);
  for (const scan of inOrder) appendLog(log, scan.log);
  return { files, scans: inOrder, log };
}
