// In a file of its own, so that the command line can print a result without loading the code that compares crawls.
import type { SiteDiff } from "./site-diff.js";

/** What became of one page, as a table or a report lists it. */
export interface PageChange {
  change: "added" | "removed" | "changed" | "moved" | "not crawled" | "not compared";
  url: string;
  /** Where it has moved. */
  to?: string;
  note?: string;
}

/** A list for each kind of change. */
export function changesOf(site: SiteDiff): PageChange[][] {
  const notes = new Map([
    ...site.crossedBoundary.map((url) => [url, "in both crawls: the boundary moved"] as const),
    ...site.movedAndChanged.map((url) => [url, "and changed"] as const),
  ]);
  const noteOn = (url: string): Pick<PageChange, "note"> => (notes.has(url) ? { note: String(notes.get(url)) } : {});
  const rows = (change: PageChange["change"], urls: readonly string[]): PageChange[] =>
    urls.map((url) => ({ change, url, ...noteOn(url) }));
  return [
    rows("added", site.added),
    rows("removed", site.removed),
    rows("changed", site.changed),
    site.moved.map(({ from, to }) => ({ change: "moved", url: from, to, ...noteOn(to) })),
    rows("not crawled", site.notCrawled),
    rows("not compared", site.notCompared),
  ];
}
