import { CRAWLER_NAMES } from "../../export/scope/crawlers/names.js";
import type { ScopeResult } from "../../jobs/scope.js";
import { counted } from "../../run/wording.js";
import { defineCommand } from "../command.js";
import { CRAWL_INPUTS } from "../flags.js";
import { allSitesFlags, siteFlags, siteOptions } from "../site-flags.js";

export const scopeCommand = defineCommand({
  name: "scope",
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
  async run(inputs, options) {
    const { scope } = await import("../../jobs/scope.js");
    const result = await scope(inputs, { ...siteOptions(options), for: options.for });
    const lines = options.uncaptured ? result.uncaptured : [result.config];
    return {
      result,
      blocks: () => (lines.length > 0 ? [lines.join("\n")] : []),
      notes: [...(options.uncaptured ? [] : await trialNotes(result)), ...patchNotes(result, options.uncaptured)],
      failures: result.failedSeeds.map(({ message }) => message),
    };
  },
});

async function trialNotes({ trial }: ScopeResult): Promise<string[]> {
  const [{ default: bytes }, { percent }] = await Promise.all([import("pretty-bytes"), import("../print/table.js")]);
  const { sitePages, wronglyAdmitted, missed, savedBytes, crawlBytes } = trial;
  return [
    `On this crawl, the rules wrongly admit ${counted(wronglyAdmitted.length, "page")}, ` +
      `miss ${missed.length} of the site's ${counted(sitePages, "page")}, ` +
      `and save ${bytes(savedBytes)} of ${bytes(crawlBytes)} (${percent(savedBytes / crawlBytes)}).`,
  ];
}

function patchNotes({ uncaptured }: ScopeResult, isListed = false): string[] {
  const count = `The crawl never captured ${counted(uncaptured.length, "in-site link")}`;
  if (isListed) return [`${count}.`];
  return uncaptured.length > 0 ? [`${count}, which --uncaptured lists.`] : [];
}
