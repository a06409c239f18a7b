import { foldersOf, hostOf, withoutWww } from "../../url/address.js";
import { domainOf } from "../../url/domain.js";

/** A host's root, such as `www.uni.example/`, or a folder under it, such as `www.uni.example/physics/`. */
export interface Folder {
  /** As in an address, with the final slash. */
  readonly path: string;
  /** The path without a leading `www.`, so that both spellings of a host compare as equal. */
  readonly key: string;
  readonly parent: Folder | undefined;
  readonly host: string;
  readonly domain: string;
  /** The personal folder that it is or lies in: `/~ada/` for `/~ada/logic/`. */
  readonly userFolder: Folder | undefined;
  /**
   * Pages are numbered in order of address, so those in or below a folder are `first` up to, but not including, `end`.
   */
  readonly first: number;
  readonly end: number;
}

type MutableFolder = { -readonly [Key in keyof Folder]: Folder[Key] };

const USER_FOLDER = /\/~[^/]+\/$/;

/** The folder of each page, given the pages' addresses in ascending order. */
export function folderTree(addresses: readonly string[]): Folder[] {
  const open: MutableFolder[] = [];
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

function subfolder(parent: Folder | undefined, path: string, first: number): MutableFolder {
  const host = parent?.host ?? hostOf(path);
  const domain = parent?.domain ?? domainOf(host);
  const key = withoutWww(path);
  const folder: MutableFolder = { path, key, parent, host, domain, userFolder: parent?.userFolder, first, end: first };
  if (USER_FOLDER.test(path)) folder.userFolder ??= folder;
  return folder;
}

/** Whether a page lies in a folder, at any depth. */
export function containsPage(folder: Folder, page: number): boolean {
  return page >= folder.first && page < folder.end;
}

/** Whether a folder is another, or lies below it. */
export function isWithin(folder: Folder, outer: Folder): boolean {
  return folder.key.startsWith(outer.key);
}

/** At any depth. */
export function countPagesIn(folder: Folder): number {
  return folder.end - folder.first;
}

/** The folder itself, then each above it up to the host's root. */
export function withAncestors(folder: Folder): Folder[] {
  const folders = [folder];
  for (let above = folder.parent; above; above = above.parent) folders.push(above);
  return folders;
}

export function hostRoot(folder: Folder): Folder {
  return withAncestors(folder).at(-1) ?? folder;
}

/** Whether it is the top of `example.org` or `www.example.org`. */
export function isDomainRoot({ key, domain }: Folder): boolean {
  return key === `${domain}/`;
}
