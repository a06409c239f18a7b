import type { Rules } from "../rules.js";

export const CRAWLER_NAMES = ["heritrix", "browsertrix", "wget"] as const;

export type CrawlerName = (typeof CRAWLER_NAMES)[number];

/** How one crawler reads scope rules. */
export interface Crawler {
  /** The form of an http(s) URL that its rules are compared with, and any other that a link to it may have had. */
  keysOf(url: string): string[];
  /** Its rules are regular expressions, and so can match the end of a name. */
  readonly takesPatterns: boolean;
  /** It runs scripts, or looks for URLs in them. */
  readonly followsScripts: boolean;
  /** Which rules apply to what a page loads. */
  readonly assetsObey: "all" | "rejects" | "none";
  /** The rule that a seed adds by itself, in a crawler where it does. */
  impliedBy?(seed: string): string;
  /** What the crawler takes. */
  write(seeds: readonly string[], rules: Rules): string;
}
