import type { Detection, SiteResult } from "../../jobs/describe-sites.js";
import { REVIEW_CODES } from "../../review/codes.js";
import { counted } from "../../run/wording.js";
import type { Block } from "./layouts.js";
import type { ReviewedSite } from "./outcome.js";
import { percent, SCORE_COLUMNS, type Column, type Table } from "./table.js";
import { printable } from "./terminal.js";

/** The sites that need a look. Then one site in full, or a row for each of several. */
export function siteSummary({ sites, pageCount, failedSeeds }: Detection): Block[] {
  if (sites.length === 0) return reviewList({ sites, failedSeeds });
  if (sites.length > 1) return [...reviewList({ sites, failedSeeds }), overview(sites, pageCount)];
  const [site] = sites;
  return [
    ...reviewList({ sites, failedSeeds }),
    headline(site, pageCount),
    ...alternativeTable(site),
    ...scoreTable(site),
  ];
}

/** The sites with the gravest reasons first, and before them the seeds that have no page at all. */
export function reviewList(result: { sites: readonly ReviewedSite[] } & Pick<Detection, "failedSeeds">): string[] {
  const dead = result.failedSeeds.map(({ seed, message }): ReviewedSite => ({
    seed,
    review: [{ code: "no-site", message }],
  }));
  const sites = [...dead, ...result.sites];
  const gravity = ({ review }: ReviewedSite): number => REVIEW_CODES.indexOf(review[0].code);
  const flagged = sites.filter(({ review }) => review.length > 0).sort((a, b) => gravity(a) - gravity(b));
  if (flagged.length === 0) return [];
  const lines = flagged.flatMap(({ seed, review }) => [
    `  ${seed}`,
    ...review.map(({ code, message }) => `    ${code}: ${message}`),
  ]);
  const heading =
    sites.length === 1 ? "Needs a look" : `Needs a look: ${flagged.length} of ${counted(sites.length, "site")}`;
  return [[heading, ...lines].map(printable).join("\n")];
}

export function seedFailures({ failedSeeds }: Pick<Detection, "failedSeeds">): string[] {
  return failedSeeds.map(({ message }) => message);
}

function headline(site: SiteResult, pageCount: number): string {
  const { seed, seedPage, method, parameters, confidence, evidence, walk, pages } = site;
  const settings = Object.entries(parameters).map(([name, value]) => `, ${name} ${rounded(value)}`);
  const lines = [
    `Seed        ${seed}${seedPage === seed ? "" : ` → ${seedPage}`}`,
    `Site        ${pages.length.toLocaleString("en")} of ${counted(pageCount, "page")}; ${versusPrefix(site)}`,
    `Method      ${method}${settings.join("")}`,
    ...(walk ? [`Walk        ${counted(walk.steps, "step")}, ${percent(walk.visitedShare)} of pages visited`] : []),
    ...(confidence === null ? [] : [`Confidence  ${percent(confidence)}`]),
    ...evidence.map((line, index) => (index === 0 ? "Evidence" : "").padEnd(12) + line),
  ];
  return lines.map(printable).join("\n");
}

function rounded(value: number | string | boolean): string {
  return String(typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value);
}

function versusPrefix({ versusPrefix: { added, removed } }: SiteResult): string {
  const differences = [
    ...(added > 0 ? [`miss ${added.toLocaleString("en")} of them`] : []),
    ...(removed > 0 ? [`let in ${counted(removed, "outside page")}`] : []),
  ];
  return `the prefix rule would ${differences.join(" and ") || "give the same"}`;
}

function alternativeTable({ alternatives, pages }: SiteResult): Table[] {
  if (alternatives.length === 0) return [];
  const columns: Column[] = [
    { name: "id", heading: "Id", kind: "count" },
    { name: "pageCount", heading: "Pages", kind: "count" },
    { name: "extent", heading: "Extent" },
    { name: "evidence", heading: "Evidence" },
  ];
  const rows = alternatives.map(({ id, pageCount, evidence }) => ({
    id,
    pageCount,
    extent: ["narrower", "as large", "wider"][Math.sign(pageCount - pages.length) + 1],
    evidence: evidence.at(0),
  }));
  return [{ title: "Other boundaries (take one with --alternative ID)", columns, rows }];
}

function scoreTable({ method, scores, baselines }: SiteResult): Table[] {
  if (!scores || !baselines) return [];
  const rows = [
    { boundary: `this one (${method})`, ...scores },
    { boundary: "prefix rule", ...baselines.prefix },
    { boundary: "keep all", ...baselines.keepAll },
    { boundary: "keep none", ...baselines.keepNone },
  ];
  return [
    { title: "Against the labels", columns: [{ name: "boundary", heading: "Boundary" }, ...SCORE_COLUMNS], rows },
  ];
}

function overview(sites: readonly SiteResult[], pageCount: number): Table {
  const columns: Column[] = [
    { name: "seed", heading: "Seed" },
    { name: "pageCount", heading: "Pages", kind: "count" },
    { name: "confidence", heading: "Confidence", kind: "percent" },
    { name: "added", heading: "Beyond prefix", kind: "count" },
    { name: "removed", heading: "Cut from prefix", kind: "count" },
    ...(sites.some(({ scores }) => scores) ? SCORE_COLUMNS : []),
  ];
  const rows = sites
    .toSorted((a, b) => (a.confidence ?? 1) - (b.confidence ?? 1))
    .map((site) => ({ ...site, ...site.versusPrefix, ...site.scores, pageCount: site.pages.length }));
  return {
    title: `${counted(sites.length, "site")} in ${counted(pageCount, "page")}, the doubtful first`,
    columns,
    rows,
  };
}
