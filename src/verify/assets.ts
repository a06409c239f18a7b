import type { ArchiveRecord } from "../archive/record.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { detach } from "../features/detach.js";
import type { Findings, Where } from "./findings.js";
import type { Provenance } from "./provenance.js";

const CAPTURE_TYPES = new Set(["response", "resource", "revisit"]);

/** Finds what the kept pages load, that the crawl had, and that the archives do not. */
export class Assets {
  private readonly captures = new Map<string, Where>();

  note({ type, url }: ArchiveRecord, where: Where): void {
    if (CAPTURE_TYPES.has(type) && !this.captures.has(url)) this.captures.set(detach(url), where);
  }

  /** Returns how many assets are there that should be. */
  check(crawl: Crawl, provenance: Provenance, findings: Findings): number {
    const { addresses, records } = crawl;
    const kept = new Map(Array.from(this.captures, ([url, where]) => [addresses.find(url), where]));
    kept.delete(NONE);
    const pages = pagesAmong(crawl, kept).filter(([, { file }]) => !provenance.omitsAssets(file));
    let present = 0;
    for (const [asset, [page, where]] of assetsOf(crawl, pages, kept)) {
      if (kept.has(asset)) present++;
      else if (addresses.records(asset).some((record) => CAPTURE_TYPES.has(records.type(record)))) {
        const loss = `${addresses.url(page)} loads ${addresses.url(asset)}, which only the crawl has.`;
        if (!provenance.hasOverrides(where.file)) findings.add("error", "lost-asset", loss, where);
        else findings.add("warning", "lost-asset", `${loss} An override may have kept it out.`, where);
      }
    }
    return present;
  }
}

type KeptPage = [address: number, where: Where];

/** A page that holds the payload of another address's revisit may be there for that alone, with none of its assets. */
function pagesAmong({ addresses, records }: Crawl, kept: ReadonlyMap<number, Where>): KeptPage[] {
  const lenders = new Set<number>();
  for (const address of kept.keys()) {
    for (const record of addresses.records(address)) {
      const original = records.original(record);
      if (original !== NONE && records.address(original) !== address) lenders.add(records.address(original));
    }
  }
  return [...kept].filter(([address]) => addresses.page(address) !== NONE && !lenders.has(address));
}

/** All that the pages load, directly or through kept stylesheets, frames and redirects, each with one such page. */
function assetsOf({ addresses }: Crawl, pages: KeptPage[], kept: ReadonlyMap<number, Where>): Map<number, KeptPage> {
  const users = new Map<number, KeptPage>();
  const reach = (assets: Uint32Array, page: KeptPage): void => {
    for (const asset of assets) if (!users.has(asset)) users.set(asset, page);
  };
  for (const page of pages) reach(addresses.assets(page[0]), page);
  // A map's iterator also visits what is added meanwhile.
  for (const [asset, page] of users) {
    if (!kept.has(asset)) continue;
    reach(addresses.assets(asset), page);
    if (addresses.page(asset) === NONE) reach(addresses.redirects(asset), page);
  }
  return users;
}
