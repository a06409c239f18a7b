import type { Crawl } from "../crawl/crawl.js";
import type { Size } from "./archives.js";
import { REASONS } from "./select/decisions.js";
import { isKept, type Reason } from "./select/reasons.js";
import type { Selection } from "./select/selection.js";

/** What became of the input's records. Bytes are as stored in the input. */
export interface Summary {
  /** `kept` and `dropped` add up to the input. */
  kept: Size;
  dropped: Size;
  reasons: (Size & { decision: "kept" | "dropped"; reason: Reason })[];
  /** What the kept pages load. */
  assets: {
    kept: number;
    /** URLs that no input has, so that no filter could have kept them. */
    neverCrawled: string[];
    /** URLs that the crawl has, and that an override or `pagesOnly` left out. */
    removed: string[];
  };
}

export function summarise(crawl: Crawl, selections: readonly Selection[], decisions: readonly Reason[]): Summary {
  const sizes = new Map(REASONS.map((reason) => [reason, { records: 0, bytes: 0 }]));
  decisions.forEach((reason, record) => {
    const size = sizes.get(reason) as Size;
    size.records++;
    size.bytes += crawl.records.storedBytes(record);
  });
  const reasons = [...sizes]
    .filter(([, { records }]) => records > 0)
    .map(([reason, size]) => ({ decision: decisionOf(reason), reason, ...size }));
  return {
    kept: sumOf(reasons.filter(({ reason }) => isKept(reason))),
    dropped: sumOf(reasons.filter(({ reason }) => !isKept(reason))),
    reasons,
    assets: assetsOf(crawl, selections),
  };
}

export function decisionOf(reason: Reason): "kept" | "dropped" {
  return isKept(reason) ? "kept" : "dropped";
}

function sumOf(sizes: readonly Size[]): Size {
  return {
    records: sizes.reduce((sum, { records }) => sum + records, 0),
    bytes: sizes.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}

function assetsOf({ addresses, records }: Crawl, selections: readonly Selection[]): Summary["assets"] {
  const [kept, neverCrawled, removed] = [new Set<number>(), new Set<number>(), new Set<number>()];
  // A request that got no answer captured nothing.
  const isCapture = (record: number): boolean => !["request", "metadata"].includes(records.type(record));
  for (const selection of selections) {
    for (const asset of selection.assets) {
      const captures = addresses.records(asset).filter(isCapture);
      if (captures.length === 0) neverCrawled.add(asset);
      else if (captures.some((record) => selection.kept.has(record))) kept.add(asset);
      else removed.add(asset);
    }
  }
  const urlsOf = (among: Set<number>): string[] => Array.from(among, (address) => addresses.url(address)).sort();
  return { kept: kept.size, neverCrawled: urlsOf(neverCrawled), removed: urlsOf(removed) };
}
