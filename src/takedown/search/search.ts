// Searches the records that stay for the content that is taken down. docs/takedown.md gives the rules.
//
// removed-content.ts   what to look for: it cuts each removed page into sentences, with text-pieces.ts
// normalise.ts         text as it is compared, by its letters and digits alone
// fingerprints.ts      hashes of short runs of that text and of payloads, and how to find them
// records.ts           the pass over the records, on the threads of worker.ts
// matches.ts           which hits are copies, and which are only the site's template
// variants.ts          which addresses are a removed page at another URL
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { addTo } from "../../run/collections.js";
import type { Run } from "../../run/run.js";
import { MatchFinder, type ContentMatch } from "./matches.js";
import { fingerprintsIn, searchRecords, type RecordHits } from "./records.js";
import { removedContentOf, type AddressToFind } from "./removed-content.js";
import { VariantFinder, type VariantReason } from "./variants.js";

/** Text that is in no record: a page's in a WACZ's page list or, if `address` is NONE, a description of the archive. */
export interface MetadataText {
  address: number;
  text: string;
}

/** What stays. */
export interface Remaining {
  readonly addresses: ReadonlySet<number>;
  /** Ascending. */
  readonly records: readonly number[];
  /** By the record that holds their content. */
  readonly revisits: ReadonlyMap<number, readonly number[]>;
  readonly metadataTexts: (() => AsyncIterable<MetadataText>) | undefined;
}

/** In each list, `of` is the address that is taken down. */
export interface SearchResults {
  /** The addresses that are a removed page at another URL, and so go with it. */
  readonly variants: { address: number; reason: VariantReason; of: number }[];
  /** What removed pages link to as `rel="alternate"`. Some are their variants, and some are feeds of the whole site. */
  readonly declaredAlternates: number[];
  readonly matches: (ContentMatch & { of: number })[];
  /** The addresses that a viewer would show in place of a removed one. */
  readonly substitutes: { address: number; of: number }[];
  /** Removed passages that the site repeats, and some of the pages that have each. */
  readonly repeated: { excerpt: string; of: number; pages: number[] }[];
  /** The descriptions of the archive that have any removed content. */
  readonly descriptions: Set<string>;
  /** The removed addresses whose text was to be looked for, but that have none of their own. */
  readonly withoutOwnText: number[];
  /** The records that may hold text which could not be read. */
  readonly unsearched: Set<number>;
}

export async function searchRemaining(
  crawl: Crawl,
  toFind: readonly AddressToFind[],
  remaining: Remaining,
  jobs: number | undefined,
  run: Run,
): Promise<SearchResults> {
  const { addresses, records } = crawl;
  const results: SearchResults = {
    variants: [],
    declaredAlternates: [],
    matches: [],
    substitutes: [],
    repeated: [],
    withoutOwnText: [],
    descriptions: new Set(),
    unsearched: new Set(),
  };
  if (toFind.length === 0) return results;
  const pages = [...remaining.addresses].filter((address) => addresses.page(address) !== NONE);
  const gone = toFind.map(({ address }) => address);
  const linkers = linkersOf(crawl, pages, new Set(gone));
  const variantFinder = new VariantFinder(crawl, remaining.addresses, gone);
  const withBodies = remaining.records.filter((record) =>
    records.type(record) === "request" ? records.isSubmission(record) : records.type(record) !== "revisit",
  );

  for await (const removed of removedContentOf(crawl, toFind, run.signal)) {
    const duplicates = new Set<number>();
    const matchFinder = new MatchFinder(crawl, removed, pages, duplicates);
    const onHits = (original: number, { fingerprints, canonical, isUnsearched }: RecordHits): void => {
      if (isUnsearched && records.status(original) < 300 && !records.isEmpty(original))
        results.unsearched.add(original);
      for (const record of [original, ...(remaining.revisits.get(original) ?? [])]) {
        if (canonical !== undefined) variantFinder.noteCanonical(records.address(record), canonical);
        matchFinder.add({ record, address: records.address(record) }, fingerprints);
      }
    };
    await searchRecords(crawl, withBodies, removed.fingerprints, onHits, jobs, run);
    for await (const { address, text } of remaining.metadataTexts?.() ?? []) {
      if (address !== NONE && !remaining.addresses.has(address)) continue;
      const kept = { record: NONE, address, ...(address === NONE && { description: text }) };
      matchFinder.add(kept, Uint32Array.from(fingerprintsIn(Buffer.from(text), removed.fingerprints)));
    }

    // `matchFinder` holds this set. It can be filled only now that the canonical links have been read.
    for (const { address } of removed.items)
      for (const duplicate of variantFinder.duplicatesOf(address)) duplicates.add(duplicate);
    for (const item of removed.items) {
      const of = item.address;
      const found = matchFinder.matchesOf(item, new Set(linkers.get(of)));
      for (const match of found.matches) {
        if (match.description === undefined) results.matches.push({ ...match, of });
        else results.descriptions.add(match.description);
      }
      if (!item.searchesText) continue;
      for (const [address, reason] of variantFinder.variantsOf(item, found))
        results.variants.push({ address, reason, of });
      for (const url of item.alternates) results.declaredAlternates.push(addresses.find(url));
      for (const address of variantFinder.sameKeyAs(of)) results.substitutes.push({ address, of });
      for (const [excerpt, pages] of found.repeated) results.repeated.push({ excerpt, of, pages });
      if (!found.hasOwnText) results.withoutOwnText.push(of);
    }
  }
  return results;
}

/** For each address that is gone, the pages that link to it. */
function linkersOf({ addresses }: Crawl, pages: readonly number[], gone: ReadonlySet<number>): Map<number, number[]> {
  const linkers = new Map<number, number[]>();
  for (const page of pages) {
    for (const link of addresses.links(page))
      if (gone.has(addresses.landing(link))) addTo(linkers, addresses.landing(link), page);
  }
  return linkers;
}
