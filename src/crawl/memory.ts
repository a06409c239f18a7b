// Estimates a job's peak memory from counts of records, links and tokens, long before the job has taken that much.
import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";
import prettyBytes from "pretty-bytes";
import { countWhere } from "../run/collections.js";
import { HeapTooSmall, SitecarveError, UsageError } from "../run/errors.js";
import { CONTENT_KINDS } from "./content.js";
import type { InputFile } from "./input-files.js";
import { recordCount, type Part } from "./part/part.js";
import { totalLength } from "./part/shared-lists.js";

export interface MemoryOptions {
  /** Refuse a job that needs more: bytes, or a size such as "8GB". Default: the machine's or the container's memory. */
  maxMemory?: number | string | undefined;
}

/** Bytes at the peak of `filter`, for each of these things. docs/scale.md compares the estimates with measurements. */
const BYTES_FOR = { process: 100e6, thread: 100e6, record: 200, payload: 1200, reference: 10, token: 16, row: 250 };

/** A crawl of tiny gzipped pages needs about this many times its size. A denser one is caught by the running count. */
const MOST_BYTES_FOR_A_STORED_BYTE = 4;

/** A forecast refuses a job only if it is over the limit by this many standard errors. */
const STANDARD_ERRORS = 3;

const UNITS = ["k", "m", "g", "t"];

/** Refuses a crawl as soon as what has been read of it shows that it cannot fit. */
export class MemoryBudget {
  readonly #limit: number;
  readonly #isGiven: boolean;
  readonly #heapLimit = getHeapStatistics().heap_size_limit;
  #needed = 0;
  #storedBytes = { all: 0, counted: 0 };

  constructor({ maxMemory }: MemoryOptions) {
    this.#isGiven = maxMemory !== undefined;
    this.#limit =
      maxMemory === undefined ? Math.min(totalmem(), process.constrainedMemory() || Infinity) : parseSize(maxMemory);
  }

  /** Threads get a quarter of the memory at most. */
  get mostThreads(): number {
    return Math.max(1, Math.floor(this.#limit / 4 / BYTES_FOR.thread));
  }

  /** Announces files that will be read, so that a refusal can say what all of them would need. */
  expect(files: readonly InputFile[]): void {
    for (const { size } of files) this.#storedBytes.all += size;
  }

  /** Adds the parts that were read from `storedBytes` of those files. Throws once they are too much. */
  count(parts: readonly Part[], storedBytes: number): void {
    this.#needed += bytesNeededBy(parts);
    this.#storedBytes.counted += storedBytes;
    const { all, counted } = this.#storedBytes;
    this.#check(this.#needed, this.#needed * Math.max(1, all / Math.max(1, counted)));
  }

  /** Adds the rows of a result, which can list every page once for each seed. */
  countRows(rows: number): void {
    this.#needed += BYTES_FOR.row * rows;
    this.#check(this.#needed, this.#needed);
  }

  /** Whether the files that are not yet counted could be too much. */
  get isAtRisk(): boolean {
    const { all, counted } = this.#storedBytes;
    const most = this.#needed + MOST_BYTES_FOR_A_STORED_BYTE * (all - counted);
    return memoryFor(most) > this.#limit || heapFor(most) > this.#heapLimit;
  }

  /** Judges those files by samples of `sampleBytes` each, spread evenly over them. */
  forecast(samples: readonly (readonly Part[])[], sampleBytes: number): void {
    const { all, counted } = this.#storedBytes;
    const needs = samples.map((parts) => (bytesNeededBy(parts) * (all - counted)) / sampleBytes);
    const mean = needs.reduce((sum, need) => sum + need, 0) / needs.length;
    const variance = needs.reduce((sum, need) => sum + (need - mean) ** 2, 0) / (needs.length - 1);
    this.#check(this.#needed + mean - STANDARD_ERRORS * Math.sqrt(variance / needs.length), this.#needed + mean);
  }

  /** Refuses only if the `least` that the job can need is too much, and then tells the user the `likely` need. */
  #check(least: number, likely: number): void {
    const size = (bytes: number): string => prettyBytes(Number(bytes.toPrecision(2)));
    const need = `This job needs about ${size(memoryFor(likely))} of memory`;
    if (memoryFor(least) > this.#limit) {
      const limit = `${this.#isGiven ? "--max-memory is" : "this machine has"} ${prettyBytes(this.#limit)}`;
      const advice = "Give fewer files at once, or use a larger machine. To try anyway, raise --max-memory.";
      throw new SitecarveError("too-large", `${need}, and ${limit}. ${advice}`);
    }
    if (heapFor(least) <= this.#heapLimit) return;
    const megabytes = Math.ceil(heapFor(this.#limit) / 2 ** 20);
    const advice = `Set NODE_OPTIONS=--max-old-space-size=${megabytes}, and run it again.`;
    throw new HeapTooSmall(`${need}, and Node keeps its heap under ${size(this.#heapLimit)}. ${advice}`, megabytes);
  }
}

/** With the process itself, and a second thread for all but a small crawl. */
function memoryFor(need: number): number {
  return BYTES_FOR.process + Math.min(BYTES_FOR.thread, 20 * need) + need;
}

/**
 * In the worst case, where the whole crawl is one site, most of the memory is in the heap, and V8 wants spare room.
 * Scanning a range takes some more, and so does the young generation, which counts towards the heap's limit.
 */
function heapFor(need: number): number {
  return 1.25 * need + Math.min(150e6, 20 * need);
}

function bytesNeededBy(parts: readonly Part[]): number {
  let bytes = 0;
  for (const part of parts) {
    bytes += BYTES_FOR.record * recordCount(part);
    for (const { record, links, assets, mentions, groups } of part.batches) {
      // A crawler's notes on a page have a row too, but no kind, and are not counted.
      const payloads = countWhere(record, (each) => CONTENT_KINDS[part.records.kind[each]] !== undefined);
      bytes += BYTES_FOR.payload * payloads;
      for (const lists of [links, assets, mentions]) bytes += BYTES_FOR.reference * totalLength(lists);
      for (const { ids } of groups.values()) bytes += BYTES_FOR.token * ids.length;
    }
  }
  return bytes;
}

/** As in `docker --memory`, `8g` is 8 GiB. As on a machine's label, `8GB` is a little less. */
function parseSize(size: number | string): number {
  const [, amount, unit = "", ending = ""] = /^\s*(\d+(?:\.\d+)?)\s*([kmgt])(i?b?)\s*$/i.exec(String(size)) ?? [];
  const base = ending.toLowerCase() === "b" ? 1000 : 1024;
  const bytes = typeof size === "number" ? size : Number(amount) * base ** (UNITS.indexOf(unit.toLowerCase()) + 1);
  if (!(bytes > 0 && bytes < Infinity)) throw new UsageError("--max-memory takes a size with its unit, such as 8GB.");
  return bytes;
}
