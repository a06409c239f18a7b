import { basename } from "node:path";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { isoTime } from "../crawl/window.js";
import { changesOf, type PageChange } from "../diff/changes.js";
import { lastPageDate, type SiteDiff, type SitePair } from "../diff/site-diff.js";
import { REVIEW_CODES } from "../review/codes.js";
import type { Warning } from "../run/run.js";
import { counted } from "../run/wording.js";
import type { ChangedSite, DiffData } from "./collection-data.js";
import { htmlPage, MAX_SHOWN_TITLE_LENGTH, reportedWarnings, withoutAdvice } from "./html.js";

/** `inputs` and `crawls` have the old one first. */
interface DiffRun {
  inputs: readonly (readonly string[])[];
  crawls: readonly Crawl[];
  pairs: readonly SitePair[];
  sites: readonly SiteDiff[];
  failedSeeds: DiffData["failedSeeds"];
  warnings: readonly Warning[];
}

/** The page on which a person sees what changed in each site. */
export function diffReport({ inputs, crawls, pairs, sites, failedSeeds, warnings }: DiffRun): Promise<string> {
  const titles = new Map(pairs.map((pair) => [pair.seed, homeTitle(crawls, pair)]));
  const data: DiffData = {
    crawls: inputs.map((paths, side) => ({ files: paths.map((path) => basename(path)), day: lastDay(crawls[side]) })),
    sites: sites
      .toSorted((a, b) => rank(a) - rank(b))
      .map((site) => changedSite(crawls, site, titles.get(site.seed) ?? "")),
    failedSeeds,
    warnings: reportedWarnings(warnings),
  };
  return htmlPage("diff", `Changes in ${sites.length === 1 ? sites[0].seed : counted(sites.length, "site")}`, data);
}

/** The day tells apart two crawls of one name, such as 2023/crawl.wacz and 2024/crawl.wacz. */
function lastDay(crawl: Crawl): string | null {
  const date = lastPageDate(crawl);
  return date === 0 ? null : isoTime(date).split("T")[0];
}

function rank({ review }: SiteDiff): number {
  return review.length > 0 ? REVIEW_CODES.indexOf(review[0].code) : REVIEW_CODES.length;
}

function changedSite(crawls: readonly Crawl[], site: SiteDiff, title: string): ChangedSite {
  const { seed, status, oldPageCount, newPageCount, unchanged, templateChanged, review } = site;
  const changes = changesOf(site)
    .flat()
    .map((change) => ({ ...change, title: pageTitle(crawls, change) }));
  return {
    seed,
    title,
    status,
    oldPageCount,
    newPageCount,
    unchanged,
    templateChanged,
    review: withoutAdvice(review),
    changes,
  };
}

/** The old title, by which a site is still known after its domain is parked. */
function homeTitle([before, after]: readonly Crawl[], { sites: [old, site] }: SitePair): string {
  return old ? titleOf(before, old.seed.page) : titleOf(after, site?.seed.page ?? NONE);
}

function pageTitle([before, after]: readonly Crawl[], { change, url, to }: PageChange): string {
  const crawl = change === "removed" || change === "not crawled" ? before : after;
  return titleOf(crawl, crawl.addresses.page(crawl.addresses.find(to ?? url)));
}

function titleOf({ pages }: Crawl, page: number): string {
  return page === NONE ? "" : (pages.title(page) ?? "").slice(0, MAX_SHOWN_TITLE_LENGTH);
}
