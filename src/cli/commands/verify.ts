import type { VerifyResult } from "../../jobs/verify.js";
import { counted } from "../../run/wording.js";
import { defineCommand } from "../command.js";
import { readFlags } from "../flags.js";
import type { Block } from "../print/layouts.js";
import type { Column } from "../print/table.js";
import { firstOfEachKind, noticeLine, printable } from "../print/terminal.js";

const COLUMNS: Column[] = ["severity", "code", "file", "offset", "message", "origin"].map((name) => ({ name }));

export default defineCommand({
  name: "verify",
  group: "site",
  summary: "Check digests, links between records, indexes, hashes and bags",
  inputs: {
    name: "archive",
    describe: "WARC, ARC or WACZ files, or folders or bags of them, checked as one collection",
  },
  flags: {
    against: {
      type: "string",
      isPath: true,
      array: true,
      describe: "The crawl that was filtered: prove that no record changed and none was lost",
    },
    browser: {
      type: "boolean",
      describe: "With --against, also run the pages in headless Chromium and check what they load",
    },
    pages: {
      type: "number",
      describe: "With --browser, load only N pages of different templates",
      defaultDescription: "all",
    },
    strict: { type: "boolean", describe: "Fail on warnings too" },
    jobs: {
      type: "number",
      describe: "Threads to use with --against",
      defaultDescription: readFlags.jobs.defaultDescription,
    },
    "max-memory": {
      type: "string",
      describe: "With --against, refuse a crawl that needs more, such as 8GB",
      defaultDescription: readFlags["max-memory"].defaultDescription,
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
      failures: result.ok ? [] : [`verification failed, with ${errorsAndWarnings(result)}.`],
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
  const { files, bags, records, digests, against, browser, habits, findings } = result;
  const lines = [
    `Checked ${counted(records, "record")} and ${counted(digests, "digest")} in ${counted(files.length, "file")}.`,
  ];
  if (bags.length > 0) lines.push(`Checked the manifests of ${counted(bags.length, "bag")}.`);
  if (against) {
    const assets = `${counted(against.keptAssets, "asset")} kept, ${against.neverCrawledAssets.toLocaleString("en")} never crawled`;
    lines.push(`Against the crawl: ${counted(against.unchangedRecords, "record")} unchanged, ${assets}.`);
  }
  if (browser) {
    const pages = `${browser.pages.toLocaleString("en")} of ${counted(browser.ofPages, "page")}`;
    lines.push(`In the browser: ${pages} loaded, ${counted(browser.requests, "request")} answered.`);
  }
  for (const habit of habits) lines.push(`A harmless habit, in ${counted(habit.records, "record")}: ${habit.message}`);
  const inherited = findings.some(({ origin }) => origin === "input");
  lines.push(
    `Found ${errorsAndWarnings(result)}.${inherited ? " Faults that the crawl already had are among the warnings." : ""}`,
  );
  return lines.join("\n");
}

function errorsAndWarnings({ errorCount, warningCount }: VerifyResult): string {
  return `${counted(errorCount, "error")} and ${counted(warningCount, "warning")}`;
}
