// What happened to a site between two crawls. pages.ts pairs its old and new pages, with moves.ts for those at new
// addresses. edits.ts finds what differs in each pair, and content.ts tells which of that is only the template.
// changes.ts lists the result for printing.
import type { Site } from "../boundary/boundary.js";
import { NONE, pageReached, urlCount, type Crawl } from "../crawl/crawl.js";
import type { Review } from "../review/codes.js";
import { isNotice } from "../review/no-site.js";
import { countIn } from "../run/collections.js";
import { counted } from "../run/wording.js";
import type { PagePair, SiteVersion } from "./edits.js";
import { likenesses } from "./moves.js";
import { comparePages, type PageChanges } from "./pages.js";

/** What happened to one site between two crawls. `/a/` and `/a/index.html` count as two pages if both were captured, but as one move. */
export interface SiteDiff {
  seed: string;
  status: "same" | "changed" | "new" | "gone";
  /** Pages in the site's old and new boundary. */
  oldPageCount: number;
  newPageCount: number;
  added: string[];
  removed: string[];
  /** Their own content differs. A new footer, menu, date or token on every page changes none. */
  changed: string[];
  moved: { from: string; to: string }[];
  /** Still linked, or behind a page that is, but missing from the new crawl: a fault of the crawl. */
  notCrawled: string[];
  unchanged: number;
  /** Those of the unchanged pages that differ in what the site repeats. */
  templateChanged: number;
  /** The new addresses of the moved pages whose own content differs too. */
  movedAndChanged: string[];
  /** Those of the added and removed pages that both crawls have: only the boundary has moved. */
  crossedBoundary: string[];
  /** They differ in some byte, but one crawl has only a revisit whose original is in no input. */
  notCompared: string[];
  review: Review[];
}

/** A seed's site in the old crawl and in the new. One of the two may lack it. */
export interface SitePair {
  seed: string;
  sites: readonly [Site | undefined, Site | undefined];
}

/**
 * A site has shrunk if it is a third smaller, or has lost over half of its pages whatever it gained. The loss of a
 * single page never counts.
 */
const SHRUNK = { smaller: 1 / 3, lost: 1 / 2 };

/** A page that keeps less than this share of its own text has become another page. */
const MIN_LIKENESS = 0.3;

/** Compares one site. `reasons` has the review messages that only a comparison can give. */
export function diffSite(
  crawls: readonly Crawl[],
  { seed, sites }: SitePair,
): Omit<SiteDiff, "review"> & { reasons: Partial<Record<Review["code"], string | undefined>> } {
  const [before, after] = crawls;
  const versions = crawls.map((crawl, side) => ({ crawl, pages: sites[side]?.boundary.inside ?? new Uint32Array() }));
  const homes: PagePair = [sites[0]?.seed.page ?? NONE, sites[1]?.seed.page ?? NONE];
  const changes = comparePages(versions, homes, (sites[0] ?? sites[1])?.seed.address ?? NONE);
  const { added, removed, notCrawled, compared, moved, notCompared, changed, templateChanged } = changes;

  const urls = ({ pages }: Crawl, some: readonly number[]): string[] =>
    some.flatMap((page) => pages.spellings(page)).sort();
  const newUrls = (pairs: readonly PagePair[]): string[] =>
    urls(
      after,
      pairs.map(([, page]) => page),
    );
  const alsoIn = (crawl: Crawl, other: Crawl, some: readonly number[]): string[] =>
    urls(
      crawl,
      some.filter((page) => other.addresses.page(crawl.pages.address(page)) !== NONE),
    );
  const lists = {
    added: urls(after, added),
    removed: urls(before, removed),
    changed: newUrls(compared.filter((pair) => changed.has(pair))),
    moved: moved
      .toSorted(([a], [b]) => a - b)
      .map(([from, to]) => ({ from: before.pages.url(from), to: after.pages.url(to) })),
    notCrawled: urls(before, notCrawled),
  };
  const isSame = [...Object.values(lists), notCompared].every(({ length }) => length === 0);
  const [oldPageCount, newPageCount] = versions.map(({ crawl, pages }) => urlCount(crawl, pages));
  const inBoth = !homes.includes(NONE);
  return {
    seed,
    status: !sites[0] ? "new" : !sites[1] ? "gone" : isSame ? "same" : "changed",
    oldPageCount,
    newPageCount,
    ...lists,
    unchanged: newUrls(compared.filter((pair) => !changed.has(pair))).length,
    templateChanged: newUrls(compared.filter((pair) => templateChanged.has(pair))).length,
    movedAndChanged: newUrls(moved.filter((pair) => changed.has(pair))),
    crossedBoundary: [...alsoIn(after, before, added), ...alsoIn(before, after, removed)],
    notCompared: newUrls(notCompared),
    reasons: {
      "no-site": inBoth ? lostHome(seed, crawls, homes) : undefined,
      shrunk: inBoth ? shrunk(seed, versions, changes) : undefined,
      replaced: inBoth ? replaced(seed, versions, homes, changes) : undefined,
    },
  };
}

/** A bot check can take the place of the home page alone, and the site is then still found. */
function lostHome(seed: string, [before, after]: readonly Crawl[], [old, home]: PagePair): string | undefined {
  if (!isNotice(after, home) || isNotice(before, old) || after.pages.title(home) === before.pages.title(old))
    return undefined;
  return `The home page of ${seed} is now a short notice that leads nowhere, as an error page or a bot check is.`;
}

function shrunk(
  seed: string,
  versions: readonly SiteVersion[],
  { removed, notCrawled }: PageChanges,
): string | undefined {
  const [before, after] = versions.map(({ pages }) => pages.length);
  const lost = removed.length + notCrawled.length;
  const isSmaller = before - after >= Math.max(2, SHRUNK.smaller * before);
  if (!isSmaller && lost <= Math.max(2, SHRUNK.lost * before)) return undefined;
  const missed =
    notCrawled.length > 0 ? ` The crawl missed ${counted(notCrawled.length, "page")} that it still leads to.` : "";
  return `The site of ${seed} has lost ${lost.toLocaleString("en")} of its ${counted(before, "page")}, and now has ${after.toLocaleString("en")}.${missed}`;
}

/** A redesign keeps the pages' own text, and a news site keeps its name and some pages. Another site keeps neither. */
function replaced(
  seed: string,
  versions: readonly SiteVersion[],
  homes: PagePair,
  changes: PageChanges,
): string | undefined {
  const { compared, moved, notCompared, changed } = changes;
  const pairs = [...compared, ...moved];
  const [before, after] = versions.map(({ pages }) => pages.length);
  const isMost = (count: number): boolean => 2 * count > after;
  const surelyKept = pairs.length - changed.size + notCompared.length;
  const isHomeKept = [...pairs, ...notCompared].some(
    (pair) => pair[0] === homes[0] && pair[1] === homes[1] && !changed.has(pair),
  );
  if (isHomeKept || isMost(surelyKept)) return undefined;

  const [home, ...others] = likenesses(versions, [homes, ...changed]);
  const kept = surelyKept + others.filter((likeness) => likeness >= MIN_LIKENESS).length;
  const titles = versions.map(({ crawl }, side) => crawl.pages.title(homes[side])?.slice(0, 100) ?? "");
  const isAnother = titles[0] === titles[1] ? kept === 0 && before > 2 : !isMost(kept);
  if (home >= MIN_LIKENESS || !isAnother) return undefined;
  const renamed = titles[0] === titles[1] ? "" : ` Its title was "${titles[0]}", and is "${titles[1]}".`;
  return `Another site seems to stand at ${seed}: the text of ${kept.toLocaleString("en")} of its ${counted(before, "page")} is still there.${renamed}`;
}

/** Pairs the sites that `--all-sites` found in two crawls: by their home pages, or else by the most pages in common. */
export function pairSites([before, after]: readonly Crawl[], olds: readonly Site[], news: readonly Site[]): SitePair[] {
  const siteAt = new Map(news.flatMap((site) => Array.from(site.boundary.inside, (page) => [page, site] as const)));
  const matches = olds.flatMap((old) => {
    const overlaps = new Map<Site, number>();
    for (const page of old.boundary.inside) {
      const site = siteAt.get(pageReached(after, before.pages.address(page)));
      if (site) countIn(overlaps, site);
    }
    // A closed department's pages may all redirect into its university's site, which must still pair with its old self.
    const hasSameHome = ({ seed }: Site): boolean => seed.address === old.seed.address;
    return [...overlaps].map(([site, overlap]) => ({
      old,
      site,
      strength: hasSameHome(site) ? Number.MAX_VALUE : overlap,
    }));
  });
  const [successors, taken] = [new Map<Site, Site>(), new Set<Site>()];
  for (const { old, site } of matches.sort((a, b) => b.strength - a.strength)) {
    if (successors.has(old) || taken.has(site)) continue;
    successors.set(old, site);
    taken.add(site);
  }
  return [
    ...olds.map((old): SitePair => ({
      seed: (successors.get(old) ?? old).seed.url,
      sites: [old, successors.get(old)],
    })),
    ...news
      .filter((site) => !taken.has(site))
      .map((site): SitePair => ({ seed: site.seed.url, sites: [undefined, site] })),
  ];
}

/** When a crawl's latest page was captured, or 0 if none has a date. */
export function lastPageDate({ pages, records }: Crawl): number {
  return pages.inCrawlOrder.reduce((latest, page) => Math.max(latest, records.date(pages.capture(page))), 0);
}
