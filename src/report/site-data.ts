import { prefixRun } from "../boundary/baselines.js";
import { isDoubtful } from "../boundary/boundary.js";
import type { Seed, Site } from "../boundary/site.js";
import { union } from "../cluster/matrix.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { siteSize } from "../export/select/selection.js";
import { seedCell } from "../labels/given-overrides.js";
import { labelPages, type LabelFile } from "../labels/labels.js";
import type { OverrideFile, Overrides } from "../labels/overrides.js";
import { memoised } from "../run/collections.js";
import type { BoundaryData, SiteData } from "./data.js";
import { explanationsOf } from "./explanations.js";
import { MAX_EXPLANATIONS } from "./limits.js";
import type { PageRows } from "./page-rows.js";
import { complementOf, type Runs } from "./runs.js";

/** What a run found, and the lists that it was given. */
export interface Findings {
  crawl: Crawl;
  sites: readonly Site[];
  /** Also those whose sites were not asked for. */
  seeds: readonly Seed[];
  failedSeeds: readonly { message: string }[];
  overrides: OverrideFile | undefined;
  labels: LabelFile | undefined;
}

export function sitesData(findings: Findings, rows: PageRows): Pick<BoundaryData, "sites" | "sets"> {
  const sets: Runs[] = [];
  const ofPages = memoised((pages: Uint32Array) => sets.push(rows.runs(pages)) - 1);
  const ofOverrides = memoised((overrides: Overrides) => {
    const named = [true, false].flatMap((inside) => overrides.named(inside));
    return ofPages(
      union([named.map((address) => findings.crawl.addresses.page(address)).filter((page) => page !== NONE)]),
    );
  });
  const sites = findings.sites.map((site) => ({
    ...siteData(site, findings, rows),
    alternatives: site.boundary.alternatives.map((other) => ({
      id: other.id,
      sets: other.parts().map(ofPages),
      evidence: other.evidence,
    })),
    overridden: ofOverrides(site.overrides),
  }));
  return { sites, sets };
}

function siteData(site: Site, findings: Findings, rows: PageRows): Omit<SiteData, "alternatives" | "overridden"> {
  const { crawl, sites, seeds, failedSeeds, overrides, labels } = findings;
  const { seed, method, boundary } = site;
  const pageBytes = boundary.inside.reduce((bytes, page) => bytes + rows.columns.bytes[rows.of(page)[0]], 0);
  const mostExplanations = Math.ceil(Math.max(MAX_EXPLANATIONS, 2 * crawl.pages.count) / sites.length);
  return {
    seed: seed.url,
    seedPage: rows.of(seed.page)[0],
    method,
    parameters: boundary.parameters,
    confidence: boundary.confidence,
    doubtful: isDoubtful(boundary),
    evidence: boundary.evidence,
    inside: rows.runs(boundary.inside),
    otherBytes: siteSize(crawl, site).bytes - pageBytes,
    prefixRule: rows.run(prefixRun(crawl, seed.page)),
    explained: explanationsOf(crawl, boundary, rows, mostExplanations),
    labels: labels ? labelled(labels, crawl, seed, rows) : null,
    seedCell: seedCell(overrides, crawl, seed.url) ?? (seeds.length + failedSeeds.length > 1 ? seed.url : ""),
  };
}

function labelled(file: LabelFile, crawl: Crawl, seed: Seed, rows: PageRows): SiteData["labels"] {
  // Scoring has already warned of whatever does not match.
  const { given, otherwise } = labelPages(file, crawl, seed.url, () => undefined);
  const runsOf = (label: boolean): Runs =>
    rows.runs(union([[...given.keys()].filter((page) => given.get(page) === label)]));
  const inside = runsOf(true);
  const outside = otherwise === false ? complementOf(inside, rows.columns.urls.length) : runsOf(false);
  return inside.length + outside.length > 0 ? { inside, outside } : null;
}
