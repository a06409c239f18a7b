import type { FeaturesResult } from "../../jobs/features.js";
import { counted } from "../../run/wording.js";
import { defineCommand } from "../command.js";
import { CRAWL_INPUTS, forceFlags, indexFlags, readFlags } from "../flags.js";
import type { Column, Table } from "../print/table.js";
import { featureFlags, firstFlags, seedFlags, siteOptions } from "../site-flags.js";

const GROUP_COLUMNS: Column[] = [
  { name: "name", heading: "Group" },
  { name: "tokenCount", heading: "Distinct tokens", kind: "count" },
  { name: "pageCount", heading: "Pages with any", kind: "count" },
  { name: "valueCount", heading: "Values", kind: "count" },
];

export default defineCommand({
  name: "features",
  group: "research",
  summary: "Export the pages' feature vectors and link graph",
  inputs: CRAWL_INPUTS,
  flags: {
    output: {
      type: "string",
      isPath: true,
      alias: "o",
      describe: "A .jsonl, .mtx or .graphml file, or a folder/ for all three",
    },
    ...forceFlags,
    ...firstFlags,
    ...seedFlags,
    seed: { ...seedFlags.seed, describe: "Where --first starts" },
    ...featureFlags,
    ...readFlags,
    ...indexFlags,
  },
  examples: [
    ["$0 features crawl.warc.gz -o vectors/", "JSON Lines, Matrix Market and GraphML"],
    ["$0 features crawl.warc.gz --features text --stem -o text.mtx", "Stemmed words, for SciPy"],
    ["$0 features crawl.warc.gz --features title --format csv", "A row for each word of each title"],
  ],
  async run(inputs, options, format) {
    const { features } = await import("../../jobs/features.js");
    const result = await features(inputs, siteOptions(options));
    const { pageCount, groups, outputs } = result;
    const summary = {
      title: `${result.features}: ${counted(pageCount, "page")}`,
      columns: GROUP_COLUMNS,
      rows: groups,
    };
    const hint = "For the vectors themselves, add -o FOLDER/, --format json or --format csv.";
    return {
      result,
      blocks: () => [summary],
      csv: () => (result.pages ? valuesTable(result) : summary),
      notes: result.pages && format === "table" ? [hint] : outputs.map(({ path }) => `Wrote ${path}.`),
    };
  },
});

function valuesTable({ pages = [], vocabulary = [] }: FeaturesResult): Table {
  function* rows(): Generator<object> {
    for (const { url, columns, values } of pages) {
      yield* columns.map((column, at) => ({ url, ...vocabulary[column], value: values[at] }));
    }
  }
  return { columns: ["url", "group", "token", "value"].map((name) => ({ name })), rows: rows() };
}
