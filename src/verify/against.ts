import { nameOf, type ArchiveRecord, type Place } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { NONE, type Crawl, type Records } from "../crawl/crawl.js";
import { loadCrawl } from "../crawl/load.js";
import type { MemoryOptions } from "../crawl/memory.js";
import { describeWindow, type TimeWindow } from "../crawl/window.js";
import { TEMPLATE_GROUP } from "../features/signs/template.js";
import { groupBy } from "../run/collections.js";
import type { Run } from "../run/run.js";
import { Findings, type Where } from "./findings.js";
import { Holdings, type Copies } from "./holdings.js";
import { Matches } from "./matches.js";
import { Places } from "./places.js";
import type { Provenance } from "./provenance.js";
import { RecordChecks } from "./records.js";
import { NumberSet, Tables } from "./tables.js";
import { Unchanged } from "./unchanged.js";
import { walkRecords } from "./walk.js";

export interface Comparison {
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
  /** `check` is to give the holdings of each archive, which keep their crawls in memory. */
  keepsHoldings: boolean;
  /** Their crawls are to have the template of each page. */
  readsTemplates: boolean;
}

interface Archive {
  copies(): Copies;
  window: TimeWindow | undefined;
  /** Archives are checked by their windows, and reported in their own order. */
  found: Findings;
  holdings?: Holdings;
}

/** Holds archives against the crawl that they were filtered from. */
export class Against {
  readonly #tables = new Tables();
  readonly #places = new Places(this.#tables);
  readonly #matches = new Matches(this.#places, this.#tables);
  readonly #unchanged: Unchanged;
  readonly #files = new Set<string>();
  /** Only the crawl that was last asked for is kept. */
  #loaded: { time: string; crawl: Crawl } | undefined;

  constructor(
    private readonly paths: readonly string[],
    private readonly options: AgainstOptions,
  ) {
    this.#unchanged = new Unchanged(this.#places, options.hasArc);
  }

  /** With `isOurs`, the crawl need not have the record. */
  async note(record: ArchiveRecord, seeker: Seeker, where: Where, isOurs: boolean): Promise<void> {
    this.#files.add(where.file);
    await this.#unchanged.noteCopy(record, seeker, isOurs);
  }

  /** Damage in the crawl is a warning of the run, and no finding about the archives. */
  async check(
    provenance: Provenance,
    findings: Findings,
    run: Run,
  ): Promise<{ comparison: Comparison; holdings: Holdings[] }> {
    const silent = { ...run, warn: () => undefined };
    const files = [...this.#files];
    const foreignFiles = files.filter((file) => !provenance.statementOf(file));
    const firstWindow = provenance.statementOf(files.at(0) ?? "")?.window;
    const isAllHeld = await this.#compare(firstWindow, findings, run);
    const { proven, unprovenUrls } = await this.#unchanged.finish(findings, run.signal);
    findings.excuseBadFields();

    // Each archive of ours must be whole by itself, since it is stored and replayed so. Any others are one collection.
    const archives = Array.from(
      this.#matches.byArchive((file) => (provenance.statementOf(file) ? file : "")),
      ([file, copies]): Archive => ({ copies, window: provenance.statementOf(file)?.window, found: new Findings() }),
    );
    const comparison = { unchangedRecords: proven, keptAssets: 0, neverCrawledAssets: 0 };
    const windowOfAll = foreignFiles.length > 0 ? undefined : firstWindow;
    const byTime = groupBy(archives, ({ window }) => timeOf(window));
    const windows = [firstWindow, windowOfAll, ...archives.map(({ window }) => window)];
    const checkTime = async (time: string, window: TimeWindow | undefined): Promise<void> => {
      const crawl = await this.#crawlOf(window, silent);
      const found = Int32Array.from(unprovenUrls, (url) => crawl.addresses.find(url));
      const others = new NumberSet(new Uint32Array(found.filter((address) => address !== NONE)));
      for (const archive of byTime.get(time) ?? []) {
        const holdings = new Holdings(crawl, archive.copies(), others, provenance);
        holdings.checkCaptures(archive.found);
        holdings.checkAssets(archive.found);
        if (this.options.keepsHoldings) archive.holdings = holdings;
      }
      if (time !== timeOf(windowOfAll)) return;
      const { kept, neverCrawled } = new Holdings(crawl, this.#matches.all(), others, provenance).assets();
      [comparison.keptAssets, comparison.neverCrawledAssets] = [kept.size, neverCrawled.size];
    };
    for (const [time, [window]] of groupBy(windows, timeOf)) await checkTime(time, window);
    for (const { found } of archives) findings.append(found);

    for (const file of isAllHeld ? [] : foreignFiles) {
      const message =
        "It does not open with sitecarve's warcinfo, so there is no list to show a missing page or document.";
      findings.add("warning", "no-record-list", message, { file });
    }
    return { comparison, holdings: archives.flatMap(({ holdings }) => holdings ?? []) };
  }

  /** The holdings that `check` gave may not be used after this. */
  release(): void {
    this.#tables.release();
  }

  /** An archive that was cut by date is held against the captures of that time. All number their records alike. */
  async #crawlOf(window: TimeWindow | undefined, run: Run): Promise<Crawl> {
    const time = timeOf(window);
    if (this.#loaded?.time === time) return this.#loaded.crawl;
    this.#loaded = undefined;
    const { jobs, maxMemory, readsTemplates } = this.options;
    const extraction = { groups: readsTemplates ? [TEMPLATE_GROUP] : [] };
    const crawl = await loadCrawl(this.paths, { extraction, jobs, maxMemory, window }, run);
    this.#loaded = { time, crawl };
    return crawl;
  }

  /** Loads the crawl, and reads it once more to match its records to their copies. True if each has one. */
  async #compare(window: TimeWindow | undefined, findings: Findings, run: Run): Promise<boolean> {
    const { sources, records } = await this.#crawlOf(window, run);
    const suspects = findings.suspects();
    const inCrawl = new Findings();
    const checks = suspects.subjects.size > 0 ? new RecordChecks(inCrawl, suspects) : undefined;
    const indexes = new Map(sources.map((source, index) => [source, index]));
    let [number, held] = [0, 0];
    await walkRecords(sources, "comparing", { ...run, warn: () => undefined }, async (record, seeker) => {
      await checks?.note(record, seeker, nameOf(seeker.source));
      const copies = await this.#unchanged.noteCrawlRecord(record, seeker);
      if (copies.length === 0) return;
      const source = indexes.get(seeker.source) ?? 0;
      while (number < records.count && isBefore(records, number, source, record.place)) number++;
      for (const copy of copies) this.#matches.add(number, copy);
      held++;
    });
    await checks?.finish(run.signal);
    findings.excuse(inCrawl);
    return held >= records.count;
  }
}

function timeOf(window: TimeWindow | undefined): string {
  return window ? describeWindow(window) : "";
}

function isBefore(records: Records, record: number, source: number, place: Place): boolean {
  const { offset, skip } = records.place(record);
  return (records.source(record) - source || offset - place.offset || skip - place.skip) < 0;
}
