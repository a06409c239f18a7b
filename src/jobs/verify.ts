import { findArchives, openSources } from "../archive/sources.js";
import type { MemoryOptions } from "../crawl/memory.js";
import { checkPathList, SitecarveError, UsageError } from "../run/errors.js";
import type { Result, Run, RunOptions } from "../run/run.js";
import type { AgainstResult, CrawlComparison } from "../verify/against/against.js";
import { checkBag, findBags } from "../verify/bag.js";
import type { Replay, ReplayOptions } from "../verify/browser/replay.js";
import { checkArchives, warningsAsFindings } from "../verify/check-archives.js";
import { Findings, type Finding, type Habit } from "../verify/findings.js";
import type { Provenance } from "../verify/provenance.js";
import { READ_OPTIONS, runWithOptions, type OptionTypes } from "./job.js";

export type { Finding };

export interface VerifyOptions extends RunOptions, MemoryOptions {
  /** The crawl that the archives were filtered from, as files or folders. */
  against?: readonly string[] | undefined;
  /** With `against`: also load the pages in headless Chromium, which runs their scripts, and check what they ask for. */
  browser?: boolean | undefined;
  /** With `browser`: load only this many pages, of different templates. */
  pages?: number | undefined;
  /** Fail on warnings too. */
  strict?: boolean | undefined;
  /** How many threads to look for assets with, under `against`. Default: one for each core. */
  jobs?: number | undefined;
}

export interface VerifyResult extends Result {
  /** No error was found; under `strict`, no warning either. */
  ok: boolean;
  files: string[];
  /** The BagIt bags among the folders. */
  bags: string[];
  records: number;
  /** Block and payload digests that were computed and compared. */
  digests: number;
  /** Null without `against`. */
  against: AgainstResult | null;
  /** Null without `browser`. */
  browser: Replay | null;
  errorCount: number;
  warningCount: number;
  findings: Finding[];
  /** These are neither errors nor warnings. */
  habits: Habit[];
}

const OPTIONS: OptionTypes<VerifyOptions> = { ...READ_OPTIONS, against: "list", browser: "boolean", pages: "number" };

/** Checks archives for damage and for missing parts. What is wrong with them is the result, and is not thrown. */
export function verify(inputs: readonly string[], given: VerifyOptions = {}): Promise<VerifyResult> {
  return runWithOptions(OPTIONS, given, async (options, run) => {
    const replay = await replayOptionsOf(options);
    const findings = new Findings();
    const crawl = await crawlOf(options, run);
    checkPathList(inputs);
    const bags = await findBags(inputs);
    for (const bag of bags) await checkBag(bag, findings, run);
    const files = await findArchives(inputs, warningsAsFindings(findings)).catch((error: unknown) => {
      // A bag that has lost its archive is a result.
      if (
        error instanceof SitecarveError &&
        error.code === "no-archives" &&
        findings.count("error") > 0 &&
        bags.length > 0
      )
        return [];
      throw error;
    });
    const { records, digests, provenance } = await checkArchives(files, findings, run, crawl);
    const compared = crawl ? await compare(crawl, provenance, findings, replay, run) : { against: null, browser: null };
    const [errorCount, warningCount] = [findings.count("error"), findings.count("warning")];
    const ok = errorCount === 0 && !(options.strict && warningCount > 0);
    return {
      ok,
      files,
      bags,
      records,
      digests,
      ...compared,
      errorCount,
      warningCount,
      findings: findings.list(),
      habits: findings.habits(),
    };
  });
}

async function replayOptionsOf({ against, browser, pages }: VerifyOptions): Promise<ReplayOptions | undefined> {
  if (pages !== undefined && !browser) throw new UsageError("--pages limits --browser. Add that too.");
  if (pages !== undefined && !(Number.isInteger(pages) && pages > 0))
    throw new UsageError("--pages takes a whole number from 1 up.");
  if (!browser) return undefined;
  if (!against?.length) throw new UsageError("--browser answers the pages from their crawl. Name it with --against.");
  return { launch: await (await import("../verify/browser/chromium.js")).chromiumLauncher(), pages };
}

async function crawlOf(options: VerifyOptions, run: Run): Promise<CrawlComparison | undefined> {
  const { against, jobs, maxMemory, browser = false, pages } = options;
  if (!against?.length) return undefined;
  // A wrong path, or too little memory, should show before the long work. Any warnings come when the crawl is read.
  const files = await findArchives(against, () => undefined);
  let hasArc = false;
  for (const file of files)
    hasArc ||= (await openSources(file, () => undefined)).some(({ format }) => format === "arc");
  const { CrawlComparison } = await import("../verify/against/against.js");
  await (await import("../crawl/load.js")).forecastMemory(files, options, run);
  return new CrawlComparison(against, {
    jobs,
    maxMemory,
    hasArc,
    keepsHoldings: browser,
    readsTemplates: pages !== undefined,
  });
}

async function compare(
  against: CrawlComparison,
  provenance: Provenance,
  findings: Findings,
  replay: ReplayOptions | undefined,
  run: Run,
): Promise<Pick<VerifyResult, "against" | "browser">> {
  try {
    const { comparison, holdings } = await against.check(provenance, findings, run);
    if (!replay) return { against: comparison, browser: null };
    const { replayPages } = await import("../verify/browser/replay.js");
    return { against: comparison, browser: await replayPages(holdings, findings, replay, run) };
  } finally {
    against.release();
  }
}
