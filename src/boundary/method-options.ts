// Names, defaults and types alone, so that `--help` can import them without loading a method.
import type { CustomGroup } from "../features/page.js";
import type { SparseVector } from "../run/matrix.js";

/** The 2010 paper's clustering algorithms. */
export const ALGORITHM_NAMES = ["kmeans", "bisecting", "knn", "dbscan"] as const;
export const METHOD_NAMES = ["auto", ...ALGORITHM_NAMES, "bf", "df", "rw", "ro", "host", "prefix"] as const;
export const WEIGHTINGS = ["counts", "tfidf"] as const;
export const ENGINES = ["sparse", "reference"] as const;

export type AlgorithmName = (typeof ALGORITHM_NAMES)[number];
export type MethodName = (typeof METHOD_NAMES)[number];
export type Weighting = (typeof WEIGHTINGS)[number];
export type EngineName = (typeof ENGINES)[number];

/** `eps` and `threshold` have no fixed default: they are derived from the distances between the pages. */
export const DEFAULTS = {
  method: "auto",
  features: "composite",
  weighting: "counts",
  engine: "sparse",
  k: 4,
  minPoints: 3,
  steps: 10_000,
  randomSeed: 1,
} as const;

/** A user's own clustering: given the pages' vectors in crawl order, each page's cluster number, or -1 for noise. */
export type CustomAlgorithm = (vectors: readonly SparseVector[]) => ArrayLike<number> | Promise<ArrayLike<number>>;

/** How pages become vectors. */
export interface FeatureOptions {
  /** A feature group, or several joined by `+`. Default: `composite`. */
  features?: string | undefined;
  /** Default: `counts`, as in the paper. `tfidf` also scales each group to unit length. */
  weighting?: Weighting | undefined;
  /** Reduce the words of titles and text to their stems. */
  stem?: boolean | undefined;
  /** The language of the stop list and the stemmer, as a two-letter code. Default: English. */
  language?: string | undefined;
  /** Groups of your own to name in `features`: a CSS selector for each name. */
  selectors?: Readonly<Record<string, string>> | undefined;
  /** Groups of your own to name in `features`: a function for each name. */
  customGroups?: Readonly<Record<string, CustomGroup>> | undefined;
}

/** How a boundary is found. An option that does not apply to the method is a usage error. */
export interface MethodOptions extends FeatureOptions {
  /** Default: `auto`. */
  method?: MethodName | CustomAlgorithm | undefined;
  /** For `kmeans` and `bisecting`: the number of clusters. */
  k?: number | undefined;
  /** For `knn`: how near an earlier page must be for a page to join its cluster. */
  threshold?: number | undefined;
  /** For `dbscan`: the radius of a page's neighbourhood. */
  eps?: number | undefined;
  /** For `dbscan`: how many pages, itself included, a core page has within `eps`. */
  minPoints?: number | undefined;
  /** For `rw` and `ro`: how many steps to take. For `bf` and `df`, which otherwise run until they settle: the most. */
  steps?: number | undefined;
  /** `reference` runs ml-kmeans and density-clustering, for small inputs. Default: `sparse`. */
  engine?: EngineName | undefined;
  /** The same seed and input always give the same result. */
  randomSeed?: number | undefined;
}
