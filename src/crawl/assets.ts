import { IdMap } from "../run/packed.js";
import { NONE, type Crawl } from "./crawl.js";
import { lookupOf } from "./lookup.js";

/** What some pages load, by whether an archive can answer for it. Each address comes with one page that loads it. */
export interface AssetCount {
  kept: IdMap;
  /** The crawl has it, and the archive does not. */
  absent: IdMap;
  /** The crawl has it only outside the window. */
  outsideWindow: IdMap;
  /** The crawl does not have it. A viewer may still show another file of the same path in its place. */
  neverCrawled: IdMap;
}

/**
 * Counts the assets that an archive's pages name, in markup and headers or in the crawler's notes, and those that the
 * archive's assets name in turn, such as a stylesheet's fonts. Both `filter` and `verify` report the count.
 */
export function countAssets(crawl: Crawl, pages: Iterable<number>, isHeld: (address: number) => boolean): AssetCount {
  const { addresses } = crawl;
  const lookup = lookupOf(crawl);
  const count: AssetCount = {
    kept: new IdMap(),
    absent: new IdMap(),
    outsideWindow: new IdMap(),
    neverCrawled: new IdMap(),
  };
  const reached = new IdMap();
  const reach = (assets: Uint32Array, page: number): void => {
    for (const asset of assets) if (!reached.has(asset)) reached.set(asset, page);
  };
  for (const page of pages) reach(addresses.assets(page), page);
  // A map's iterator also visits what is added meanwhile.
  for (const [asset, page] of reached) {
    const { captures, isLoose } = lookup.asset(asset);
    const held = captures.filter(isHeld);
    if (captures.length === 0 || isLoose)
      (addresses.outsideWindow(asset).length > 0 ? count.outsideWindow : count.neverCrawled).set(asset, page);
    else if (held.length > 0) count.kept.set(held[0], page);
    else count.absent.set(captures[0], page);
    for (const capture of held) {
      if (lookup.succeeded(capture)) reach(addresses.assets(capture), page);
      if (addresses.page(capture) === NONE) reach(addresses.redirects(capture), page);
    }
  }
  return count;
}
