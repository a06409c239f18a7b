import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { writeError } from "../../archive/file-errors.js";
import type { Review } from "../../review/codes.js";
import type { Result } from "../../run/run.js";
import type { Block, Layout } from "./layouts.js";
import type { Table } from "./table.js";
import { printable, printableLines, warningLines } from "./terminal.js";

export type Format = Layout | "json" | "csv";

export interface ReviewedSite {
  seed: string;
  review: readonly Review[];
}

/** A job's result, and how to show it. */
export interface Outcome {
  /** Printed whole for `--format json`. */
  result: Result;
  /** For people: the default format, Markdown and LaTeX. */
  blocks: () => Block[];
  /** The one table that `--format csv` prints. */
  csv?: () => Table;
  /** Commentary for standard error, which `--quiet` leaves out. */
  notes?: string[];
  /** For `--fail-on-review`. */
  sites?: readonly ReviewedSite[];
  /** Why the command, though it has a result, does not end with exit 0. */
  failures?: string[];
}

export async function printOutcome(outcome: Outcome, format: Format, quiet: boolean): Promise<void> {
  const isFile = fstatSync(process.stdout.fd).isFile();
  for (const chunk of await render(outcome, format)) {
    // On a file, Node's stream takes a write that a full disk cuts short for a whole one.
    if (isFile) writeToFile(printableLines(chunk));
    else if (!process.stdout.write(printableLines(chunk))) await once(process.stdout, "drain");
  }
  const remarks = [
    ...(quiet ? [] : [...(outcome.notes ?? []), ...warningLines(outcome.result.warnings)]),
    ...(outcome.failures ?? []).map((failure) => `sitecarve: ${failure}`),
  ];
  for (const remark of remarks) process.stderr.write(`${printable(remark)}\n`);
}

function writeToFile(text: string): void {
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    throw writeError("standard output", error);
  }
}

async function render({ result, blocks, csv }: Outcome, format: Format): Promise<Iterable<string>> {
  if (format === "json") return (await import("./json.js")).jsonChunks(result);
  if (format === "csv") return csv ? (await import("./csv.js")).csvChunks(csv()) : [];
  return [(await import("./layouts.js")).layOut(blocks(), format)];
}
