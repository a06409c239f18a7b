import { basename } from "node:path";
import { isEmptyDigest, normaliseDigest } from "../archive/digest.js";
import { ORIGINAL_PAYLOAD_DIGEST } from "../archive/new-header.js";
import { describe, field, withoutBrackets, type ArchiveRecord, type Source } from "../archive/record.js";
import { countIn, numbersWhere } from "../run/collections.js";
import { addressOf } from "../url/address.js";
import type { Findings } from "./findings.js";
import { idOf, keyOf, subjectOf } from "./key.js";
import { Places, type Header } from "./places.js";
import type { Provenance } from "./provenance.js";
import { type Column, type KeyTable, type Tables } from "./tables.js";

/** An id, an address with a time, and a digest. */
const MOST_LEADS = 3;

interface Revisit {
  /** The keys under which its original may be known. */
  leads: string[];
  /** For a not-modified revisit: its address, and the time before which that must have been captured. */
  earlier: { address: string; time: number } | undefined;
  isEmpty: boolean;
  /** The file that it says has its original, or "". */
  container: string;
}

/**
 * A missing original is no damage where the archive foresaw it: our warcinfo counts those that the crawl lacked, and
 * Browsertrix names the earlier crawl that has one.
 */
export interface Excuses {
  provenance: Provenance;
  /** The names of the files that are being verified. */
  given: ReadonlySet<string>;
}

/** Finds revisits whose payload no record holds. It shares no look-up with the filter, whose work it checks. */
export class Revisits {
  /** The keys under which originals are known or looked for, and whether some record has each. */
  readonly #leads: KeyTable;
  readonly #isHeld: Column;
  /** Likewise for addresses, with the time of the first capture of each. */
  readonly #addresses: KeyTable;
  readonly #isCaptured: Column;
  readonly #firstTimes: Column;
  /** A row for each revisit whose original had not come by yet. A lead or an address that it lacks is 0. */
  readonly #waiting: { places: Places; leads: Column; addresses: Column; times: Column };

  constructor(tables: Tables) {
    this.#leads = tables.keys();
    this.#isHeld = tables.column(Uint8Array);
    this.#addresses = tables.keys();
    this.#isCaptured = tables.column(Uint8Array);
    this.#firstTimes = tables.column(Float64Array);
    this.#waiting = {
      places: new Places(tables),
      leads: tables.column(Uint32Array),
      addresses: tables.column(Uint32Array),
      times: tables.column(Float64Array),
    };
  }

  note(record: ArchiveRecord, source: Source): void {
    if (record.type === "revisit") this.#noteRevisit(record, source);
    else if (record.type === "response" || record.type === "resource") this.#noteOriginal(record);
  }

  async check(findings: Findings, signal: AbortSignal, excuses?: Excuses): Promise<void> {
    const { places } = this.#waiting;
    const dangling = numbersWhere(0, places.count, (row) => !this.#hasOriginal(row));
    const counts = new Map<string, number>();
    for (const row of dangling) countIn(counts, places.fileOf(row));
    for await (const [row, header] of places.headersOf(dangling, signal)) {
      const { container, isEmpty } = leadsOf(header);
      const file = places.fileOf(row);
      const loss = isEmpty
        ? "Its payload was empty."
        : `Its content cannot be replayed without ${container || "the file that does"}.`;
      const stated = excuses?.provenance.statementOf(file)?.missingOriginals;
      const isForeseen =
        stated === undefined
          ? container !== "" && excuses?.given.has(container) === false
          : (counts.get(file) ?? 0) <= stated;
      findings.add(
        isEmpty || isForeseen ? "warning" : "error",
        "dangling-revisit",
        `No record holds the original of ${describe(header)}. ${loss}`,
        { ...places.whereOf(row), subject: subjectOf(header) },
        isForeseen ? "input" : "archive",
      );
    }
  }

  #noteRevisit(record: ArchiveRecord, source: Source): void {
    const { leads, earlier } = leadsOf(record);
    if (leads.some((lead) => this.#isHeld.get(this.#leads.find(lead)))) return;
    const waiting = this.#waiting;
    const row = waiting.places.add(record, source);
    leads.forEach((lead, at) => waiting.leads.set(row * MOST_LEADS + at, this.#leads.add(lead)));
    if (!earlier) return;
    waiting.addresses.set(row, this.#addresses.add(earlier.address));
    waiting.times.set(row, earlier.time);
  }

  #noteOriginal(record: ArchiveRecord): void {
    const addressKey = keyOf(addressOf(record.url));
    const time = secondsOf(field(record, "warc-date"));
    const leads = [keyOf(idOf(record)), keyOf(addressKey, String(time))];
    for (const name of ["warc-payload-digest", ORIGINAL_PAYLOAD_DIGEST.toLowerCase()]) {
      const digest = field(record, name);
      if (digest) leads.push(keyOf(normaliseDigest(digest)));
    }
    for (const lead of leads) this.#isHeld.set(this.#leads.add(lead), 1);
    const address = this.#addresses.add(addressKey);
    this.#firstTimes.set(address, Math.min(time || 0, this.#firstTimeOf(address)));
    this.#isCaptured.set(address, 1);
  }

  #hasOriginal(row: number): boolean {
    const { leads, addresses, times } = this.#waiting;
    for (let at = 0; at < MOST_LEADS; at++) if (this.#isHeld.get(leads.get(row * MOST_LEADS + at))) return true;
    return this.#firstTimeOf(addresses.get(row)) <= times.get(row);
  }

  #firstTimeOf(address: number): number {
    return this.#isCaptured.get(address) ? this.#firstTimes.get(address) : Infinity;
  }
}

function leadsOf(record: Header): Revisit {
  const [id, uri, date, digest] = ["refers-to", "refers-to-target-uri", "refers-to-date", "payload-digest"].map(
    (name) => withoutBrackets(field(record, `warc-${name}`) ?? ""),
  );
  const address = keyOf(addressOf(uri || record.url));
  const isNotModified = field(record, "warc-profile")?.includes("server-not-modified") === true;
  const hasNoPayload = digest !== "" && isEmptyDigest(digest);
  return {
    leads: [
      ...(id ? [keyOf(id)] : []),
      ...(date ? [keyOf(address, String(secondsOf(date)))] : []),
      ...(digest && !hasNoPayload ? [keyOf(normaliseDigest(digest))] : []),
    ],
    earlier: isNotModified ? { address, time: secondsOf(field(record, "warc-date")) } : undefined,
    isEmpty: hasNoPayload && !isNotModified,
    container: basename(field(record, "warc-refers-to-container") ?? ""),
  };
}

/** Whole seconds, since a reference may leave out the fraction that its original has. */
function secondsOf(date: string | undefined): number {
  return Math.floor(Date.parse(date ?? "") / 1000);
}
