// What a crawler has to tell about itself. The command line loads this file for `--help`, so it imports only types.
import type { Crawl } from "../../../crawl/crawl.js";
import type { ScopeRules } from "../rules.js";

export const CRAWLER_NAMES = ["heritrix", "browsertrix", "wget"] as const;

export type CrawlerName = (typeof CRAWLER_NAMES)[number];

/** How one crawler reads scope rules. */
export interface Crawler {
  /** A URL's keys: the form that its rules are compared with, and any other that a link to it may have had. */
  keysOf(url: string): string[];
  /** Its rules are regular expressions, and so can match the end of a name. */
  readonly takesPatterns: boolean;
  /** It runs scripts, or looks for URLs in them. */
  readonly followsScripts: boolean;
  /** Which rules apply to what a page loads. */
  readonly assetsObey: "all" | "rejects" | "none";
  /** The rule that a seed adds by itself, in a crawler where it does. */
  impliedBy?(seed: string): string;
  /** The seeds and rules as its configuration or command line. */
  write(seeds: readonly string[], rules: ScopeRules): string;
}

/** The keys of all the spellings of some addresses. */
export function keysOf(crawl: Crawl, crawler: Crawler, ...groups: Iterable<number>[]): string[] {
  return groups.flatMap((group) => [...group].flatMap((at) => urlsOf(crawl, at))).flatMap((url) => crawler.keysOf(url));
}

/** The spellings of an address that a crawler could request. */
export function urlsOf({ addresses, records }: Crawl, address: number): string[] {
  const captured = Array.from(addresses.records(address), (record) => records.url(record));
  const urls = captured.length > 0 ? [...new Set(captured)].sort() : [addresses.url(address)];
  return urls.filter((url) => /^https?:\/\//i.test(url) && URL.canParse(url));
}
