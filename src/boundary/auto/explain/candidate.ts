import { urlCount, urlCountOfRun } from "../../../crawl/crawl.js";
import { memoised } from "../../../run/collections.js";
import type { Folder } from "../folders.js";
import type { SiteTree, Website } from "../tree.js";

/** Another boundary that a seed could have. */
export interface Candidate {
  /** That it is the better one. */
  readonly likelihood: number;
  readonly evidence: string;
  readonly size: number;
  /** How much of that is in the seed's site too. */
  readonly shared: number;
  /** The sites on whose account it is wider. A seed in each of them speaks against it. */
  readonly adds: readonly Website[];
  /** See `Alternative`. */
  readonly parts: () => readonly Uint32Array[];
}

/** The likelihood of a folder or a domain, where only addresses suggest it. */
export const UNLIKELY = 0.02;

/** A boundary that differs by this much is another boundary. A smaller difference counts in proportion. */
export const SERIOUS = 0.1;

/** 1 less the F1 of one boundary against another, from their sizes and what they share. */
export function differenceOf(shared: number, a: number, b: number): number {
  return 1 - (2 * shared) / (a + b);
}

/** A tree that can count its pages as a user does, for whom each captured spelling is one. */
export interface MeasuredTree extends SiteTree {
  readonly count: (pages: Iterable<number>) => number;
  readonly countSite: (site: Website) => number;
  readonly countFolder: (folder: Folder) => number;
}

export function measure(tree: SiteTree): MeasuredTree {
  const { crawl } = tree.layout;
  const count = (pages: Iterable<number>): number => urlCount(crawl, pages);
  return {
    ...tree,
    count,
    countSite: memoised((site) => count(site.pages)),
    countFolder: (folder) => urlCountOfRun(crawl, folder),
  };
}
