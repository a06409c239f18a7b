import { tfidf } from "../cluster/tfidf.js";
import type { Crawl, TokenCounts } from "../crawl/crawl.js";
import { joinColumns, type SparseMatrix } from "../run/matrix.js";
import type { Warn } from "../run/run.js";
import type { Weighting } from "./method-options.js";

/** What shapes the vectors beside their groups, spelled as the flags are. A result states it, so it can be repeated. */
export interface VectorSettings {
  weighting: Weighting;
  stem?: true;
  language?: string;
  /** Each NAME=CSS, with semicolons between them. */
  selector?: string;
}

/** Which vectors a method works on. */
export interface FeatureChoice {
  /** As the user wrote it, such as `composite` or `url+title`. */
  features: string;
  /** The groups that it stands for, in the order of their columns. */
  groups: readonly string[];
  settings: VectorSettings;
}

/** A row for each page, and each group in columns of its own. */
export function pageVectors(crawl: Crawl, { groups, settings }: FeatureChoice): SparseMatrix {
  const counts = groups.map((name) => groupOf(crawl, name));
  return joinColumns(settings.weighting === "tfidf" ? counts.map(tfidf) : counts);
}

/** An empty group makes all pages alike, and so one site. The composite is let off, since few crawls fill all of it. */
export function warnOfEmptyGroups(crawl: Crawl, features: readonly string[], warn: Warn): void {
  for (const name of new Set(features.flatMap((joined) => joined.split("+")))) {
    if (crawl.groups.get(name)?.ids.length !== 0) continue;
    warn({ code: "empty-group", message: `No page has a token of the group "${name}", so it tells none apart.` });
  }
}

export function groupOf(crawl: Crawl, name: string): TokenCounts {
  const group = crawl.groups.get(name);
  if (!group) throw new Error(`The scan was not asked for the feature group "${name}".`);
  return group;
}
