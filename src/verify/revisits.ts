import { basename } from "node:path";
import { isEmptyDigest, normaliseDigest } from "../archive/digest.js";
import { ORIGINAL_PAYLOAD_DIGEST } from "../archive/new-header.js";
import { describeRecord, field, withoutBrackets, type ArchiveRecord, type Source } from "../archive/record.js";
import { countIn, numbersWhere } from "../run/collections.js";
import { addressOf } from "../url/address.js";
import { keyOf, type Arena, type NumberedKeys, type ReleasableArray } from "./arena.js";
import type { Findings } from "./findings.js";
import type { Provenance } from "./provenance.js";
import { recordIdOf, recordKeyOf, RecordPlaces, type RecordHeader } from "./reading.js";

/** A revisit can name its original in three ways: by id, by address and date, and by payload digest. */
const MAX_ORIGINAL_KEYS = 3;

interface Revisit {
  /** The keys under which its original may be known. */
  keys: string[];
  /** For a server-not-modified revisit, any capture of this address will do that is no later than this time. */
  notModified: { address: string; time: number } | undefined;
  isEmpty: boolean;
  /** The file that it says has its original, or "". */
  container: string;
}

/**
 * What tells that an original was missing from the start, which is no damage: our warcinfo counts those that the crawl
 * lacked, and Browsertrix names the file of an earlier crawl that has one.
 */
export interface ExpectedGaps {
  provenance: Provenance;
  /** The names of the files that are being verified. */
  givenNames: ReadonlySet<string>;
}

/**
 * Finds revisits whose payload no record holds. crawl/ too finds the originals of revisits, and the selection relies on
 * that. It is done anew here on purpose, so that a mistake there shows.
 */
export class RevisitCheck {
  /** The keys under which originals are known or looked for, and whether some record has each. */
  readonly #originalKeys: NumberedKeys;
  readonly #isHeld: ReleasableArray;
  /** The same for addresses, with the time of the first capture of each. */
  readonly #addresses: NumberedKeys;
  readonly #isCaptured: ReleasableArray;
  readonly #firstTimes: ReleasableArray;
  /** A row for each revisit whose original had not come yet. A key or an address that it lacks is 0. */
  readonly #unresolved: {
    places: RecordPlaces;
    keys: ReleasableArray;
    addresses: ReleasableArray;
    times: ReleasableArray;
  };

  constructor(arena: Arena) {
    this.#originalKeys = arena.numberedKeys();
    this.#isHeld = arena.array(Uint8Array);
    this.#addresses = arena.numberedKeys();
    this.#isCaptured = arena.array(Uint8Array);
    this.#firstTimes = arena.array(Float64Array);
    this.#unresolved = {
      places: new RecordPlaces(arena),
      keys: arena.array(Uint32Array),
      addresses: arena.array(Uint32Array),
      times: arena.array(Float64Array),
    };
  }

  note(record: ArchiveRecord, source: Source): void {
    if (record.type === "revisit") this.#noteRevisit(record, source);
    else if (record.type === "response" || record.type === "resource") this.#noteOriginal(record);
  }

  async check(findings: Findings, signal: AbortSignal, expectedGaps?: ExpectedGaps): Promise<void> {
    const { places } = this.#unresolved;
    const dangling = numbersWhere(0, places.count, (row) => !this.#hasOriginal(row));
    const countsByFile = new Map<string, number>();
    for (const row of dangling) countIn(countsByFile, places.fileOf(row));
    for await (const [row, header] of places.headersOf(dangling, signal)) {
      const { container, isEmpty } = parseRevisit(header);
      const file = places.fileOf(row);
      const loss = isEmpty
        ? "Its payload was empty."
        : `Its content cannot be replayed without ${container || "the file that does"}.`;
      const stated = expectedGaps?.provenance.warcinfoOf(file)?.missingOriginals;
      const isExpected =
        stated === undefined
          ? container !== "" && expectedGaps?.givenNames.has(container) === false
          : (countsByFile.get(file) ?? 0) <= stated;
      findings.add(
        isEmpty || isExpected ? "warning" : "error",
        "dangling-revisit",
        `No record holds the original of ${describeRecord(header)}. ${loss}`,
        { ...places.whereOf(row), faultKey: recordKeyOf(header) },
        isExpected ? "input" : "archive",
      );
    }
  }

  #noteRevisit(record: ArchiveRecord, source: Source): void {
    const { keys, notModified } = parseRevisit(record);
    if (keys.some((key) => this.#isHeld.get(this.#originalKeys.find(key)))) return;
    const unresolved = this.#unresolved;
    const row = unresolved.places.add(record, source);
    keys.forEach((key, at) => unresolved.keys.set(row * MAX_ORIGINAL_KEYS + at, this.#originalKeys.add(key)));
    if (!notModified) return;
    unresolved.addresses.set(row, this.#addresses.add(notModified.address));
    unresolved.times.set(row, notModified.time);
  }

  #noteOriginal(record: ArchiveRecord): void {
    const addressKey = keyOf(addressOf(record.url));
    const time = secondsOf(field(record, "warc-date"));
    const keys = [keyOf(recordIdOf(record)), keyOf(addressKey, String(time))];
    for (const name of ["warc-payload-digest", ORIGINAL_PAYLOAD_DIGEST.toLowerCase()]) {
      const digest = field(record, name);
      if (digest) keys.push(keyOf(normaliseDigest(digest)));
    }
    for (const key of keys) this.#isHeld.set(this.#originalKeys.add(key), 1);
    const address = this.#addresses.add(addressKey);
    this.#firstTimes.set(address, Math.min(time || 0, this.#firstTimeOf(address)));
    this.#isCaptured.set(address, 1);
  }

  #hasOriginal(row: number): boolean {
    const { keys, addresses, times } = this.#unresolved;
    for (let at = 0; at < MAX_ORIGINAL_KEYS; at++)
      if (this.#isHeld.get(keys.get(row * MAX_ORIGINAL_KEYS + at))) return true;
    return this.#firstTimeOf(addresses.get(row)) <= times.get(row);
  }

  #firstTimeOf(address: number): number {
    return this.#isCaptured.get(address) ? this.#firstTimes.get(address) : Infinity;
  }
}

function parseRevisit(record: RecordHeader): Revisit {
  const [id, uri, date, digest] = ["refers-to", "refers-to-target-uri", "refers-to-date", "payload-digest"].map(
    (name) => withoutBrackets(field(record, `warc-${name}`) ?? ""),
  );
  const address = keyOf(addressOf(uri || record.url));
  const isNotModified = field(record, "warc-profile")?.includes("server-not-modified") === true;
  const hasNoPayload = digest !== "" && isEmptyDigest(digest);
  return {
    keys: [
      ...(id ? [keyOf(id)] : []),
      ...(date ? [keyOf(address, String(secondsOf(date)))] : []),
      ...(digest && !hasNoPayload ? [keyOf(normaliseDigest(digest))] : []),
    ],
    notModified: isNotModified ? { address, time: secondsOf(field(record, "warc-date")) } : undefined,
    isEmpty: hasNoPayload && !isNotModified,
    container: basename(field(record, "warc-refers-to-container") ?? ""),
  };
}

/** Whole seconds, since a reference may leave out the fraction that its original has. */
function secondsOf(date: string | undefined): number {
  return Math.floor(Date.parse(date ?? "") / 1000);
}
