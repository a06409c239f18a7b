import { defineCommand } from "../command.js";
import { archiveFlags, forceFlags, indexFlags, OUTPUT, readFlags } from "../flags.js";
import { removalSummary, removalTable } from "../print/removal.js";

const group = OUTPUT;

export default defineCommand({
  name: "remove",
  group: "takedown",
  summary: "Take URLs down from finished archives, and name the copies that are left",
  inputs: { name: "archive", describe: "WARC or WACZ files, or folders or bags of them" },
  flags: {
    urls: {
      type: "string",
      isPath: true,
      describe: "A file of URLs to remove, one a line; a closing * makes a prefix",
    },
    url: { type: "string", array: true, describe: "A URL or prefix to remove; repeat for more" },
    copies: { type: "boolean", describe: "Also remove the captures that hold copies, such as feeds and listings" },
    output: {
      type: "string",
      isPath: true,
      alias: "o",
      group,
      describe: "A .warc.gz, .warc or .wacz file, or a folder/ for one archive an input",
    },
    bag: { type: "boolean", group, describe: "Put each archive of the folder in a BagIt bag" },
    ...archiveFlags,
    "dry-run": { type: "boolean", group, describe: "Show what would go and what would stay, and write nothing" },
    force: { ...forceFlags.force, group },
    ...indexFlags,
    ...readFlags,
  },
  examples: [
    ["$0 remove site.wacz --urls takedown.txt --dry-run", "See what would go, and which copies would stay"],
    ["$0 remove site.wacz --urls takedown.txt --copies -o public.wacz", "Write the archive without any of it"],
  ],
  async run(inputs, { url, urls, ...options }) {
    const { remove } = await import("../../jobs/remove.js");
    const result = await remove(inputs, { ...options, urls: url, urlsFile: urls });
    return { result, blocks: () => removalSummary(result), csv: () => removalTable(result) };
  },
});
