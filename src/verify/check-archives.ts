// `verify` checks archives for damage and for missing parts. This file runs the checks that need only the archives.
//
// record-checks.ts   each record's mandatory fields; it also runs the next four
// digests.ts         block and payload digests
// segments.ts        records that are split into segments
// references.ts      record ids, and the fields that name them
// revisits.ts        the originals of revisits
// provenance.ts      our own warcinfo, and its list of records
// wacz/              a WACZ's manifest, indexes and page lists
// bag.ts             BagIt bags
// against/           the archives compared with their crawl
// browser/           their pages loaded in Chromium
//
// The checks share three files: findings.ts to report, reading.ts to read records, and arena.ts to remember them.
//
// A check that called the code it checks would share its bugs. So nothing here imports export/, and where a check
// repeats what the selection or a writer does, such as finding a revisit's original, that is on purpose.
import { basename } from "node:path";
import { isDamage } from "../archive/read.js";
import { sourceName, type ArchiveRecord, type Source } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { openSources } from "../archive/sources.js";
import { entryOf } from "../run/collections.js";
import type { Run, Warn } from "../run/run.js";
import type { CrawlComparison } from "./against/against.js";
import { Arena } from "./arena.js";
import { Findings } from "./findings.js";
import { Provenance } from "./provenance.js";
import { walkRecords } from "./reading.js";
import { RecordChecks } from "./record-checks.js";
import { IndexableRecords } from "./wacz/indexable-records.js";

export interface CheckedArchives {
  records: number;
  /** Block and payload digests that were computed and compared. */
  digests: number;
  provenance: Provenance;
}

/** Checks some archives as one collection, in one pass: a reference may lead from any of them to any other. */
export async function checkArchives(
  paths: readonly string[],
  findings: Findings,
  run: Run,
  against: CrawlComparison | undefined,
): Promise<CheckedArchives> {
  const warn = warningsAsFindings(findings);
  const sources: Source[] = [];
  for (const path of paths) for (const source of await openSources(path, warn)) sources.push(source);
  const waczChecks = new WaczChecks();
  const [provenance, checks] = [new Provenance(), new RecordChecks(findings)];
  const unseekable = new Set<Source>();
  let records = 0;

  const visit = async (record: ArchiveRecord, seeker: Seeker): Promise<void> => {
    const { source } = seeker;
    const where = { file: sourceName(source), offset: record.place.offset };
    records++;
    await checks.note(record, seeker, where.file);
    if (record.place.skip > 0 && !unseekable.has(source)) {
      unseekable.add(source);
      findings.add(
        "warning",
        "shared-member",
        "Records are compressed together, so viewers cannot seek to them.",
        where,
      );
    }
    if (source.entry !== null) waczChecks.note(record, source);
    const isOurs = provenance.note(record, where);
    await against?.note(record, seeker, where, isOurs);
  };
  await walkRecords(sources, "verifying", { ...run, warn }, visit, async ({ path, entry }) => {
    if (entry !== null) await waczChecks.check(path, run.signal);
  });

  provenance.check(findings);
  // With the crawl at hand, we can see which originals it lacked, and need not trust what an archive says of that.
  const expectedGaps = against ? undefined : { provenance, givenNames: new Set(paths.map((path) => basename(path))) };
  await checks.finish(run.signal, provenance, expectedGaps);
  findings.append(waczChecks.findings);
  return { records, digests: checks.digests, provenance };
}

/** Checks each WACZ as soon as its records have been read, so that those of only one are remembered at a time. */
class WaczChecks {
  readonly findings = new Findings();
  #arena = new Arena();
  /** By the name of the WACZ being read, and of any WACZ inside it. */
  readonly #indexable = new Map<string, IndexableRecords>();

  note(record: ArchiveRecord, source: Source): void {
    const name = source.within ? sourceName(source.within) : source.path;
    entryOf(this.#indexable, name, () => new IndexableRecords(this.#arena)).note(record, source);
  }

  async check(path: string, signal: AbortSignal): Promise<void> {
    // Imported late, since it loads zod, which a plain WARC does not need.
    await (await import("./wacz/wacz.js")).checkWacz(path, this.#indexable, this.findings, signal);
    this.#indexable.clear();
    this.#arena.release();
    this.#arena = new Arena();
  }
}

/** Turns the reader's warnings into findings. */
export function warningsAsFindings(findings: Findings): Warn {
  return ({ code, message, file = "", offset }) =>
    findings.add(isDamage(code) ? "error" : "warning", code, message, {
      file,
      ...(offset !== undefined && { offset }),
    });
}
