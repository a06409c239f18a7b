import type { Run } from "../run/run.js";
import { addressOf } from "../url/address.js";
import { assemble } from "./assemble/assemble.js";
import { NONE, type Crawl, type RecordedSeed } from "./crawl.js";
import { gatherScans, type GatherOptions } from "./gather.js";
import { IndexFolder } from "./index/index-folder.js";
import { joinScans } from "./join.js";
import { LONGEST_REDIRECT_CHAIN } from "./limits.js";
import { HERITRIX_SEED } from "./scan/crawlers/notes.js";
import { logWarning, reportLog } from "./warnings.js";

export interface LoadOptions extends GatherOptions {
  /** A folder of shards to use, and to bring up to date. */
  index?: string | undefined;
}

/** Reads a crawl. The result is the same with and without an index, and for any number of threads. */
export async function loadCrawl(inputs: readonly string[], options: LoadOptions, run: Run): Promise<Crawl> {
  const { extraction, custom, index: folder } = options;
  // An index is a cache, so a job goes on without one that is read-only or on a full disk.
  const goOn = ({ message }: Error): void => run.warn({ code: "index-not-updated", message });
  const index = folder === undefined || custom?.size ? undefined : new IndexFolder(folder, extraction, run.warn, goOn);
  const gathered = await gatherScans(inputs, options, index, run);
  const { scans, log } = gathered;
  const whole = await joinScans(gathered, options, index, run);
  const crawl = assemble(whole, extraction.groups, (warning) => logWarning(log, warning));
  reportLog(log, extraction.groups, run.warn);
  const packages = scans.flatMap((scan) => scan.packaging ?? []);
  return {
    ...crawl,
    files: gathered.files,
    seeds: withoutRedirectTargets(distinctSeeds(scans.flatMap((scan) => scan.seeds)), crawl),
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
