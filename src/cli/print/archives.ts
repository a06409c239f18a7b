import { DROP_REASONS, KEEP_REASONS } from "../../export/select/reasons.js";
import type { FilterResult } from "../../jobs/filter.js";
import { counted } from "../../run/wording.js";
import type { Block } from "./layouts.js";
import type { Column, Table } from "./table.js";
import { printable } from "./terminal.js";

const MEANINGS = { ...KEEP_REASONS, ...DROP_REASONS };

const CLOSE_CALLS_SHOWN = 20;

const SIZE_COLUMNS: Column[] = [
  { name: "records", heading: "Records", kind: "count" },
  { name: "bytes", heading: "Size", kind: "bytes" },
];

/** What was kept and dropped, what is missing, and where it went. */
export function filterSummary(result: FilterResult): Block[] {
  if (result.sites.length === 0) return result.rest ? [archiveTable(result)] : [];
  return [
    reasonTable(result),
    ...assetLines(result),
    ...closeCallLines(result),
    ...missingTable(result),
    archiveTable(result),
  ];
}

export function outputTable({ outputs }: Pick<FilterResult, "outputs">, withPlans: boolean): Table {
  return {
    columns: ["path", "seeds", "records", "bytes", "sha256", ...(withPlans ? ["plan"] : [])].map((name) => ({ name })),
    rows: outputs.map((output) => ({ ...output, seeds: output.seeds.join(" ") })),
  };
}

function reasonTable({ kept, dropped, reasons }: FilterResult): Table {
  const rowsFor = (wanted: string): object[] =>
    reasons.filter(({ decision }) => decision === wanted).map((row) => ({ ...row, what: `  ${MEANINGS[row.reason]}` }));
  return {
    columns: [{ name: "what", heading: "The crawl's records" }, ...SIZE_COLUMNS],
    rows: [{ what: "Kept", ...kept }, ...rowsFor("kept"), { what: "Dropped", ...dropped }, ...rowsFor("dropped")],
  };
}

function assetLines({ assets: { kept, neverCrawled, removed } }: FilterResult): string[] {
  if (kept + neverCrawled.length + removed.length === 0) return [];
  const some = (urls: string[]): string =>
    urls.length.toLocaleString("en") + (urls.length === 0 ? "" : `${urls.length > 1 ? ", such as" : ":"} ${urls[0]}`);
  const lines = [
    `Assets kept           ${kept.toLocaleString("en")}`,
    `Assets removed        ${some(removed)}`,
    `Assets never crawled  ${some(neverCrawled)}`,
  ];
  return [lines.map(printable).join("\n")];
}

function closeCallLines({ closeCalls }: FilterResult): string[] {
  if (closeCalls.length === 0) return [];
  const unshown = closeCalls.length - CLOSE_CALLS_SHOWN;
  const lines = [
    `Dropped on a close call: ${counted(closeCalls.length, "file")}. An \`in\` override keeps any that the site should have.`,
    ...closeCalls.slice(0, CLOSE_CALLS_SHOWN).map((url) => `  ${url}`),
    ...(unshown > 0 ? [`  and ${unshown.toLocaleString("en")} more, which --format json lists`] : []),
  ];
  return [lines.map(printable).join("\n")];
}

function missingTable({ missingOriginals }: FilterResult): Table[] {
  if (missingOriginals.length === 0) return [];
  const columns: Column[] = [
    { name: "seed", heading: "Seed" },
    { name: "pages", heading: "Pages affected", kind: "count" },
    { name: "emptyPages", heading: "Of them empty", kind: "count" },
    { name: "revisits", heading: "Revisits", kind: "count" },
    { name: "crawls", heading: "Missing crawl" },
  ];
  const rows = missingOriginals.map((site) => ({ ...site, crawls: site.crawls.join(", ") }));
  return [{ title: "Incomplete: revisits need a crawl that was not given. Add it to the inputs", columns, rows }];
}

export function archiveTable({ outputs, rest, dryRun }: Pick<FilterResult, "outputs" | "rest" | "dryRun">): Table {
  const isPlanned = outputs.some(({ plan, sha256 }) => plan !== undefined && sha256 === null);
  const heading = dryRun ? "Dry run: not written" : isPlanned ? "Planned: not yet written" : "Written";
  return {
    columns: [{ name: "path", heading }, ...SIZE_COLUMNS],
    rows: [...outputs, ...(rest ? [rest] : [])].map((row) => ({ ...row, path: row.path ?? "(no output named)" })),
  };
}
