import { addressOf } from "../../url/address.js";
import { foldersOf as foldersAbove } from "../../url/folders.js";

/** How many pages lie directly in a folder, and how many in it or anywhere below. */
export interface PageCount {
  direct: number;
  total: number;
}

/** The folders above a URL, each ending in a slash, from the host's root down. None for a URL such as `dns:`. */
export function foldersOf(url: string): string[] {
  return /^https?:/i.test(url) ? foldersAbove(addressOf(url)) : [];
}

export function countByFolder(pageUrls: readonly string[]): Map<string, PageCount> {
  const counts = new Map<string, PageCount>();
  for (const url of pageUrls) {
    foldersOf(url).forEach((folder, depth, folders) => {
      const count = counts.get(folder) ?? { direct: 0, total: 0 };
      counts.set(folder, count);
      count.total++;
      if (depth === folders.length - 1) count.direct++;
    });
  }
  return counts;
}
