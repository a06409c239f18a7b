import { basename } from "node:path";
import { isEmptyDigest, normaliseDigest } from "../archive/digest.js";
import { ORIGINAL_PAYLOAD_DIGEST } from "../archive/new-header.js";
import { describe, field, withoutBrackets, type ArchiveRecord } from "../archive/record.js";
import { detach } from "../features/detach.js";
import { addressOf } from "../url/address.js";
import type { Findings, Where } from "./findings.js";
import { keyOf } from "./key.js";
import type { Provenance } from "./provenance.js";

interface Revisit extends Where {
  name: string;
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
  private readonly originals = new Set<string>();
  private readonly firstCaptures = new Map<string, number>();
  private readonly revisits: Revisit[] = [];

  note(record: ArchiveRecord, where: Where): void {
    if (record.type === "revisit") this.revisits.push({ ...where, ...leadsOf(record) });
    else if (record.type === "response" || record.type === "resource") this.noteOriginal(record);
  }

  check(findings: Findings, excuses?: Excuses): void {
    const dangling = this.revisits.filter(
      ({ leads, earlier }) =>
        !leads.some((lead) => this.originals.has(lead)) &&
        !(earlier && (this.firstCaptures.get(earlier.address) ?? Infinity) <= earlier.time),
    );
    const counts = new Map<string, number>();
    for (const { file } of dangling) counts.set(file, (counts.get(file) ?? 0) + 1);
    for (const revisit of dangling) {
      const { name, container, isEmpty, file } = revisit;
      const loss = isEmpty
        ? "Its payload was empty."
        : `Its content cannot be replayed without ${container || "the file that does"}.`;
      const stated = excuses?.provenance.statementOf(file)?.missingOriginals;
      const isForeseen =
        stated === undefined
          ? container !== "" && excuses?.given.has(container) === false
          : (counts.get(file) ?? 0) <= stated;
      const message = `No record holds the original of ${name}. ${loss}`;
      findings.add(
        isEmpty || isForeseen ? "warning" : "error",
        "dangling-revisit",
        message,
        revisit,
        isForeseen ? "input" : "archive",
      );
    }
  }

  private noteOriginal(record: ArchiveRecord): void {
    const address = keyOf(addressOf(record.url));
    const time = secondsOf(field(record, "warc-date"));
    this.originals.add(keyOf(withoutBrackets(field(record, "warc-record-id") ?? "")));
    this.originals.add(keyOf(address, String(time)));
    for (const name of ["warc-payload-digest", ORIGINAL_PAYLOAD_DIGEST.toLowerCase()]) {
      const digest = field(record, name);
      if (digest) this.originals.add(keyOf(normaliseDigest(digest)));
    }
    this.firstCaptures.set(address, Math.min(time || 0, this.firstCaptures.get(address) ?? Infinity));
  }
}

function leadsOf(record: ArchiveRecord): Omit<Revisit, keyof Where> {
  const [id, uri, date, digest] = ["refers-to", "refers-to-target-uri", "refers-to-date", "payload-digest"].map(
    (name) => withoutBrackets(field(record, `warc-${name}`) ?? ""),
  );
  const address = keyOf(addressOf(uri || record.url));
  const isNotModified = field(record, "warc-profile")?.includes("server-not-modified") === true;
  const hasNoPayload = digest !== "" && isEmptyDigest(digest);
  return {
    name: detach(describe(record)),
    leads: [
      ...(id ? [keyOf(id)] : []),
      ...(date ? [keyOf(address, String(secondsOf(date)))] : []),
      ...(digest && !hasNoPayload ? [keyOf(normaliseDigest(digest))] : []),
    ],
    earlier: isNotModified ? { address, time: secondsOf(field(record, "warc-date")) } : undefined,
    isEmpty: hasNoPayload && !isNotModified,
    container: detach(basename(field(record, "warc-refers-to-container") ?? "")),
  };
}

/** Whole seconds, since a reference may leave out the fraction that its original has. */
function secondsOf(date: string | undefined): number {
  return Math.floor(Date.parse(date ?? "") / 1000);
}
