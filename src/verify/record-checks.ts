import { isEmptyDigest } from "../archive/digest.js";
import { describeRecord, field, type ArchiveRecord } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { Arena } from "./arena.js";
import { checkDigests, statedDigestsOf } from "./digests.js";
import type { Findings, RecordFaults, Where } from "./findings.js";
import type { Provenance } from "./provenance.js";
import { recordKeyOf } from "./reading.js";
import { ReferenceCheck } from "./references.js";
import { RevisitCheck, type ExpectedGaps } from "./revisits.js";
import { SegmentCheck } from "./segments.js";

const MANDATORY_FIELDS = ["WARC-Type", "WARC-Record-ID", "WARC-Date"];

const MANDATORY_FIELDS_BY_TYPE = new Map([
  ["response", ["WARC-Target-URI"]],
  ["resource", ["WARC-Target-URI"]],
  ["request", ["WARC-Target-URI"]],
  ["conversion", ["WARC-Target-URI"]],
  ["revisit", ["WARC-Target-URI", "WARC-Profile"]],
  ["continuation", ["WARC-Target-URI", "WARC-Segment-Origin-ID", "WARC-Segment-Number"]],
]);

/**
 * The checks of single records, and of the references between them. They are run on the archives; with `--against`,
 * those that failed are run on the crawl too, to see whether it had the same faults.
 */
export class RecordChecks {
  /** Block and payload digests that were computed and compared. */
  digests = 0;
  readonly #arena = new Arena();
  readonly #references: ReferenceCheck | undefined;
  readonly #revisits: RevisitCheck | undefined;
  readonly #segments = new SegmentCheck();

  /** With `only`, it does no more than is needed to find those faults again. */
  constructor(
    private readonly findings: Findings,
    private readonly only?: RecordFaults,
  ) {
    const looksFor = (code: string): boolean => only?.codes.has(code) !== false;
    if (looksFor("duplicate-id") || looksFor("dangling-reference"))
      this.#references = new ReferenceCheck(findings, this.#arena);
    if (looksFor("dangling-revisit")) this.#revisits = new RevisitCheck(this.#arena);
  }

  async note(record: ArchiveRecord, seeker: Seeker, file: string): Promise<void> {
    const where = { file, offset: record.place.offset, faultKey: recordKeyOf(record) };
    if (seeker.source.format === "warc" && this.only?.keys.has(where.faultKey) !== false) {
      checkFields(record, where, this.findings);
      // The digests of a cut record must fail, and the reader has reported it.
      if (!record.cut) await this.#checkOwnDigests(record, seeker, where);
    }
    this.#references?.note(record, seeker.source, where);
    this.#revisits?.note(record, seeker.source);
    this.#segments.note(record, seeker.source);
  }

  /** Runs the checks that need all records to have been noted. */
  async finish(signal: AbortSignal, provenance?: Provenance, expectedGaps?: ExpectedGaps): Promise<void> {
    await this.#references?.check(provenance, signal);
    await this.#revisits?.check(this.findings, signal, expectedGaps);
    this.#arena.release();
    this.digests += await this.#segments.check(this.findings, signal);
  }

  async #checkOwnDigests(record: ArchiveRecord, seeker: Seeker, where: Where): Promise<void> {
    const { findings } = this;
    const isWgetRevisit =
      record.type === "revisit" && record.blockLength > 0 && isEmptyDigest(field(record, "warc-block-digest") ?? "");
    if (isWgetRevisit) findings.addHabit("wget-revisit-digest");
    else
      this.digests += await checkDigests(statedDigestsOf(record), seeker.blockOf(record), { record, where, findings });
  }
}

/** Checks for the fields that WARC 1.1 makes mandatory. The reader has already checked Content-Length. */
function checkFields(record: ArchiveRecord, where: Where, findings: Findings): void {
  const mandatory = [...MANDATORY_FIELDS, ...(MANDATORY_FIELDS_BY_TYPE.get(record.type) ?? [])];
  if (field(record, "warc-profile")?.includes("identical-payload-digest")) mandatory.push("WARC-Payload-Digest");
  for (const name of mandatory) {
    if (field(record, name.toLowerCase())) continue;
    findings.add("error", "missing-field", `There is no ${name} in ${describeRecord(record)}.`, where);
  }
}
