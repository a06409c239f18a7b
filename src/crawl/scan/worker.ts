import type { Extraction } from "../../features/page.js";
import { answerWith, type Answer } from "../../run/workers.js";
import { createParser, type Parser } from "./parser.js";
import { scanRange, type RangeScan, type SourceRange } from "./range.js";

export interface WorkerTask {
  range: SourceRange;
  /** The same in every task of a pool. */
  extraction: Extraction;
  /** One counter, which all threads share. */
  bytesRead: BigInt64Array;
}

let parser: Parser | undefined;

export default function scan({ range, extraction, bytesRead }: WorkerTask): Promise<Answer<RangeScan>> {
  return answerWith(async () => {
    parser ??= await createParser(extraction);
    return scanRange(range, parser, { onBytes: (count) => Atomics.add(bytesRead, 0, BigInt(count)) });
  });
}

/** Answers once this module has loaded. */
export function ready(): boolean {
  return true;
}
