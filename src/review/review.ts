// Why a person should look at a site. codes.ts lists the reasons; the longer checks each have a file named for their
// code. A check returns its message, or undefined if the site passes.
import { isDoubtful, type Boundary, type Seed, type Site } from "../boundary/boundary.js";
import type { Crawl } from "../crawl/crawl.js";
import type { MissingOriginals } from "../export/missing-originals.js";
import { counted } from "../run/wording.js";
import { REPORT_ADVICE, REVIEW_CODES, type Review } from "./codes.js";
import { noSite } from "./no-site.js";
import { seedLeftSite } from "./seed-left-site.js";
import { thinCapture } from "./thin-capture.js";

/** The reasons to look at a site, which are none for a sound one. `seeds` are all the seeds of the run. */
export function reviewSite(
  crawl: Crawl,
  site: Site,
  seeds: readonly Seed[],
  missing: MissingOriginals | undefined,
): Review[] {
  const noSiteMessage = noSite(crawl, site);
  return reviewsOf({
    "no-site": noSiteMessage,
    "seed-left-site": seedLeftSite(crawl, site, seeds),
    "missing-originals": missing && missingOriginals(missing),
    // A parking page has many links that lead nowhere, and no boundary to doubt.
    "thin-capture": noSiteMessage ? undefined : thinCapture(crawl, site),
    "doubtful-boundary": noSiteMessage ? undefined : doubtfulBoundary(site.seed.url, site.boundary),
  });
}

/** The reasons that have a message, the gravest first. */
export function reviewsOf(messages: Partial<Record<Review["code"], string | undefined>>): Review[] {
  return REVIEW_CODES.flatMap((code) => (messages[code] === undefined ? [] : { code, message: messages[code] }));
}

export function doubtfulBoundary(seedUrl: string, boundary: Boundary): string | undefined {
  const { confidence, rival } = boundary;
  if (confidence === null || !isDoubtful(boundary)) return undefined;
  const other = rival
    ? ` Its rival is alternative ${rival.id}, of ${counted(rival.pageCount, "page")}. ${rival.evidence[0]}.`
    : "";
  return `The boundary of ${seedUrl} is doubtful (confidence ${confidence.toFixed(2)}).${other}${REPORT_ADVICE}`;
}

export function missingOriginals({ seed, revisits, pages, crawls }: MissingOriginals): string {
  const harm = pages > 0 ? `, so ${counted(pages, "page")} will not replay whole` : "";
  return `No input has the content of ${counted(revisits, "revisit")} of ${seed}${harm}. It is in ${crawls.join(", ")}.`;
}
