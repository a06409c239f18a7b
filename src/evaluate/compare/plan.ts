import { chooseFeatures, FEATURE_NAMES, ownGroups } from "../../boundary/feature-choice.js";
import { ALGORITHM_NAMES, DEFAULTS, ENGINES, type CustomAlgorithm } from "../../boundary/method-options.js";
import type { FeatureChoice } from "../../boundary/page-vectors.js";
import { checkChoice, checkNumbers, flagOf } from "../../boundary/parameters.js";
import { UsageError } from "../../run/errors.js";
import { TUNING_MEASURES, type TuningMeasure } from "./comparison.js";
import type { Grid } from "./grid.js";
import { GRID_DEFAULTS, type GridOptions } from "./options.js";

/** A comparison's options, checked and with their defaults. */
export interface Plan {
  choices: FeatureChoice[];
  grid: Grid;
  /** By the name that their rows have. */
  customAlgorithms: Map<string, CustomAlgorithm>;
  tuneBy: TuningMeasure;
}

/** The algorithms that read each parameter. */
const READERS = { k: ["kmeans", "bisecting"], threshold: ["knn"], eps: ["dbscan"], minPoints: ["dbscan"] } as const;

export function planComparison(options: GridOptions): Plan {
  const { features = [...FEATURE_NAMES, ...ownGroups(options)], method = ALGORITHM_NAMES, eps, threshold } = options;
  const { k = GRID_DEFAULTS.k, minPoints = GRID_DEFAULTS.minPoints, tuneBy = GRID_DEFAULTS.tuneBy } = options;
  const { engine = DEFAULTS.engine, randomSeed = DEFAULTS.randomSeed, runs = 1 } = options;
  const algorithms = distinct(method).filter((algorithm) => typeof algorithm === "string");

  for (const [option, values] of Object.entries({ features, method, k, threshold, eps, minPoints })) {
    if (values?.length === 0) throw new UsageError(`${flagOf(option)} needs at least one value.`);
  }
  for (const algorithm of algorithms) checkChoice("method", algorithm, ALGORITHM_NAMES);
  for (const option of Object.keys(READERS) as (keyof typeof READERS)[]) {
    if (options[option] === undefined || READERS[option].some((reader) => algorithms.includes(reader))) continue;
    throw new UsageError(`${flagOf(option)} applies to ${READERS[option].join(" and ")}, which --method leaves out.`);
  }
  checkChoice("engine", engine, ENGINES);
  checkChoice("tuneBy", tuneBy, TUNING_MEASURES);
  checkNumbers(options);

  return {
    choices: distinct(features).map((name) => chooseFeatures({ ...options, features: name })),
    grid: { algorithms, k: distinct(k), minPoints: distinct(minPoints), eps, threshold, engine, runs, randomSeed },
    customAlgorithms: byName(
      distinct(method).filter((algorithm) => typeof algorithm === "function"),
      algorithms,
    ),
    tuneBy,
  };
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

function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Set(values)];
}
