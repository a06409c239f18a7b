import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isFragment } from "../../crawl/embedded.js";
import { lookupOf } from "../../crawl/lookup.js";
import { addTo, countIn, entryOf } from "../../run/collections.js";
import { GrowingList, IdMap } from "../../run/packed.js";
import { foldersOf, hostOf, hostRootOf } from "../../url/address.js";
import { domainOf } from "../../url/domain.js";

/** How many pages lie directly in a folder, and how many in it or anywhere below. */
export interface PageCount {
  direct: number;
  total: number;
}

/** How often some pages link to each file, and load something from each folder or from below it. */
export interface ReferenceCounts {
  links: IdMap;
  loads: ReadonlyMap<string, number>;
}

/**
 * A crawl's files and pages, and the folders that they lie in. A file is an address that was captured and is no page:
 * an asset, a document, a redirect, an error. All the sites share one inventory, so none pays for the whole crawl.
 */
export class Inventory {
  readonly files: Uint32Array;
  /** The addresses of all the pages. */
  readonly pages: Uint32Array;
  /** The pages that exist to be part of others, as frames do. */
  readonly fragments: Uint32Array;
  readonly pagesByFolder: ReadonlyMap<string, PageCount>;
  readonly references: ReferenceCounts;
  /** By address, the files that redirect to it. */
  readonly redirectsTo = new Map<number, number[]>();
  /** The files, by the nearest folder with pages. */
  readonly filesByFolder = new Map<string, number[]>();
  readonly #isFile: Uint8Array;
  #domains: ReadonlySet<string> | undefined;

  constructor(private readonly crawl: Crawl) {
    const { addresses, records, pages } = crawl;
    this.#isFile = new Uint8Array(addresses.count);
    const files = new GrowingList();
    for (let record = 0; record < records.count; record++) {
      const address = records.address(record);
      if (address === NONE || this.#isFile[address] || addresses.page(address) !== NONE) continue;
      if (!records.counts(record)) continue;
      this.#isFile[address] = 1;
      files.push(address);
    }
    this.files = files.finish();
    this.pages = pages.inCrawlOrder.map((page) => pages.address(page));
    this.fragments = this.pages.filter((page) => isFragment(crawl, page));
    // The counts serve only to decide about files.
    const relevant = this.files.length > 0 ? this.pages : [];
    this.pagesByFolder = this.countPages(relevant);
    this.references = this.countReferences(relevant);
    for (const file of this.files) {
      if (addresses.landing(file) !== file) addTo(this.redirectsTo, addresses.landing(file), file);
      const folder = this.pageFolderOf(file);
      if (folder !== undefined) addTo(this.filesByFolder, folder, file);
    }
  }

  isFile(address: number): boolean {
    return this.#isFile[address] === 1;
  }

  hasPagesIn(domain: string): boolean {
    this.#domains ??= new Set(Array.from(new Set([...this.pagesByFolder.keys()].map(hostOf)), domainOf));
    return this.#domains.has(domain);
  }

  /** From its host's root down. `/physics`, which redirects to `/physics/`, belongs with that folder. */
  foldersOf(file: number): string[] {
    const text = this.crawl.addresses.text(file);
    return foldersOf(this.pagesByFolder.has(`${text}/`) ? `${text}/` : text);
  }

  /** The nearest folder above it that has pages, directly or below. */
  pageFolderOf(file: number): string | undefined {
    return this.foldersOf(file).findLast((folder) => this.pagesByFolder.has(folder));
  }

  /** The folders above it that have no pages, such as a host's uploads, the nearest first. */
  pagelessFoldersOf(file: number): string[] {
    return this.foldersOf(file)
      .filter((folder) => !this.pagesByFolder.has(folder))
      .reverse();
  }

  /** The same without a host's root, unless the file is directly in it: unrelated sites share `cdn.example.com/`. */
  nearPagelessFoldersOf(file: number): string[] {
    const folders = this.pagelessFoldersOf(file);
    return folders.filter((folder, at) => at === 0 || folder !== hostRootOf(folder));
  }

  /** The files that an address links to. */
  linkedFiles(address: number): number[] {
    const lookup = lookupOf(this.crawl);
    const files: number[] = [];
    for (const link of this.crawl.addresses.links(address)) {
      const target = lookup.resolve(link);
      if (this.#isFile[target]) files.push(target);
    }
    return files;
  }

  countPages(pages: Iterable<number>): Map<string, PageCount> {
    const counts = new Map<string, PageCount>();
    for (const page of pages) {
      foldersOf(this.crawl.addresses.text(page)).forEach((folder, depth, folders) => {
        const count = entryOf(counts, folder, () => ({ direct: 0, total: 0 }));
        count.total++;
        if (depth === folders.length - 1) count.direct++;
      });
    }
    return counts;
  }

  countReferences(pages: Iterable<number>): ReferenceCounts {
    const lookup = lookupOf(this.crawl);
    const [links, assets, loads] = [new IdMap(), new IdMap(), new Map<string, number>()];
    const count = (counts: IdMap, address: number): void => counts.set(address, (counts.get(address) ?? 0) + 1);
    for (const page of pages) {
      for (const asset of this.crawl.addresses.assets(page)) count(assets, asset);
      for (const file of this.linkedFiles(page)) {
        count(links, file);
        const landing = lookup.landing(file);
        if (landing !== file && this.#isFile[landing]) count(links, landing);
      }
    }
    for (const [asset, times] of assets) {
      for (const folder of this.pagelessFoldersOf(asset)) countIn(loads, folder, times);
    }
    return { links, loads };
  }
}
