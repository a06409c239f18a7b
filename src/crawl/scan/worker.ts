import type { Extraction } from "../../features/page.js";
import { SitecarveError } from "../../run/errors.js";
import { createParser, type Parser } from "./parser.js";
import { scanRange, type Range, type RangeScan } from "./scan-range.js";

export interface WorkerTask {
  range: Range;
  /** The same in every task of a pool. */
  extraction: Extraction;
  /** One counter, which all threads share. */
  bytesRead: BigInt64Array;
}

/** An error loses its class and its code on the way between threads, so ours come back as data. */
export type WorkerAnswer = { scan: RangeScan } | { code: string; message: string };

let parser: Parser | undefined;

export async function scan({ range, extraction, bytesRead }: WorkerTask): Promise<WorkerAnswer> {
  try {
    parser ??= await createParser(extraction);
    return { scan: await scanRange(range, parser, { onBytes: (count) => Atomics.add(bytesRead, 0, BigInt(count)) }) };
  } catch (error) {
    if (error instanceof SitecarveError) return { code: error.code, message: error.message };
    throw error;
  }
}

/** Answers once this module has loaded. */
export function ready(): boolean {
  return true;
}
