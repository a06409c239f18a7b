import type { SiteNode, SitesResult } from "../../jobs/sites.js";
import { counted } from "../../run/wording.js";
import { defineCommand } from "../command.js";
import { CRAWL_INPUTS, indexFlags, readFlags, reportFlags, windowFlags } from "../flags.js";
import type { Column, Table } from "../print/table.js";

const LONGEST_NAME = 50;

export default defineCommand({
  name: "sites",
  group: "collection",
  summary: "List every site in a crawl as a tree, with no seeds",
  inputs: CRAWL_INPUTS,
  flags: { ...reportFlags, ...windowFlags, ...indexFlags, ...readFlags },
  examples: [
    ["$0 sites crawl/", "See which websites a collection holds"],
    ["$0 sites crawl/ --format csv > sites.csv", "A row for each site"],
    ["$0 sites crawl/ --report sites.html", "Tick the sites that you want, and download a seed list"],
  ],
  async run(inputs, options) {
    const result = await (await import("../../jobs/sites.js")).sites(inputs, options);
    return { result, blocks: () => [outline(result)], csv: () => siteTable(result.sites) };
  },
});

function outline({ sites, pageCount }: SitesResult): Table {
  const columns: Column[] = [
    { name: "name", heading: "Site" },
    { name: "pageCount", heading: "Pages", kind: "count" },
    { name: "confidence", heading: "Confidence", kind: "percent" },
    { name: "seed", heading: "Home page" },
  ];
  const depths = new Map<number | null, number>([[null, -1]]);
  const rows = sites.map(({ id, parent, title, seed, confidence, pages }) => {
    const depth = (depths.get(parent) ?? 0) + 1;
    depths.set(id, depth);
    const branch = depth === 0 ? "" : `${"  ".repeat(depth - 1)}└ `;
    return { name: branch + shortened(title || "(no title)"), pageCount: pages.length, confidence, seed };
  });
  return { title: `${counted(sites.length, "site")} in ${counted(pageCount, "page")}`, columns, rows };
}

function shortened(name: string): string {
  const characters = Array.from(name);
  return characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

function siteTable(sites: readonly SiteNode[]): Table {
  return {
    columns: ["id", "parent", "seed", "title", "pageCount", "confidence"].map((name) => ({ name })),
    rows: sites.map((site) => ({ ...site, pageCount: site.pages.length })),
  };
}
