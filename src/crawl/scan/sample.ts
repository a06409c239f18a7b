import { canSplit } from "../../archive/read.js";
import { openSources } from "../../archive/sources.js";
import type { Extraction } from "../../features/page.js";
import type { InputFile } from "../input-files.js";
import type { MemoryBudget } from "../memory.js";
import type { Part } from "../part/part.js";
import { createParser, type Parser } from "./parser.js";
import { scanRange } from "./range.js";

const SAMPLES = 48;
const SAMPLE_BYTES = 2 ** 16;

/** Less than this is read whole in a few seconds. */
const LEAST_BYTES_TO_SAMPLE = 16 * SAMPLES * SAMPLE_BYTES;

/**
 * Scans a few short ranges, spread evenly over the files, so that the budget can refuse too large a crawl in seconds.
 * Where reading cannot start in the middle, as in a file that is one gzip member, a sample is empty.
 */
export async function sampleFiles(
  files: readonly InputFile[],
  extraction: Extraction,
  budget: MemoryBudget,
  signal: AbortSignal,
): Promise<void> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (total < LEAST_BYTES_TO_SAMPLE || !budget.isAtRisk) return;
  const parser = await createParser(extraction);
  const samples: Part[][] = [];
  let offset = total / SAMPLES / 2;
  for (const { path, size } of files) {
    for (; offset < size; offset += total / SAMPLES)
      samples.push(await sampleAt(path, Math.floor(offset), parser, signal));
    offset -= size;
  }
  budget.forecast(samples, SAMPLE_BYTES);
}

/** Warnings are left for the scan to give. */
async function sampleAt(path: string, offset: number, parser: Parser, signal: AbortSignal): Promise<Part[]> {
  const sources = await openSources(path, () => undefined);
  const source = sources.find((each) => canSplit(each) && each.start <= offset && offset < each.start + each.size);
  if (!source || source.within) return [];
  const from = offset - source.start;
  return (await scanRange({ source, from, to: from + SAMPLE_BYTES, exact: false }, parser, { signal })).parts;
}
