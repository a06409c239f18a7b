// What the Node side embeds in the report of an experiment, and the browser side reads.

export type ChartData = ComparisonData | SimulationData;

export type Measure = "accuracy" | "f1" | "precision" | "recall" | "entropyScore";

export interface ComparisonData {
  experiment: "compare";
  tuneBy: Measure;
  weighting: string;
  runs: number;
  datasets: DatasetData[];
  /** Over the data sets. */
  means: { tuned: Cell[]; others: Cell[] };
}

export interface DatasetData {
  name: string;
  seed: string;
  pageCount: number;
  inSiteCount: number;
  /** The best setting of each feature group and algorithm. */
  tuned: Cell[];
  /** What was not tuned on this data set's labels. */
  others: Cell[];
  /** Every setting of the algorithms that take a k. */
  byK: Cell[];
}

export interface Cell {
  features: string | null;
  method: string;
  parameters?: Readonly<Record<string, number>>;
  scores: Readonly<Record<Measure, number>>;
}

export interface SimulationData {
  experiment: "simulate";
  graphs: number;
  runs: number;
  rows: SimulationPoint[];
}

export interface SimulationPoint {
  set: string;
  /** The mean number of pages outside the site. */
  noisePages: number;
  method: string;
  accuracy: number;
  accuracyVisited: number;
  classCoverage: number;
  noiseCoverage: number;
}
