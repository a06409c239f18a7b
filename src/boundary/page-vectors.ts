import type { SparseMatrix } from "../cluster/matrix.js";
import { joinColumns } from "../cluster/reshape.js";
import { tfidf } from "../cluster/tfidf.js";
import type { Crawl, TokenCounts } from "../crawl/crawl.js";
import type { Weighting } from "./method-options.js";

/** Which vectors a method works on. */
export interface FeatureChoice {
  /** As the user wrote it, such as `composite` or `url+title`. */
  features: string;
  /** The groups that it stands for, in the order of their columns. */
  groups: readonly string[];
  weighting: Weighting;
}

/** A row for each page, and each group in columns of its own. */
export function pageVectors(crawl: Crawl, { groups, weighting }: FeatureChoice): SparseMatrix {
  const counts = groups.map((name) => groupOf(crawl, name));
  return joinColumns(weighting === "tfidf" ? counts.map(tfidf) : counts);
}

export function groupOf(crawl: Crawl, name: string): TokenCounts {
  const group = crawl.groups.get(name);
  if (!group) throw new Error(`The scan was not asked for the feature group "${name}".`);
  return group;
}
