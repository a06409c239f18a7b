import { posix } from "node:path";
import { payloadOf } from "../../archive/http.js";
import { describeRecord, sourceName, type ArchiveRecord, type Source } from "../../archive/record.js";
import { entryOf, numbersWhere } from "../../run/collections.js";
import { addressOf } from "../../url/address.js";
import { keyOf, type Arena, type NumberedKeys, type ReleasableArray } from "../arena.js";
import type { Findings } from "../findings.js";
import { RecordPlaces } from "../reading.js";

/** An index line names a WARC by its file name alone, with no folder. */
interface WarcFile {
  number: number;
  source: Source;
  /** The row of its last record so far, or -1. */
  lastRow: number;
}

/**
 * What a record needs of the index. A revisit, a partial response or a busy server's error needs no line of its own if
 * its address has another.
 */
const [NEEDS_NO_LINE, NEEDS_LINE, NEEDS_LINE_FOR_ADDRESS] = [0, 1, 2];

export interface IndexLine {
  url: string;
  filename: string;
  offset: number;
  length: number;
}

const REPLAYED_TYPES = new Set(["response", "revisit", "resource"]);

/**
 * The records of one WACZ that its index may point to. Which of them need a line is decided here on purpose, and not by
 * asking the code that writes indexes.
 */
export class IndexableRecords {
  readonly #files = new Map<string, WarcFile>();
  readonly #addresses: NumberedKeys;
  /** By address, whether some line points to it. */
  readonly #isIndexed: ReleasableArray;
  /** The files and offsets where records start, and the row of the record at each. */
  readonly #starts: NumberedKeys;
  readonly #rows: ReleasableArray;
  /**
   * A row for each record. An index line may give any length from `shortest` to `longest`, since writers differ on
   * whether the line breaks after a record count. `needs` becomes NEEDS_NO_LINE once a line points to it.
   */
  readonly #records: { places: RecordPlaces } & Record<
    "files" | "addresses" | "shortest" | "longest" | "needs",
    ReleasableArray
  >;

  constructor(arena: Arena) {
    this.#addresses = arena.numberedKeys();
    this.#isIndexed = arena.array(Uint8Array);
    this.#starts = arena.numberedKeys();
    this.#rows = arena.array(Uint32Array);
    this.#records = {
      places: new RecordPlaces(arena),
      files: arena.array(Uint32Array),
      addresses: arena.array(Uint32Array),
      shortest: arena.array(Float64Array),
      longest: arena.array(Float64Array),
      needs: arena.array(Uint8Array),
    };
  }

  note(record: ArchiveRecord, source: Source): void {
    const { offset, skip, length, memberLength } = record.place;
    const name = posix.basename(source.entry ?? "");
    const file = entryOf(this.#files, name, () => ({ number: this.#files.size, source, lastRow: -1 }));
    const address = this.#addresses.add(keyOf(addressOf(record.url)));
    // No offset leads to a record in the middle of a gzip member.
    if (skip > 0) return;
    const { places, files, addresses, shortest, longest, needs } = this.#records;
    // The last record was taken to reach the end of the file. Now it ends where this one starts.
    if (file.lastRow >= 0) longest.set(file.lastRow, longest.get(file.lastRow) - (source.size - offset));
    const row = (file.lastRow = places.add(record, source));
    this.#rows.set(this.#starts.add(startKeyOf(file, offset)), row);
    files.set(row, file.number);
    addresses.set(row, address);
    shortest.set(row, memberLength || (source.compression === "none" ? length : 1));
    longest.set(row, source.size - offset);
    needs.set(row, needOf(record));
  }

  has(url: string): boolean {
    return this.#addresses.find(keyOf(addressOf(url))) > 0;
  }

  /** Notes that a line points to its record, and returns what is wrong with the line, if anything. */
  checkLine({ url, filename, offset, length }: IndexLine): string | undefined {
    const file = this.#files.get(posix.basename(filename));
    if (!file) return "names a file that the archive folder does not hold";
    const start = this.#starts.find(startKeyOf(file, offset));
    if (!start) return `points to offset ${offset}, where no record starts`;
    const { addresses, shortest, longest, needs } = this.#records;
    const row = this.#rows.get(start);
    const address = addresses.get(row);
    if (address !== this.#addresses.find(keyOf(addressOf(url))))
      return `points to offset ${offset}, where the record has another URL`;
    needs.set(row, NEEDS_NO_LINE);
    this.#isIndexed.set(address, 1);
    return length < shortest.get(row) || length > longest.get(row)
      ? "gives a length that is not its record's"
      : undefined;
  }

  async reportUnindexed(findings: Findings, signal: AbortSignal): Promise<void> {
    const { places, files, addresses, needs } = this.#records;
    const unindexed = numbersWhere(1, this.#starts.size + 1, (start) => {
      const row = this.#rows.get(start);
      const need = needs.get(row);
      return need === NEEDS_LINE || (need === NEEDS_LINE_FOR_ADDRESS && !this.#isIndexed.get(addresses.get(row)));
    }).map((start) => this.#rows.get(start));
    unindexed.sort((a, b) => files.get(a) - files.get(b));
    const names = Array.from(this.#files.values(), ({ source }) => sourceName(source));
    for await (const [row, header] of places.headersOf(unindexed, signal)) {
      const message = `No index line points to ${describeRecord(header)}, so viewers will not find it.`;
      findings.add("warning", "unindexed-record", message, { ...places.whereOf(row), file: names[files.get(row)] });
    }
  }
}

function startKeyOf({ number }: WarcFile, offset: number): string {
  return keyOf(`${number} ${offset}`);
}

function needOf(record: ArchiveRecord): number {
  if (!REPLAYED_TYPES.has(record.type) || !/^https?:/i.test(record.url)) return NEEDS_NO_LINE;
  const isOptional = record.type === "revisit" || /^(?:206|304|429|5..)$/.test(String(payloadOf(record)?.status));
  return isOptional ? NEEDS_LINE_FOR_ADDRESS : NEEDS_LINE;
}
