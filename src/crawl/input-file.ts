import { realpath, stat } from "node:fs/promises";
import { readError } from "../archive/file-errors.js";

export interface InputFile {
  /** As the user gave it. */
  path: string;
  /** The same from any working folder, and through any symbolic link. */
  realPath: string;
  size: number;
  /** Changes whenever the file may have. As in git, it has the time of the last change, which no program can set back. */
  stamp: string;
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

/** Those that may no longer be as they were, or are gone. */
export async function changedFiles(files: readonly InputFile[]): Promise<InputFile[]> {
  const present = await Promise.all(files.map(({ path }) => inputFile(path).catch(() => undefined)));
  return files.filter(({ stamp }, at) => present[at]?.stamp !== stamp);
}
