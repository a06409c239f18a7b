import { prefixRun } from "../boundary/baselines.js";
import { isDoubtful } from "../boundary/boundary.js";
import type { Seed, Site } from "../boundary/site.js";
import type { Crawl } from "../crawl/crawl.js";
import { keepsAddress, storedBytes, type Selection } from "../export/select/selection.js";
import type { EntryFile } from "../labels/entries.js";
import { labelPages, type LabelFile } from "../labels/labels.js";
import { seedCell } from "../labels/override-rows.js";
import type { OverrideFile } from "../labels/overrides.js";
import type { Review } from "../review/codes.js";
import { memoised } from "../run/collections.js";
import { union } from "../run/matrix.js";
import type { Warning } from "../run/run.js";
import type { SetId, SiteData } from "./data.js";
import { documentVerdicts, takedownFinder } from "./document-verdicts.js";
import { withoutAdvice } from "./document.js";
import { explanationsOf } from "./explanations.js";
import { MAX_EXPLANATIONS } from "./limits.js";
import type { Rows } from "./rows.js";
import { complementOf, type Runs } from "./runs.js";

/** What a run found, and the lists that it was given. */
export interface Findings {
  crawl: Crawl;
  /** These two have an entry for each site. */
  selections: readonly Selection[];
  results: readonly { review: Review[] }[];
  /** Also those whose sites were not asked for. */
  seeds: readonly Seed[];
  failedSeeds: readonly { message: string }[];
  warnings: readonly Warning[];
  overrides: OverrideFile | undefined;
  labels: LabelFile | undefined;
  /** The archives get no documents, so none is listed. */
  pagesOnly?: boolean | undefined;
}

export function sitesData(findings: Findings, rows: Rows, share: (runs: Runs) => SetId): SiteData[] {
  const { crawl, selections, results, seeds, failedSeeds, overrides, labels } = findings;
  const sharePages = memoised((pages: Uint32Array) => share(rows.runs(pages)));
  const takenDownIn = takedownFinder(crawl);
  const mostExplanations = Math.ceil(Math.max(MAX_EXPLANATIONS, 2 * crawl.pages.count) / selections.length);

  return selections.map((selection, index) => {
    const { seed, method, boundary } = selection.site;
    const documents = [...selection.reasons.keys()].filter((address) => rows.isDocument(address));
    const inside = [...boundary.inside.map((page) => crawl.pages.address(page)), ...documents].filter((address) =>
      keepsAddress(crawl, selection, address),
    );
    const listedBytes = inside.reduce((bytes, address) => bytes + rows.columns.bytes[rows.at(address)[0]], 0);
    const cellIn = (file: EntryFile | undefined): string =>
      seedCell(file, crawl, seed.url) ?? (seeds.length + failedSeeds.length > 1 ? seed.url : "");
    return {
      seed: seed.url,
      seedPage: rows.of(seed.page)[0],
      method,
      parameters: boundary.parameters,
      confidence: boundary.confidence,
      doubtful: isDoubtful(boundary),
      isOverridden: isOverridden(selection.site),
      evidence: boundary.evidence,
      review: withoutAdvice(results[index].review),
      inside: rows.runsAt(inside),
      boundary: rows.runs(boundary.inside),
      takenDown: rows.runsAt(takenDownIn(selection)),
      otherBytes: storedBytes(crawl, selection.kept.keys()) - listedBytes,
      prefixRule: rows.run(prefixRun(crawl, seed.page)),
      alternatives: boundary.alternatives.map((other) => {
        const { id, pageCount, evidence } = other;
        return { id, pageCount, evidence, sets: other.parts().map(sharePages) };
      }),
      explained: explanationsOf(crawl, boundary, rows, mostExplanations),
      documents: documentVerdicts(crawl, selection, rows),
      labels: labels ? labelled(labels, crawl, seed, rows) : null,
      seedCells: { overrides: cellIn(overrides), labels: cellIn(labels) },
    };
  });
}

function isOverridden({ boundary: { inside }, detected }: Site): boolean {
  return inside.length !== detected.inside.length || inside.some((page, at) => page !== detected.inside[at]);
}

function labelled(file: LabelFile, crawl: Crawl, seed: Seed, rows: Rows): SiteData["labels"] {
  // Scoring has already warned of whatever does not match.
  const { given, otherwise } = labelPages(file, crawl, seed.url, () => undefined);
  const runsOf = (label: boolean): Runs =>
    rows.runs(union([[...given.keys()].filter((page) => given.get(page) === label)]));
  const inside = runsOf(true);
  const outside = otherwise === false ? complementOf(inside, rows.columns.pageCount) : runsOf(false);
  return inside.length + outside.length > 0 ? { inside, outside } : null;
}
