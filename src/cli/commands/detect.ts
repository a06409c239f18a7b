import type { SiteResult } from "../../jobs/describe-sites.js";
import { defineCommand } from "../command.js";
import { CRAWL_INPUTS, reportFlags, reviewFlags } from "../flags.js";
import { seedFailures, siteSummary } from "../print/sites.js";
import type { Table } from "../print/table.js";
import { printable } from "../print/terminal.js";
import { firstFlags, labelFlags, siteFlags, siteOptions } from "../site-flags.js";

export default defineCommand({
  name: "detect",
  group: "site",
  summary: "Find which pages form each seed's site",
  inputs: CRAWL_INPUTS,
  flags: {
    "save-overrides": {
      type: "string",
      isPath: true,
      describe: "Write the shortest overrides that give this boundary, for the next crawl too",
    },
    ...reviewFlags,
    ...siteFlags,
    ...labelFlags,
    ...firstFlags,
    ...reportFlags,
  },
  examples: [
    ["$0 detect crawl.warc.gz --report site.html", "Find the site, and draw it"],
    ["$0 detect crawl/ --seed www.example.edu/chemistry/ --format csv", "List every page, in or out"],
    ["$0 detect crawl.warc.gz --method bisecting --k 4 --labels labels.csv", "Score the 2010 paper's method"],
  ],
  async run(inputs, options, format) {
    const { detect } = await import("../../jobs/detect.js");
    const result = await detect(inputs, { ...siteOptions(options), outsidePages: format === "csv" });
    // A row says whose it is whenever the run has other seeds, so that it cannot correct their sites by mistake.
    const severalSeeds = result.sites.length + result.failedSeeds.length > 1 || options.only !== undefined;
    return {
      result,
      blocks: () => siteSummary(result),
      csv: () => verdictTable(result.sites, severalSeeds),
      notes: options.saveOverrides === undefined ? [] : [`Wrote the overrides ${options.saveOverrides}.`],
      failures: seedFailures(result),
      sites: result.sites,
    };
  },
});

/** In the form that --labels and --overrides take back. */
function verdictTable(sites: readonly SiteResult[], withSeed: boolean): Table {
  const names = ["url", "label", "score", "reason", "title", ...(withSeed ? ["seed"] : [])];
  return { columns: names.map((name) => ({ name })), rows: verdictRows(sites) };
}

function* verdictRows(sites: readonly SiteResult[]): Generator<object> {
  for (const { seed, pages, outsidePages = [] } of sites) {
    for (const page of pages) yield { ...page, url: matchable(page.url), label: "in", seed };
    for (const page of outsidePages) yield { ...page, url: matchable(page.url), label: "out", seed };
  }
}

/** Escaped for a terminal, a control character would make the URL another's. Escaped as URLs are, it does not. */
function matchable(url: string): string {
  return printable(url) === url ? url : (URL.parse(url)?.href ?? url);
}
