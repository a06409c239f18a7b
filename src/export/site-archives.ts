// Describes the archives that `filter` writes, or saves as plans: their paths, records, warcinfo and page lists.
import { basename } from "node:path";
import type { Sink } from "../archive/atomic-file.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { fieldsOf, metadataFor, siteMetadata, type MetadataFile } from "../labels/metadata.js";
import { countBelow, numbersWhere } from "../run/collections.js";
import { union } from "../run/matrix.js";
import type { Archive } from "./archives.js";
import { archivePathFor, bagPathFor, type Destination } from "./destination.js";
import { factsOf } from "./facts.js";
import { requiredCrawls } from "./missing-originals.js";
import { restInfo, siteInfo } from "./provenance.js";
import { isKept, type Reason } from "./select/reasons.js";
import { sourceInfoOf, type Selection, type SelectSettings } from "./select/selection.js";
import { pagesToList, sitePackager, type WaczListing } from "./wacz/page-list.js";

/** An archive of `filter`. Unlike one of `remove`, it can be saved as a plan. */
export interface CarvedArchive extends Archive {
  /** What its packager is made of. Made when asked for, since a run has a thousand archives and writes one at a time. */
  readonly listing?: () => WaczListing;
}

/** An archive for each site in a folder, or one for them all. */
export function siteArchives(
  crawl: Crawl,
  selections: readonly Selection[],
  destination: Destination,
  options: SelectSettings,
  metadataFile: MetadataFile | undefined,
): CarvedArchive[] {
  if (selections.length === 0) return [];
  const facts = factsOf(crawl);
  return (destination.isFolder ? selections.map((selection) => [selection]) : [selections]).map((held) => {
    const sites = held.map(({ site }) => site);
    const seeds = sites.map(({ seed }) => seed.url);
    const path = archivePathFor(destination, seeds[0]);
    const records = union(held.map(({ kept }) => kept.keys()));
    const metadata = metadataFor(metadataFile, seeds, crawl);
    // An archive of several sites describes each of them too.
    const metadataBySite = seeds.map((seed) => (seeds.length > 1 ? siteMetadata(metadataFile, seed, crawl) : {}));
    const described = seeds.flatMap((seed, at) =>
      fieldsOf(metadataBySite[at]).length > 0 ? { seed, ...metadataBySite[at] } : [],
    );
    const description = {
      ...Object.fromEntries(fieldsOf(metadata)),
      ...(described.length > 0 && { sites: described }),
    };
    const writeLedger = async (sink: Sink, signal: AbortSignal): Promise<void> =>
      (await import("./ledger.js")).writeSiteLedger(sink, crawl, held[0], basename(path), records, signal);
    const listing = (): WaczListing => ({
      ...pagesToList(crawl, sites, (record) => positionOf(record, records) !== NONE),
      description,
      requires: requiredCrawls(crawl, records),
    });
    return {
      path,
      crawl: facts,
      seeds,
      records,
      info: siteInfo(crawl, held, options, metadata, metadataBySite),
      listing,
      packager: (index) => sitePackager(listing())(index),
      ...(destination.bag && {
        bag: {
          path: bagPathFor(destination, seeds[0]),
          seeds,
          metadata,
          files: new Map([["ledger.csv", writeLedger]]),
        },
      }),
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
  const dropped = numbersWhere(0, decisions.length, (record) => !isKept(decisions[record]));
  const records = union([dropped, [...sourceInfoOf(crawl, dropped)]]);
  const sites = selections.map(({ site }) => site);
  return { path, crawl: factsOf(crawl), seeds: [], records, info: restInfo(crawl, sites) };
}

/** Where a record is among those of an archive, or NONE. */
export function positionOf(record: number, records: Uint32Array): number {
  const at = countBelow(records, record);
  return records[at] === record ? at : NONE;
}
