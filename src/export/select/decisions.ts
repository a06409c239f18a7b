import type { Site } from "../../boundary/site.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import type { Warn } from "../../run/run.js";
import { placeOf } from "../place.js";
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

/** Warns wherever a revisit makes a takedown reach further, or less far, than its override says. */
export function warnOfTakedowns(crawl: Crawl, selections: readonly Selection[], warn: Warn): void {
  const { records } = crawl;
  const told = new Set<number>();
  const tell = (record: number, code: string, message: string): void => {
    if (told.has(record)) return;
    told.add(record);
    warn({ code, message, ...placeOf(crawl, record) });
  };
  for (const { site, kept, refused } of selections) {
    for (const [record, reason] of [...kept, ...refused]) {
      const original = records.original(record);
      if (original === NONE) continue;
      const [url, originalUrl] = [records.url(record), records.url(original)];
      if (reason === "original-out") {
        const message = `${url} is left out: it repeats ${originalUrl}, which is overridden as out. Override it as in to keep both.`;
        tell(record, "revisit-taken-down", message);
      } else if (kept.has(record) && verdictOn(crawl, site, original) === false) {
        const message = `${originalUrl} is overridden as out, but is kept: it holds the content of ${url}, which is overridden as in.`;
        tell(record, "original-kept", message);
      } else if (reason === "override-out" && kept.has(original)) {
        tell(record, "content-kept", `${url} is left out, but the same content is kept as ${originalUrl}.`);
      }
    }
  }
}
