import type { Site } from "../boundary/site.js";
import { pageReached, type Crawl } from "../crawl/crawl.js";
import { countIn } from "../run/collections.js";
import type { SitePair } from "./site-diff.js";

/** Pairs the sites that two crawls were found to hold with no seeds: by their home pages, or else by most pages. */
export function pairSites([before, after]: readonly Crawl[], olds: readonly Site[], news: readonly Site[]): SitePair[] {
  const siteAt = new Map(news.flatMap((site) => Array.from(site.boundary.inside, (page) => [page, site] as const)));
  const candidates = olds.flatMap((old) => {
    const overlaps = new Map<Site, number>();
    for (const page of old.boundary.inside) {
      const site = siteAt.get(pageReached(after, before.pages.address(page)));
      if (site) countIn(overlaps, site);
    }
    // A closed department's home page redirects to its university's, which has the better claim.
    const hasSameHome = ({ seed }: Site): boolean => seed.address === old.seed.address;
    return [...overlaps].map(([site, overlap]) => ({
      old,
      site,
      claim: hasSameHome(site) ? Number.MAX_VALUE : overlap,
    }));
  });
  const [successors, taken] = [new Map<Site, Site>(), new Set<Site>()];
  for (const { old, site } of candidates.sort((a, b) => b.claim - a.claim)) {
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
