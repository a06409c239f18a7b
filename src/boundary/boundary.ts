// A method turns a crawl and a seed into a `Boundary`, and a person's corrections turn that into a `Site`.
//
// - seeds.ts finds a seed's page, and corrections.ts applies an alternative or overrides.
// - methods.ts chooses the method, from the options in method-options.ts. option-checks.ts checks their values.
// - auto/ is the default method, and baselines.ts has `host` and `prefix`.
// - clustering.ts and walks.ts have the two papers' methods, which work on the vectors of page-vectors.ts.
// - traps.ts names the crawler traps in a site.
import type { Crawl } from "../crawl/crawl.js";
import type { Overrides } from "../labels/overrides.js";
import { union } from "../run/matrix.js";
import type { Run } from "../run/run.js";

/** The pages of one seed's site, as one method sees them. */
export interface Boundary {
  /** The in-site pages, ascending. */
  readonly inside: Uint32Array;
  /** The values used, whether given or derived. */
  readonly parameters: Readonly<Record<string, number | string | boolean>>;
  /** From 0 to 1, or null for a method that has no measure of it. */
  readonly confidence: number | null;
  readonly evidence: readonly string[];
  /** Narrower and wider boundaries, smallest first. The likeliest are among the first three. */
  readonly alternatives: readonly Alternative[];
  /** The alternative that costs the most confidence. */
  readonly rival?: Alternative | undefined;
  /** Overrides decide most of the pages on which it differs from its rival, so a person has weighed the two. */
  readonly isSettled?: boolean;
  /** The seed redirects to a profile or the like on another owner's site, and only that part is kept. */
  readonly isOnPlatform?: boolean;
  /** For the methods that follow links. */
  readonly walk?: { steps: number; visitedShare: number };
  /** For any page, in or out. Worked out on demand, so that a small site in a large crawl stays cheap. */
  explain(page: number): Verdict;
}

/** What a boundary says of one page. */
export interface Verdict {
  /** From 0 to 1. In-site pages have 0.5 or more, and all others less. */
  score: number;
  reason: string;
}

export interface Alternative {
  /** From 1. It depends on the crawl's pages and on the seed, and on nothing else. */
  readonly id: number;
  /** Each captured spelling of a page counts. */
  readonly pageCount: number;
  readonly evidence: readonly string[];
  /**
   * Lists of its pages, each ascending, which may overlap. It may be most of the crawl for each of many sites, so the
   * large lists, such as a domain's pages, are the same arrays for all of them.
   */
  parts(): readonly Uint32Array[];
}

/** A method with its options applied. It never sees labels. */
export interface Method {
  /** The feature groups that the scan must extract for it. */
  readonly groups: readonly string[];
  /** `seeds` has the page of every seed of the run, since seeds are evidence for each other. */
  prepare(crawl: Crawl, seeds: readonly number[], run: Run): Detector | Promise<Detector>;
}

/**
 * Finds the boundary around one seed page. It holds the work that all the seeds of a crawl share. `seedUrl` is the
 * seed as it was given, which may have redirected to the page from far away.
 */
export type Detector = (seed: number, seedUrl?: string) => Boundary | Promise<Boundary>;

/** A seed, found in the crawl. */
export interface Seed {
  /** As the user or the crawl gave it. */
  readonly url: string;
  readonly address: number;
  /** The page that it lands on, after redirects. */
  readonly page: number;
}

/** One seed's site after any corrections: what the writers and reports work from. */
export interface Site {
  readonly seed: Seed;
  readonly method: string;
  /** With the user's overrides applied. */
  readonly boundary: Boundary;
  /** As the method found it, before any alternative or override. */
  readonly detected: Boundary;
  /** They govern documents and assets too, which a boundary does not list. */
  readonly overrides: Overrides;
  /** The pages that the method kept, and that an override took out. */
  readonly withdrawn: Uint32Array;
}

/** A boundary with less confidence than this gets a warning. */
export const DOUBTFUL_BELOW = 0.65;

export function isDoubtful({ confidence, isSettled }: Boundary): boolean {
  return (confidence ?? 1) < DOUBTFUL_BELOW && !isSettled;
}

/** All the pages of an alternative, ascending. */
export function pagesOf(alternative: Pick<Alternative, "parts">): Uint32Array {
  return union(alternative.parts());
}
