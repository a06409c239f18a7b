import { workerData } from "tinypool";
import type { Extraction } from "../../features/page.js";
import { SitecarveError } from "../../run/errors.js";
import { createParser } from "./parser.js";
import { scanRange, type Range, type RangeScan } from "./scan-range.js";

export interface WorkerSetup {
  extraction: Extraction;
  /** One counter, which all threads share. */
  bytesRead: BigInt64Array;
}

/** An error loses its class and its code on the way between threads, so ours come back as data. */
export type WorkerAnswer = { scan: RangeScan } | { code: string; message: string };

const { extraction, bytesRead } = workerData as WorkerSetup;
const parser = await createParser(extraction);

export async function scan(range: Range): Promise<WorkerAnswer> {
  try {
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
