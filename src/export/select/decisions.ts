import type { Site } from "../../boundary/site.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { DROP_REASONS, KEEP_REASONS, type DropReason, type Reason } from "./reasons.js";
import { isSourceInfo, verdictOn, type Selection, type SelectOptions, type Settings } from "./selection.js";

/** Every reason to keep outranks every reason to drop. */
export const REASONS = Object.keys({ ...KEEP_REASONS, ...DROP_REASONS }) as Reason[];

/** Where wget, wpull and Heritrix put their logs, manifests and reports. */
const CRAWL_LOG = /^(?:metadata:|urn:x-wpull:)/i;

/** A reason for every record of the crawl, by record. A record is kept if any site keeps it. */
export function decideAll(crawl: Crawl, selections: readonly Selection[], options: Settings): Reason[] {
  const chosen = new Array<Reason | undefined>(crawl.records.count).fill(undefined);
  for (const { kept, refused } of selections) {
    for (const [record, reason] of [...kept, ...refused]) {
      const earlier = chosen[record];
      if (!earlier || REASONS.indexOf(reason) < REASONS.indexOf(earlier)) chosen[record] = reason;
    }
  }
  const sites = options.overrides === undefined ? [] : selections.map(({ site }) => site);
  return chosen.map((reason, record) => reason ?? whyUnreached(crawl, sites, record, options));
}

function whyUnreached(crawl: Crawl, sites: readonly Site[], record: number, options: SelectOptions): DropReason {
  const { records, addresses } = crawl;
  if (isSourceInfo(crawl, record)) return options.sourceInfo === false ? "no-source-info" : "unused";
  const address = records.address(record);
  if (sites.length > 0 && sites.every((site) => verdictOn(crawl, site, record) === false)) return "override-out";
  if (address !== NONE && addresses.page(address) !== NONE) return "outside-page";
  return CRAWL_LOG.test(records.url(record)) ? "crawl-log" : "unused";
}
