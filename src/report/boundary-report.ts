import { basename } from "node:path";
import { findTraps, type TrapKind } from "../boundary/traps.js";
import { rowsOf } from "../labels/override-rows.js";
import { entryOf } from "../run/collections.js";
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
