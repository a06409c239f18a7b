import type { Seed } from "../boundary/site.js";
import { urlCount, type Crawl } from "../crawl/crawl.js";
import { firstPages, restrictCrawl } from "../crawl/first-pages.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";

export interface FirstOptions {
  /** Use only this many pages, the first that are met breadth-first from the seed, as the 2010 paper did. */
  first?: number | undefined;
}

/** The crawl cut down as the options ask. Its pages are numbered anew, so `move` gives a seed its place in it. */
export function takeFirst(
  whole: Crawl,
  seeds: readonly Seed[],
  { first }: FirstOptions,
  warn: Warn,
): { crawl: Crawl; move: (seed: Seed) => Seed } {
  if (first === undefined) return { crawl: whole, move: (seed) => seed };
  const starts = seeds.map(({ page }) => page);
  const kept = firstPages(whole, starts, first);
  const count = urlCount(whole, kept);
  if (count < first) {
    const seed = seeds.length === 1 ? seeds[0].url : undefined;
    const message = `--first ${first} gives ${counted(count, "page")}: links from ${seed ?? "the seeds"} lead to no more.`;
    warn({ code: "too-few-pages", message, ...(seed && { seed }) });
  }
  return { crawl: restrictCrawl(whole, kept), move: (seed) => ({ ...seed, page: kept.indexOf(seed.page) }) };
}
