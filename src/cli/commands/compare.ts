import { ALGORITHM_NAMES, type AlgorithmName } from "../../boundary/method-options.js";
import { GRID_DEFAULTS, TUNING_MEASURES } from "../../evaluate/compare/comparison.js";
import { defineCommand, type Flags } from "../command.js";
import { LIST, readFlags, reportFlags } from "../flags.js";
import { featureFlags, firstFlags, seedFlags, siteFlags, siteOptions } from "../site-flags.js";

const GRID = "The grid (repeat a flag, or separate its values by commas):";
const EXPERIMENT = "Experiment:";
const DERIVED = "eight from each group's distances";

const list = { ...LIST, group: GRID };
const numbers = { ...list, coerce: (values: string[]) => LIST.coerce(values).map(Number) };

const flags = {
  features: { ...featureFlags.features, ...list, defaultDescription: "all ten, and your own" },
  method: { ...list, describe: ALGORITHM_NAMES.join(", "), defaultDescription: "all four" },
  k: { ...numbers, describe: "For kmeans and bisecting", defaultDescription: GRID_DEFAULTS.k.join() },
  threshold: { ...numbers, describe: "For knn", defaultDescription: DERIVED },
  eps: { ...numbers, describe: "For dbscan", defaultDescription: DERIVED },
  "min-points": { ...numbers, describe: "For dbscan", defaultDescription: GRID_DEFAULTS.minPoints.join() },
  all: { type: "boolean", describe: "List every cell of the grid, and not just the best" },
  seed: {
    ...seedFlags.seed,
    group: EXPERIMENT,
    describe: "The seed of all data sets, or one for each in order",
    defaultDescription: "from dataset.json",
  },
  seeds: { ...seedFlags.seeds, group: EXPERIMENT },
  first: { ...firstFlags.first, group: EXPERIMENT },
  runs: { type: "number", group: EXPERIMENT, describe: "Random starts to average over", defaultDescription: "1" },
  "random-seed": { ...siteFlags["random-seed"], group: EXPERIMENT },
  "tune-by": {
    type: "string",
    choices: TUNING_MEASURES,
    group: EXPERIMENT,
    describe: "What makes a cell the best",
    defaultDescription: GRID_DEFAULTS.tuneBy,
  },
  engine: { ...siteFlags.engine, group: EXPERIMENT },
  weighting: featureFlags.weighting,
  stem: featureFlags.stem,
  language: featureFlags.language,
  selector: featureFlags.selector,
  ...readFlags,
  ...reportFlags,
} as const satisfies Flags;

export default defineCommand({
  name: "compare",
  group: "research",
  summary: "Score feature groups against algorithms on labelled data sets",
  inputs: {
    name: "dataset",
    describe: "Folders with archives, labels.csv and perhaps a dataset.json that names the seed",
  },
  flags,
  formats: ["table", "json", "csv", "markdown", "latex"],
  examples: [
    ["$0 compare chemistry history", "Tables 1 and 2, and leave-one-out scores"],
    ["$0 compare chemistry --features url,url+title --k 4 --runs 10", "Part of the grid, from ten random starts"],
    ['$0 compare chemistry --selector "menu=nav a" --format latex', "With a group of your own"],
  ],
  async run(inputs, { all = false, ...options }) {
    const { compare } = await import("../../jobs/compare.js");
    const { comparisonBlocks, comparisonCsv } = await import("../print/comparison.js");
    const method = options.method as AlgorithmName[] | undefined;
    const result = await compare(inputs, { ...siteOptions(options), method });
    const brief = { ...result, datasets: result.datasets.map((dataset) => ({ ...dataset, cells: undefined })) };
    return {
      result: all ? result : brief,
      blocks: () => comparisonBlocks(result, all),
      csv: () => comparisonCsv(result, all),
    };
  },
});
