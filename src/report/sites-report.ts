import { createHash } from "node:crypto";
import { basename } from "node:path";
import { isDoubtful, type Boundary } from "../boundary/boundary.js";
import { urlCount, type Crawl } from "../crawl/crawl.js";
import { urlIn } from "../labels/cells.js";
import type { Warning } from "../run/run.js";
import { counted } from "../run/wording.js";
import type { SitesData, TreeSite } from "./collection-data.js";
import { htmlPage, MAX_SHOWN_TITLE_LENGTH, reportedWarnings } from "./html.js";

/** Enough pages to recognise a site by. */
const SAMPLE = 8;

export interface FoundSite {
  /** The parent's number in the list, from 1. */
  parent: number | null;
  seed: string;
  title: string | null;
  boundary: Boundary;
  /** The boundary that its home page gives when it is used as a seed. */
  seeded: Boundary;
}

interface SitesRun {
  inputs: readonly string[];
  crawl: Crawl;
  sites: readonly FoundSite[];
  warnings: readonly Warning[];
}

/** The page on which a person chooses among a crawl's sites. */
export function sitesReport({ inputs, crawl, sites, warnings }: SitesRun): Promise<string> {
  const tree = sites.map((site) => treeSite(crawl, site));
  const data: SitesData = {
    digest: createHash("sha256")
      .update(JSON.stringify(tree.map(({ seed, pageCount }) => [seed, pageCount])))
      .digest("hex"),
    files: inputs.map((path) => basename(path)),
    windowFlags: Object.entries({ ...crawl.window }).flatMap(([end, time]) =>
      Number.isFinite(time) ? [`--${end}`, new Date(time).toISOString()] : [],
    ),
    sites: tree,
    warnings: reportedWarnings(warnings),
  };
  return htmlPage("sites", counted(sites.length, "site"), data);
}

function treeSite(crawl: Crawl, site: FoundSite): TreeSite {
  const { parent, seed, title, boundary } = site;
  const step = Math.ceil(boundary.inside.length / SAMPLE);
  const caveat = caveatOf(crawl, site);
  return {
    parent: parent === null ? null : parent - 1,
    seed,
    title: (title ?? "").slice(0, MAX_SHOWN_TITLE_LENGTH),
    pageCount: urlCount(crawl, boundary.inside),
    sample: Array.from(
      boundary.inside.filter((_, at) => at % step === 0),
      (page) => crawl.pages.url(page),
    ),
    confidence: boundary.confidence,
    doubtful: isDoubtful(boundary),
    evidence: [...boundary.evidence],
    ...(caveat && { caveat }),
  };
}

/** The tree is found with no seeds. A seed is evidence, so it can give other pages. */
function caveatOf(crawl: Crawl, { seed, boundary: { inside }, seeded }: FoundSite): string | undefined {
  if (urlIn(seed) === undefined) return "Its address is no URL, so a list of seeds cannot hold it.";
  if (seeded.inside.length === inside.length && seeded.inside.every((page, at) => page === inside[at]))
    return undefined;
  const [given, shown] = [seeded.inside, inside].map((pages) => counted(urlCount(crawl, pages), "page"));
  return `As a seed, its home page gives ${given} in place of the ${shown} shown here.`;
}
