// Names and numbers alone, so that `--help` can import them.
import type { CopyingModel, Planting, Wording } from "./generator.js";

export const SET_NAMES = ["A", "B", "C", "D"] as const;
/** In the order of the paper's Table 5. */
export const WALK_NAMES = ["bf", "df", "ro", "rw"] as const;

export type SetName = (typeof SET_NAMES)[number];

export interface SetParameters extends CopyingModel, Planting, Wording {}

/** The paper's values, which all four sets share. */
const SHARED_PARAMETERS = {
  links: 40,
  alpha: 0.01,
  beta: 0.9,
  nu: 0.2,
  siteDepth: 3,
  siteShare: 0.8,
  sitePages: 100,
  words: 20,
  bias: 0.7,
} as const;

/** The depths are the paper's. It does not state T, so each is chosen to give about 200, 400, 800 and 1,440 noise pages. */
export const SETS: Record<SetName, SetParameters> = {
  A: { ...SHARED_PARAMETERS, growthSteps: 1300, noiseDepth: 5 },
  B: { ...SHARED_PARAMETERS, growthSteps: 1750, noiseDepth: 6 },
  C: { ...SHARED_PARAMETERS, growthSteps: 2200, noiseDepth: 8 },
  D: { ...SHARED_PARAMETERS, growthSteps: 3600, noiseDepth: 9 },
};

export const DEFAULT_GRAPHS = 10;
/** The paper made 50, which takes ten times as long and changes little. */
export const DEFAULT_RUNS = 5;
