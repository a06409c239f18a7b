// What the Node side embeds in the report of an experiment, and the browser side reads.
import type { Warning } from "../run/run.js";

export type ChartData = ComparisonData | SimulationData;

export interface ExperimentData {
  settings: { name: string; value: string }[];
  /** The command line that repeats the run; null if a function of the user's own took part. */
  command: string | null;
  warnings: Warning[];
}

export type Measure = "accuracy" | "f1" | "precision" | "recall" | "entropyScore";

export interface ComparisonData extends ExperimentData {
  experiment: "compare";
  tuneBy: Measure;
  runs: number;
  datasets: DatasetData[];
  /** Over the data sets; null if there is only one. */
  means: Results | null;
}

/** The scores of one data set, or their means over all. */
export interface Results {
  /** The best setting of each feature group and algorithm, the groups with the best mean first. */
  tuned: Cell[];
  best: Cell;
  leaveOneOut: Cell | null;
  labelFree: Cell[];
}

export interface DatasetData extends Results {
  name: string;
  seed: string;
  pageCount: number;
  inSiteCount: number;
  /** Every setting of the algorithms that take a k, by rising k. */
  byK: Cell[];
}

export interface Cell {
  features: string | null;
  method: string;
  parameters: Readonly<Record<string, number>>;
  scores: Readonly<Record<Measure, number>>;
  /** The standard deviation over the random starts, if there were several. */
  spread: Readonly<Record<Measure, number>> | null;
}

export interface SimulationData extends ExperimentData {
  experiment: "simulate";
  graphs: number;
  runs: number;
  /** These and the rows are in order of rising noise. */
  sets: SimulationSet[];
  rows: SimulationPoint[];
}

/** Means over the set's graphs. */
export interface SimulationSet {
  set: string;
  sitePages: number;
  siteIntraLinks: number;
  siteInterLinks: number;
  noisePages: number;
  noiseIntraLinks: number;
  noiseInterLinks: number;
}

export interface SimulationPoint {
  set: string;
  /** The mean number of pages outside the site. */
  noisePages: number;
  method: string;
  accuracy: number;
  accuracyKeepNone: number;
  accuracyVisited: number;
  accuracyVisitedKeepNone: number;
  classCoverage: number;
  noiseCoverage: number;
  f1: number;
  steps: number;
}
