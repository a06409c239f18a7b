import type { Run, Warning } from "../run/run.js";
import type { Whole } from "./assemble/assemble.js";
import { Catalogue } from "./assemble/catalogue.js";
import { Contents } from "./assemble/contents.js";
import { planRereads } from "./assemble/rereads.js";
import { resolveRevisits } from "./assemble/revisits.js";
import type { Gathered } from "./gather.js";
import type { IndexFolder } from "./index/index-folder.js";
import { joinParts } from "./join-parts.js";
import { keepGroups } from "./part.js";
import { reread } from "./reread.js";
import { createParser } from "./scan/parser.js";
import type { ScanOptions } from "./scan/scan-files.js";
import { appendLog, logWarning } from "./warnings.js";

/** Joins the scans, whose parts are used up, and parses the payloads that no scan could parse by itself. */
export async function joinScans(
  { files, scans, log }: Gathered,
  { extraction, custom }: ScanOptions,
  index: IndexFolder | undefined,
  run: Run,
): Promise<Whole> {
  const warn = (warning: Warning): void => logWarning(log, warning);
  const sources = scans.flatMap((scan) => scan.sources);
  const scanned = joinParts(scans.map((scan) => scan.part));
  const catalogue = new Catalogue(scanned, sources);
  const originals = resolveRevisits(catalogue);
  const rereads = planRereads(catalogue, new Contents(catalogue, scanned.batches, originals), warn);
  if (rereads.length === 0) return { part: scanned, catalogue, originals };

  let supplement = index?.load(files);
  if (!supplement) {
    supplement = await reread(rereads, catalogue, await createParser(index?.extraction ?? extraction, custom), run);
    await index?.store(files, supplement);
  }
  appendLog(log, supplement.log);
  keepGroups(supplement.part, extraction.groups);
  // The supplement has no records and comes first, so its documents keep the record numbers that they have.
  const part = joinParts([supplement.part, scanned]);
  return { part, catalogue: new Catalogue(part, sources), originals };
}
