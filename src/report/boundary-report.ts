import { basename } from "node:path";
import { prefixRange } from "../boundary/baselines.js";
import { isDoubtful, type Seed, type Site } from "../boundary/boundary.js";
import { findTraps, type TrapKind } from "../boundary/traps.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { keepsAddress, storedBytes, type Selection } from "../export/select/selection.js";
import type { EntryFile } from "../labels/entries.js";
import { labelPages, type LabelFile } from "../labels/labels.js";
import { overrideRowsOf, seedCell } from "../labels/override-rows.js";
import type { OverrideFile } from "../labels/overrides.js";
import type { Review } from "../review/codes.js";
import { addTo, entryOf, memoised } from "../run/collections.js";
import { range, union } from "../run/matrix.js";
import type { Warning } from "../run/run.js";
import { counted } from "../run/wording.js";
import type { BoundaryData, SetId, SiteData } from "./boundary-data.js";
import { documentUsers } from "./document-users.js";
import { htmlPage, reportedWarnings, withoutAdvice } from "./html.js";
import { documentReasons, pageReasons, takedownFinder } from "./reasons.js";
import { RowNumbers } from "./row-numbers.js";
import { complementOf, type RowSet } from "./row-set.js";

/**
 * Scores and reasons that one report holds for all its sites together, or two for each page if that is more. Past
 * it, a site keeps those of its own pages and the pages near it, the borderline ones first.
 */
const MAX_EXPLANATIONS = 100_000;

const TRAP_REASONS: Record<TrapKind, string> = {
  calendar: "a calendar",
  "repeating path": "a path that repeats itself",
  flood: "many addresses with few titles",
};

/** What a run found, and the lists that it was given. */
interface BoundaryRun {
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

/** The page on which a person sees each boundary and corrects it. */
export function boundaryReport(run: BoundaryRun): Promise<string> {
  const { crawl, failedSeeds, overrides, labels } = run;
  const rows = new RowNumbers(crawl, !run.pagesOnly);
  const sets: RowSet[] = [];
  const ids = new Map<string, SetId>();
  const share = (set: RowSet): SetId => entryOf(ids, set.join(), () => sets.push(set) - 1);
  const sites = sitesData(run, rows, share);
  const data: BoundaryData = {
    files: [...new Set(crawl.sources.map(({ path }) => path))].map((path) => basename(path)),
    bytes: crawl.sources.reduce((bytes, { size }) => bytes + size, 0),
    rows: rows.columns,
    ...documentUsers(crawl, rows, share),
    originals: [...revisitsByOriginal(crawl)].flatMap(([original, revisits]) =>
      rows.at(original).map((row): [number, SetId] => [row, share(rows.setAt(revisits))]),
    ),
    sites,
    sets,
    failedSeeds: failedSeeds.map(({ message }) => message),
    warnings: reportedWarnings(run.warnings),
    traps: findTraps(crawl, range(crawl.pages.count)).map(({ pattern, kind, pages }) => ({
      pattern,
      reason: TRAP_REASONS[kind],
      pages: rows.setOf(pages),
    })),
    overrides: overrideRowsOf(overrides),
    labels: labels ? { given: overrideRowsOf(labels), isPlain: labels.isPlainList } : null,
  };
  return htmlPage("boundary", sites.length === 1 ? sites[0].seed : counted(sites.length, "site"), data);
}

function sitesData(run: BoundaryRun, rows: RowNumbers, share: (set: RowSet) => SetId): SiteData[] {
  const { crawl, selections, results, seeds, failedSeeds, overrides, labels } = run;
  const sharePages = memoised((pages: Uint32Array) => share(rows.setOf(pages)));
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
      seedPage: rows.ofPage(seed.page)[0],
      method,
      parameters: boundary.parameters,
      confidence: boundary.confidence,
      doubtful: isDoubtful(boundary),
      isOverridden: isOverridden(selection.site),
      evidence: boundary.evidence,
      review: withoutAdvice(results[index].review),
      inside: rows.setAt(inside),
      boundary: rows.setOf(boundary.inside),
      takenDown: rows.setAt(takenDownIn(selection)),
      otherBytes: storedBytes(crawl, selection.kept.keys()) - listedBytes,
      prefixRule: rows.setOfRange(prefixRange(crawl, seed.page)),
      alternatives: boundary.alternatives.map((other) => {
        const { id, pageCount, evidence } = other;
        return { id, pageCount, evidence, sets: other.parts().map(sharePages) };
      }),
      explained: pageReasons(crawl, boundary, rows, mostExplanations),
      documents: documentReasons(crawl, selection, rows),
      labels: labels ? labelledRows(labels, crawl, seed, rows) : null,
      seedCells: { overrides: cellIn(overrides), labels: cellIn(labels) },
    };
  });
}

function isOverridden({ boundary: { inside }, detected }: Site): boolean {
  return inside.length !== detected.inside.length || inside.some((page, at) => page !== detected.inside[at]);
}

function labelledRows(file: LabelFile, crawl: Crawl, seed: Seed, rows: RowNumbers): SiteData["labels"] {
  // Scoring has already warned of whatever does not match.
  const { given, otherwise } = labelPages(file, crawl, seed.url, () => undefined);
  const pagesLabelled = (label: boolean): RowSet =>
    rows.setOf(union([[...given.keys()].filter((page) => given.get(page) === label)]));
  const inside = pagesLabelled(true);
  const outside = otherwise === false ? complementOf(inside, rows.columns.pageCount) : pagesLabelled(false);
  return inside.length + outside.length > 0 ? { inside, outside } : null;
}

/** By address, the other addresses whose revisits repeat its content. */
function revisitsByOriginal({ records }: Crawl): Map<number, number[]> {
  const revisits = new Map<number, number[]>();
  for (let record = 0; record < records.count; record++) {
    if (records.original(record) === NONE) continue;
    const [own, original] = [records.address(record), records.address(records.original(record))];
    if (own !== original && own !== NONE && original !== NONE) addTo(revisits, original, own);
  }
  return revisits;
}
