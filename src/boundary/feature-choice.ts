import { COMPOSITE, GROUPS, type CustomGroup, type Extraction } from "../features/page.js";
import { UsageError } from "../run/errors.js";
import { DEFAULTS, WEIGHTINGS, type FeatureOptions } from "./method-options.js";
import type { FeatureChoice, VectorSettings } from "./page-vectors.js";
import { checkChoice } from "./parameters.js";

/** The paper's ten groups. */
export const FEATURE_NAMES: readonly string[] = [...GROUPS, "composite"];

/** What `loadCrawl` must be told, so that the crawl has the groups. */
export interface ScanRequest {
  extraction: Extraction;
  custom: ReadonlyMap<string, CustomGroup>;
}

type ScanOptions = Pick<FeatureOptions, "stem" | "language" | "selectors" | "customGroups">;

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
export function ownGroups({ selectors = {}, customGroups = {} }: ScanOptions): string[] {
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

export function scanRequest(groups: readonly string[], options: ScanOptions): ScanRequest {
  const { selectors, language, stem, customGroups = {} } = options;
  const unused = ownGroups(options).find((name) => !groups.includes(name));
  if (unused !== undefined) {
    throw new UsageError(`The group "${unused}" is defined but not used. Name it in --features.`);
  }
  return { extraction: { groups, selectors, language, stem }, custom: new Map(Object.entries(customGroups)) };
}
