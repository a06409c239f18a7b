import { posix } from "node:path";
import { payloadOf } from "../../archive/http.js";
import { describe, nameOf, type ArchiveRecord, type Source } from "../../archive/record.js";
import { entryOf, numbersWhere } from "../../run/collections.js";
import { addressOf } from "../../url/address.js";
import type { Findings } from "../findings.js";
import { keyOf } from "../key.js";
import { Places } from "../places.js";
import { type Column, type KeyTable, type Tables } from "../tables.js";

/** A WARC as index lines know it, which is by its name alone. */
interface NamedFile {
  number: number;
  source: Source;
  /** The row of its last target so far, or -1. */
  last: number;
}

/** A revisit, a part of a file or a busy server's error needs no line of its own if its address has another. */
const [NEEDS_NO_LINE, NEEDS_LINE, NEEDS_LINE_FOR_ADDRESS] = [0, 1, 2];

export interface IndexLine {
  url: string;
  filename: string;
  offset: number;
  length: number;
}

const REPLAYED_TYPES = new Set(["response", "revisit", "resource"]);

/** The records of one WACZ that its index may point to. */
export class IndexTargets {
  readonly #files = new Map<string, NamedFile>();
  readonly #addresses: KeyTable;
  /** By address, whether some line points to it. */
  readonly #isIndexed: Column;
  /** The files and offsets where records start, and the row of the target at each. */
  readonly #starts: KeyTable;
  readonly #rows: Column;
  /**
   * A row for each target. The lengths from `shortest` to `longest` cover its record and no other: writers differ on
   * whether line breaks after it count. `needs` is what it still needs.
   */
  readonly #targets: { places: Places } & Record<"files" | "addresses" | "shortest" | "longest" | "needs", Column>;

  constructor(tables: Tables) {
    this.#addresses = tables.keys();
    this.#isIndexed = tables.column(Uint8Array);
    this.#starts = tables.keys();
    this.#rows = tables.column(Uint32Array);
    this.#targets = {
      places: new Places(tables),
      files: tables.column(Uint32Array),
      addresses: tables.column(Uint32Array),
      shortest: tables.column(Float64Array),
      longest: tables.column(Float64Array),
      needs: tables.column(Uint8Array),
    };
  }

  note(record: ArchiveRecord, source: Source): void {
    const { offset, skip, length, memberLength } = record.place;
    const name = posix.basename(source.entry ?? "");
    const file = entryOf(this.#files, name, () => ({ number: this.#files.size, source, last: -1 }));
    const address = this.#addresses.add(keyOf(addressOf(record.url)));
    if (skip > 0) return;
    const { places, files, addresses, shortest, longest, needs } = this.#targets;
    if (file.last >= 0) longest.set(file.last, longest.get(file.last) - (source.size - offset));
    const row = (file.last = places.add(record, source));
    this.#rows.set(this.#starts.add(startOf(file, offset)), row);
    files.set(row, file.number);
    addresses.set(row, address);
    shortest.set(row, memberLength || (source.compression === "none" ? length : 1));
    longest.set(row, source.size - offset);
    needs.set(row, needOf(record));
  }

  has(url: string): boolean {
    return this.#addresses.find(keyOf(addressOf(url))) > 0;
  }

  /** What is wrong with an index line, if anything. */
  faultOf({ url, filename, offset, length }: IndexLine): string | undefined {
    const file = this.#files.get(posix.basename(filename));
    if (!file) return "names a file that the archive folder does not hold";
    const start = this.#starts.find(startOf(file, offset));
    if (!start) return `points to offset ${offset}, where no record starts`;
    const { addresses, shortest, longest, needs } = this.#targets;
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
    const { places, files, addresses, needs } = this.#targets;
    const unindexed = numbersWhere(1, this.#starts.size + 1, (start) => {
      const row = this.#rows.get(start);
      const need = needs.get(row);
      return need === NEEDS_LINE || (need === NEEDS_LINE_FOR_ADDRESS && !this.#isIndexed.get(addresses.get(row)));
    }).map((start) => this.#rows.get(start));
    unindexed.sort((a, b) => files.get(a) - files.get(b));
    const names = Array.from(this.#files.values(), ({ source }) => nameOf(source));
    for await (const [row, header] of places.headersOf(unindexed, signal)) {
      const message = `No index line points to ${describe(header)}, so viewers will not find it.`;
      findings.add("warning", "unindexed-record", message, { ...places.whereOf(row), file: names[files.get(row)] });
    }
  }
}

function startOf({ number }: NamedFile, offset: number): string {
  return keyOf(`${number} ${offset}`);
}

function needOf(record: ArchiveRecord): number {
  if (!REPLAYED_TYPES.has(record.type) || !/^https?:/i.test(record.url)) return NEEDS_NO_LINE;
  const isOptional = record.type === "revisit" || /^(?:206|304|429|5..)$/.test(String(payloadOf(record)?.status));
  return isOptional ? NEEDS_LINE_FOR_ADDRESS : NEEDS_LINE;
}
