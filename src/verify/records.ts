import { isEmptyDigest } from "../archive/digest.js";
import { field, type ArchiveRecord } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { checkClaims, claimsOf } from "./digests.js";
import { checkFields } from "./fields.js";
import type { Findings, Suspects, Where } from "./findings.js";
import { subjectOf } from "./key.js";
import type { Provenance } from "./provenance.js";
import { References } from "./references.js";
import { Revisits, type Excuses } from "./revisits.js";
import { Segments } from "./segments.js";
import { Tables } from "./tables.js";

/** The checks of records, and of the links between them. They are run on an archive, and then on its crawl too. */
export class RecordChecks {
  /** Block and payload digests that were computed and compared. */
  digests = 0;
  readonly #tables = new Tables();
  readonly #references: References | undefined;
  readonly #revisits: Revisits | undefined;
  readonly #segments = new Segments();

  /** With `only`, the fields and digests of just its subjects are checked, and links only if it has such a fault. */
  constructor(
    private readonly findings: Findings,
    private readonly only?: Suspects,
  ) {
    const seeks = (code: string): boolean => only?.codes.has(code) !== false;
    if (seeks("duplicate-id") || seeks("dangling-reference")) this.#references = new References(findings, this.#tables);
    if (seeks("dangling-revisit")) this.#revisits = new Revisits(this.#tables);
  }

  async note(record: ArchiveRecord, seeker: Seeker, file: string): Promise<void> {
    const where = { file, offset: record.place.offset, subject: subjectOf(record) };
    if (seeker.source.format === "warc" && this.only?.subjects.has(where.subject) !== false) {
      checkFields(record, where, this.findings);
      // The digests of a cut record must fail, and the reader has reported it.
      if (!record.cut) await this.#checkDigests(record, seeker, where);
    }
    this.#references?.note(record, seeker.source, where);
    this.#revisits?.note(record, seeker.source);
    this.#segments.note(record, seeker.source);
  }

  async finish(signal: AbortSignal, provenance?: Provenance, excuses?: Excuses): Promise<void> {
    await this.#references?.check(provenance, signal);
    await this.#revisits?.check(this.findings, signal, excuses);
    this.#tables.release();
    this.digests += await this.#segments.check(this.findings, signal);
  }

  async #checkDigests(record: ArchiveRecord, seeker: Seeker, where: Where): Promise<void> {
    const { findings } = this;
    const isWgetRevisit =
      record.type === "revisit" && record.blockLength > 0 && isEmptyDigest(field(record, "warc-block-digest") ?? "");
    if (isWgetRevisit) findings.addHabit("wget-revisit-digest");
    else this.digests += await checkClaims(claimsOf(record), seeker.blockOf(record), { record, where, findings });
  }
}
