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
import { findPayload, findText, type Fingerprints } from "./fingerprints.js";
import { normalise } from "./normalise.js";

/** What one record holds. */
export interface RecordHits {
  /** The fingerprints that it has, ascending. */
  fingerprints: Uint32Array;
  /** Its canonical link, if that leads to another address. */
  canonical: string | undefined;
  /** It may hold text that could not be read, as a PDF does. */
  isUnsearched: boolean;
}

export interface SearchTask {
  source: Source;
  places: Place[];
}

/** A worker takes as long to start as this thread takes to search about this much. */
const BYTES_WORTH_A_THREAD = 4 << 20;
const TASK_BYTES = 1 << 20;

const HAS_NO_TEXT = /^(?:image|video|audio|font)\/|font|wasm|flash/;

/** Calls `onHits` for each of the records, which must ascend. The calls come in no fixed order. */
export async function searchRecords(
  crawl: Crawl,
  among: readonly number[],
  fingerprints: Fingerprints,
  onHits: (record: number, hit: RecordHits) => void,
  jobs: number | undefined,
  { signal, progress }: Run,
): Promise<void> {
  const total = storedBytes(crawl, among);
  const threads = Math.min(jobs ?? availableParallelism(), Math.floor(total / BYTES_WORTH_A_THREAD));
  const pool = threads > 1 ? await startPool("takedown/search/worker.js", threads, fingerprints) : undefined;
  const batches = batchesOf(crawl, among);
  let done = 0;
  const work = async (): Promise<void> => {
    for (const batch of batches) {
      signal.throwIfAborted();
      const { records, sources } = crawl;
      const task = { source: sources[records.source(batch[0])], places: batch.map((record) => records.place(record)) };
      const hits = pool ? await runOn<RecordHits[]>(pool, task, signal) : await searchTask(task, fingerprints);
      hits.forEach((hit, at) => onHits(batch[at], hit));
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

export async function searchTask({ source, places }: SearchTask, fingerprints: Fingerprints): Promise<RecordHits[]> {
  const hits: RecordHits[] = [];
  for await (const record of readRecordsAt(source, places)) {
    const content = contentOf(record);
    const { mime, body, length, text, isWhole } = content;
    const payload = findPayload(fingerprints, body, length);
    const found = new Set([
      ...(payload === undefined ? [] : [payload]),
      ...(text ? fingerprintsIn(text, fingerprints) : []),
    ]);
    const { canonical } = relationsOf(record.url, content);
    hits.push({
      fingerprints: Uint32Array.from(found).sort(),
      canonical: canonical && addressOf(canonical) !== addressOf(record.url) ? canonical : undefined,
      isUnsearched: (text === undefined || !isWhole) && !HAS_NO_TEXT.test(mime),
    });
  }
  return hits;
}

export function fingerprintsIn(text: Buffer, fingerprints: Fingerprints): Set<number> {
  const found = new Set<number>();
  for (const normalised of normalise(text)) findText(fingerprints, normalised, found);
  return found;
}

/** A batch starts only where a reader can, so a file that is one gzip member is one batch. */
function* batchesOf({ records }: Crawl, among: readonly number[]): Generator<number[]> {
  let [batch, bytes] = [[] as number[], 0];
  for (const record of among) {
    const last = batch.at(-1);
    const isFull =
      last !== undefined && bytes >= TASK_BYTES && records.place(record).offset !== records.place(last).offset;
    if (isFull || (last !== undefined && records.source(record) !== records.source(last))) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(record);
    bytes += records.storedBytes(record);
  }
  if (batch.length > 0) yield batch;
}
