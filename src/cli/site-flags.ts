import { DEFAULTS, ENGINES, METHOD_NAMES, WEIGHTINGS } from "../boundary/method-options.js";
import { PAPER_GROUPS } from "../features/page.js";
import type { SiteOptions } from "../jobs/find-sites.js";
import { UsageError } from "../run/errors.js";
import type { Flags } from "./command.js";
import { indexFlags, readFlags, windowFlags } from "./flags.js";

const SITE = "Site:";
const METHOD = "Method:";

export const seedFlags = {
  seed: {
    type: "string",
    array: true,
    group: SITE,
    describe: "A page of the site",
    defaultDescription: "the seeds that the crawl records, else its first page",
  },
  seeds: { type: "string", isPath: true, group: SITE, describe: "A file of seed URLs, one a line" },
} as const satisfies Flags;

/** How pages become vectors. Defaults are only described, since a flag that does not apply to the method is an error. */
export const featureFlags = {
  features: {
    type: "string",
    group: METHOD,
    describe: `${PAPER_GROUPS.join(", ")}, composite, or several joined by +`,
    defaultDescription: DEFAULTS.features,
  },
  weighting: {
    type: "string",
    choices: WEIGHTINGS,
    group: METHOD,
    describe: "Raw counts, or TF-IDF with each group at unit length",
    defaultDescription: DEFAULTS.weighting,
  },
  stem: { type: "boolean", group: METHOD, describe: "Reduce words to their stems" },
  language: {
    type: "string",
    group: METHOD,
    describe: "Two-letter code for the stop list and the stemmer",
    defaultDescription: "en",
  },
  selector: {
    type: "string",
    array: true,
    group: METHOD,
    describe: "NAME=CSS defines a group of your own to use in --features",
  },
} as const satisfies Flags;

const DERIVED = "from the data";

/** The flags of every command that starts by finding boundaries. */
export const boundaryFlags = {
  ...seedFlags,
  only: { type: "string", array: true, group: SITE, describe: "Work on this seed's site alone" },
  overrides: {
    type: "string",
    isPath: true,
    group: SITE,
    describe: "A CSV of url,label corrections; a closing * makes a prefix",
  },
  method: {
    type: "string",
    choices: METHOD_NAMES,
    group: METHOD,
    describe: "How to find the boundary",
    defaultDescription: DEFAULTS.method,
  },
  ...featureFlags,
  k: {
    type: "number",
    group: METHOD,
    describe: "Clusters, for kmeans and bisecting",
    defaultDescription: `${DEFAULTS.k}`,
  },
  threshold: { type: "number", group: METHOD, describe: "Joining distance, for knn", defaultDescription: DERIVED },
  eps: { type: "number", group: METHOD, describe: "Radius, for dbscan", defaultDescription: DERIVED },
  "min-points": {
    type: "number",
    group: METHOD,
    describe: "Pages around a core page, for dbscan",
    defaultDescription: `${DEFAULTS.minPoints}`,
  },
  steps: {
    type: "number",
    group: METHOD,
    describe: "Steps, for rw and ro; the most, for bf and df",
    defaultDescription: `${DEFAULTS.steps} for rw and ro`,
  },
  engine: {
    type: "string",
    choices: ENGINES,
    group: METHOD,
    describe: "reference runs ml-kmeans and density-clustering",
    defaultDescription: DEFAULTS.engine,
  },
  "random-seed": {
    type: "number",
    group: METHOD,
    describe: "Start of the random numbers",
    defaultDescription: `${DEFAULTS.randomSeed}`,
  },
  ...windowFlags,
  ...indexFlags,
  ...readFlags,
} as const satisfies Flags;

/** With what only the commands on one crawl have, since an alternative's id holds for that crawl alone. */
export const siteFlags = {
  ...seedFlags,
  alternative: { type: "number", group: SITE, describe: "Take the narrower or wider boundary with this id" },
  ...boundaryFlags,
} as const satisfies Flags;

export const allSitesFlags = {
  "all-sites": { type: "boolean", group: SITE, describe: "Take every site that `sites` lists, in place of seeds" },
} as const satisfies Flags;

export const firstFlags = {
  first: { type: "number", group: SITE, describe: "Use only the first N pages, breadth-first from the seed" },
} as const satisfies Flags;

export const labelFlags = {
  labels: {
    type: "string",
    isPath: true,
    group: SITE,
    describe: "Score against a CSV of url,label, or a list of the in-site URLs",
  },
} as const satisfies Flags;

interface RenamedFlags {
  seed: string[] | undefined;
  seeds: string | undefined;
  selector: string[] | undefined;
}

/** The flags as the library takes them: the same, but for three that it names differently. */
export function siteOptions<Given extends RenamedFlags>({
  seed,
  seeds,
  selector,
  ...others
}: Given): Omit<Given, keyof RenamedFlags> & Pick<SiteOptions, "seeds" | "seedsFile" | "selectors"> {
  return { ...others, seeds: seed, seedsFile: seeds, selectors: parseSelectors(selector) };
}

function parseSelectors(definitions: readonly string[] | undefined): Record<string, string> | undefined {
  const entries = definitions?.map((definition): [string, string] => {
    const [, name, selector] = /^(\w[\w-]*)=(.+)$/s.exec(definition) ?? [];
    if (!name) throw new UsageError(`--selector takes NAME=CSS, such as "menu=nav a", not "${definition}".`);
    return [name, selector];
  });
  return entries && Object.fromEntries(entries);
}
