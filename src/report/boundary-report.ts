import { basename } from "node:path";
import { prefixPages } from "../boundary/baselines.js";
import type { Site } from "../boundary/site.js";
import { range } from "../cluster/matrix.js";
import type { Crawl } from "../crawl/crawl.js";
import type { PageLabels } from "../labels/labels.js";
import { overriddenPages, type OverrideFile } from "../labels/overrides.js";
import { counted } from "../run/wording.js";
import type { BoundaryData, PageColumns, SiteData } from "./data.js";
import { htmlDocument } from "./document.js";
import { explanationsOf } from "./explanations.js";
import { givenRows, seedCell } from "./given-overrides.js";
import { lendingFolders } from "./lending-folders.js";
import { MAX_EXPLANATIONS, MAX_TITLE_LENGTH } from "./limits.js";
import { toRuns } from "./runs.js";

/** What a run found, and what it was given. */
export interface Findings {
  crawl: Crawl;
  sites: readonly Site[];
  failedSeeds: readonly { seed: string; message: string }[];
  /** All the seeds of the run, those whose sites were not asked for included. */
  seedCount: number;
  overrideFile?: OverrideFile | undefined;
  labelsOf?: ((site: Site) => PageLabels) | undefined;
}

/** The page on which a person sees each boundary and corrects it. */
export function boundaryReport(findings: Findings): Promise<string> {
  const { crawl, sites } = findings;
  const data: BoundaryData = {
    files: [...new Set(crawl.sources.map(({ path }) => path))].map((path) => basename(path)),
    pages: pageColumns(crawl),
    sites: sites.map((site) => siteData(site, findings)),
    failedSeeds: findings.failedSeeds.map(({ seed, message }) => ({ seed, message })),
    traps: [],
    overrides: { given: givenRows(findings.overrideFile), lendingFolders: lendingFolders(crawl) },
  };
  return htmlDocument("boundary", sites.length === 1 ? sites[0].seed.url : counted(sites.length, "site"), data);
}

function pageColumns({ pages, addresses, records }: Crawl): PageColumns {
  const bytesOf = (page: number): number => {
    const captured = [...addresses.records(pages.address(page))].flatMap((record) => [...records.capture(record)]);
    return [...new Set(captured)].reduce((bytes, record) => bytes + records.storedBytes(record), 0);
  };
  const all = [...range(pages.count)];
  return {
    urls: all.map((page) => pages.url(page)),
    titles: all.map((page) => pages.title(page)?.slice(0, MAX_TITLE_LENGTH) ?? ""),
    bytes: all.map(bytesOf),
  };
}

function siteData(site: Site, { crawl, sites, seedCount, overrideFile, labelsOf }: Findings): SiteData {
  const { seed, method, boundary } = site;
  const explanations = Math.ceil(Math.max(MAX_EXPLANATIONS, 2 * crawl.pages.count) / sites.length);
  const labels = labelsOf?.(site);
  const labelled = (inside: boolean): Uint32Array =>
    range(crawl.pages.count).filter((page) => labels?.label(page) === inside);
  return {
    seed: seed.url,
    seedPage: seed.page,
    method,
    parameters: boundary.parameters,
    confidence: boundary.confidence,
    doubtful: (boundary.confidence ?? 1) < 0.6,
    evidence: boundary.evidence,
    inside: toRuns(boundary.inside),
    prefixRule: toRuns(prefixPages(crawl, seed.page)),
    alternatives: boundary.alternatives.map(({ inside, evidence }, index) => ({
      id: index + 1,
      inside: toRuns(inside),
      evidence,
    })),
    explained: explanationsOf(crawl, boundary, explanations),
    labels: labels ? { inside: toRuns(labelled(true)), outside: toRuns(labelled(false)) } : null,
    overridden: toRuns(overriddenPages(site.overrides, crawl).keys()),
    seedCell: seedCell(overrideFile, crawl, seed.url) ?? (seedCount > 1 ? seed.url : ""),
  };
}
