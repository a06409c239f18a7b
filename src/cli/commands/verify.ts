import type { VerifyResult } from "../../jobs/verify.js";
import { counted } from "../../run/wording.js";
import { defineCommand } from "../command.js";
import { readFlags } from "../flags.js";
import type { Block } from "../print/layouts.js";
import { printable } from "../print/printable.js";
import type { Column } from "../print/table.js";
import { firstOfEachKind, noticeLine } from "../print/warnings.js";

const COLUMNS: Column[] = ["severity", "code", "file", "offset", "message"].map((name) => ({ name }));

export const verifyCommand = defineCommand({
  name: "verify",
  summary: "Check digests, links between records, indexes and hashes",
  inputs: { name: "archive", describe: "WARC, ARC or WACZ files, or folders of them, checked as one collection" },
  flags: {
    against: {
      type: "string",
      array: true,
      describe: "The crawl that was filtered: prove that no record changed and no asset was lost",
    },
    strict: { type: "boolean", describe: "Fail on warnings too" },
    jobs: {
      type: "number",
      describe: "Threads to use with --against",
      defaultDescription: readFlags.jobs.defaultDescription,
    },
  },
  examples: [
    ["$0 verify site.wacz", "Check an archive"],
    ["$0 verify site.wacz --against crawl.warc.gz", "Check it before discarding the crawl"],
  ],
  async run(inputs, options) {
    const result = await (await import("../../jobs/verify.js")).verify(inputs, options);
    return {
      result,
      blocks: () => [...findingLines(result), summary(result)],
      csv: () => ({ columns: COLUMNS, rows: result.findings }),
      failures: result.ok ? [] : [`verification failed, with ${tally(result)}.`],
    };
  },
});

function findingLines({ findings }: VerifyResult): Block[] {
  const lines = firstOfEachKind(findings).shown.map((finding) => printable(noticeLine(finding.severity, finding)));
  const unshown = findings.length - lines.length;
  if (unshown > 0) lines.push(`${counted(unshown, "more finding")} of these kinds: --format csv lists them.`);
  return lines.length > 0 ? [lines.join("\n")] : [];
}

function summary(result: VerifyResult): string {
  const { files, records, digests, against } = result;
  return [
    `Checked ${counted(records, "record")} and ${counted(digests, "digest")} in ${counted(files.length, "file")}.`,
    ...(against
      ? [
          `Against the crawl: ${counted(against.unchangedRecords, "record")} unchanged, ${counted(against.keptAssets, "asset")} kept.`,
        ]
      : []),
    `Found ${tally(result)}.`,
  ].join("\n");
}

function tally({ errorCount, warningCount }: VerifyResult): string {
  return `${counted(errorCount, "error")} and ${counted(warningCount, "warning")}`;
}
