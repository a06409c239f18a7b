import { changesOf } from "../../diff/changes.js";
import type { SiteDiff } from "../../jobs/diff.js";
import { counted } from "../../run/wording.js";
import type { Block } from "./layouts.js";
import type { Column, Table } from "./table.js";
import { printable } from "./terminal.js";

const SHOWN_OF_EACH_KIND = 10;

/** A row for each site, then the first few pages of each kind of change. */
export function diffSummary(sites: readonly SiteDiff[]): Block[] {
  if (sites.length === 0) return [];
  return [overview(sites), ...sites.filter(({ status }) => status === "changed").map(changeLines)];
}

/** A site with no change has no row. */
export function changeTable(sites: readonly SiteDiff[]): Table {
  return {
    columns: ["seed", "change", "url", "to", "note"].map((name) => ({ name })),
    rows: sites.flatMap((site) => changesOf(site).flatMap((kind) => kind.map((row) => ({ seed: site.seed, ...row })))),
  };
}

function overview(sites: readonly SiteDiff[]): Table {
  const headings = {
    added: "Added",
    removed: "Removed",
    changed: "Changed",
    moved: "Moved",
    notCrawled: "Not crawled",
  };
  const columns: Column[] = [
    { name: "seed", heading: "Seed" },
    { name: "status", heading: "Status" },
    ...Object.entries({
      newPageCount: "Pages",
      ...headings,
      unchanged: "Unchanged",
      templateChanged: "But for template",
    }).map(([name, heading]): Column => ({ name, heading, kind: "count" })),
  ];
  const lists = Object.keys(headings) as (keyof typeof headings)[];
  const rows = sites.map((site) => ({
    ...site,
    ...Object.fromEntries(lists.map((name) => [name, site[name].length])),
  }));
  return { title: counted(sites.length, "site"), columns, rows };
}

function changeLines(site: SiteDiff): string {
  const line = (label: string, text: string): string => `  ${label.padEnd(14)}${text}`;
  const lines = changesOf(site).flatMap((kind) => {
    const unshown = kind.length - SHOWN_OF_EACH_KIND;
    return [
      ...kind
        .slice(0, SHOWN_OF_EACH_KIND)
        .map(({ change, url, to, note }) => line(change, url + (to ? ` → ${to}` : "") + (note ? ` (${note})` : ""))),
      ...(unshown > 0 ? [line("", `and ${unshown.toLocaleString("en")} more, which --format csv lists`)] : []),
    ];
  });
  return [site.seed, ...lines].map(printable).join("\n");
}
