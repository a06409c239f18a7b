// Which seeds a job starts from, and for `first`, which pages around them it keeps.
import type { Seed } from "../boundary/boundary.js";
import { findAddress, locateSeed, warnIfMoved } from "../boundary/seeds.js";
import { NONE, urlCount, type Crawl } from "../crawl/crawl.js";
import { firstPages, restrictCrawl } from "../crawl/first-pages.js";
import { likelySeed } from "../crawl/seeds.js";
import { readSeeds } from "../labels/read.js";
import { SitecarveError, UsageError } from "../run/errors.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import type { OptionTypes } from "./job.js";

export interface SeedOptions {
  /** Seed URLs. Default: the seeds that the crawl records, else its first page. */
  seeds?: readonly string[] | undefined;
  /** A file with more seeds, one a line. */
  seedsFile?: string | undefined;
}

export const SEED_OPTIONS: OptionTypes<SeedOptions> = { seeds: "list", seedsFile: "string" };

export interface AllSitesOptions {
  /** Work on every site that `sites` lists, in place of seeds. */
  allSites?: boolean | undefined;
}

export interface FailedSeed {
  seed: string;
  code: string;
  message: string;
}

export interface ChosenSeeds {
  /** Every seed that has a page. Each is evidence for the others. */
  all: Seed[];
  /** Those whose sites are wanted. */
  wanted: Seed[];
  /** The wanted seeds that have no page. */
  failed: FailedSeed[];
}

export async function givenSeeds({ seeds = [], seedsFile }: SeedOptions): Promise<string[]> {
  return [...seeds, ...(seedsFile ? await readSeeds(seedsFile) : [])];
}

/** The seeds that were given, else those that the crawl records, else a guess. Throws if none has a page. */
export function chooseSeeds(crawl: Crawl, given: readonly string[], only: readonly string[], warn: Warn): ChosenSeeds {
  const { all, failed } = given.length > 0 ? locateAll(crawl, given) : seedsOfCrawl(crawl, warn);
  if (all.length === 0) refuseSeeds(failed);

  const urls = [...all.map(({ url }) => url), ...failed.map(({ seed }) => seed)];
  const selected = new Set(only.length > 0 ? only.map(seedMatcher(crawl, urls)) : urls);
  const wanted = all.filter(({ url }) => selected.has(url));
  for (const seed of wanted) warnIfMoved(crawl, seed, warn);
  warnOfSharedPages(all, selected, warn);
  return { all, wanted, failed: failed.filter(({ seed }) => selected.has(seed)) };
}

/** For a run in which no seed has a page. */
export function refuseSeeds(failed: readonly FailedSeed[]): never {
  const [{ code, message }] = failed;
  throw new SitecarveError(
    code,
    failed.length > 1 ? `None of the ${failed.length} seeds has a page.\n${message}` : message,
  );
}

function seedsOfCrawl(crawl: Crawl, warn: Warn): Omit<ChosenSeeds, "wanted"> {
  const recorded = locateAll(
    crawl,
    crawl.seeds.map(({ url }) => url),
  );
  if (recorded.all.length > 0) return recorded;
  const guess = crawl.pages.url(likelySeed(crawl));
  const cause = recorded.failed.length > 0 ? "No seed that the crawl records has a page" : "The crawl records no seed";
  warn({ code: "seed-guessed", message: `${cause}, so its first page is a guess: ${guess} (name one with --seed)` });
  return locateAll(crawl, [guess]);
}

/** Spellings of one address are one seed, under the first name. */
export function locateAll(crawl: Crawl, urls: readonly string[]): Omit<ChosenSeeds, "wanted"> {
  const found = new Map<number, Seed>();
  const failed: FailedSeed[] = [];
  for (const url of new Set(urls)) {
    try {
      const seed = locateSeed(crawl, url);
      if (!found.has(seed.address)) found.set(seed.address, seed);
    } catch (error) {
      if (!(error instanceof SitecarveError)) throw error;
      failed.push({ seed: url, code: error.code, message: error.message });
    }
  }
  return { all: [...found.values()], failed };
}

/** Finds the seed that a person means: the one at that address, else the first that lands in the same place. */
function seedMatcher(crawl: Crawl, seeds: readonly string[]): (typed: string) => string {
  const addresses = seeds.map((url) => findAddress(crawl, url));
  const landings = addresses.map((address) => (address === NONE ? NONE : crawl.addresses.landing(address)));
  return (typed) => {
    const address = findAddress(crawl, typed);
    const positions =
      address === NONE ? [] : [addresses.indexOf(address), landings.indexOf(crawl.addresses.landing(address))];
    const position = [...positions, seeds.indexOf(typed)].find((at) => at >= 0);
    if (position !== undefined) return seeds[position];
    throw new UsageError(`--only ${typed} is none of the seeds, such as ${seeds[0]}. Add it with --seed.`);
  };
}

function warnOfSharedPages(seeds: readonly Seed[], selected: ReadonlySet<string>, warn: Warn): void {
  const firstAt = new Map<number, string>();
  for (const { url, page } of seeds) {
    const first = firstAt.get(page);
    if (first === undefined) firstAt.set(page, url);
    else if (selected.has(url)) {
      warn({
        code: "same-seed-page",
        message: `The seeds ${first} and ${url} land on one page. Each still gets a site.`,
        seed: url,
      });
    }
  }
}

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
