// `verify --against`: compares archives with the crawl that they were filtered from. unchanged.ts checks that all they
// have is the crawl's, and holdings.ts that they lack nothing of it that they need.
import { sourceName, type ArchiveRecord, type Place } from "../../archive/record.js";
import type { Seeker } from "../../archive/seeker.js";
import { NONE, type Crawl, type Records } from "../../crawl/crawl.js";
import { loadCrawl } from "../../crawl/load.js";
import type { MemoryOptions } from "../../crawl/memory.js";
import { describeWindow, type TimeWindow } from "../../crawl/window.js";
import { TEMPLATE_GROUP } from "../../features/groups/signs.js";
import { groupBy } from "../../run/collections.js";
import type { Run } from "../../run/run.js";
import { Arena } from "../arena.js";
import { Findings, type Where } from "../findings.js";
import type { Provenance } from "../provenance.js";
import { RecordPlaces, walkRecords } from "../reading.js";
import { RecordChecks } from "../record-checks.js";
import { Holdings } from "./holdings.js";
import { PackedSet } from "./packed-set.js";
import { RecordPairs, type CopiedRecords } from "./record-pairs.js";
import { UnchangedCheck } from "./unchanged.js";

export interface AgainstResult {
  /** Records with the crawl's bytes, converted and repaired ones included. */
  unchangedRecords: number;
  /** Addresses that the kept pages name as their assets, and that the archives hold. */
  keptAssets: number;
  /** Those that the crawl does not have either. */
  neverCrawledAssets: number;
}

interface AgainstOptions extends MemoryOptions {
  jobs: number | undefined;
  /** Some of the crawl is in ARC files. */
  hasArc: boolean;
  /** Have `check` return the holdings of each archive, for the browser. They keep their crawls in memory. */
  keepsHoldings: boolean;
  /** Load the template of each page too, by which the browser chooses its pages. */
  readsTemplates: boolean;
}

interface ArchiveToCheck {
  copies(): CopiedRecords;
  window: TimeWindow | undefined;
  /** Kept apart, since archives are checked window by window, but reported in their own order. */
  findings: Findings;
  holdings?: Holdings;
}

/** Give `note` every record of the archives, then call `check`, and `release` at the end. */
export class CrawlComparison {
  readonly #arena = new Arena();
  readonly #places = new RecordPlaces(this.#arena);
  readonly #pairs = new RecordPairs(this.#places, this.#arena);
  readonly #unchanged: UnchangedCheck;
  readonly #files = new Set<string>();
  /** Only the crawl that was last asked for is kept. */
  #loaded: { windowKey: string; crawl: Crawl } | undefined;

  constructor(
    private readonly paths: readonly string[],
    private readonly options: AgainstOptions,
  ) {
    this.#unchanged = new UnchangedCheck(this.#places, options.hasArc);
  }

  /** `isOurs` means that sitecarve made the record, so that the crawl need not have it. */
  async note(record: ArchiveRecord, seeker: Seeker, where: Where, isOurs: boolean): Promise<void> {
    this.#files.add(where.file);
    await this.#unchanged.noteCopy(record, seeker, isOurs);
  }

  /** Damage in the crawl is a warning of the run, and no finding about the archives. */
  async check(
    provenance: Provenance,
    findings: Findings,
    run: Run,
  ): Promise<{ comparison: AgainstResult; holdings: Holdings[] }> {
    const silent = { ...run, warn: () => undefined };
    const files = [...this.#files];
    const foreignFiles = files.filter((file) => !provenance.warcinfoOf(file));
    const firstWindow = provenance.warcinfoOf(files.at(0) ?? "")?.window;
    const holdsWholeCrawl = await this.#matchRecords(firstWindow, findings, run);
    const { unchangedCount, unmatchedUrls } = await this.#unchanged.finish(findings, run.signal);
    findings.attributeBadFieldsToCrawl();

    // Each archive of ours must be whole by itself, since it is stored and replayed so. Any others are one collection.
    const archives = Array.from(
      this.#pairs.byArchive((file) => (provenance.warcinfoOf(file) ? file : "")),
      ([file, copies]): ArchiveToCheck => ({
        copies,
        window: provenance.warcinfoOf(file)?.window,
        findings: new Findings(),
      }),
    );
    const comparison = { unchangedRecords: unchangedCount, keptAssets: 0, neverCrawledAssets: 0 };
    const windowOfAll = foreignFiles.length > 0 ? undefined : firstWindow;
    const byWindow = groupBy(archives, ({ window }) => windowKeyOf(window));
    const windows = [firstWindow, windowOfAll, ...archives.map(({ window }) => window)];
    const checkWindow = async (windowKey: string, window: TimeWindow | undefined): Promise<void> => {
      const crawl = await this.#crawlOf(window, silent);
      const unmatched = Int32Array.from(unmatchedUrls, (url) => crawl.addresses.find(url));
      const otherAddresses = new PackedSet(new Uint32Array(unmatched.filter((address) => address !== NONE)));
      for (const archive of byWindow.get(windowKey) ?? []) {
        const holdings = new Holdings(crawl, archive.copies(), otherAddresses, provenance);
        holdings.checkCaptures(archive.findings);
        holdings.checkAssets(archive.findings);
        if (this.options.keepsHoldings) archive.holdings = holdings;
      }
      if (windowKey !== windowKeyOf(windowOfAll)) return;
      const { kept, neverCrawled } = new Holdings(crawl, this.#pairs.all(), otherAddresses, provenance).assets();
      [comparison.keptAssets, comparison.neverCrawledAssets] = [kept.size, neverCrawled.size];
    };
    for (const [windowKey, [window]] of groupBy(windows, windowKeyOf)) await checkWindow(windowKey, window);
    for (const archive of archives) findings.append(archive.findings);

    // Where the archives have every record of the crawl, nothing can be missing.
    for (const file of holdsWholeCrawl ? [] : foreignFiles) {
      const message =
        "It does not open with sitecarve's warcinfo, so there is no list to show a missing page or document.";
      findings.add("warning", "no-record-list", message, { file });
    }
    return { comparison, holdings: archives.flatMap(({ holdings }) => holdings ?? []) };
  }

  /** The holdings that `check` gave may not be used after this. */
  release(): void {
    this.#arena.release();
  }

  /**
   * An archive that was cut by date is compared with the captures of that window. Records have the same numbers in
   * every window.
   */
  async #crawlOf(window: TimeWindow | undefined, run: Run): Promise<Crawl> {
    const windowKey = windowKeyOf(window);
    if (this.#loaded?.windowKey === windowKey) return this.#loaded.crawl;
    this.#loaded = undefined;
    const { jobs, maxMemory, readsTemplates } = this.options;
    const extraction = { groups: readsTemplates ? [TEMPLATE_GROUP] : [] };
    const crawl = await loadCrawl(this.paths, { extraction, jobs, maxMemory, window }, run);
    this.#loaded = { windowKey, crawl };
    return crawl;
  }

  /** Loads the crawl, and reads it once more to pair its records with their copies. True if every record has a copy. */
  async #matchRecords(window: TimeWindow | undefined, findings: Findings, run: Run): Promise<boolean> {
    const { sources, records } = await this.#crawlOf(window, run);
    const faults = findings.recordFaults();
    const inCrawl = new Findings();
    const checks = faults.keys.size > 0 ? new RecordChecks(inCrawl, faults) : undefined;
    const sourceNumbers = new Map(sources.map((source, index) => [source, index]));
    let [recordNumber, copiedCount] = [0, 0];
    await walkRecords(sources, "comparing", { ...run, warn: () => undefined }, async (record, seeker) => {
      await checks?.note(record, seeker, sourceName(seeker.source));
      const copies = await this.#unchanged.noteCrawlRecord(record, seeker);
      if (copies.length === 0) return;
      const source = sourceNumbers.get(seeker.source) ?? 0;
      // The crawl numbers its records in the order in which they are read here.
      while (recordNumber < records.count && isBefore(records, recordNumber, source, record.place)) recordNumber++;
      for (const copy of copies) this.#pairs.add(recordNumber, copy);
      copiedCount++;
    });
    await checks?.finish(run.signal);
    findings.attributeToCrawl(inCrawl);
    return copiedCount >= records.count;
  }
}

function windowKeyOf(window: TimeWindow | undefined): string {
  return window ? describeWindow(window) : "";
}

function isBefore(records: Records, record: number, source: number, place: Place): boolean {
  const { offset, skip } = records.place(record);
  return (records.source(record) - source || offset - place.offset || skip - place.skip) < 0;
}
