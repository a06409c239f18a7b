import type { Rules } from "../rules.js";

/** How one crawler reads scope rules. */
export interface Crawler {
  /** The form of an http(s) URL that its rules are compared with. */
  keyOf(url: string): string;
  /** Whether any of the rules matches a key. */
  test(rules: readonly string[]): (key: string) => boolean;
  /** Which rules apply to what a page loads. */
  readonly assetsObey: "all" | "rejects" | "none";
  /** The rule that a seed adds by itself, in a crawler where it does. */
  impliedBy?(seed: string): string;
  /** What the crawler takes. */
  write(seeds: readonly string[], rules: Rules): string;
}
