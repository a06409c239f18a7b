import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { addTo } from "../../run/collections.js";
import { hostRootOf } from "../../url/address.js";
import { BY_PLACE } from "./claims.js";
import { CRAWL_LOG, isHostFile } from "./file-kinds.js";
import { Timeline } from "./timeline.js";
import type { UseGraph } from "./use-graph.js";

/** The files that nothing but time and place ties to a page, such as an image whose URL a script put together. */
export interface Strays {
  /** By the nearest folder above them that has pages. */
  amongPages: Map<string, number[]>;
  /** By the nearest folder above them that has no pages, and whose other files are used. */
  amongFiles: Map<string, number[]>;
}

/** Sorts the files that still have no user by folder. Where that says little, they go to the pages of their time. */
export function findStrays(graph: UseGraph, loadingTime: number): Strays {
  const { crawl, inventory, claims } = graph;
  const strays: Strays = { amongPages: new Map(), amongFiles: new Map() };
  const candidates = inventory.files.filter((file) => !claims.has(file) && mayBeStray(crawl, file));
  if (candidates.length === 0) return strays;
  const claimed = inventory.files.filter((file) => claims.has(file));
  const usedFolders = new Set<string>();
  for (const file of claimed) for (const folder of inventory.pagelessFoldersOf(file)) usedFolders.add(folder);
  for (const user of [...inventory.pages, ...claimed]) {
    for (const folder of graph.mentions.foldersOf(user)) usedFolders.add(folder);
  }

  // Records by the root of their host, or by "" if it has no pages.
  const leftToTime = new Map<string, number[]>();
  for (const stray of unnamedFirst(graph, candidates)) {
    if (claims.has(stray)) continue;
    const amongPages = inventory.pageFolderOf(stray);
    const amongFiles = inventory.nearPagelessFoldersOf(stray).find((folder) => usedFolders.has(folder));
    if (amongPages !== undefined) addTo(strays.amongPages, amongPages, stray);
    if (amongFiles !== undefined) addTo(strays.amongFiles, amongFiles, stray);
    // The top of a host serves every site on it, so a place there says little.
    const isPlaced = amongPages !== undefined && amongPages !== hostRootOf(amongPages);
    if (!isPlaced) for (const record of crawl.addresses.records(stray)) addTo(leftToTime, amongPages ?? "", record);
    graph.claimAndFollow(stray, BY_PLACE);
  }

  const pagesOn = graph.recordsByHost(inventory.pages);
  for (const [root, records] of leftToTime) {
    const pages = pagesOn.get(root) ?? [...pagesOn.values()].flat();
    graph.addTimeline(new Timeline(crawl.records, pages, records, { loadingTime, trustsOrder: true }));
  }
  return strays;
}

/**
 * Whether time or place may decide about a file. Other rules decide about logs, a host's own files, redirects to pages,
 * and records about a page such as its screenshot.
 */
export function mayBeStray(crawl: Crawl, file: number): boolean {
  const { addresses, records } = crawl;
  const text = addresses.text(file);
  if (CRAWL_LOG.test(text) || isHostFile(text)) return false;
  if (addresses.page(addresses.landing(file)) !== NONE) return false;
  return addresses.records(file).every((record) => !lookupOf(crawl).isAnswered(records.subject(record)));
}

/** Puts first the files that none of the others names, so that a stray playlist takes its segments with it. */
function unnamedFirst({ crawl: { addresses }, mentions }: UseGraph, files: Uint32Array): Uint32Array {
  const named = new Set(
    [...files].flatMap((file) => [...addresses.assets(file), ...addresses.redirects(file), ...mentions.namedBy(file)]),
  );
  return files.toSorted((a, b) => Number(named.has(a)) - Number(named.has(b)));
}
