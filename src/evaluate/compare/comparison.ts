import type { VectorSettings } from "../../boundary/page-vectors.js";
import type { Scores } from "../scores.js";

/** The measures that parameters can be tuned by. The paper's is accuracy. */
export const TUNING_MEASURES = ["accuracy", "f1"] as const;

export type TuningMeasure = (typeof TUNING_MEASURES)[number];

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

/** Scores averaged over the data sets. */
export interface ComparisonMean {
  features: string | null;
  /** Also `best`, for each data set's best cell, and `leave-one-out`. */
  method: string;
  labelTuned: boolean;
  scores: Scores;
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
