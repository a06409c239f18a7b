import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { addTo } from "../../run/collections.js";
import { rootOf } from "../../url/folders.js";
import { Timeline } from "./timeline.js";
import type { UseGraph } from "./use-graph.js";

/** The files that no evidence ties to a page, by folder. */
export interface Strays {
  /** The nearest that has pages. */
  amongPages: Map<string, number[]>;
  /** The nearest that has no pages, and whose other files are used. */
  amongFiles: Map<string, number[]>;
}

/** Browsers and crawlers ask every host for these, with no link. */
export const HOST_FILES = ["robots.txt", "favicon.ico"];

/** Where wget, wpull and Heritrix put their logs, manifests and reports. */
export const CRAWL_LOG = /^(?:metadata:|urn:x-wpull:)/i;

/** Gives each file that is still without a user to the pages around it in time, and says where it lies. */
export function placeStrays(graph: UseGraph, loadingTime: number): Strays {
  const { crawl, layout, claims } = graph;
  const strays: Strays = { amongPages: new Map(), amongFiles: new Map() };
  const candidates = layout.files.filter((file) => !claims.has(file) && canStray(crawl, file));
  if (candidates.length === 0) return strays;
  const reached = layout.files.filter((file) => claims.has(file));
  const usedFolders = new Set<string>();
  for (const file of reached) for (const folder of layout.fileFoldersOf(file)) usedFolders.add(folder);
  for (const user of [...layout.pages, ...reached]) {
    for (const folder of graph.mentions.foldersOf(user)) usedFolders.add(folder);
  }

  // Records by the root of their host, or by "" if it has no pages.
  const timed = new Map<string, number[]>();
  for (const stray of leadersFirst(graph, candidates)) {
    if (claims.has(stray)) continue;
    const amongPages = layout.pageFolderOf(stray);
    const amongFiles = layout.nearFoldersOf(stray).find((folder) => usedFolders.has(folder));
    if (amongPages !== undefined) addTo(strays.amongPages, amongPages, stray);
    if (amongFiles !== undefined) addTo(strays.amongFiles, amongFiles, stray);
    // The top of a host serves every site on it, so a place there says little.
    const isPlaced = amongPages !== undefined && amongPages !== rootOf(amongPages);
    if (!isPlaced) for (const record of crawl.addresses.records(stray)) addTo(timed, amongPages ?? "", record);
    graph.settle(stray, { evidence: "place", user: NONE });
  }

  const pagesOn = graph.capturesByRoot(layout.pages);
  for (const [root, records] of timed) {
    const pages = pagesOn.get(root) ?? [...pagesOn.values()].flat();
    graph.addTimeline(new Timeline(crawl.records, pages, records, { loadingTime, trustsOrder: true }));
  }
  return strays;
}

export function isHostFile(address: string): boolean {
  return address.startsWith("dns:") || HOST_FILES.includes(address.slice(rootOf(address).length));
}

/** Logs, a host's own files, redirects to pages and records about a page have their owners by other rules. */
export function canStray(crawl: Crawl, file: number): boolean {
  const { addresses, records } = crawl;
  const text = addresses.text(file);
  if (CRAWL_LOG.test(text) || isHostFile(text)) return false;
  if (addresses.page(addresses.landing(file)) !== NONE) return false;
  return addresses.records(file).every((record) => !lookupOf(crawl).isAnswered(records.subject(record)));
}

/** Those that no other names come first: a stray playlist is placed, and its segments follow it. */
function leadersFirst({ crawl: { addresses }, mentions }: UseGraph, files: Uint32Array): Uint32Array {
  const followers = new Set(
    [...files].flatMap((file) => [...addresses.assets(file), ...addresses.redirects(file), ...mentions.namedBy(file)]),
  );
  return files.toSorted((a, b) => Number(followers.has(a)) - Number(followers.has(b)));
}
