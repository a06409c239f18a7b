import { hostPages, prefixRange } from "../boundary/baselines.js";
import type { Boundary, Site } from "../boundary/boundary.js";
import { findTraps } from "../boundary/traps.js";
import { urlCount, urlCountOfRange, type Crawl } from "../crawl/crawl.js";
import { scorerOf, type Scores } from "../evaluate/scores.js";
import type { MissingOriginals } from "../export/missing-originals.js";
import { labelPages, type PageLabels } from "../labels/labels.js";
import type { Review } from "../review/codes.js";
import { doubtfulBoundary, reviewSite } from "../review/review.js";
import { groupBy, tally } from "../run/collections.js";
import { range, union } from "../run/matrix.js";
import { PackedLists } from "../run/packed.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import { addressOf, hostOf } from "../url/address.js";
import type { FoundSites } from "./find-sites.js";
import type { FailedSeed } from "./seeds.js";

/** One captured URL. Spellings of one address each have an entry, with the same score and reason. */
export interface PageVerdict {
  url: string;
  title: string | null;
  /** From 0 to 1, and at least 0.5 just for in-site pages. */
  score: number;
  reason: string;
}

export interface SiteResult {
  seed: string;
  /** The page that the seed lands on, after redirects. */
  seedPage: string;
  method: string;
  /** The values used, whether given or derived. */
  parameters: Record<string, number | string | boolean>;
  /** From 0 to 1 for `auto`'s own choice, else null. */
  confidence: number | null;
  evidence: string[];
  /** Why a person should look at it. Empty if there is no reason. */
  review: Review[];
  /** Narrower and wider boundaries, smallest first, with the likeliest among the first three. The option `alternative` takes an id. */
  alternatives: { id: number; pageCount: number; evidence: string[] }[];
  /** Pages that the boundary has beyond the seed's directory, and pages in that directory that it leaves out. */
  versusPrefix: { added: number; removed: number };
  /** For the methods that follow links. */
  walk?: { steps: number; visitedShare: number };
  /** With `labels`. */
  scores?: Scores;
  /** With `labels`: what rules that need no method score. */
  baselines?: { prefix: Scores; keepAll: Scores; keepNone: Scores };
  /** With `labels`: what the scores leave out. */
  unscored?: { pagesWithoutLabel: number; labelsWithoutPage: number };
  /** The in-site pages. */
  pages: PageVerdict[];
  /** With `outsidePages`: all the other pages. */
  outsidePages?: PageVerdict[];
}

export interface Detection {
  /** Pages in the whole crawl. */
  pageCount: number;
  failedSeeds: FailedSeed[];
  sites: SiteResult[];
}

/** The sites as plain data, scored if there are labels. */
export function describeSites(found: FoundSites, missing: readonly MissingOriginals[], warn: Warn): Detection {
  const { crawl, sites, seeds, failedSeeds, labels } = found;
  const missingBySeed = new Map(missing.map((each) => [each.seed, each]));
  warnOfTraps(crawl, sites, warn);
  return {
    pageCount: urlCountOfRange(crawl, { first: 0, end: crawl.pages.count }),
    failedSeeds,
    sites: sites.map((site) => {
      warnOfDoubt(site.seed.url, site.boundary, warn);
      warnIfSeedIsOut(site, warn);
      const scored = labels && score(crawl, site, labelPages(labels, crawl, site.seed.url, warn));
      const review = reviewSite(crawl, site, seeds, missingBySeed.get(site.seed.url));
      return { ...summarise(crawl, site), review, ...scored, pages: pageVerdicts(crawl, site, site.boundary.inside) };
    }),
  };
}

/** What `filter` would find missing. Few crawls lack any original, and only those pay for choosing the records. */
export async function missingOriginalsOf(crawl: Crawl, sites: readonly Site[]): Promise<MissingOriginals[]> {
  if (!crawl.records.anyLacksOriginal) return [];
  const { selectSite } = await import("../export/select/selection.js");
  const { findMissingOriginals } = await import("../export/missing-originals.js");
  const missing: MissingOriginals[] = [];
  for (const site of sites) missing.push(...(await findMissingOriginals(crawl, [selectSite(crawl, site)])));
  return missing;
}

export function pageVerdicts({ pages }: Crawl, { boundary }: Site, chosen: Iterable<number>): PageVerdict[] {
  return Array.from(chosen).flatMap((page) => {
    const { score, reason } = boundary.explain(page);
    return pages.spellings(page).map((url) => ({ url, title: pages.title(page), score, reason }));
  });
}

function summarise(crawl: Crawl, { seed, method, boundary }: Site): Omit<SiteResult, "pages" | "review"> {
  const prefix = prefixRange(crawl, seed.page);
  const shared = urlCount(
    crawl,
    boundary.inside.filter((page) => page >= prefix.first && page < prefix.end),
  );
  return {
    seed: seed.url,
    seedPage: crawl.pages.url(seed.page),
    method,
    parameters: { ...boundary.parameters },
    confidence: boundary.confidence,
    evidence: [...boundary.evidence],
    alternatives: boundary.alternatives.map(({ id, pageCount, evidence }) => ({
      id,
      pageCount,
      evidence: [...evidence],
    })),
    versusPrefix: {
      added: urlCount(crawl, boundary.inside) - shared,
      removed: urlCountOfRange(crawl, prefix) - shared,
    },
    ...(boundary.walk && { walk: boundary.walk }),
  };
}

function score(crawl: Crawl, site: Site, labels: PageLabels): Pick<SiteResult, "scores" | "baselines" | "unscored"> {
  const scoresFor = scorerOf(crawl, labels);
  return {
    scores: scoresFor(site.boundary.inside),
    baselines: {
      prefix: scoresFor(prefixRange(crawl, site.seed.page)),
      keepAll: scoresFor({ first: 0, end: crawl.pages.count }),
      keepNone: scoresFor(range(0)),
    },
    unscored: { pagesWithoutLabel: labels.unlabelledPages, labelsWithoutPage: labels.unmatchedLabels },
  };
}

export function warnOfDoubt(seedUrl: string, boundary: Boundary, warn: Warn): void {
  const message = doubtfulBoundary(seedUrl, boundary);
  if (message !== undefined) warn({ code: "doubtful-boundary", message, seed: seedUrl });
}

/** Usually a prefix that reaches further than was meant, and it can leave an archive with nothing in it. */
function warnIfSeedIsOut({ seed, boundary: { inside } }: Site, warn: Warn): void {
  if (inside.includes(seed.page)) return;
  const message = `The site of ${seed.url} lacks the seed's own page, and has ${counted(inside.length, "other page")}.`;
  warn({ code: "seed-left-out", message, seed: seed.url });
}

/** The traps in the sites, and those beside them on the seeds' hosts. */
function warnOfTraps(crawl: Crawl, sites: readonly Site[], warn: Warn): void {
  const holders = new PackedLists();
  sites.forEach(({ boundary }, site) => boundary.inside.forEach((page) => holders.add(page, site)));
  const hostAt = (page: number): string => hostOf(addressOf(crawl.pages.url(page)));
  const seedsByHost = groupBy(sites, ({ seed }) => hostAt(seed.page));
  const near = union([
    holders.keys(),
    ...Array.from(seedsByHost.values(), ([{ seed }]) => hostPages(crawl, seed.page)),
  ]);
  for (const { kind, pattern, count, pages } of findTraps(crawl, near)) {
    const trap = `A likely crawler trap (${kind}) has ${counted(count, "page")} at ${pattern}.`;
    const tell = (advice: string, seeds: readonly string[]): void =>
      warn({ code: "likely-trap", message: `${trap} ${advice}`, ...(seeds.length === 1 && { seed: seeds[0] }) });
    const held = tally(pages.flatMap((page) => holders.get(page)).map((site) => sites[site].seed.url));
    for (const [seed, kept] of held) {
      tell(`The boundary of ${seed} holds ${kept} of them; --overrides can leave them out.`, [seed]);
    }
    // Look-alike pages are weak evidence, and not worth a warning where they are left out anyway.
    if (held.size > 0 || kind === "flood") continue;
    const beside = (seedsByHost.get(hostAt(pages[0])) ?? []).map(({ seed }) => seed.url);
    tell(beside.length === 1 ? `The boundary of ${beside[0]} holds none.` : "No boundary holds any.", beside);
  }
}
