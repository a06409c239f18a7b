import { basename } from "node:path";
import { findTraps, type TrapKind } from "../boundary/traps.js";
import { range } from "../cluster/matrix.js";
import { givenRows } from "../labels/given-overrides.js";
import { counted } from "../run/wording.js";
import type { BoundaryData } from "./data.js";
import { htmlDocument } from "./document.js";
import { lendingFolders } from "./lending-folders.js";
import { pageRows } from "./page-rows.js";
import { sitesData, type Findings } from "./site-data.js";

const TRAP_REASONS: Record<TrapKind, string> = {
  calendar: "a calendar",
  "repeating path": "a path that repeats itself",
  flood: "many addresses with few titles",
};

/** The page on which a person sees each boundary and corrects it. */
export function boundaryReport(findings: Findings): Promise<string> {
  const { crawl, sites, failedSeeds, overrides } = findings;
  const rows = pageRows(crawl);
  const data: BoundaryData = {
    files: [...new Set(crawl.sources.map(({ path }) => path))].map((path) => basename(path)),
    bytes: crawl.sources.reduce((bytes, { size }) => bytes + size, 0),
    pages: rows.columns,
    ...sitesData(findings, rows),
    failedSeeds: failedSeeds.map(({ message }) => message),
    traps: findTraps(crawl, range(crawl.pages.count)).map(({ pattern, kind, pages }) => ({
      pattern,
      reason: TRAP_REASONS[kind],
      pages: rows.runs(pages),
    })),
    overrides: { given: givenRows(overrides), lendingFolders: lendingFolders(crawl) },
  };
  return htmlDocument("boundary", sites.length === 1 ? sites[0].seed.url : counted(sites.length, "site"), data);
}
