import type { Crawl } from "../crawl/crawl.js";
import type { Archive } from "./archives.js";
import { pathFor, type Destination } from "./destination.js";
import { restInfo, siteInfo } from "./provenance.js";
import { isKept, type Reason } from "./select/reasons.js";
import { sourceInfoOf, type Selection, type Settings } from "./select/selection.js";

/** An archive for each site in a folder, or one for them all. */
export function siteArchives(
  crawl: Crawl,
  selections: readonly Selection[],
  destination: Destination,
  options: Settings,
): Archive[] {
  if (selections.length === 0) return [];
  return (destination.isFolder ? selections.map((selection) => [selection]) : [selections]).map((group) => {
    const sites = group.map(({ site }) => site);
    const records = ascending(group.flatMap(({ kept }) => [...kept.keys()]));
    return {
      path: pathFor(destination, sites[0].seed.url),
      crawl,
      sites,
      records,
      info: siteInfo(crawl, group, options),
    };
  });
}

/** The dropped records. A warcinfo that also covers kept records goes into both archives. */
export function restArchive(
  path: string,
  crawl: Crawl,
  selections: readonly Selection[],
  decisions: readonly Reason[],
): Archive {
  const dropped = [...decisions.keys()].filter((record) => !isKept(decisions[record]));
  const records = ascending([...dropped, ...sourceInfoOf(crawl, dropped)]);
  const sites = selections.map(({ site }) => site);
  return { path, crawl, sites: [], records, info: restInfo(crawl, sites) };
}

function ascending(records: readonly number[]): Uint32Array {
  const sorted = Uint32Array.from(records).sort();
  return sorted.filter((record, at) => record !== sorted[at - 1]);
}
