// The generator's parameters, and the paper's four sets of them. It imports nothing, so that `--help` can read it.

export const SET_NAMES = ["A", "B", "C", "D"] as const;

/** In the order of the paper's Table 5. */
export const WALK_NAMES = ["bf", "df", "ro", "rw"] as const;

export type SetName = (typeof SET_NAMES)[number];

export interface SetParameters extends CopyingModel, Planting, Wording {}

/** The parameters of Kumar and others' copying model, as the random-walk paper gives it in its section 3.1. */
export interface CopyingModel {
  /** T: the steps that the graph grows for. */
  growthSteps: number;
  /** m: the links that a new page is given. Several may lead to one page. */
  links: number;
  /** α: the chance that a step is one of the two rare kinds, which add a page that links to no other. */
  alpha: number;
  /** β: the chance that a step gives a page its `links` links, and does not add a single one. */
  beta: number;
  /** ν: the chance that a new page's link leads to a random page, and is not copied. */
  nu: number;
}

/** How a site and its noise are cut out of a web. */
export interface Planting {
  /** Pages this many links from the home page, or fewer, may be in the site. */
  siteDepth: number;
  /** The other pages this many links from it, or fewer, are the noise. */
  noiseDepth: number;
  /** p: the chance that a page within `siteDepth` is in the site. */
  siteShare: number;
  /** The size of site that the home page is chosen to give, as near as the web allows. */
  sitePages: number;
}

/** How pages get their features. */
export interface Wording {
  /** k: the words in the pool, half for the site and half for the noise, and also the words drawn for a page. */
  words: number;
  /** π: the chance that a word is drawn from the half of the page's own class. */
  bias: number;
}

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
