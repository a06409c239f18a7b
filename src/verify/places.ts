import { nameOf, type ArchiveRecord, type Source } from "../archive/record.js";
import { Seeker } from "../archive/seeker.js";
import type { Where } from "./findings.js";
import type { Column, Tables } from "./tables.js";

export type Header = Pick<ArchiveRecord, "type" | "url" | "fields">;

/** Numbers some records from 0, and keeps only where they are. The few that a finding must name are read again. */
export class Places {
  #count = 0;
  readonly #sources: { source: Source; file: string }[] = [];
  readonly #sourceIndexes: Column;
  readonly #offsets: Column;
  readonly #skips: Column;
  readonly #headerLengths: Column;

  constructor(tables: Tables) {
    this.#sourceIndexes = tables.column(Uint32Array);
    this.#offsets = tables.column(Float64Array);
    this.#skips = tables.column(Float64Array);
    this.#headerLengths = tables.column(Uint32Array);
  }

  get count(): number {
    return this.#count;
  }

  add({ place, head }: ArchiveRecord, source: Source): number {
    if (this.#sources.at(-1)?.source !== source) this.#sources.push({ source, file: nameOf(source) });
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

  /** If the rows ascend, no part of a file is read twice. */
  async *headersOf(rows: Iterable<number>, signal: AbortSignal): AsyncGenerator<[row: number, header: Header]> {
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
