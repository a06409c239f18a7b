import { basename } from "node:path";
import { findTraps, type TrapKind } from "../boundary/traps.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { rowsOf } from "../labels/override-rows.js";
import { addTo, entryOf } from "../run/collections.js";
import { range } from "../run/matrix.js";
import { counted } from "../run/wording.js";
import type { BoundaryData, SetId } from "./data.js";
import { documentTies } from "./document-ties.js";
import { htmlDocument, withoutFolders } from "./document.js";
import { Rows } from "./rows.js";
import type { Runs } from "./runs.js";
import { sitesData, type Findings } from "./site-data.js";

const TRAP_REASONS: Record<TrapKind, string> = {
  calendar: "a calendar",
  "repeating path": "a path that repeats itself",
  flood: "many addresses with few titles",
};

/** The page on which a person sees each boundary and corrects it. */
export function boundaryReport(findings: Findings): Promise<string> {
  const { crawl, failedSeeds, overrides, labels } = findings;
  const rows = new Rows(crawl, !findings.pagesOnly);
  const sets: Runs[] = [];
  const ids = new Map<string, SetId>();
  const share = (runs: Runs): SetId => entryOf(ids, runs.join(), () => sets.push(runs) - 1);
  const sites = sitesData(findings, rows, share);
  const data: BoundaryData = {
    files: [...new Set(crawl.sources.map(({ path }) => path))].map((path) => basename(path)),
    bytes: crawl.sources.reduce((bytes, { size }) => bytes + size, 0),
    rows: rows.columns,
    ...documentTies(crawl, rows, share),
    originals: [...revisitsByOriginal(crawl)].flatMap(([original, revisits]) =>
      rows.at(original).map((row): [number, SetId] => [row, share(rows.runsAt(revisits))]),
    ),
    sites,
    sets,
    failedSeeds: failedSeeds.map(({ message }) => message),
    warnings: withoutFolders(findings.warnings),
    traps: findTraps(crawl, range(crawl.pages.count)).map(({ pattern, kind, pages }) => ({
      pattern,
      reason: TRAP_REASONS[kind],
      pages: rows.runs(pages),
    })),
    overrides: rowsOf(overrides),
    labels: labels ? { given: rowsOf(labels), isPlain: labels.plain } : null,
  };
  return htmlDocument("boundary", sites.length === 1 ? sites[0].seed : counted(sites.length, "site"), data);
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
