import type { Run } from "../run/run.js";
import { addressOf } from "../url/address.js";
import { assemble } from "./assemble/assemble.js";
import { NONE, type Crawl, type RecordedSeed } from "./crawl.js";
import { gatherScans, type Gathered, type GatherOptions } from "./gather.js";
import { IndexFolder } from "./index/index-folder.js";
import { joinScans } from "./join.js";
import { LONGEST_REDIRECT_CHAIN } from "./limits.js";
import { MemoryBudget } from "./memory.js";
import { HERITRIX_SEED } from "./scan/crawlers/notes.js";
import type { Scan } from "./scan/scan.js";
import { appendLog, emptyLog, logWarning, reportLog } from "./warnings.js";
import type { TimeWindow } from "./window.js";

export interface LoadOptions extends GatherOptions {
  /** A folder of shards to use, and to bring up to date. */
  index?: string | undefined;
  /** Only the captures of this time count. */
  window?: TimeWindow | undefined;
  /** Further files and folders, which only serve as the originals of revisits. */
  originals?: readonly string[] | undefined;
}

/** Reads a crawl. The result is the same with and without an index, and for any number of threads. */
export async function loadCrawl(inputs: readonly string[], options: LoadOptions, run: Run): Promise<Crawl> {
  const [crawl] = await loadCrawls([inputs], options, run);
  return crawl;
}

/** Reads several crawls, each once. They number their records and addresses alike, and lend each other originals. */
export async function loadCrawls(
  inputLists: readonly (readonly string[])[],
  options: LoadOptions,
  run: Run,
): Promise<Crawl[]> {
  const { extraction, custom, index: folder, window, originals = [] } = options;
  // An index is a cache, so a job goes on without one that is read-only or on a full disk.
  const goOn = ({ message }: Error): void => run.warn({ code: "index-not-updated", message });
  const index = folder === undefined || custom?.size ? undefined : new IndexFolder(folder, extraction, run.warn, goOn);
  const all: Gathered = { files: [], scans: [], log: emptyLog() };
  const budget = new MemoryBudget(options);
  const scanLists: Scan[][] = [];
  for (const inputs of originals.length > 0 ? [...inputLists, originals] : inputLists) {
    const { files, scans, log } = await gatherScans(inputs, options, index, budget, run);
    scanLists.push(scans);
    [all.files, all.scans] = [all.files.concat(files), all.scans.concat(scans)];
    appendLog(all.log, log);
  }
  const whole = await joinScans(all, options, index, run);

  let end = 0;
  const crawls = scanLists.slice(0, inputLists.length).map((scans) => {
    const start = end;
    for (const scan of scans) end += scan.sources.length;
    const cut = { sources: [start, end], window } as const;
    const crawl = assemble(whole, cut, extraction.groups, (warning) => logWarning(all.log, warning));
    return { ...crawl, files: all.files, ...statementsOf(scansThatCount(scans, start, crawl), crawl) };
  });
  reportLog(all.log, extraction.groups, run.warn);
  return crawls;
}

type Assembled = Omit<Crawl, "seeds" | "files" | "packaging">;

/** A file from another time has seeds and a page list that say nothing of this one. */
function scansThatCount(scans: readonly Scan[], firstSource: number, { records, window }: Assembled): readonly Scan[] {
  if (!window) return scans;
  const sources = new Set<number>();
  for (let record = 0; record < records.count; record++)
    if (records.counts(record)) sources.add(records.source(record));
  let source = firstSource;
  return scans.filter((scan) => scan.sources.map(() => source++).some((each) => sources.has(each)));
}

/** What the files say beside their records. */
function statementsOf(scans: readonly Scan[], crawl: Assembled): Pick<Crawl, "seeds" | "packaging"> {
  const { addresses } = crawl;
  const packages = scans.flatMap((scan) => scan.packaging ?? []);
  const isOfItsTime = ({ url }: RecordedSeed): boolean =>
    !crawl.window || addresses.find(url) === NONE || addresses.cutOff(addresses.find(url)).length === 0;
  return {
    seeds: withoutRedirectTargets(distinctSeeds(scans.flatMap((scan) => scan.seeds).filter(isOfItsTime)), crawl),
    packaging: {
      pages: packages.flatMap(({ pages }) => pages),
      requires: packages.flatMap(({ requires }) => requires),
    },
  };
}

/** Heritrix makes a seed of each address that a seed redirects or refreshes to. */
function withoutRedirectTargets(
  seeds: RecordedSeed[],
  { addresses, pages }: Pick<Crawl, "addresses" | "pages">,
): RecordedSeed[] {
  const marked = seeds.filter(({ evidence }) => evidence === HERITRIX_SEED);
  const targets = new Set<number>();
  for (const start of marked.map(({ url }) => addresses.find(url))) {
    if (targets.has(start)) continue;
    const chain = new Set([start]);
    for (const address of chain) {
      if (address !== start) targets.add(address);
      if (chain.size > LONGEST_REDIRECT_CHAIN) continue;
      const page = addresses.page(address);
      if (page === NONE) for (const target of addresses.redirects(address)) chain.add(target);
      else if (pages.refresh(page) !== NONE) chain.add(pages.address(pages.refresh(page)));
    }
  }
  return seeds.filter(({ url, evidence }) => evidence !== HERITRIX_SEED || !targets.has(addresses.find(url)));
}

function distinctSeeds(seeds: RecordedSeed[]): RecordedSeed[] {
  const byAddress = new Map<string, RecordedSeed>();
  for (const seed of seeds) byAddress.set(addressOf(seed.url), byAddress.get(addressOf(seed.url)) ?? seed);
  return [...byAddress.values()];
}
