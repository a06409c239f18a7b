import { describe, withoutBrackets, type ArchiveRecord } from "../archive/record.js";
import { detach } from "../features/detach.js";
import type { Finding, Findings, Where } from "./findings.js";
import { idOf, keyOf } from "./key.js";
import type { Provenance } from "./provenance.js";

interface Reference extends Where {
  severity: Finding["severity"];
  message: string;
  /** The type of the record that it names, where an option could have left that out. */
  target: "warcinfo" | "request" | undefined;
  /** It is a request that comes straight after a revisit of its URL, which is then its answer. */
  followsRevisit: boolean;
}

const REFERRING_FIELDS = ["WARC-Concurrent-To", "WARC-Refers-To", "WARC-Warcinfo-ID"];

/** Record ids, and the fields that name them. */
export class References {
  /** The key of each record's header, by the key of its id. */
  private readonly headers = new Map<string, string>();
  /** References to records that have not come by yet. */
  private readonly open = new Map<string, Reference[]>();
  /** The URL of the last record, if that was a revisit. */
  private revisited: string | undefined;

  constructor(private readonly findings: Findings) {}

  note(record: ArchiveRecord, where: Where): void {
    if (record.fields.has("warc-record-id")) this.noteId(record, where);
    for (const name of REFERRING_FIELDS) {
      // A revisit has other ways to name its original, and is checked apart.
      if (name === "WARC-Refers-To" && record.type === "revisit") continue;
      for (const id of record.fields.get(name.toLowerCase()) ?? []) this.noteReference(record, name, id, where);
    }
    this.revisited = record.type === "revisit" ? record.url : undefined;
  }

  check(provenance: Provenance | undefined): void {
    for (const references of this.open.values()) {
      for (const reference of references) {
        if (reference.target && provenance?.omits(reference.file, reference.target)) continue;
        if (reference.followsRevisit) this.findings.addHabit("browsertrix-revisit-request");
        else this.findings.add(reference.severity, "dangling-reference", reference.message, reference);
      }
    }
  }

  private noteId(record: ArchiveRecord, where: Where): void {
    const id = keyOf(idOf(record));
    const header = keyOf(record.head.toString("latin1"));
    // The same record in two archives is no fault: each site's archive has its own copy of a shared stylesheet.
    if ((this.headers.get(id) ?? header) !== header) {
      this.findings.add("warning", "duplicate-id", `Another record has the id of ${describe(record)}.`, where);
    }
    this.headers.set(id, header);
    this.open.delete(id);
  }

  private noteReference(record: ArchiveRecord, name: string, id: string, where: Where): void {
    const key = keyOf(withoutBrackets(id));
    if (this.headers.has(key)) return;
    const isToWarcinfo = name === "WARC-Warcinfo-ID";
    const references = this.open.get(key) ?? [];
    this.open.set(key, references);
    // Every record of a file may name one missing warcinfo, and once is enough to say so.
    if (isToWarcinfo && references.at(-1)?.file === where.file) return;
    const isToAnswer = record.type === "request" && name === "WARC-Concurrent-To";
    references.push({
      ...where,
      subject: isToWarcinfo ? key : keyOf(where.subject, key),
      // Here the missing record is the capture itself. Elsewhere it is a request or a note beside it.
      severity: isToAnswer ? "error" : "warning",
      message: detach(`The ${name} of ${describe(record)} names ${id.slice(0, 100)}, which is not there.`),
      target: isToWarcinfo ? "warcinfo" : name === "WARC-Concurrent-To" && !isToAnswer ? "request" : undefined,
      followsRevisit: isToAnswer && this.revisited === record.url,
    });
  }
}
