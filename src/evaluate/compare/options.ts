// Defaults and types alone, so that `--help` can import them.
import type { AlgorithmName, CustomAlgorithm, EngineName, FeatureOptions } from "../../boundary/method-options.js";
import type { OneOrMore } from "../../boundary/parameters.js";
import type { TuningMeasure } from "./comparison.js";

export const GRID_DEFAULTS = {
  k: [2, 3, 4, 5, 6, 7, 8, 9],
  minPoints: [1, 3, 5],
  /** Of the distances from pages to their neighbours, those of 0 aside. Each gives an `eps` or `threshold` to try. */
  quantiles: [0, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99],
  tuneBy: "accuracy",
} as const;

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
