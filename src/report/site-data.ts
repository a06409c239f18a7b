import { prefixPages } from "../boundary/baselines.js";
import { isDoubtful } from "../boundary/boundary.js";
import { overrule } from "../boundary/corrections.js";
import type { Seed, Site } from "../boundary/site.js";
import { range, union } from "../cluster/matrix.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { siteSize } from "../export/select/selection.js";
import { seedCell } from "../labels/given-overrides.js";
import { labelPages, type LabelFile } from "../labels/labels.js";
import { overriddenPages, type OverrideFile } from "../labels/overrides.js";
import type { SiteData } from "./data.js";
import { explanationsOf } from "./explanations.js";
import { MAX_EXPLANATIONS } from "./limits.js";
import type { PageRows } from "./page-rows.js";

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

export function siteData(site: Site, findings: Findings, rows: PageRows): SiteData {
  const { crawl, sites, seeds, failedSeeds, overrides, labels } = findings;
  const { seed, method, boundary } = site;
  const verdicts = overriddenPages(site.overrides, crawl);
  const named = [true, false]
    .flatMap((inside) => site.overrides.named(inside))
    .map((address) => crawl.addresses.page(address));
  // Taking a wider boundary must not bring back a page that the person has ruled out.
  const corrected = (inside: Uint32Array): Uint32Array =>
    named.length === 0 ? inside : overrule({ ...boundary, inside }, verdicts, "an override").inside;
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
    prefixRule: rows.runs(prefixPages(crawl, seed.page)),
    alternatives: boundary.alternatives.map((other) => ({
      id: other.id,
      inside: rows.runs(corrected(other.pages())),
      evidence: other.evidence,
    })),
    explained: explanationsOf(crawl, boundary, rows, mostExplanations),
    labels: labels ? labelled(labels, crawl, seed, rows) : null,
    overridden: rows.runs(union([named.filter((page) => page !== NONE)])),
    seedCell: seedCell(overrides, crawl, seed.url) ?? (seeds.length + failedSeeds.length > 1 ? seed.url : ""),
  };
}

function labelled(file: LabelFile, crawl: Crawl, seed: Seed, rows: PageRows): SiteData["labels"] {
  // Scoring has already warned of whatever does not match.
  const labels = labelPages(file, crawl, seed.url, () => undefined);
  const [inside, outside] = [true, false].map((label) =>
    rows.runs(range(crawl.pages.count).filter((page) => labels.label(page) === label)),
  );
  return inside.length + outside.length > 0 ? { inside, outside } : null;
}
