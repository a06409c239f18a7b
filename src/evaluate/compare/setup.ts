import {
  ALGORITHM_NAMES,
  DEFAULTS,
  ENGINES,
  type AlgorithmName,
  type CustomAlgorithm,
} from "../../boundary/method-options.js";
import { checkChoice, checkNumbers, flagOf, valuesOf } from "../../boundary/option-checks.js";
import { chooseFeatures, FEATURE_NAMES, ownGroups, type FeatureChoice } from "../../boundary/page-vectors.js";
import { UsageError } from "../../run/errors.js";
import { GRID_DEFAULTS, TUNING_MEASURES, type GridOptions, type TuningMeasure } from "./comparison.js";
import type { Grid } from "./grid.js";

/** A comparison's options, checked and with their defaults. */
export interface ComparisonSetup {
  choices: FeatureChoice[];
  grid: Grid;
  /** By the name that their rows have. */
  customAlgorithms: Map<string, CustomAlgorithm>;
  tuneBy: TuningMeasure;
}

const ALGORITHMS_TAKING = {
  k: ["kmeans", "bisecting"],
  threshold: ["knn"],
  eps: ["dbscan"],
  minPoints: ["dbscan"],
} as const;

type Parameter = keyof typeof ALGORITHMS_TAKING;

export function setUpComparison(options: GridOptions): ComparisonSetup {
  const { features = [...FEATURE_NAMES, ...ownGroups(options)], tuneBy = GRID_DEFAULTS.tuneBy } = options;
  const methods = valuesOf("method", options.method ?? ALGORITHM_NAMES);
  const algorithms = methods.filter((method) => typeof method !== "function");
  const functions = methods.filter((method) => typeof method === "function");
  checkChoice("tuneBy", tuneBy, TUNING_MEASURES);
  return {
    choices: valuesOf("features", features).map((name) => chooseFeatures({ ...options, features: name })),
    grid: gridOf(algorithms, options),
    customAlgorithms: byName(functions, algorithms),
    tuneBy,
  };
}

function gridOf(algorithms: readonly AlgorithmName[], options: GridOptions): Grid {
  const { engine = DEFAULTS.engine, randomSeed = DEFAULTS.randomSeed, runs = 1 } = options;
  for (const algorithm of algorithms) checkChoice("method", algorithm, ALGORITHM_NAMES);
  checkChoice("engine", engine, ENGINES);
  checkNumbers({ randomSeed, runs });
  const given = (parameter: Parameter): number[] | undefined => parameterValues(parameter, algorithms, options);
  return {
    algorithms,
    k: given("k") ?? GRID_DEFAULTS.k,
    minPoints: given("minPoints") ?? GRID_DEFAULTS.minPoints,
    eps: given("eps"),
    threshold: given("threshold"),
    engine,
    runs,
    randomSeed,
  };
}

function parameterValues(
  parameter: Parameter,
  algorithms: readonly AlgorithmName[],
  options: GridOptions,
): number[] | undefined {
  const given = options[parameter];
  if (given === undefined) return undefined;
  if (!takesParameter(parameter, algorithms)) {
    const takers = ALGORITHMS_TAKING[parameter].join(" and ");
    throw new UsageError(`${flagOf(parameter)} applies to ${takers}, which --method leaves out.`);
  }
  const values = valuesOf(parameter, given);
  for (const value of values) checkNumbers({ [parameter]: value });
  return values;
}

/** Whether any of the algorithms takes a parameter. */
export function takesParameter(parameter: Parameter, algorithms: readonly AlgorithmName[]): boolean {
  return ALGORITHMS_TAKING[parameter].some((algorithm) => algorithms.includes(algorithm));
}

function byName(functions: readonly CustomAlgorithm[], taken: readonly string[]): Map<string, CustomAlgorithm> {
  const named = new Map<string, CustomAlgorithm>();
  for (const algorithm of functions) {
    const name = algorithm.name || "custom";
    if (named.has(name) || taken.includes(name)) {
      throw new UsageError(`Two algorithms are called "${name}". Give each function a name of its own.`);
    }
    named.set(name, algorithm);
  }
  return named;
}
