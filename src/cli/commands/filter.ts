import { defineCommand } from "../command.js";
import { archiveFlags, CRAWL_INPUTS, forceFlags, OUTPUT, reportFlags, reviewFlags } from "../flags.js";
import { filterSummary, outputTable } from "../print/archives.js";
import { seedFailures, siteSummary } from "../print/sites.js";
import { allSitesFlags, labelFlags, siteFlags, siteOptions } from "../site-flags.js";

const group = OUTPUT;

export default defineCommand({
  name: "filter",
  group: "site",
  summary: "Write each seed's site as an archive of its own",
  inputs: CRAWL_INPUTS,
  flags: {
    output: {
      type: "string",
      isPath: true,
      alias: "o",
      group,
      describe: "A .warc.gz, .warc or .wacz file, or a folder/ for one archive a seed",
    },
    wacz: { type: "boolean", group, describe: "Fill the folder with WACZ files" },
    bag: { type: "boolean", group, describe: "Put each archive of the folder in a BagIt bag, with its ledger" },
    "pages-only": { type: "boolean", group, describe: "Leave out assets and documents" },
    ...archiveFlags,
    ledger: {
      type: "string",
      isPath: true,
      group,
      describe: "List every record as kept or dropped, and why, in this CSV file",
    },
    rest: { type: "string", isPath: true, group, describe: "Write the dropped records to this .warc.gz or .warc file" },
    "dry-run": { type: "boolean", group, describe: "Show counts and sizes, and write no archive" },
    plan: {
      type: "string",
      isPath: true,
      group,
      describe: "In place of each archive, put a plan in this folder, for sitecarve write",
    },
    report: { ...reportFlags.report, group },
    force: { ...forceFlags.force, group },
    ...reviewFlags,
    ...siteFlags,
    ...allSitesFlags,
    ...labelFlags,
  },
  examples: [
    ["$0 filter crawl.warc.gz -o site.wacz", "Write the site, ready to replay"],
    ["$0 filter crawl/ --seeds seeds.txt -o sites/", "Write an archive for each seed"],
    ["$0 filter crawl/ --all-sites -o all/", "Split a collection into its websites"],
    ["$0 filter crawl/ --dry-run --ledger ledger.csv", "See what would be kept, and why"],
  ],
  async run(inputs, options) {
    const result = await (await import("../../jobs/filter.js")).filter(inputs, siteOptions(options));
    const { plan } = options;
    return {
      result,
      blocks: () => [...siteSummary(result), ...filterSummary(result)],
      csv: () => outputTable(result, plan !== undefined),
      notes: plan === undefined ? [] : [`Wrote the plans to ${plan}. Give them to sitecarve write.`],
      failures: seedFailures(result),
      sites: result.sites,
    };
  },
});
