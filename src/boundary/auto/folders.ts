import { domainOf } from "../../url/domain.js";
import { foldersOf, hostOf, withoutWww } from "../../url/folders.js";

/** A host's root or a folder under it. Pages are numbered by address, so those at or below a folder are one run. */
export interface Folder {
  /** As in an address, with the final slash. */
  readonly path: string;
  /** The same for a folder with and without `www.`. */
  readonly key: string;
  readonly parent: Folder | undefined;
  readonly host: string;
  readonly domain: string;
  /** The user's account that it is or lies in, such as `/~ada/`. */
  readonly account: Folder | undefined;
  readonly first: number;
  readonly end: number;
}

type OpenFolder = { -readonly [Key in keyof Folder]: Folder[Key] };

const ACCOUNT = /\/~[^/]+\/$/;

/** The folder of each page, given the pages' addresses in ascending order. */
export function folderTree(addresses: readonly string[]): Folder[] {
  const open: OpenFolder[] = [];
  return addresses.map((address, page) => {
    const path = foldersOf(address).at(-1) ?? "";
    while (open.length > 0 && !path.startsWith(open[open.length - 1].path)) open.pop();
    for (let known = open.at(-1); known?.path !== path; known = open.at(-1)) {
      open.push(subfolder(known, path.slice(0, path.indexOf("/", known?.path.length) + 1), page));
    }
    for (const folder of open) folder.end = page + 1;
    return open[open.length - 1];
  });
}

function subfolder(parent: Folder | undefined, path: string, first: number): OpenFolder {
  const host = parent?.host ?? hostOf(path);
  const domain = parent?.domain ?? domainOf(host);
  const key = withoutWww(path);
  const folder: OpenFolder = { path, key, parent, host, domain, account: parent?.account, first, end: first };
  if (ACCOUNT.test(path)) folder.account ??= folder;
  return folder;
}

export function holds(folder: Folder, page: number): boolean {
  return page >= folder.first && page < folder.end;
}

/** Whether a folder is another, or lies below it. */
export function liesIn(folder: Folder, outer: Folder): boolean {
  return folder.key.startsWith(outer.key);
}

export function sizeOf(folder: Folder): number {
  return folder.end - folder.first;
}

/** The folder itself, then each above it up to the host's root. */
export function lineage(folder: Folder): Folder[] {
  const folders = [folder];
  for (let above = folder.parent; above; above = above.parent) folders.push(above);
  return folders;
}

export function hostRoot(folder: Folder): Folder {
  return lineage(folder).at(-1) ?? folder;
}

/** Whether it is the top of `example.org` or `www.example.org`. */
export function isDomainRoot({ key, domain }: Folder): boolean {
  return key === `${domain}/`;
}
