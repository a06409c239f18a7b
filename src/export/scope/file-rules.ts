import { folderOf } from "../../url/folders.js";
import { own, prefixTrees, type Branch, type Wish } from "./prefix-tree.js";
import { ANYTHING, END } from "./rules.js";

/**
 * Accepts for the documents and assets that the rules for pages leave out. `others` has every page, in or out, since a
 * folder that holds one may come to hold more, and is not opened for a file's sake. Each attempt is wider than the last.
 */
export function fileRules(files: readonly string[], others: readonly string[], limit: number): string[] {
  if (files.length === 0) return [];
  const trees = treesOf(files, others);
  const ownFolders = cleanPrefixes(trees, ({ inhabited }) => inhabited);
  if (ownFolders.length <= limit) return ownFolders;
  const widest = cleanPrefixes(trees, isFork);
  if (widest.length <= limit) return widest;

  const folders = widest.filter((rule) => rule.endsWith("/"));
  const loose = files.filter((key) => !folders.some((folder) => key.startsWith(folder)));
  const taken = new Set([undefined, ...others.map(extensionOf)]);
  const kinds = loose.flatMap((key) =>
    taken.has(extensionOf(key)) ? [] : folderOf(key) + ANYTHING + String(extensionOf(key)),
  );
  const rest = loose.filter((key) => taken.has(extensionOf(key)));
  return [...folders, ...new Set(kinds.sort()), ...cleanPrefixes(treesOf(rest, others), isFork)];
}

/** A prefix above this one would admit more, and save no rule. */
function isFork({ inhabited, children }: Branch): boolean {
  return inhabited || children.filter(({ wanted }) => wanted > 0).length > 1;
}

/** The branches below each host. One picture or frame must never let a crawler into the whole of a stranger's host. */
function treesOf(files: readonly string[], others: readonly string[]): Branch[] {
  const wishes = new Map<string, Wish>(others.map((key) => [key, "unwanted"]));
  for (const key of files) wishes.set(key, "wanted");
  return prefixTrees(wishes).flatMap(({ children }) => children);
}

/**
 * On each way down, the first prefix that fits and has nothing unwanted under it, else the file's whole URL.
 * Without end anchors, `/a` cannot be had without `/about/`, and is given up.
 */
function cleanPrefixes(branches: readonly Branch[], fits: (branch: Branch) => boolean): string[] {
  return branches.flatMap((branch) => {
    if (branch.wanted === 0) return [];
    const isTaken = branch.unwanted === 0 && (fits(branch) || own(branch, "wanted") > 0);
    return isTaken ? branch.prefix : cleanPrefixes(branch.children, fits);
  });
}

/** With its end anchor, so none for a crawler that has no anchors. */
function extensionOf(key: string): string | undefined {
  return key.endsWith(END) && !key.includes("?") ? /\.\w{1,5}.$/.exec(key)?.[0] : undefined;
}
