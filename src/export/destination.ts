import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { checkOutput, type OutputOptions } from "../archive/atomic-file.js";
import { SitecarveError, UsageError } from "../run/errors.js";
import { archiveName } from "./archive-name.js";

const EXTENSIONS = [".warc.gz", ".warc", ".wacz"] as const;

export type Extension = (typeof EXTENSIONS)[number];

/** One file for all the sites, or a folder with one for each. */
export interface Destination {
  path: string;
  isFolder: boolean;
  extension: Extension;
}

export function extensionOf(path: string): Extension | undefined {
  return EXTENSIONS.find((extension) => path.toLowerCase().endsWith(extension));
}

export function namesFolder(path: string): boolean {
  return path.endsWith("/") || path.endsWith(sep) || (existsSync(path) && statSync(path).isDirectory());
}

export function destinationOf(path: string, wacz: boolean | undefined): Destination {
  if (namesFolder(path)) return { path, isFolder: true, extension: wacz ? ".wacz" : ".warc.gz" };
  const extension = extensionOf(path);
  if (!extension) {
    throw new UsageError(
      `Cannot tell what to write to ${path}. End it in .warc.gz, .warc or .wacz, or in / for a folder.`,
    );
  }
  if (wacz && extension !== ".wacz") throw new UsageError(`--wacz contradicts the name ${path}. End it in .wacz.`);
  return { path, isFolder: false, extension };
}

export function pathFor({ path, isFolder, extension }: Destination, seedUrl: string): string {
  return isFolder ? join(path, archiveName(seedUrl) + extension) : path;
}

/** Throws unless every path can be written. `folder` may be missing, since it is made when the writing starts. */
export async function checkPaths(
  paths: readonly string[],
  folder: string | undefined,
  options: OutputOptions,
): Promise<void> {
  const root = folder === undefined ? undefined : resolve(folder);
  if (root && existsSync(root) && !statSync(root).isDirectory()) {
    throw new SitecarveError("cannot-write", `Cannot write into ${root}: it is a file. Name a folder.`);
  }
  // Many file systems ignore case.
  const taken = new Set(root ? [root.toLowerCase()] : []);
  for (const path of paths) {
    const key = resolve(path).toLowerCase();
    if (taken.has(key)) throw new UsageError(`Two outputs would be written to ${path}. Give each a name of its own.`);
    taken.add(key);
    if (dirname(resolve(path)) !== root || existsSync(root)) await checkOutput(path, options);
  }
}
