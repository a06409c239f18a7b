import { isDamage } from "../archive/read.js";
import { NONE, urlCount, type Crawl } from "../crawl/crawl.js";
import { loadCrawl } from "../crawl/load.js";
import { likelySeed } from "../crawl/seeds.js";
import { countIn } from "../run/collections.js";
import type { Result, Warning } from "../run/run.js";
import { CRAWL_OPTIONS, runWithOptions, type CrawlOptions, type OptionTypes } from "./job.js";

export interface InspectOptions extends CrawlOptions {
  /** List the pages. */
  pages?: boolean | undefined;
}

export interface InspectResult extends Result {
  records: number;
  /** How many records there are of each WARC-Type, the commonest first. */
  byType: Record<string, number>;
  /** Each captured spelling of a page's address counts, as it does for `detect`. */
  pageCount: number;
  /** With `pages`: each captured spelling of each page, in the order of the crawl. */
  pages?: { url: string; title: string | null }[];
  /** Those with the most pages first. */
  hosts: { host: string; pageCount: number; records: number }[];
  seeds: { url: string; evidence: string }[];
  /** The warnings which mean that bytes were lost. */
  damage: Warning[];
}

const OPTIONS: OptionTypes<InspectOptions> = { ...CRAWL_OPTIONS, pages: "boolean" };

/** Tells what is in a crawl. */
export async function inspect(inputs: readonly string[], given: InspectOptions = {}): Promise<InspectResult> {
  const result = await runWithOptions(OPTIONS, given, async (options, run) => {
    const crawl = await loadCrawl(inputs, { ...options, extraction: { groups: [] } }, run);
    return {
      records: crawl.records.count,
      byType: countTypes(crawl),
      pageCount: urlCount(crawl, crawl.pages.inCrawlOrder),
      ...(options.pages && { pages: listPages(crawl) }),
      hosts: countHosts(crawl),
      seeds: listSeeds(crawl),
    };
  });
  return { ...result, damage: result.warnings.filter(({ code }) => isDamage(code)) };
}

function countTypes({ records }: Crawl): InspectResult["byType"] {
  const counts = new Map<string, number>();
  for (let record = 0; record < records.count; record++) countIn(counts, records.type(record) || "unknown");
  // Unlike an assignment, this makes a plain field of any name, `__proto__` included.
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}

function listPages({ pages }: Crawl): NonNullable<InspectResult["pages"]> {
  return [...pages.inCrawlOrder].flatMap((page) => {
    const titles = pages.titles(page);
    return pages.spellings(page).map((url, index) => ({ url, title: titles[index] }));
  });
}

function countHosts({ addresses, pages }: Crawl): InspectResult["hosts"] {
  const hosts = new Map<string, InspectResult["hosts"][number]>();
  for (let address = 0; address < addresses.count; address++) {
    const records = addresses.records(address).length;
    const url = records > 0 ? URL.parse(addresses.url(address)) : null;
    if (!url?.host || url.protocol === "metadata:") continue;
    const counts = hosts.get(url.host) ?? { host: url.host, pageCount: 0, records: 0 };
    counts.records += records;
    if (addresses.page(address) !== NONE) counts.pageCount += pages.spellings(addresses.page(address)).length;
    hosts.set(url.host, counts);
  }
  return [...hosts.values()].sort((a, b) => b.pageCount - a.pageCount || b.records - a.records);
}

function listSeeds(crawl: Crawl): InspectResult["seeds"] {
  const { seeds, pages } = crawl;
  if (seeds.length > 0 || pages.count === 0) return [...seeds];
  return [
    {
      url: pages.url(likelySeed(crawl)),
      evidence: "a guess: the crawl records no seed, and this is its first page",
    },
  ];
}
