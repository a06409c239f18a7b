import { basename, resolve } from "node:path";
import {
  GRID_DEFAULTS,
  type Comparison,
  type ComparisonMean,
  type ComparisonRow,
  type DatasetComparison,
  type GridOptions,
} from "../evaluate/compare/comparison.js";
import { takesParameter, type ComparisonSetup } from "../evaluate/compare/setup.js";
import { mean } from "../evaluate/scores.js";
import type { Warning } from "../run/run.js";
import type { Cell, ComparisonData, DatasetData, Results } from "./chart-data.js";
import { describeSettings, type Setting } from "./experiment-settings.js";
import { htmlPage } from "./html.js";

/** What a comparison was asked for, of which its result holds only part. */
interface ComparisonRequest extends Pick<GridOptions, "selectors" | "customGroups"> {
  setup: ComparisonSetup;
  seeds: readonly string[];
  first?: number | undefined;
}

/** For each data set, the heat map of feature groups against algorithms, and score against k. */
export function comparisonReport(
  comparison: Comparison,
  request: ComparisonRequest,
  warningsOfEach: readonly (readonly Warning[])[],
): Promise<string> {
  const { tuneBy, runs, datasets } = comparison;
  const folders = datasets.map(({ name }) => (name.startsWith("-") ? `./${name}` : name));
  const { settings, command } = describeSettings(["compare", ...folders], settingsOf(comparison, request));
  const hasFunctions = request.setup.customAlgorithms.size + Object.keys(request.customGroups ?? {}).length > 0;
  const data: ComparisonData = {
    experiment: "compare",
    settings: [{ name: "Data sets", value: datasets.map(({ name }) => name).join(", ") }, ...settings],
    command: hasFunctions ? null : command,
    warnings: datasets.flatMap(({ name }, position) => underName(name, warningsOfEach[position])),
    tuneBy,
    runs,
    datasets: datasets.map(datasetData),
    means: datasets.length > 1 ? meanResults(comparison) : null,
  };
  return htmlPage("charts", "Feature groups against algorithms", data);
}

function settingsOf(
  comparison: Comparison,
  { setup, seeds, first, selectors = {}, customGroups = {} }: ComparisonRequest,
): Setting[] {
  const { choices, grid, customAlgorithms } = setup;
  const derived = `quantiles ${GRID_DEFAULTS.quantiles.join(", ")} of each group's distances`;
  const parameters = [
    { name: "k", option: "k", value: grid.k },
    { name: "threshold", option: "threshold", value: grid.threshold, otherwise: derived },
    { name: "eps", option: "eps", value: grid.eps, otherwise: derived },
    { name: "minPoints", option: "minPoints", value: grid.minPoints },
  ] as const;
  const definitions = Object.entries(selectors).map((definition) => definition.join("="));
  return [
    { name: "Feature groups", option: "features", value: choices.map(({ features }) => features) },
    { name: "Selectors", option: "selectors", value: { each: definitions } },
    { name: "Groups made by functions", option: "customGroups", value: { each: Object.keys(customGroups) } },
    { name: "Algorithms", option: "method", value: [...grid.algorithms, ...customAlgorithms.keys()] },
    ...parameters.filter(({ option }) => takesParameter(option, grid.algorithms)),
    { name: "Tuned by", option: "tuneBy", value: comparison.tuneBy },
    { name: "Weighting", option: "weighting", value: comparison.weighting },
    { name: "Stemming", option: "stem", value: comparison.stem, otherwise: "no" },
    { name: "Language", option: "language", value: comparison.language, otherwise: "en" },
    { name: "Seeds given", option: "seed", value: { each: seeds } },
    { name: "Pages, breadth-first", option: "first", value: first, otherwise: "all" },
    { name: "Random starts", option: "runs", value: grid.runs },
    { name: "Random seed", option: "randomSeed", value: grid.randomSeed },
    { name: "Engine", option: "engine", value: grid.engine },
  ];
}

/** A report is passed on, so it has no paths. But every data set has a labels.csv, so it must say whose is meant. */
function underName(dataset: string, warnings: readonly Warning[]): Warning[] {
  return warnings.map(({ file = dataset, ...warning }) => {
    const name = basename(resolve(file));
    return { ...warning, file: name === basename(resolve(dataset)) ? dataset : `${dataset}/${name}` };
  });
}

function datasetData(dataset: DatasetComparison): DatasetData {
  const { name, seed, pageCount, inSiteCount, tuned, best, labelFree, leaveOneOut, cells } = dataset;
  return {
    name,
    seed,
    pageCount,
    inSiteCount,
    tuned: tuned.map(cellOf),
    best: cellOf(best[0]),
    leaveOneOut: leaveOneOut && cellOf(leaveOneOut),
    labelFree: labelFree.map(cellOf),
    byK: cells
      .filter(({ parameters }) => "k" in parameters)
      .sort((a, b) => a.parameters.k - b.parameters.k)
      .map(cellOf),
  };
}

function meanResults({ means, tuneBy }: Comparison): Results {
  const tuned = means.filter(({ features }) => features !== null);
  const groupMean = ({ features }: ComparisonMean): number =>
    mean(tuned.filter((other) => other.features === features).map(({ scores }) => scores[tuneBy]));
  const [best, leaveOneOut] = means.filter(({ features, labelTuned }) => features === null && labelTuned).map(cellOf);
  return {
    tuned: tuned.toSorted((a, b) => groupMean(b) - groupMean(a)).map(cellOf),
    best,
    leaveOneOut,
    labelFree: means.filter(({ labelTuned }) => !labelTuned).map(cellOf),
  };
}

function cellOf({
  features,
  method,
  parameters = {},
  scores,
  spread = null,
}: ComparisonMean & Partial<ComparisonRow>): Cell {
  return { features, method, parameters, scores, spread };
}
