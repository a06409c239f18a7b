import { UsageError } from "../../run/errors.js";
import { defineCommand } from "../command.js";
import { reportFlags, reviewFlags } from "../flags.js";
import { changeTable, diffSummary } from "../print/changes.js";
import { reviewList, seedFailures } from "../print/sites.js";
import { allSitesFlags, boundaryFlags, siteOptions } from "../site-flags.js";

export default defineCommand({
  name: "diff",
  group: "collection",
  summary: "Tell what changed in each seed's site between two crawls",
  inputs: { name: "crawl", describe: "the old crawl and then the new, each one file or folder" },
  flags: {
    originals: {
      type: "string",
      array: true,
      isPath: true,
      describe: "An earlier crawl that the two were deduplicated against",
    },
    ...reportFlags,
    ...reviewFlags,
    ...boundaryFlags,
    ...allSitesFlags,
  },
  examples: [
    ["$0 diff may.warc.gz june.warc.gz", "See what changed, and which sites need a look"],
    ["$0 diff may.warc.gz june.warc.gz --all-sites --format csv", "A row for each change in any site"],
    ["$0 diff may.warc.gz june.warc.gz --report changes.html", "Browse each site's changes by folder"],
  ],
  async run(inputs, options) {
    if (inputs.length !== 2) {
      throw new UsageError("Name two crawls, the old and then the new. Put a crawl of several files in a folder.");
    }
    const result = await (await import("../../jobs/diff.js")).diff(inputs[0], inputs[1], siteOptions(options));
    return {
      result,
      blocks: () => [...reviewList(result), ...diffSummary(result.sites)],
      csv: () => changeTable(result.sites),
      failures: seedFailures(result),
      sites: result.sites,
    };
  },
});
