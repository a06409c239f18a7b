import { describe, withoutBrackets, type ArchiveRecord, type Source } from "../archive/record.js";
import { detach } from "../features/detach.js";
import { addTo, numbersWhere } from "../run/collections.js";
import type { Finding, Findings, Where } from "./findings.js";
import { idOf, keyOf, keyOfBytes, subjectOf } from "./key.js";
import { Places, type Header } from "./places.js";
import type { Provenance } from "./provenance.js";
import { wordOf, type Column, type KeyTable, type Tables } from "./tables.js";

interface Reference {
  name: string;
  id: string;
}

const REFERRING_FIELDS = ["WARC-Concurrent-To", "WARC-Refers-To", "WARC-Warcinfo-ID"].map((name) => ({
  name,
  lowerCase: name.toLowerCase(),
}));

/** What a reference names. A request that comes straight after a revisit of its URL has that revisit as its answer. */
const [TO_OTHER, TO_WARCINFO, TO_REQUEST, TO_ANSWER, TO_REVISITED_ANSWER] = [0, 1, 2, 3, 4];

/** Record ids, and the fields that name them. */
export class References {
  /** Those that records have, and those that they name. */
  readonly #ids: KeyTable;
  /** By id: a hash of the header that has it, or 0; and the row of the last reference ahead to it, plus 1. */
  readonly #headers: Column;
  readonly #lastReferences: Column;
  /** A row for each reference to a record that had not come by yet. Its index is among those of its own record. */
  readonly #ahead: { places: Places; ids: Column; indexes: Column; kinds: Column };
  /** The URL of the last record, if that was a revisit. */
  #revisited: string | undefined;

  constructor(
    private readonly findings: Findings,
    tables: Tables,
  ) {
    this.#ids = tables.keys();
    this.#headers = tables.column(Float64Array);
    this.#lastReferences = tables.column(Uint32Array);
    this.#ahead = {
      places: new Places(tables),
      ids: tables.column(Uint32Array),
      indexes: tables.column(Uint32Array),
      kinds: tables.column(Uint8Array),
    };
  }

  note(record: ArchiveRecord, source: Source, where: Where): void {
    if (record.fields.has("warc-record-id")) this.#noteId(record, where);
    const { places, ids, indexes, kinds } = this.#ahead;
    referencesOf(record).forEach((reference, index) => {
      const id = this.#ids.add(keyOf(withoutBrackets(reference.id)));
      if (this.#headers.get(id)) return;
      const [kind, last] = [this.#kindOf(record, reference), this.#lastReferences.get(id)];
      // Every record of a file may name one missing warcinfo, and once is enough to say so.
      if (kind === TO_WARCINFO && last && places.fileOf(last - 1) === where.file) return;
      const row = places.add(record, source);
      ids.set(row, id);
      indexes.set(row, index);
      kinds.set(row, kind);
      this.#lastReferences.set(id, row + 1);
    });
    this.#revisited = record.type === "revisit" ? record.url : undefined;
  }

  async check(provenance: Provenance | undefined, signal: AbortSignal): Promise<void> {
    const { places, ids, indexes, kinds } = this.#ahead;
    const dangling = numbersWhere(0, places.count, (row) => {
      if (this.#headers.get(ids.get(row))) return false;
      const kind = kinds.get(row);
      if (kind === TO_REVISITED_ANSWER) this.findings.addHabit("browsertrix-revisit-request");
      if (kind !== TO_WARCINFO && kind !== TO_REQUEST) return kind !== TO_REVISITED_ANSWER;
      return !provenance?.omits(places.fileOf(row), kind === TO_WARCINFO ? "warcinfo" : "request");
    });
    // They are read in the order of the files, and reported together for each missing record.
    const byId = new Map<number, (Where & Pick<Finding, "severity" | "message">)[]>();
    for await (const [row, header] of places.headersOf(dangling, signal)) {
      const { name, id } = referencesOf(header)[indexes.get(row)];
      const [key, kind] = [keyOf(withoutBrackets(id)), kinds.get(row)];
      addTo(byId, ids.get(row), {
        ...places.whereOf(row),
        subject: kind === TO_WARCINFO ? key : keyOf(subjectOf(header), key),
        // Here the missing record is the capture itself. Elsewhere it is a request or a note beside it.
        severity: kind === TO_ANSWER ? "error" : "warning",
        message: detach(`The ${name} of ${describe(header)} names ${id.slice(0, 100)}, which is not there.`),
      });
    }
    for (const [, faults] of [...byId].sort(([a], [b]) => a - b))
      for (const fault of faults) this.findings.add(fault.severity, "dangling-reference", fault.message, fault);
  }

  #noteId(record: ArchiveRecord, where: Where): void {
    const id = this.#ids.add(keyOf(idOf(record)));
    const [header, earlier] = [hashOf(record.head), this.#headers.get(id)];
    // The same record in two archives is no fault: each site's archive has its own copy of a shared stylesheet.
    if (earlier && earlier !== header) {
      this.findings.add("warning", "duplicate-id", `Another record has the id of ${describe(record)}.`, where);
    }
    this.#headers.set(id, header);
  }

  #kindOf(record: ArchiveRecord, { name }: Reference): number {
    if (name !== "WARC-Concurrent-To") return name === "WARC-Warcinfo-ID" ? TO_WARCINFO : TO_OTHER;
    if (record.type !== "request") return TO_REQUEST;
    return this.#revisited === record.url ? TO_REVISITED_ANSWER : TO_ANSWER;
  }
}

function referencesOf({ type, fields }: Header): Reference[] {
  const references: Reference[] = [];
  for (const { name, lowerCase } of REFERRING_FIELDS) {
    // A revisit has other ways to name its original, and is checked apart.
    if (name === "WARC-Refers-To" && type === "revisit") continue;
    for (const id of fields.get(lowerCase) ?? []) references.push({ name, id });
  }
  return references;
}

/** Of 52 bits, and never 0. It is only ever compared with that of one other header. */
function hashOf(head: Buffer): number {
  const key = keyOfBytes(head);
  return 1 + wordOf(key, 0) * 2 ** 20 + (wordOf(key, 1) >>> 12);
}
