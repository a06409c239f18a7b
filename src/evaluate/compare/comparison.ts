// The options and the result of `compare`, with no heavy import, so that `--help` can read the defaults.
//
// setup.ts checks the options, and dataset.ts opens the data sets. score-dataset.ts scores each of them, by running the
// grid of algorithms and parameters (grid.ts) on every feature group. tables.ts then picks the best cells.
import type { AlgorithmName, CustomAlgorithm, EngineName, FeatureOptions } from "../../boundary/method-options.js";
import type { OneOrMore } from "../../boundary/option-checks.js";
import type { VectorSettings } from "../../boundary/page-vectors.js";
import type { Scores } from "../scores.js";

export const GRID_DEFAULTS = {
  k: [2, 3, 4, 5, 6, 7, 8, 9],
  minPoints: [1, 3, 5],
  /** Of the distances from pages to their neighbours, those of 0 aside. Each gives an `eps` or `threshold` to try. */
  quantiles: [0, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99],
  tuneBy: "accuracy",
} as const;

/** The measures that parameters can be tuned by. The paper's is accuracy. */
export const TUNING_MEASURES = ["accuracy", "f1"] as const;

export type TuningMeasure = (typeof TUNING_MEASURES)[number];

/** An option that takes one value or a list narrows the grid to those values. */
export interface GridOptions extends Omit<FeatureOptions, "features"> {
  /** Groups, or groups joined by `+`. Default: the paper's ten, and your own. */
  features?: OneOrMore<string> | undefined;
  /** Default: the paper's four. A function of your own is listed under its name. */
  method?: OneOrMore<AlgorithmName | CustomAlgorithm> | undefined;
  /** Default: 2 to 9. */
  k?: OneOrMore<number> | undefined;
  /** Default: eight values from each group's own distances. */
  threshold?: OneOrMore<number> | undefined;
  /** Default: eight values from each group's own distances. */
  eps?: OneOrMore<number> | undefined;
  /** Default: 1, 3 and 5. */
  minPoints?: OneOrMore<number> | undefined;
  engine?: EngineName | undefined;
  /** How many random starts to average over. Default: 1. */
  runs?: number | undefined;
  randomSeed?: number | undefined;
  /** What makes one cell better than another. Default: `accuracy`, as in the paper. */
  tuneBy?: TuningMeasure | undefined;
}

export interface Comparison extends VectorSettings {
  tuneBy: TuningMeasure;
  runs: number;
  /** Run `i`, counted from 0, uses this seed plus `i`. */
  randomSeed: number;
  datasets: DatasetComparison[];
  /** The label-tuned rows, the best first, and then the others. */
  means: ComparisonMean[];
}

export interface DatasetComparison {
  name: string;
  seed: string;
  /** The labelled pages, and those of them that are in the site. */
  pageCount: number;
  inSiteCount: number;
  /** The paper's Table 1: the best cell of each group and algorithm, the best groups first. */
  tuned: ComparisonRow[];
  /** Its part of the paper's Table 2: the best two algorithms of the best two groups, the best first. */
  best: ComparisonRow[];
  /** auto, host, prefix, keep-all and keep-none. */
  labelFree: ComparisonRow[];
  /** The cell that did best on the other data sets, scored on this one; null if there are no others. */
  leaveOneOut: ComparisonRow | null;
  /** The whole grid: by group, then algorithm, then parameters. */
  cells: ComparisonRow[];
}

/** One method with one setting of its parameters, scored on one data set. */
export interface ComparisonRow {
  dataset: string;
  /** As `--features` spells it; null for the label-free methods. */
  features: string | null;
  /** As `--method` spells it, or `keep-all` or `keep-none`. */
  method: string;
  /** Those that the grid varies: `k`, `threshold`, or `eps` and `minPoints`. */
  parameters: Record<string, number>;
  /** For a derived `eps` or `threshold`, its quantile among the distances to neighbours; else null. */
  quantile: number | null;
  /** True for every row of the grid, since whoever picks one has seen the labels. */
  labelTuned: boolean;
  /** With several runs, their mean. */
  scores: Scores;
  /** The standard deviation over the runs; null for one run, and for a method with no random start. */
  spread: Scores | null;
}

/** Scores averaged over the data sets. */
export interface ComparisonMean {
  features: string | null;
  /** Also `best`, for each data set's best cell, and `leave-one-out`. */
  method: string;
  labelTuned: boolean;
  scores: Scores;
}
