import { nameOf, type ArchiveRecord } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import type { Crawl } from "../crawl/crawl.js";
import { loadCrawl } from "../crawl/load.js";
import { describeWindow } from "../crawl/window.js";
import { TEMPLATE_GROUP } from "../features/signs/template.js";
import { addTo, entryOf, firstWhere } from "../run/collections.js";
import type { Run } from "../run/run.js";
import { Findings, type Where } from "./findings.js";
import { Holdings } from "./holdings.js";
import type { Provenance } from "./provenance.js";
import { RecordChecks } from "./records.js";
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

/** Holds archives against the crawl that they were filtered from. */
export class Against {
  readonly #unchanged = new Unchanged();
  readonly #files = new Set<string>();

  /** With `readsTemplates`, the crawl that `check` gives has the template of each page. */
  constructor(
    private readonly paths: readonly string[],
    private readonly options: { jobs: number | undefined; readsTemplates: boolean },
  ) {}

  /** With `isOurs`, the crawl need not have the record. */
  async note(record: ArchiveRecord, seeker: Seeker, where: Where, isOurs: boolean): Promise<void> {
    this.#files.add(where.file);
    await this.#unchanged.noteCopy(record, seeker, where, isOurs);
  }

  /** Damage in the crawl is a warning of the run, and no finding about the archives. */
  async check(
    provenance: Provenance,
    findings: Findings,
    run: Run,
  ): Promise<{ comparison: Comparison; holdings: Holdings[] }> {
    const silent = { ...run, warn: () => undefined };
    const crawls = await this.#crawlsByFile(provenance, run, silent);
    const [crawl] = crawls.values();
    const copies = await this.#compare(crawl, findings, silent);
    const { proven, unprovenUrls } = this.#unchanged.check(findings);
    findings.excuseBadFields();
    const holdingsOf = (some: ReadonlyMap<number, Where[]>, file = ""): Holdings =>
      new Holdings(crawls.get(file) ?? crawl, some, unprovenUrls, provenance);
    const holdings = Array.from(this.#byArchive(copies, provenance), ([file, some]) => holdingsOf(some, file));
    for (const each of holdings) {
      each.checkCaptures(findings);
      each.checkAssets(findings);
    }
    const { kept, neverCrawled } = holdingsOf(copies).assets();
    const comparison = { unchangedRecords: proven, keptAssets: kept.size, neverCrawledAssets: neverCrawled.size };
    for (const file of copies.size < crawl.records.count ? this.#files : []) {
      if (provenance.statementOf(file)) continue;
      const message =
        "It does not open with sitecarve's warcinfo, so there is no list to show a missing page or document.";
      findings.add("warning", "no-record-list", message, { file });
    }
    return { comparison, holdings };
  }

  /**
   * The crawl as each archive should have it: one that was cut by date is held against the captures of that time. All
   * number their records alike. Files that are not ours come under "".
   */
  async #crawlsByFile(provenance: Provenance, run: Run, silent: Run): Promise<Map<string, Crawl>> {
    const { jobs, readsTemplates } = this.options;
    const extraction = { groups: readsTemplates ? [TEMPLATE_GROUP] : [] };
    const [byWindow, byFile] = [new Map<string, Crawl>(), new Map<string, Crawl>()];
    for (const file of this.#files.size > 0 ? this.#files : [""]) {
      const statement = provenance.statementOf(file);
      const window = statement?.window;
      const key = window ? describeWindow(window) : "";
      const crawl =
        byWindow.get(key) ?? (await loadCrawl(this.paths, { extraction, jobs, window }, byWindow.size ? silent : run));
      byWindow.set(key, crawl);
      byFile.set(statement ? file : "", crawl);
    }
    return byFile;
  }

  /** Each archive of ours must be whole by itself, since it is stored and replayed so. Any others are one collection. */
  #byArchive(copies: ReadonlyMap<number, readonly Where[]>, provenance: Provenance): Map<string, Map<number, Where[]>> {
    const archives = new Map<string, Map<number, Where[]>>();
    for (const [record, places] of copies) {
      for (const where of places) {
        const name = provenance.statementOf(where.file) ? where.file : "";
        addTo(
          entryOf(archives, name, () => new Map<number, Where[]>()),
          record,
          where,
        );
      }
    }
    return archives;
  }

  /** Reads the crawl once more. Returns its records that the archives hold, and where. */
  async #compare(crawl: Crawl, findings: Findings, run: Run): Promise<Map<number, Where[]>> {
    const suspects = findings.subjects();
    const inCrawl = new Findings();
    const checks = suspects.size > 0 ? new RecordChecks(inCrawl, suspects) : undefined;
    const sources = new Map(crawl.sources.map((source, index) => [source, index]));
    const copies = new Map<number, Where[]>();
    await walkRecords(crawl.sources, "comparing", run, async (record, seeker) => {
      await checks?.note(record, seeker, { file: nameOf(seeker.source) });
      const places = await this.#unchanged.noteCrawlRecord(record, seeker);
      if (places.length > 0) copies.set(numberOf(crawl, sources.get(seeker.source) ?? 0, record), places);
    });
    await checks?.finish(run.signal);
    findings.excuse(inCrawl);
    return copies;
  }
}

function numberOf({ records }: Crawl, source: number, { place }: ArchiveRecord): number {
  return firstWhere(0, records.count, (record) => {
    const { offset, skip } = records.place(record);
    return (records.source(record) - source || offset - place.offset || skip - place.skip) >= 0;
  });
}
