import { realpath, stat } from "node:fs/promises";
import { readError } from "../archive/file-errors.js";
import { findArchives } from "../archive/sources.js";
import type { Warn } from "../run/run.js";
import { emptyLog, logWarning, refuseDamage, reportLog } from "./warnings.js";

export interface InputFile {
  /** As the user gave it. */
  path: string;
  /** The same from any working folder, and through any symbolic link. */
  realPath: string;
  size: number;
  /** Changes whenever the file may have. As in git's index, it includes the ctime, which no program can set back. */
  stamp: string;
}

/**
 * The archive files among the inputs, for a job that needs their paths before the scan. It warns of what it skips,
 * because the scan, given these paths, will not see that.
 */
export async function crawlFiles(
  inputs: readonly string[],
  { strict }: { strict?: boolean | undefined },
  warn: Warn,
): Promise<string[]> {
  const log = emptyLog();
  const paths = await findArchives(inputs, (warning) => logWarning(log, warning));
  if (strict) refuseDamage(log);
  reportLog(log, [], warn);
  return paths;
}

/** Does not open the file. */
export async function inputFile(path: string): Promise<InputFile> {
  try {
    const { size, mtimeNs, ctimeNs } = await stat(path, { bigint: true });
    return { path, realPath: await realpath(path), size: Number(size), stamp: [size, mtimeNs, ctimeNs].join(" ") };
  } catch (error) {
    throw readError(path, error);
  }
}

/** The files whose stamp has changed since they were listed, or that are gone. */
export async function changedFiles(files: readonly InputFile[]): Promise<InputFile[]> {
  const present = await Promise.all(files.map(({ path }) => inputFile(path).catch(() => undefined)));
  return files.filter(({ stamp }, at) => present[at]?.stamp !== stamp);
}
