// Where archives go: what `-o` means, what each archive is called, and whether it can be written.
import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { checkOutput, type OutputGuard } from "../archive/atomic-file.js";
import { refuseRemote } from "../archive/file-errors.js";
import { SitecarveError, UsageError } from "../run/errors.js";
import { addressOf } from "../url/address.js";
import { checkBagOutput, PAYLOAD_FOLDER } from "./bag.js";

const EXTENSIONS = [".warc.gz", ".warc", ".wacz"] as const;

/** The readable part of an archive's name is cut here, well short of the 255 bytes that file systems allow. */
const MAX_NAME_LENGTH = 100;

/** Windows takes a name such as `con.example.org` for a device. */
const DEVICE_NAME = /^(?=(?:con|prn|aux|nul|com\d|lpt\d)\.)/;

export type Extension = (typeof EXTENSIONS)[number];

/** One file for all the sites, or a folder with one for each. */
export interface Destination {
  path: string;
  isFolder: boolean;
  extension: Extension;
  /** Each archive in the folder lies in a bag of its own. */
  bag?: boolean;
}

export interface Formats {
  /** Fill a folder with `.wacz` files instead of `.warc.gz`. */
  wacz?: boolean | undefined;
  /** Put each archive of a folder in a BagIt bag, with its rows of the ledger. */
  bag?: boolean | undefined;
}

/** Undefined unless the name is that of an archive that we can write. */
export function archiveExtensionOf(path: string): Extension | undefined {
  return EXTENSIONS.find((extension) => path.toLowerCase().endsWith(extension));
}

export function isFolderPath(path: string): boolean {
  return path.endsWith("/") || path.endsWith(sep) || (existsSync(path) && statSync(path).isDirectory());
}

export function destinationOf(path: string, { wacz, bag = false }: Formats = {}): Destination {
  if (isFolderPath(path)) return { path, isFolder: true, extension: wacz ? ".wacz" : ".warc.gz", bag };
  if (bag) throw new UsageError(`A bag is a folder, so --bag cannot write ${path}. Name a folder, ending in /.`);
  const extension = archiveExtensionOf(path);
  if (!extension) {
    throw new UsageError(
      `Cannot tell what to write to ${path}. End it in .warc.gz, .warc or .wacz, or in / for a folder.`,
    );
  }
  if (wacz && extension !== ".wacz") throw new UsageError(`--wacz contradicts the name ${path}. End it in .wacz.`);
  return { path, isFolder: false, extension };
}

export function archivePathFor(destination: Destination, seedUrl: string): string {
  const { path, isFolder, extension, bag } = destination;
  if (!isFolder) return path;
  return join(bag ? join(bagPathFor(destination, seedUrl), PAYLOAD_FOLDER) : path, archiveName(seedUrl) + extension);
}

export function bagPathFor({ path }: Destination, seedUrl: string): string {
  return join(path, archiveName(seedUrl));
}

/**
 * The name of a seed's archive, less its extension: `example.edu-chem-HASH`. The hash tells apart what the safe letters
 * cannot. It depends on this seed alone, so separate runs can fill one folder.
 */
function archiveName(seedUrl: string): string {
  const address = addressOf(seedUrl);
  const readable = address
    .toLowerCase()
    .slice(0, MAX_NAME_LENGTH)
    .replace(/[^a-z\d.]+|\.{2,}/g, "-")
    .replace(/^[.-]+|[.-]+$/g, "")
    .replace(DEVICE_NAME, "_");
  return `${readable || "site"}-${createHash("sha256").update(address).digest("hex").slice(0, 12)}`;
}

/** Throws unless every file and bag can be written. `folder` may be missing, since it is made when the writing starts. */
export async function checkPaths(
  paths: readonly string[],
  folder: string | undefined,
  options: OutputGuard,
  bags: readonly string[] = [],
): Promise<void> {
  if (folder !== undefined) refuseRemote(folder);
  const root = folder === undefined ? undefined : resolve(folder);
  if (root && existsSync(root) && !statSync(root).isDirectory()) {
    throw new SitecarveError("cannot-write", `Cannot write into ${root}: it is a file. Name a folder.`);
  }
  // Many file systems ignore case.
  const taken = new Set(root ? [root.toLowerCase()] : []);
  for (const [at, path] of [...bags, ...paths].entries()) {
    const key = resolve(path).toLowerCase();
    if (taken.has(key)) throw new UsageError(`Two outputs would be written to ${path}. Give each a name of its own.`);
    taken.add(key);
    const check = at < bags.length ? checkBagOutput : checkOutput;
    if (dirname(resolve(path)) !== root || existsSync(root)) await check(path, options);
  }
}
