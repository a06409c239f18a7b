import { isDamage } from "../archive/damage.js";
import { nameOf, type ArchiveRecord, type Source } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { openSources } from "../archive/sources.js";
import type { Run, Warn } from "../run/run.js";
import type { Against } from "./against.js";
import { checkClaims, claimsOf } from "./digests.js";
import { checkFields } from "./fields.js";
import type { Findings, Where } from "./findings.js";
import { Provenance } from "./provenance.js";
import { References } from "./references.js";
import { Revisits } from "./revisits.js";
import { Segments } from "./segments.js";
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
  const packages = new Map(sources.flatMap(({ path, entry }) => (entry === null ? [] : [[path, new IndexTargets()]])));
  const checked = { records: 0, digests: 0, provenance: new Provenance() };
  const [references, revisits, segments] = [new References(findings), new Revisits(), new Segments()];
  const unseekable = new Set<Source>();

  await walkRecords(sources, "verifying", { ...run, warn }, async (record, seeker) => {
    const { source } = seeker;
    const where = { file: nameOf(source), offset: record.place.offset };
    checked.records++;
    if (source.format === "warc") checked.digests += await checkRecord(record, seeker, where, findings);
    if (record.place.skip > 0 && !unseekable.has(source)) {
      unseekable.add(source);
      findings.add(
        "warning",
        "shared-member",
        "Records are compressed together, so viewers cannot seek to them.",
        where,
      );
    }
    references.note(record, where);
    revisits.note(record, where);
    segments.note(record, source);
    packages.get(source.path)?.note(record, source);
    if (!checked.provenance.note(record, where.file)) await against?.note(record, seeker, where);
  });

  references.check((file) => checked.provenance.omitsSourceInfo(file));
  revisits.check(findings);
  checked.digests += await segments.check(findings, run.signal);
  for (const [path, targets] of packages) {
    await (await import("./wacz/wacz.js")).checkWacz(path, targets, findings, run.signal);
  }
  return checked;
}

/** What the reader warns of, verify finds. */
export function asFindings(findings: Findings): Warn {
  return ({ code, message, file = "", offset }) =>
    findings.add(isDamage(code) ? "error" : "warning", code, message, {
      file,
      ...(offset !== undefined && { offset }),
    });
}

/** Returns the number of digests checked. Those of a cut record must fail, and the reader has reported it. */
async function checkRecord(record: ArchiveRecord, seeker: Seeker, where: Where, findings: Findings): Promise<number> {
  checkFields(record, where, findings);
  return record.cut ? 0 : checkClaims(claimsOf(record), seeker.blockOf(record), { record, where, findings });
}
