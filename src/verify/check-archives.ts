import { basename } from "node:path";
import { isDamage } from "../archive/damage.js";
import { nameOf, type ArchiveRecord, type Source } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { openSources } from "../archive/sources.js";
import { entryOf } from "../run/collections.js";
import type { Run, Warn } from "../run/run.js";
import type { Against } from "./against.js";
import { Findings } from "./findings.js";
import { Provenance } from "./provenance.js";
import { RecordChecks } from "./records.js";
import { Tables } from "./tables.js";
import { IndexTargets } from "./wacz/index-targets.js";
import { walkRecords } from "./walk.js";

export interface Checked {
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
  against: Against | undefined,
): Promise<Checked> {
  const warn = asFindings(findings);
  const sources: Source[] = [];
  for (const path of paths) for (const source of await openSources(path, warn)) sources.push(source);
  const packages = new Packages();
  const [provenance, checks] = [new Provenance(), new RecordChecks(findings)];
  const unseekable = new Set<Source>();
  let records = 0;

  const visit = async (record: ArchiveRecord, seeker: Seeker): Promise<void> => {
    const { source } = seeker;
    const where = { file: nameOf(source), offset: record.place.offset };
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
    if (source.entry !== null) packages.note(record, source);
    const isOurs = provenance.note(record, where);
    await against?.note(record, seeker, where, isOurs);
  };
  await walkRecords(sources, "verifying", { ...run, warn }, visit, async ({ path, entry }) => {
    if (entry !== null) await packages.check(path, run.signal);
  });

  provenance.check(findings);
  // With the crawl at hand, it shows which originals it lacked, and no file's word need be taken.
  const excuses = against ? undefined : { provenance, given: new Set(paths.map((path) => basename(path))) };
  await checks.finish(run.signal, provenance, excuses);
  findings.append(packages.findings);
  return { records, digests: checks.digests, provenance };
}

/** Checks each WACZ as soon as its records have been read, so that the targets of only one are held. */
class Packages {
  readonly findings = new Findings();
  #tables = new Tables();
  /** By the name of each package in the file at hand, an inner one included. */
  readonly #targets = new Map<string, IndexTargets>();

  note(record: ArchiveRecord, source: Source): void {
    const name = source.within ? nameOf(source.within) : source.path;
    entryOf(this.#targets, name, () => new IndexTargets(this.#tables)).note(record, source);
  }

  async check(path: string, signal: AbortSignal): Promise<void> {
    await (await import("./wacz/wacz.js")).checkWacz(path, this.#targets, this.findings, signal);
    this.#targets.clear();
    this.#tables.release();
    this.#tables = new Tables();
  }
}

/** What the reader warns of, verify finds. */
export function asFindings(findings: Findings): Warn {
  return ({ code, message, file = "", offset }) =>
    findings.add(isDamage(code) ? "error" : "warning", code, message, {
      file,
      ...(offset !== undefined && { offset }),
    });
}
