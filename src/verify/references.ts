import { describeRecord, withoutBrackets, type ArchiveRecord, type Source } from "../archive/record.js";
import { addTo, numbersWhere } from "../run/collections.js";
import { detach } from "../run/detach.js";
import { keyOf, keyOfBytes, wordOf, type Arena, type NumberedKeys, type ReleasableArray } from "./arena.js";
import type { Finding, Findings, Where } from "./findings.js";
import type { Provenance } from "./provenance.js";
import { recordIdOf, recordKeyOf, RecordPlaces, type RecordHeader } from "./reading.js";

interface Reference {
  name: string;
  id: string;
}

const REFERRING_FIELDS = ["WARC-Concurrent-To", "WARC-Refers-To", "WARC-Warcinfo-ID"].map((name) => ({
  name,
  lowerCase: name.toLowerCase(),
}));

/**
 * The kinds of reference, by what they name. Browsertrix writes a revisit in place of a response, and then a request
 * that still names that response: this is TO_UNWRITTEN_RESPONSE.
 */
const [TO_OTHER, TO_WARCINFO, TO_REQUEST, TO_RESPONSE, TO_UNWRITTEN_RESPONSE] = [0, 1, 2, 3, 4];

/** Finds ids that two records share, and references to ids that no record has. */
export class ReferenceCheck {
  /** The ids that records have, and those that they refer to. */
  readonly #ids: NumberedKeys;
  /** By id: a hash of the header that has it, or 0 if none has come yet. */
  readonly #headerHashes: ReleasableArray;
  /** By id: the row of the last forward reference to it, plus 1. */
  readonly #lastForwardRows: ReleasableArray;
  /** A row for each reference to a record that had not come yet. Its index is that in `referencesOf` its record. */
  readonly #forward: { places: RecordPlaces; ids: ReleasableArray; indexes: ReleasableArray; kinds: ReleasableArray };
  /** The URL of the last record, if that was a revisit. */
  #lastRevisitUrl: string | undefined;

  constructor(
    private readonly findings: Findings,
    arena: Arena,
  ) {
    this.#ids = arena.numberedKeys();
    this.#headerHashes = arena.array(Float64Array);
    this.#lastForwardRows = arena.array(Uint32Array);
    this.#forward = {
      places: new RecordPlaces(arena),
      ids: arena.array(Uint32Array),
      indexes: arena.array(Uint32Array),
      kinds: arena.array(Uint8Array),
    };
  }

  note(record: ArchiveRecord, source: Source, where: Where): void {
    if (record.fields.has("warc-record-id")) this.#noteId(record, where);
    const { places, ids, indexes, kinds } = this.#forward;
    referencesOf(record).forEach((reference, index) => {
      const id = this.#ids.add(keyOf(withoutBrackets(reference.id)));
      if (this.#headerHashes.get(id)) return;
      const [kind, last] = [this.#kindOf(record, reference), this.#lastForwardRows.get(id)];
      // Every record of a file may name one missing warcinfo, and once is enough to say so.
      if (kind === TO_WARCINFO && last && places.fileOf(last - 1) === where.file) return;
      const row = places.add(record, source);
      ids.set(row, id);
      indexes.set(row, index);
      kinds.set(row, kind);
      this.#lastForwardRows.set(id, row + 1);
    });
    this.#lastRevisitUrl = record.type === "revisit" ? record.url : undefined;
  }

  async check(provenance: Provenance | undefined, signal: AbortSignal): Promise<void> {
    const { places, ids, indexes, kinds } = this.#forward;
    const dangling = numbersWhere(0, places.count, (row) => {
      if (this.#headerHashes.get(ids.get(row))) return false;
      const kind = kinds.get(row);
      if (kind === TO_UNWRITTEN_RESPONSE) this.findings.addHabit("browsertrix-revisit-request");
      if (kind !== TO_WARCINFO && kind !== TO_REQUEST) return kind !== TO_UNWRITTEN_RESPONSE;
      return !provenance?.omits(places.fileOf(row), kind === TO_WARCINFO ? "warcinfo" : "request");
    });
    // They are read in the order of the files, and reported together for each missing record.
    const byId = new Map<number, (Where & Pick<Finding, "severity" | "message">)[]>();
    for await (const [row, header] of places.headersOf(dangling, signal)) {
      const { name, id } = referencesOf(header)[indexes.get(row)];
      const [key, kind] = [keyOf(withoutBrackets(id)), kinds.get(row)];
      addTo(byId, ids.get(row), {
        ...places.whereOf(row),
        faultKey: kind === TO_WARCINFO ? key : keyOf(recordKeyOf(header), key),
        // A missing response is lost content. A missing request, warcinfo or metadata record is not.
        severity: kind === TO_RESPONSE ? "error" : "warning",
        message: detach(`The ${name} of ${describeRecord(header)} names ${id.slice(0, 100)}, which is not there.`),
      });
    }
    for (const [, faults] of [...byId].sort(([a], [b]) => a - b))
      for (const fault of faults) this.findings.add(fault.severity, "dangling-reference", fault.message, fault);
  }

  #noteId(record: ArchiveRecord, where: Where): void {
    const id = this.#ids.add(keyOf(recordIdOf(record)));
    const [header, earlier] = [headerHashOf(record.head), this.#headerHashes.get(id)];
    // The same record in two archives is no fault: each site's archive has its own copy of a shared stylesheet.
    if (earlier && earlier !== header) {
      this.findings.add("warning", "duplicate-id", `Another record has the id of ${describeRecord(record)}.`, where);
    }
    this.#headerHashes.set(id, header);
  }

  #kindOf(record: ArchiveRecord, { name }: Reference): number {
    if (name !== "WARC-Concurrent-To") return name === "WARC-Warcinfo-ID" ? TO_WARCINFO : TO_OTHER;
    if (record.type !== "request") return TO_REQUEST;
    return this.#lastRevisitUrl === record.url ? TO_UNWRITTEN_RESPONSE : TO_RESPONSE;
  }
}

function referencesOf({ type, fields }: RecordHeader): Reference[] {
  const references: Reference[] = [];
  for (const { name, lowerCase } of REFERRING_FIELDS) {
    // A revisit has other ways to name its original, which revisits.ts checks.
    if (name === "WARC-Refers-To" && type === "revisit") continue;
    for (const id of fields.get(lowerCase) ?? []) references.push({ name, id });
  }
  return references;
}

/** It has 52 bits, and is never 0. That is enough, since it is only ever compared with that of one other header. */
function headerHashOf(head: Buffer): number {
  const key = keyOfBytes(head);
  return 1 + wordOf(key, 0) * 2 ** 20 + (wordOf(key, 1) >>> 12);
}
