import type { BuildIndexResult } from "../../jobs/build-index.js";
import { defineCommand } from "../command.js";
import { CRAWL_INPUTS, readFlags } from "../flags.js";
import type { Table } from "../print/table.js";

export default defineCommand({
  name: "index",
  group: "collection",
  summary: "Scan a crawl once, so that later commands can take --index",
  inputs: CRAWL_INPUTS,
  flags: {
    output: { type: "string", isPath: true, alias: "o", demandOption: true, describe: "The folder for the shards" },
    ...readFlags,
  },
  examples: [
    ["$0 index crawl/ -o crawl-index", "Scan the files that are new or have changed"],
    ["$0 detect crawl/ --index crawl-index", "Then find sites without opening an archive"],
  ],
  async run(inputs, options) {
    const { buildIndex } = await import("../../jobs/build-index.js");
    const result = await buildIndex(inputs, options);
    return { result, blocks: () => [shardTable(result)], csv: () => shardTable(result) };
  },
});

function shardTable({ shards }: BuildIndexResult): Table {
  return {
    columns: [
      { name: "input", heading: "Input" },
      { name: "records", heading: "Records", kind: "count" },
      { name: "bytes", heading: "Shard", kind: "bytes" },
      { name: "built", heading: "Built now" },
    ],
    rows: shards,
  };
}
