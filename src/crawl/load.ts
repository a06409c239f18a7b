import { setImmediate } from "node:timers/promises";
import { findArchives } from "../archive/sources.js";
import { UsageError } from "../run/errors.js";
import type { Run, Warning } from "../run/run.js";
import { assemble, type Assembled, type JoinedScans } from "./assemble/assemble.js";
import { Catalogue } from "./assemble/catalogue.js";
import { Payloads } from "./assemble/payloads.js";
import { listRereads, reread } from "./assemble/rereads.js";
import { resolveRevisits } from "./assemble/revisits.js";
import type { Crawl, Packaging } from "./crawl.js";
import { IndexFolder } from "./index-folder.js";
import { inputFile, type InputFile } from "./input-files.js";
import { MemoryBudget, type MemoryOptions } from "./memory.js";
import { joinParts } from "./part/join.js";
import { keepGroups } from "./part/part.js";
import { createParser } from "./scan/parser.js";
import { sampleFiles } from "./scan/sample.js";
import { scanFiles, type Scan, type ScanOptions } from "./scan/scan.js";
import { recordedSeeds } from "./seeds.js";
import { appendLog, emptyLog, logWarning, refuseDamage, reportLog, type WarningLog } from "./warnings.js";
import type { TimeWindow } from "./window.js";

export interface GatherOptions extends ScanOptions, MemoryOptions {
  /** Stop at the first damaged record, where otherwise there is a warning. */
  strict?: boolean | undefined;
}

export interface LoadOptions extends GatherOptions {
  /** A folder of shards to use, and to bring up to date. */
  index?: string | undefined;
  /** Only the captures of this time count. */
  window?: TimeWindow | undefined;
  /** Further files and folders, which only serve as the originals of revisits. */
  originals?: readonly string[] | undefined;
}

export interface GatheredScans {
  files: InputFile[];
  /** One for each file. */
  scans: Scan[];
  /** Their warnings, in the order of the files. */
  log: WarningLog;
}

/** Reads a crawl. The result is the same with and without an index, and for any number of threads. */
export async function loadCrawl(inputs: readonly string[], options: LoadOptions, run: Run): Promise<Crawl> {
  const [crawl] = await loadCrawls([inputs], options, run);
  return crawl;
}

/**
 * Reads several crawls together, as `diff` does. A record or an address has the same number in all of them, and a
 * revisit in one can have its original in another.
 */
export async function loadCrawls(
  inputLists: readonly (readonly string[])[],
  options: LoadOptions,
  run: Run,
): Promise<Crawl[]> {
  const { extraction, custom, index: folder, window, originals = [] } = options;
  // An index is a cache, so a job goes on without one that is read-only or on a full disk.
  const goOn = ({ message }: Error): void => run.warn({ code: "index-not-updated", message });
  const index = folder === undefined || custom?.size ? undefined : new IndexFolder(folder, extraction, run.warn, goOn);
  const all: GatheredScans = { files: [], scans: [], log: emptyLog() };
  const budget = new MemoryBudget(options);
  const scanLists: Scan[][] = [];
  for (const inputs of originals.length > 0 ? [...inputLists, originals] : inputLists) {
    const { files, scans, log } = await gatherScans(inputs, options, index, budget, run);
    scanLists.push(scans);
    [all.files, all.scans] = [all.files.concat(files), all.scans.concat(scans)];
    appendLog(all.log, log);
  }
  const joined = await joinScans(all, options, index, run);

  let end = 0;
  const crawls = scanLists.slice(0, inputLists.length).map((scans) => {
    const start = end;
    for (const scan of scans) end += scan.sources.length;
    const extent = { sources: [start, end], window } as const;
    const crawl = assemble(joined, extent, extraction.groups, (warning) => logWarning(all.log, warning));
    const inWindow = scansInWindow(scans, start, crawl);
    return { ...crawl, files: all.files, seeds: recordedSeeds(inWindow, crawl), packaging: packagingOf(inWindow) };
  });
  reportLog(all.log, extraction.groups, run.warn);
  return crawls;
}

/** Gets a scan of each input file: from the index where it has one, and otherwise by reading the file. */
export async function gatherScans(
  inputs: readonly string[],
  options: GatherOptions,
  index: IndexFolder | undefined,
  budget: MemoryBudget,
  run: Run,
): Promise<GatheredScans> {
  const { jobs = 1, extraction, strict } = options;
  if (!Number.isInteger(jobs) || jobs < 1) throw new UsageError("--jobs takes a whole number from 1 up.");
  const log = emptyLog();
  const isIndexed = async (path: string): Promise<boolean> => index?.knows(await inputFile(path)) ?? false;
  const paths = await findArchives(inputs, (warning) => logWarning(log, warning), isIndexed);
  if (strict) refuseDamage(log);
  const files = await Promise.all(paths.map(inputFile));
  budget.expect(files);
  await index?.create();

  const scans = new Map<InputFile, Scan>();
  const accept = (file: InputFile, scan: Scan): void => {
    keepGroups(scan.part, extraction.groups);
    scans.set(file, scan);
  };
  for (const file of files) {
    await setImmediate();
    run.signal.throwIfAborted();
    const scan = index?.load(file);
    if (!scan) continue;
    if (strict) refuseDamage(scan.log);
    accept(file, scan);
    budget.count([scan.part], file.size);
  }
  const unread = files.filter((file) => !scans.has(file));
  // The sample leaves out custom groups, or a user's function would be called twice for some pages.
  const groups = extraction.groups.filter((group) => !options.custom?.has(group));
  await sampleFiles(unread, { ...extraction, groups }, budget, run.signal);
  const reading = { ...options, extraction: index?.extraction ?? extraction };
  for await (const [file, scan] of scanFiles(unread, reading, budget, run)) {
    if (strict) refuseDamage(scan.log);
    await index?.store(file, scan);
    accept(file, scan);
  }

  const inOrder = files.flatMap((file) => scans.get(file) ?? []);
  for (const scan of inOrder) appendLog(log, scan.log);
  return { files, scans: inOrder, log };
}

/**
 * Joins the scans, which empties their parts, and parses the payloads that need records from elsewhere: see rereads.ts.
 */
export async function joinScans(
  { files, scans, log }: GatheredScans,
  { extraction, custom }: ScanOptions,
  index: IndexFolder | undefined,
  run: Run,
): Promise<JoinedScans> {
  const warn = (warning: Warning): void => logWarning(log, warning);
  const sources = scans.flatMap((scan) => scan.sources);
  const scanned = joinParts(scans.map((scan) => scan.part));
  const catalogue = new Catalogue(scanned, sources);
  const originals = resolveRevisits(catalogue);
  const rereads = listRereads(catalogue, new Payloads(catalogue, scanned.batches, originals), warn);
  if (rereads.length === 0) return { part: scanned, catalogue, originals };

  let reparsed = index?.load(files);
  if (!reparsed) {
    reparsed = await reread(rereads, catalogue, await createParser(index?.extraction ?? extraction, custom), run);
    await index?.store(files, reparsed);
  }
  appendLog(log, reparsed.log);
  keepGroups(reparsed.part, extraction.groups);
  // Joining shifts each part's record numbers by the records before it. These are final already, so they go first.
  const part = joinParts([reparsed.part, scanned]);
  return { part, catalogue: new Catalogue(part, sources), originals };
}

/** Leaves out each file with no record in the window, since its seeds and its page list are those of another time. */
function scansInWindow(scans: readonly Scan[], firstSource: number, { records, window }: Assembled): readonly Scan[] {
  if (!window) return scans;
  const sources = new Set<number>();
  for (let record = 0; record < records.count; record++)
    if (records.counts(record)) sources.add(records.source(record));
  let source = firstSource;
  return scans.filter((scan) => scan.sources.map(() => source++).some((each) => sources.has(each)));
}

function packagingOf(scans: readonly Scan[]): Packaging {
  const packages = scans.flatMap((scan) => scan.packaging ?? []);
  return { pages: packages.flatMap(({ pages }) => pages), requires: packages.flatMap(({ requires }) => requires) };
}

/** Throws if a sample shows that the crawl will not fit. For a job such as `verify`, which does other work first. */
export async function forecastMemory(paths: readonly string[], options: MemoryOptions, { signal }: Run): Promise<void> {
  const [files, budget] = [await Promise.all(paths.map(inputFile)), new MemoryBudget(options)];
  budget.expect(files);
  await sampleFiles(files, { groups: [] }, budget, signal);
}
