import { findAddress, locateSeed, warnIfMoved } from "../boundary/seeds.js";
import type { Seed } from "../boundary/site.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { readSeeds } from "../labels/seeds.js";
import { SitecarveError, UsageError } from "../run/errors.js";
import type { Warn } from "../run/run.js";

export interface SeedOptions {
  /** Seed URLs. Default: the seeds that the crawl records, else its first page. */
  seeds?: readonly string[] | undefined;
  /** A file with more seeds, one a line. */
  seedsFile?: string | undefined;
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
  if (all.length === 0) {
    const [{ code, message }] = failed;
    throw new SitecarveError(
      code,
      failed.length > 1 ? `None of the ${failed.length} seeds has a page.\n${message}` : message,
    );
  }

  const keys = new Set(
    [...all.map(({ url }) => url), ...failed.map(({ seed }) => seed)].map((url) => keyOf(crawl, url)),
  );
  const stranger = only.find((url) => !keys.has(keyOf(crawl, url)));
  if (stranger !== undefined) {
    throw new UsageError(`--only ${stranger} is none of the seeds, such as ${all[0].url}. Add it with --seed.`);
  }
  const selected = only.length > 0 ? new Set(only.map((url) => keyOf(crawl, url))) : keys;
  const wanted = all.filter(({ url }) => selected.has(keyOf(crawl, url)));
  for (const seed of wanted) warnIfMoved(crawl, seed, warn);
  return { all, wanted, failed: failed.filter(({ seed }) => selected.has(keyOf(crawl, seed))) };
}

function seedsOfCrawl(crawl: Crawl, warn: Warn): Omit<ChosenSeeds, "wanted"> {
  const recorded = locateAll(
    crawl,
    crawl.seeds.map(({ url }) => url),
  );
  if (recorded.all.length > 0) return recorded;
  const guess = crawl.pages.url(crawl.pages.inCrawlOrder[0]);
  const cause = recorded.failed.length > 0 ? "No seed that the crawl records has a page" : "The crawl records no seed";
  warn({ code: "seed-guessed", message: `${cause}, so its first page is a guess: ${guess} (name one with --seed)` });
  return locateAll(crawl, [guess]);
}

/** Seeds that land on one page are one seed, under the first name. */
function locateAll(crawl: Crawl, urls: readonly string[]): Omit<ChosenSeeds, "wanted"> {
  const found = new Map<number, Seed>();
  const failed: FailedSeed[] = [];
  for (const url of new Set(urls)) {
    try {
      const seed = locateSeed(crawl, url);
      if (!found.has(seed.page)) found.set(seed.page, seed);
    } catch (error) {
      if (!(error instanceof SitecarveError)) throw error;
      failed.push({ seed: url, code: error.code, message: error.message });
    }
  }
  return { all: [...found.values()], failed };
}

/** Equal for all the ways to name one seed. */
function keyOf(crawl: Crawl, url: string): number | string {
  const address = findAddress(crawl, url);
  return address === NONE ? url : crawl.addresses.landing(address);
}
