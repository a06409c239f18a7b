import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { checkOutput, writeAtomically } from "../archive/atomic-file.js";
import type * as Reports from "../report/reports.js";
import { UsageError } from "../run/errors.js";
import type { OptionTypes, WriteOptions } from "./job.js";

export interface ReportOptions extends WriteOptions {
  /** An `.html` file in which to draw the result. */
  report?: string | undefined;
}

export const REPORT_OPTIONS: OptionTypes<ReportOptions> = { report: "string", force: "boolean" };

type ReportWriter = (draw: (reports: typeof Reports) => Promise<string>) => Promise<void>;

/**
 * Refuses a bad report file before the job's long work. If none was asked for, the writer does and loads nothing.
 * The report may go into `outputFolder`, which the job makes before it writes the report.
 */
export async function reportWriter(
  { report, force }: ReportOptions,
  inputs: readonly string[],
  outputFolder?: string,
): Promise<ReportWriter> {
  if (report === undefined) return () => Promise.resolve();
  // A browser needs the name, and it keeps a report from taking the place of an archive or a list.
  if (!/\.html?$/i.test(report)) throw new UsageError(`The report's name must end in .html, and ${report} does not.`);
  const folderIsToCome =
    outputFolder && resolve(outputFolder) === resolve(dirname(report)) && !existsSync(outputFolder);
  const guard = { force, inputs };
  if (!folderIsToCome) await checkOutput(report, guard);
  return async (draw) => {
    const html = await draw(await import("../report/reports.js"));
    await writeAtomically(report, guard, (sink) => sink.write(html));
  };
}
