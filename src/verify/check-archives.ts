import { basename } from "node:path";
import { isDamage } from "../archive/damage.js";
import { nameOf, type Source } from "../archive/record.js";
import { openSources } from "../archive/sources.js";
import { entryOf } from "../run/collections.js";
import type { Run, Warn } from "../run/run.js";
import type { Against } from "./against.js";
import type { Findings } from "./findings.js";
import { Provenance } from "./provenance.js";
import { RecordChecks } from "./records.js";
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
  // By the name of each WACZ, an inner one included.
  const packages = new Map<string, IndexTargets>();
  const [provenance, checks] = [new Provenance(), new RecordChecks(findings)];
  const unseekable = new Set<Source>();
  let records = 0;

  await walkRecords(sources, "verifying", { ...run, warn }, async (record, seeker) => {
    const { source } = seeker;
    const where = { file: nameOf(source), offset: record.place.offset };
    records++;
    await checks.note(record, seeker, where);
    if (record.place.skip > 0 && !unseekable.has(source)) {
      unseekable.add(source);
      findings.add(
        "warning",
        "shared-member",
        "Records are compressed together, so viewers cannot seek to them.",
        where,
      );
    }
    if (source.entry !== null)
      entryOf(packages, source.within ? nameOf(source.within) : source.path, () => new IndexTargets()).note(
        record,
        source,
      );
    const isOurs = provenance.note(record, where);
    await against?.note(record, seeker, where, isOurs);
  });

  provenance.check(findings);
  // With the crawl at hand, it shows which originals it lacked, and no file's word need be taken.
  const excuses = against ? undefined : { provenance, given: new Set(paths.map((path) => basename(path))) };
  await checks.finish(run.signal, provenance, excuses);
  for (const path of new Set(sources.flatMap(({ path, entry }) => (entry === null ? [] : path)))) {
    await (await import("./wacz/wacz.js")).checkWacz(path, packages, findings, run.signal);
  }
  return { records, digests: checks.digests, provenance };
}

/** What the reader warns of, verify finds. */
export function asFindings(findings: Findings): Warn {
  return ({ code, message, file = "", offset }) =>
    findings.add(isDamage(code) ? "error" : "warning", code, message, {
      file,
      ...(offset !== undefined && { offset }),
    });
}
