export { buildIndex, type BuildIndexOptions, type BuildIndexResult } from "./jobs/build-index.js";
export { compare, type CompareOptions, type CompareResult } from "./jobs/compare.js";
export { detect, type DetectOptions, type DetectResult } from "./jobs/detect.js";
export { features, type FeaturesOptions, type FeaturesResult } from "./jobs/features.js";
export { filter, type FilterOptions, type FilterOutput, type FilterResult } from "./jobs/filter.js";
export { inspect, type InspectOptions, type InspectResult } from "./jobs/inspect.js";
export { scope, type ScopeOptions, type ScopeResult } from "./jobs/scope.js";
export { simulate, type SimulateOptions, type SimulateResult } from "./jobs/simulate.js";
export { sites, type SiteNode, type SitesOptions, type SitesResult } from "./jobs/sites.js";
export { verify, type Finding, type VerifyOptions, type VerifyResult } from "./jobs/verify.js";
export { SitecarveError, UsageError } from "./run/errors.js";

export type { CustomAlgorithm, MethodName } from "./boundary/method-options.js";
export type { SparseVector } from "./cluster/matrix.js";
export type { ComparisonRow } from "./evaluate/compare/comparison.js";
export type { Scores } from "./evaluate/scores.js";
export type { CustomGroup } from "./features/page.js";
export type { PageVerdict, SiteResult } from "./jobs/describe-sites.js";
export type { Progress, Result, RunOptions, Warning } from "./run/run.js";
