import { findArchives } from "../archive/sources.js";
import { runJob, type Result, type RunOptions } from "../run/run.js";
import type { Against, Comparison } from "../verify/against.js";
import { asFindings, checkArchives } from "../verify/check-archives.js";
import { Findings, type Finding } from "../verify/findings.js";

export type { Finding };

export interface VerifyOptions extends RunOptions {
  /** The crawl that the archives were filtered from, as files or folders. */
  against?: readonly string[] | undefined;
  /** Fail on warnings too. */
  strict?: boolean | undefined;
  /** How many threads to look for assets with, under `against`. Default: one for each core. */
  jobs?: number | undefined;
}

export interface VerifyResult extends Result {
  /** No error was found; under `strict`, no warning either. */
  ok: boolean;
  files: string[];
  records: number;
  /** Block and payload digests that were computed and compared. */
  digests: number;
  /** Null without `against`. */
  against: Comparison | null;
  errorCount: number;
  warningCount: number;
  findings: Finding[];
}

/** Checks archives for damage and for missing parts. What is wrong with them is the result, and is not thrown. */
export function verify(inputs: readonly string[], options: VerifyOptions = {}): Promise<VerifyResult> {
  return runJob(options, async (run) => {
    const findings = new Findings();
    const files = await findArchives(inputs, asFindings(findings));
    const crawl = await crawlOf(options);
    const { records, digests, provenance } = await checkArchives(files, findings, run, crawl);
    const against = (await crawl?.check(provenance, findings, run)) ?? null;
    const { error: errorCount, warning: warningCount } = findings.counts;
    const ok = errorCount === 0 && !(options.strict && warningCount > 0);
    return { ok, files, records, digests, against, errorCount, warningCount, findings: findings.listed };
  });
}

async function crawlOf({ against, jobs }: VerifyOptions): Promise<Against | undefined> {
  if (!against?.length) return undefined;
  // A wrong path should show before the long work. Any warnings come when the crawl is read.
  await findArchives(against, () => undefined);
  return new (await import("../verify/against.js")).Against(against, jobs);
}
