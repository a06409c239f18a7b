import type { ArchiveRecord } from "../archive/record.js";
import type { Seeker } from "../archive/seeker.js";
import { loadCrawl } from "../crawl/load.js";
import type { Run } from "../run/run.js";
import { Assets } from "./assets.js";
import type { Findings, Where } from "./findings.js";
import type { Provenance } from "./provenance.js";
import { Unchanged } from "./unchanged.js";

export interface Comparison {
  /** Records with the crawl's bytes, converted and repaired ones included. */
  unchangedRecords: number;
  /** Addresses that the kept pages load, and that the archives hold. */
  keptAssets: number;
}

/** Holds archives against the crawl that they were filtered from. */
export class Against {
  private readonly unchanged = new Unchanged();
  private readonly assets = new Assets();

  constructor(
    private readonly paths: readonly string[],
    private readonly jobs: number | undefined,
  ) {}

  async note(record: ArchiveRecord, seeker: Seeker, where: Where): Promise<void> {
    this.assets.note(record, where);
    await this.unchanged.noteCopy(record, seeker, where);
  }

  /** Damage in the crawl is a warning of the run, and no finding about the archives. */
  async check(provenance: Provenance, findings: Findings, run: Run): Promise<Comparison> {
    const crawl = await loadCrawl(this.paths, { extraction: { groups: [] }, jobs: this.jobs }, run);
    return {
      unchangedRecords: await this.unchanged.check(crawl.sources, findings, { ...run, warn: () => undefined }),
      keptAssets: this.assets.check(crawl, provenance, findings),
    };
  }
}
