import { chooseMethod } from "../boundary/methods.js";
import { urlCount } from "../crawl/crawl.js";
import { loadCrawl } from "../crawl/load.js";
import type { FoundSite } from "../report/sites-report.js";
import { range } from "../run/matrix.js";
import type { Result } from "../run/run.js";
import { warnOfDoubt } from "./describe-sites.js";
import { requirePages } from "./find-sites.js";
import {
  CRAWL_OPTIONS,
  runWithOptions,
  WINDOW_OPTIONS,
  windowOf,
  type CrawlOptions,
  type OptionTypes,
  type WindowOptions,
} from "./job.js";
import { REPORT_OPTIONS, reportWriter, type ReportOptions } from "./report-file.js";

export interface SitesOptions extends CrawlOptions, WindowOptions, ReportOptions {}

export interface SiteNode {
  /** From 1, in the order of the list. */
  id: number;
  /** The id of the site whose folder, banner or host it lies under. */
  parent: number | null;
  /** Its home page. `detect` gives the same pages for this seed, and for any other of them. */
  seed: string;
  /** What its pages' titles have in common, else the title of its home page. */
  title: string | null;
  confidence: number | null;
  evidence: string[];
  /** Its own, and not its children's. Each captured spelling has an entry. */
  pages: { url: string }[];
}

export interface SitesResult extends Result {
  /** Pages in the whole crawl. Each is in just one site. */
  pageCount: number;
  /** Each site comes after its parent. Of siblings, the larger comes first. */
  sites: SiteNode[];
}

const OPTIONS: OptionTypes<SitesOptions> = { ...CRAWL_OPTIONS, ...WINDOW_OPTIONS, ...REPORT_OPTIONS };

/** Finds every site in a crawl, with no seeds. */
export function sites(inputs: readonly string[], given: SitesOptions = {}): Promise<SitesResult> {
  return runWithOptions(OPTIONS, given, async (options, run, warnings) => {
    const writeReport = await reportWriter(options, inputs);
    const method = await chooseMethod({ method: "auto" });
    const { extraction, custom } = method;
    const crawl = await loadCrawl(inputs, { ...options, extraction, custom, window: await windowOf(options) }, run);
    requirePages(crawl);
    const listed = (await import("../boundary/auto/auto.js")).listSites(crawl);
    const ids = new Map<number | undefined, number>(listed.sites.map(({ home }, index) => [home, index + 1]));
    const homes = listed.sites.map(({ home }) => home);
    const boundaries = homes.map((home) => listed.boundaryOf(home));
    const nodes = listed.sites.map(({ home, parent, name }, index): SiteNode => {
      const [seed, boundary] = [crawl.pages.url(home), boundaries[index]];
      warnOfDoubt(seed, boundary, run.warn);
      return {
        id: index + 1,
        parent: ids.get(parent) ?? null,
        seed,
        title: name,
        confidence: boundary.confidence,
        evidence: [...boundary.evidence],
        pages: [...boundary.inside].flatMap((page) => crawl.pages.spellings(page).map((url) => ({ url }))),
      };
    });
    await writeReport(async ({ sitesReport }) => {
      const asSeed = await method.prepare(crawl, homes, run);
      const found: FoundSite[] = [];
      for (const [index, node] of nodes.entries()) {
        found.push({ ...node, boundary: boundaries[index], seeded: await asSeed(homes[index], node.seed) });
      }
      return sitesReport({ inputs, crawl, sites: found, warnings });
    });
    return { pageCount: urlCount(crawl, range(crawl.pages.count)), sites: nodes };
  });
}
