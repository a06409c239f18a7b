// How the checks read records: all of them once, in order, and then again the few that a finding must name.
import { readRecords } from "../archive/read.js";
import { field, sourceName, withoutBrackets, type ArchiveRecord, type Source } from "../archive/record.js";
import { Seeker, withSeeker } from "../archive/seeker.js";
import type { Run } from "../run/run.js";
import { keyOf, type Arena, type ReleasableArray } from "./arena.js";
import type { Where } from "./findings.js";

export type RecordHeader = Pick<ArchiveRecord, "type" | "url" | "fields">;

/**
 * Shows each record of the sources to `visit`, with a seeker for the blocks that are too long to hold. `afterFile` is
 * given the last source of each file, once that has been read.
 */
export async function walkRecords(
  sources: readonly Source[],
  phase: string,
  { warn, signal, progress }: Run,
  visit: (record: ArchiveRecord, seeker: Seeker) => Promise<void>,
  afterFile?: (last: Source) => Promise<void>,
): Promise<void> {
  const total = sources.reduce((sum, source) => sum + source.size, 0);
  let done = 0;
  const onBytes = (count: number): void => progress({ phase, done: (done += count), total, unit: "bytes" });
  for (const [index, source] of sources.entries()) {
    const visitAll = async (seeker: Seeker): Promise<void> => {
      for await (const record of readRecords(source, { warn, onBytes, signal })) await visit(record, seeker);
    };
    await withSeeker(source, visitAll, signal);
    if (sources.at(index + 1)?.path !== source.path) await afterFile?.(source);
  }
}

/** Gives each record that is added a row, from 0, and keeps only its place, from which its header can be read again. */
export class RecordPlaces {
  #count = 0;
  readonly #sources: { source: Source; file: string }[] = [];
  readonly #sourceIndexes: ReleasableArray;
  readonly #offsets: ReleasableArray;
  readonly #skips: ReleasableArray;
  readonly #headerLengths: ReleasableArray;

  constructor(arena: Arena) {
    this.#sourceIndexes = arena.array(Uint32Array);
    this.#offsets = arena.array(Float64Array);
    this.#skips = arena.array(Float64Array);
    this.#headerLengths = arena.array(Uint32Array);
  }

  get count(): number {
    return this.#count;
  }

  add({ place, head }: ArchiveRecord, source: Source): number {
    if (this.#sources.at(-1)?.source !== source) this.#sources.push({ source, file: sourceName(source) });
    const row = this.#count++;
    this.#sourceIndexes.set(row, this.#sources.length - 1);
    this.#offsets.set(row, place.offset);
    this.#skips.set(row, place.skip);
    this.#headerLengths.set(row, head.length);
    return row;
  }

  fileOf(row: number): string {
    return this.#sources[this.#sourceIndexes.get(row)].file;
  }

  whereOf(row: number): Required<Pick<Where, "file" | "offset">> {
    return { file: this.fileOf(row), offset: this.#offsets.get(row) };
  }

  /** Reads the headers again. If the rows ascend, no part of a file is read twice. */
  async *headersOf(rows: Iterable<number>, signal: AbortSignal): AsyncGenerator<[row: number, header: RecordHeader]> {
    let seeker: Seeker | undefined;
    try {
      for (const row of rows) {
        const { source } = this.#sources[this.#sourceIndexes.get(row)];
        if (seeker?.source !== source) {
          await seeker?.close();
          seeker = new Seeker(source, signal);
        }
        const [offset, skip] = [this.#offsets.get(row), this.#skips.get(row)];
        yield [row, await seeker.recordAt({ offset, skip, length: this.#headerLengths.get(row), memberLength: 0 })];
      }
    } finally {
      await seeker?.close();
    }
  }
}

export function recordIdOf(record: RecordHeader): string {
  return withoutBrackets(field(record, "warc-record-id") ?? "");
}

/** A key that is the same for a record and its copy, even if the copy was repaired or neither has an id. */
export function recordKeyOf(record: RecordHeader): string {
  return keyOf(recordIdOf(record), record.type, record.url, field(record, "warc-date"));
}
