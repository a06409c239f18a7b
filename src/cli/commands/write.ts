import { defineCommand } from "../command.js";
import { forceFlags } from "../flags.js";
import { archiveTable, outputTable } from "../print/archives.js";

export default defineCommand({
  name: "write",
  group: "collection",
  summary: "Write the archives that filter --plan has planned",
  inputs: { name: "plan", describe: "Plan files, or folders of them" },
  flags: forceFlags,
  examples: [
    ["$0 filter crawl/ --seeds seeds.txt -o sites/ --plan plans/", "Decide once, with the whole crawl in view"],
    ["$0 write plans/", "Then copy the records, with the memory for one site"],
  ],
  async run(inputs, options) {
    const result = await (await import("../../jobs/write.js")).write(inputs, options);
    return { result, blocks: () => [archiveTable({ ...result, dryRun: false })], csv: () => outputTable(result, true) };
  },
});
