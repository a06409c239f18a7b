import { findArchives } from "../archive/sources.js";
import { addressOf } from "../features/address.js";
import type { CustomGroup, Extraction } from "../features/page.js";
import type { Run, Warning } from "../run/run.js";
import { assemble } from "./assemble/assemble.js";
import { Catalogue } from "./assemble/catalogue.js";
import { Contents } from "./assemble/contents.js";
import { joinParts } from "./assemble/join-parts.js";
import { planRereads } from "./assemble/rereads.js";
import { resolveRevisits } from "./assemble/revisits.js";
import type { Crawl } from "./crawl.js";
import { recordCount } from "./part.js";
import { reread } from "./reread.js";
import { createParser } from "./scan/parser.js";
import { scanFile, type FileScan } from "./scan/scan-file.js";
import { scanRange } from "./scan/scan-range.js";
import { appendLog, emptyLog, logWarning, refuseDamage, reportLog } from "./warnings.js";

export interface LoadOptions {
  extraction: Extraction;
  custom?: ReadonlyMap<string, CustomGroup> | undefined;
  index?: string | undefined;
  jobs?: number | undefined;
  strict?: boolean | undefined;
}

export async function loadCrawl(inputs: readonly string[], options: LoadOptions, run: Run): Promise<Crawl> {
  const log = emptyLog();
  const warn = (warning: Warning): void => logWarning(log, warning);
  const parser = await createParser(options.extraction, options.custom);
  const scans: FileScan[] = [];
  let queue: Promise<unknown> = Promise.resolve();
  for (const path of await findArchives(inputs, warn)) {
    const scan = await scanFile(path, (range) => {
      const result = queue.then(() => scanRange(range, parser, { signal: run.signal }));
      queue = result;
      return result;
    });
    scans.push(scan);
    appendLog(log, scan.log);
    if (options.strict) refuseDamage(log);
  }
  const held = scans.flatMap((scan) => scan.sources);
  const sources = held.map(({ source }) => source);
  let count = 0;
  const firstRecords = held.map(({ parts }) => {
    const first = count;
    for (const part of parts) count += recordCount(part);
    return first;
  });
  let part = joinParts(held.flatMap(({ parts }) => parts));
  let catalogue = new Catalogue(part, sources, firstRecords);
  const originals = resolveRevisits(catalogue, warn);
  const rereads = planRereads(catalogue, new Contents(catalogue, part.batches, originals), originals, warn);
  if (rereads.length > 0) {
    const supplement = await reread(rereads, catalogue, parser, run);
    appendLog(log, supplement.log);
    part = joinParts([...supplement.parts, part]);
    catalogue = new Catalogue(part, sources, firstRecords);
  }
  const crawl = assemble({ part, catalogue, originals }, options.extraction.groups, warn);
  reportLog(log, run.warn);
  const seen = new Set<string>();
  const seeds = scans.flatMap((scan) => scan.seeds).filter(({ url }) => seen.size < seen.add(addressOf(url)).size);
  return { ...crawl, seeds };
}
