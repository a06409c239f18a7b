export { SitecarveError, UsageError } from "./run/errors.js";
export type { Progress, Result, RunOptions, Warning } from "./run/run.js";
export { simulate, type SimulateOptions, type SimulateResult } from "./jobs/simulate.js";
export { verify, type Finding, type VerifyOptions, type VerifyResult } from "./jobs/verify.js";
