import { countAssets } from "../crawl/assets.js";
import type { Crawl } from "../crawl/crawl.js";
import type { Size } from "./archives.js";
import { keptAddresses, keptClaims } from "./select/decisions.js";
import { decisionOf, isKept, REASONS, type Reason } from "./select/reasons.js";
import type { Selection } from "./select/selection.js";
import { EVIDENCE, type Evidence } from "./usage/claims.js";

/** What became of the input's records. Bytes are as stored in the input. */
export interface Summary {
  /** `kept` and `dropped` add up to the input. */
  kept: Size;
  dropped: Size;
  reasons: (Size & { decision: "kept" | "dropped"; reason: Reason })[];
  /** How many files were kept on each kind of evidence, counting the strongest for each. */
  evidence: { evidence: Evidence; files: number }[];
  /** URLs of files that were dropped, though some evidence says that they are a site's own. */
  closeCalls: string[];
  /** What the kept pages name as their assets. */
  assets: {
    kept: number;
    /** URLs that no input has, so that no filter could have kept them. */
    neverCrawled: string[];
    /** URLs that the crawl has, and that an override, `pagesOnly`, `from` or `until` left out. */
    removed: string[];
  };
}

export function summariseDecisions(
  crawl: Crawl,
  selections: readonly Selection[],
  decisions: readonly Reason[],
): Summary {
  const sizes = new Map(REASONS.map((reason) => [reason, { records: 0, bytes: 0 }]));
  decisions.forEach((reason, record) => {
    const size = sizes.get(reason) as Size;
    size.records++;
    size.bytes += crawl.records.storedBytes(record);
  });
  const reasons = [...sizes]
    .filter(([, { records }]) => records > 0)
    .map(([reason, size]) => ({ decision: decisionOf(reason), reason, ...size }));
  const kept = keptAddresses(crawl, selections);
  const closeCalls = new Set(selections.flatMap((selection) => selection.closeCalls).filter((file) => !kept[file]));
  return {
    kept: sumOf(reasons.filter(({ reason }) => isKept(reason))),
    dropped: sumOf(reasons.filter(({ reason }) => !isKept(reason))),
    reasons,
    evidence: evidenceOf(crawl, selections),
    closeCalls: urlsOf(crawl, closeCalls),
    assets: assetsOf(crawl, kept),
  };
}

function sumOf(sizes: readonly Size[]): Size {
  return {
    records: sizes.reduce((sum, { records }) => sum + records, 0),
    bytes: sizes.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}

function assetsOf(crawl: Crawl, kept: Uint8Array): Summary["assets"] {
  const pages = crawl.pages.inCrawlOrder.map((page) => crawl.pages.address(page)).filter((page) => kept[page]);
  const count = countAssets(crawl, pages, (address) => kept[address] === 1);
  return {
    kept: count.kept.size,
    neverCrawled: urlsOf(crawl, count.neverCrawled.keys()),
    removed: urlsOf(crawl, [...count.absent.keys(), ...count.outsideWindow.keys()]),
  };
}

function evidenceOf(crawl: Crawl, selections: readonly Selection[]): Summary["evidence"] {
  const claims = keptClaims(crawl, selections);
  const counts = new Map((Object.keys(EVIDENCE) as Evidence[]).map((evidence) => [evidence, 0]));
  for (let address = 0; address < crawl.addresses.count; address++) {
    const evidence = claims.on(address)?.evidence;
    if (evidence) counts.set(evidence, (counts.get(evidence) ?? 0) + 1);
  }
  return [...counts].flatMap(([evidence, files]) => (files > 0 ? { evidence, files } : []));
}

function urlsOf({ addresses }: Crawl, among: Iterable<number>): string[] {
  return Array.from(among, (address) => addresses.url(address)).sort();
}
