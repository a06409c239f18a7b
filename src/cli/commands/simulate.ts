import { DEFAULTS } from "../../boundary/method-options.js";
import {
  DEFAULT_GRAPHS,
  DEFAULT_RUNS,
  SET_NAMES,
  SETS,
  WALK_NAMES,
  type SetParameters,
} from "../../evaluate/simulation/presets.js";
import type { SimulateOptions } from "../../jobs/simulate.js";
import { counted } from "../../run/wording.js";
import { defineCommand, type Flags } from "../command.js";
import { LIST, reportFlags } from "../flags.js";
import type { Column } from "../print/table.js";

interface NumberFlag {
  type: "number";
  group: string;
  describe: string;
  defaultDescription: string;
}

const EXPERIMENT = "Experiment:";

function setting(describe: string, value: number): NumberFlag {
  return { type: "number", group: EXPERIMENT, describe, defaultDescription: String(value) };
}

function parameter(name: keyof SetParameters, describe: string): NumberFlag {
  const values = new Set(SET_NAMES.map((set) => SETS[set][name]));
  return { type: "number", group: "Generator:", describe, defaultDescription: [...values].join(", ") };
}

const flags = {
  output: {
    type: "string",
    isPath: true,
    alias: "o",
    describe: "A folder in which to write each set's first graph as a data set",
  },
  ...reportFlags,
  set: { ...LIST, choices: SET_NAMES, group: EXPERIMENT, describe: "Only these sets, with commas between them" },
  method: { ...LIST, choices: WALK_NAMES, group: EXPERIMENT, describe: "Only these methods" },
  graphs: setting("Graphs in each set", DEFAULT_GRAPHS),
  runs: setting("Runs on each graph, each with new words and a new walk", DEFAULT_RUNS),
  steps: setting("Steps of rw and ro", DEFAULTS.steps),
  "random-seed": setting("The same seed gives the same graphs and walks", DEFAULTS.randomSeed),
  "growth-steps": parameter("growthSteps", "T: steps that the web grows for"),
  links: parameter("links", "m: links that a new page is given"),
  alpha: parameter("alpha", "Chance that a step adds a page that links to no other"),
  beta: parameter("beta", "Chance that a step adds m links, and not one"),
  nu: parameter("nu", "Chance that a link is random, and not copied"),
  "site-depth": parameter("siteDepth", "Links from the home page to the site's edge"),
  "noise-depth": parameter("noiseDepth", "Links from the home page to the noise's edge"),
  "site-share": parameter("siteShare", "p: chance that a page within the site's edge is in the site"),
  "site-pages": parameter("sitePages", "Size of site that the home page is chosen to give"),
  words: parameter("words", "k: words in the pool, and in each page"),
  bias: parameter("bias", "π: chance that a word is of the page's own class"),
} as const satisfies Flags;

const TABLE_4: Column[] = [
  { name: "set", heading: "Set" },
  { name: "sitePages", heading: "Site pages", kind: "decimal" },
  { name: "siteIntraLinks", heading: "Site to site", kind: "decimal" },
  { name: "siteInterLinks", heading: "Site to noise", kind: "decimal" },
  { name: "noisePages", heading: "Noise pages", kind: "decimal" },
  { name: "noiseIntraLinks", heading: "Noise to noise", kind: "decimal" },
  { name: "noiseInterLinks", heading: "Noise to site", kind: "decimal" },
];

const TABLE_5: Column[] = [
  { name: "set", heading: "Set" },
  { name: "method", heading: "Method" },
  { name: "accuracy", heading: "Accuracy", kind: "percent" },
  { name: "accuracyVisited", heading: "On visited", kind: "percent" },
  { name: "classCoverage", heading: "Class coverage", kind: "percent" },
  { name: "noiseCoverage", heading: "Noise coverage", kind: "percent" },
  { name: "steps", heading: "Steps", kind: "count" },
  { name: "microsecondsPerStep", heading: "µs a step", kind: "decimal" },
  { name: "f1", heading: "F1", kind: "percent" },
  { name: "accuracyKeepNone", heading: "Keep none", kind: "percent" },
];

const CSV_ONLY: Column[] = ["precision", "recall", "noisePages", "accuracyVisitedKeepNone"].map((name) => ({ name }));

export default defineCommand({
  name: "simulate",
  group: "research",
  summary: "Run the random-walk paper's experiment on synthetic graphs",
  flags,
  formats: ["table", "json", "csv", "markdown", "latex"],
  examples: [
    ["$0 simulate", "Tables 4 and 5; the paper's have --runs 50"],
    ["$0 simulate --set A -o graphs", "Also write graphs/set-A, for detect and compare"],
    ["$0 simulate --set D --method rw --bias 0.6", "One walk, on pages that differ less"],
  ],
  async run(_, options) {
    const { simulate } = await import("../../jobs/simulate.js");
    const result = await simulate(options as SimulateOptions);
    const { sets, rows, graphs, runs, outputs } = result;
    return {
      result,
      blocks: () => [
        {
          title: `Table 4: pages and links, means of ${counted(graphs, "synthetic graph")}`,
          columns: TABLE_4,
          rows: sets,
        },
        {
          title: `Table 5: means of ${counted(runs, "run")} on each graph`,
          columns: TABLE_5,
          rows: rows.map((row) => ({ ...row, steps: Math.round(row.steps) })),
        },
      ],
      csv: () => ({ columns: [...TABLE_5, ...CSV_ONLY], rows }),
      notes: [
        'Accuracy counts unvisited pages as noise. "Keep none" is the accuracy of keeping no page at all.',
        ...outputs.map(({ path }) => `Wrote the data set ${path}.`),
      ],
    };
  },
});
