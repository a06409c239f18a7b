// One pass over the records that stay, on all threads. It holds one body at a time for each.
import { availableParallelism } from "node:os";
import { readRecordsAt } from "../../archive/read.js";
import type { Place, Source } from "../../archive/record.js";
import type { Crawl } from "../../crawl/crawl.js";
import { storedBytes } from "../../export/select/selection.js";
import type { Run } from "../../run/run.js";
import { runOn, startPool } from "../../run/workers.js";
import { addressOf } from "../../url/address.js";
import { contentOf, relationsOf } from "../content.js";
import { lettersOf } from "./letters.js";
import { findPayload, findText, type Needles } from "./needles.js";

/** What one record holds. */
export interface Hit {
  /** Ascending. */
  needles: Uint32Array;
  /** The other page that it says it is a form of. */
  canonical: string | undefined;
  /** It may hold text that could not be read, as a PDF does. */
  isUnread: boolean;
}

export interface SearchTask {
  source: Source;
  places: Place[];
}

/** A worker takes as long to start as this thread takes to search about this much. */
const BYTES_WORTH_A_THREAD = 4 << 20;
const BYTES_IN_A_TASK = 1 << 20;

const HAS_NO_TEXT = /^(?:image|video|audio|font)\/|font|wasm|flash/;

/** Shows `onHit` each of the records, which must ascend. Tasks end in any order. */
export async function searchRecords(
  crawl: Crawl,
  among: readonly number[],
  needles: Needles,
  onHit: (record: number, hit: Hit) => void,
  jobs: number | undefined,
  { signal, progress }: Run,
): Promise<void> {
  const total = storedBytes(crawl, among);
  const threads = Math.min(jobs ?? availableParallelism(), Math.floor(total / BYTES_WORTH_A_THREAD));
  const pool = threads > 1 ? await startPool("takedown/search/worker.js", threads, needles) : undefined;
  const batches = batchesOf(crawl, among);
  let done = 0;
  const work = async (): Promise<void> => {
    for (const batch of batches) {
      signal.throwIfAborted();
      const { records, sources } = crawl;
      const task = { source: sources[records.source(batch[0])], places: batch.map((record) => records.place(record)) };
      const hits = pool ? await runOn<Hit[]>(pool, task, signal) : await searchTask(task, needles);
      hits.forEach((hit, at) => onHit(batch[at], hit));
      progress({ phase: "searching", done: (done += storedBytes(crawl, batch)), total, unit: "bytes" });
    }
  };
  try {
    // Twice as many as there are threads, so that none waits for its next task.
    await Promise.all(Array.from({ length: pool ? 2 * threads : 1 }, work));
  } finally {
    await pool?.destroy();
  }
}

export async function searchTask({ source, places }: SearchTask, needles: Needles): Promise<Hit[]> {
  const hits: Hit[] = [];
  for await (const record of readRecordsAt(source, places)) {
    const content = contentOf(record);
    const { mime, body, length, text, isWhole } = content;
    const payload = findPayload(needles, body, length);
    const found = new Set([...(payload === undefined ? [] : [payload]), ...(text ? needlesIn(text, needles) : [])]);
    const { canonical } = relationsOf(record.url, content);
    hits.push({
      needles: Uint32Array.from(found).sort(),
      canonical: canonical && addressOf(canonical) !== addressOf(record.url) ? canonical : undefined,
      isUnread: (text === undefined || !isWhole) && !HAS_NO_TEXT.test(mime),
    });
  }
  return hits;
}

export function needlesIn(text: Buffer, needles: Needles): Set<number> {
  const found = new Set<number>();
  for (const letters of lettersOf(text)) findText(needles, letters, found);
  return found;
}

/** A batch starts only where a reader can, so a file that is one gzip member is one batch. */
function* batchesOf({ records }: Crawl, among: readonly number[]): Generator<number[]> {
  let [batch, bytes] = [[] as number[], 0];
  for (const record of among) {
    const last = batch.at(-1);
    const isFull =
      last !== undefined && bytes >= BYTES_IN_A_TASK && records.place(record).offset !== records.place(last).offset;
    if (isFull || (last !== undefined && records.source(record) !== records.source(last))) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(record);
    bytes += records.storedBytes(record);
  }
  if (batch.length > 0) yield batch;
}
