// From `--features` and its related flags to the scan that they need, and to a vector for each page.
import { tfidf } from "../cluster/tfidf.js";
import type { Crawl, TokenCounts } from "../crawl/crawl.js";
import { COMPOSITE, PAPER_GROUPS, type CustomGroup, type Extraction } from "../features/page.js";
import { UsageError } from "../run/errors.js";
import { joinColumns, type SparseMatrix } from "../run/matrix.js";
import type { Warn } from "../run/run.js";
import { DEFAULTS, WEIGHTINGS, type FeatureOptions, type Weighting } from "./method-options.js";
import { checkChoice } from "./option-checks.js";

/** The paper's ten groups. */
export const FEATURE_NAMES: readonly string[] = [...PAPER_GROUPS, "composite"];

/** Which vectors a method works on. */
export interface FeatureChoice {
  /** As the user wrote it, such as `composite` or `url+title`. */
  features: string;
  /** The groups that it stands for, in the order of their columns. */
  groups: readonly string[];
  settings: VectorSettings;
}

/**
 * What shapes the vectors beside their groups, spelled as the flags are. A result states it, so that a run can be
 * repeated.
 */
export interface VectorSettings {
  weighting: Weighting;
  stem?: true;
  language?: string;
  /** Each NAME=CSS, with semicolons between them. */
  selector?: string;
}

/** What `loadCrawl` must be told, so that the crawl has the groups. */
export interface ScanRequest {
  extraction: Extraction;
  custom: ReadonlyMap<string, CustomGroup>;
}

type TokenOptions = Pick<FeatureOptions, "stem" | "language" | "selectors" | "customGroups">;

/** Checks the options, and resolves `url+title` or `composite` into feature groups. */
export function chooseFeatures(options: FeatureOptions): FeatureChoice {
  const { features = DEFAULTS.features } = options;
  if (typeof features !== "string") throw new UsageError('--features takes one string, such as "url+title".');
  const known = [...FEATURE_NAMES, ...ownGroups(options)];
  const groups = features.split("+").flatMap<string>((name) => {
    if (known.includes(name)) return name === "composite" ? COMPOSITE : [name];
    throw new UsageError(`--features has no group "${name}". Choose from ${known.join(", ")}, or join some by +.`);
  });
  return { features, groups: [...new Set(groups)], settings: settingsOf(options) };
}

function settingsOf({
  weighting = DEFAULTS.weighting,
  stem,
  language,
  selectors = {},
}: FeatureOptions): VectorSettings {
  checkChoice("weighting", weighting, WEIGHTINGS);
  const selector = Object.entries(selectors)
    .map((definition) => definition.join("="))
    .join("; ");
  return { weighting, ...(stem && { stem }), ...(language && { language }), ...(selector && { selector }) };
}

/** The names of the user's own groups. */
export function ownGroups({ selectors = {}, customGroups = {} }: TokenOptions): string[] {
  const names = [...Object.keys(selectors), ...Object.keys(customGroups)];
  names.forEach((name, index) => {
    if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(name)) {
      throw new UsageError(`"${name}" cannot name a feature group. Begin with a letter; use letters, digits, - and _.`);
    }
    if (FEATURE_NAMES.includes(name) || names.indexOf(name) < index) {
      throw new UsageError(`There is already a feature group "${name}". Give yours another name.`);
    }
  });
  return names;
}

export function scanRequest(groups: readonly string[], options: TokenOptions): ScanRequest {
  const { selectors, language, stem, customGroups = {} } = options;
  const unused = ownGroups(options).find((name) => !groups.includes(name));
  if (unused !== undefined) {
    throw new UsageError(`The group "${unused}" is defined but not used. Name it in --features.`);
  }
  return { extraction: { groups, selectors, language, stem }, custom: new Map(Object.entries(customGroups)) };
}

/** A row for each page, and each group in columns of its own. */
export function pageVectors(crawl: Crawl, { groups, settings }: FeatureChoice): SparseMatrix {
  const counts = groups.map((name) => featureGroupOf(crawl, name));
  return joinColumns(settings.weighting === "tfidf" ? counts.map(tfidf) : counts);
}

/**
 * An empty group makes all pages alike, and so one site. `composite` gets no warning, since few crawls fill all of it.
 */
export function warnOfEmptyGroups(crawl: Crawl, features: readonly string[], warn: Warn): void {
  for (const name of new Set(features.flatMap((joined) => joined.split("+")))) {
    if (crawl.groups.get(name)?.ids.length !== 0) continue;
    warn({ code: "empty-group", message: `No page has a token of the group "${name}", so it tells none apart.` });
  }
}

export function featureGroupOf(crawl: Crawl, name: string): TokenCounts {
  const group = crawl.groups.get(name);
  if (!group) throw new Error(`The scan was not asked for the feature group "${name}".`);
  return group;
}
