import prettyBytes from "pretty-bytes";
import { CRAWLER_NAMES } from "../../export/scope/crawlers/crawler.js";
import type { ScopeResult } from "../../jobs/scope.js";
import { counted } from "../../run/wording.js";
import { defineCommand } from "../command.js";
import { CRAWL_INPUTS } from "../flags.js";
import { seedFailures } from "../print/sites.js";
import { percent } from "../print/table.js";
import { allSitesFlags, siteFlags, siteOptions } from "../site-flags.js";

export default defineCommand({
  name: "scope",
  group: "site",
  summary: "Write rules that keep the next crawl inside the boundary",
  inputs: CRAWL_INPUTS,
  flags: {
    for: { type: "string", choices: CRAWLER_NAMES, demandOption: true, describe: "The crawler to write rules for" },
    uncaptured: { type: "boolean", describe: "Print the in-site links that were never captured, as a seed list" },
    ...siteFlags,
    ...allSitesFlags,
  },
  formats: ["table", "json"],
  examples: [
    ["$0 scope crawl/ --for heritrix > seeds.txt", "A seed list with SURT rules"],
    ["$0 scope crawl.wacz --for browsertrix > config.yaml", "A file for --config"],
    ["$0 scope crawl.warc.gz --for wget --uncaptured > patch.txt", "Seeds for a patch crawl"],
  ],
  async run(inputs, { uncaptured, ...options }) {
    const { scope } = await import("../../jobs/scope.js");
    const result = await scope(inputs, { ...siteOptions(options), for: options.for });
    const failures = seedFailures(result);
    // With no seed, there are no rules to show.
    if (result.trial.sitePages === 0 && failures.length > 0) return { result, blocks: () => [], failures };
    const lines = uncaptured ? result.uncaptured : [result.config];
    return {
      result,
      blocks: () => (lines.length > 0 ? [lines.join("\n")] : []),
      notes: [...(uncaptured ? [] : trialNotes(result)), ...patchNotes(result, uncaptured)],
      failures,
    };
  },
});

function trialNotes({ trial }: ScopeResult): string[] {
  const { sitePages, wronglyAdmitted, missed, savedBytes, crawlBytes } = trial;
  return [
    `On this crawl, the rules wrongly admit ${counted(wronglyAdmitted.length, "page")}, ` +
      `miss ${missed.length} of the site's ${counted(sitePages, "page")}, ` +
      `and save ${prettyBytes(savedBytes)} of ${prettyBytes(crawlBytes)} (${percent(savedBytes / crawlBytes)}).`,
  ];
}

function patchNotes({ uncaptured }: ScopeResult, isListed = false): string[] {
  const count = `The crawl never captured ${counted(uncaptured.length, "in-site link")}`;
  if (isListed) return [`${count}.`];
  return uncaptured.length > 0 ? [`${count}, which --uncaptured lists.`] : [];
}
