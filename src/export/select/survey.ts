import { NONE, type Crawl } from "../../crawl/crawl.js";
import { countByFolder, foldersOf, type PageCount } from "./folders.js";

/**
 * Where a crawl's files lie and who refers to them. A file is an address that was captured and is no page: an asset,
 * a document, a redirect, an error. All the sites of a crawl share one survey, so none of them pays for the whole crawl.
 */
export interface Survey {
  /** 1 for each address that is a file. */
  readonly isFile: Uint8Array;
  readonly fileCount: number;
  readonly pagesByFolder: ReadonlyMap<string, PageCount>;
  /** For each file, how many links from pages lead to it. */
  readonly linkCounts: Uint32Array;
  /** By the address of a page, the files that redirect to it. */
  readonly redirectsTo: ReadonlyMap<number, readonly number[]>;
  /** The files that nothing refers to, by the nearest folder that has pages directly in it. */
  readonly unlinked: ReadonlyMap<string, readonly number[]>;
  /** The same files, by the Referer of their requests: the only sign of who needs what a script or a player loaded. */
  readonly requestedBy: ReadonlyMap<number, readonly number[]>;
}

const surveys = new WeakMap<Crawl, Survey>();

export function surveyOf(crawl: Crawl): Survey {
  const survey = surveys.get(crawl) ?? makeSurvey(crawl);
  surveys.set(crawl, survey);
  return survey;
}

function makeSurvey(crawl: Crawl): Survey {
  const { addresses, records, pages } = crawl;
  const isFile = new Uint8Array(addresses.count);
  const files: number[] = [];
  for (let record = 0; record < records.count; record++) {
    const address = records.address(record);
    if (address === NONE || isFile[address] || addresses.page(address) !== NONE) continue;
    isFile[address] = 1;
    files.push(address);
  }
  // The rest serves only to decide about files.
  const relevant = files.length > 0 ? Array.from(pages.inCrawlOrder) : [];
  const pageAddresses = relevant.map((page) => pages.address(page));
  const pagesByFolder = countByFolder(relevant.map((page) => pages.url(page)));
  const linkCounts = new Uint32Array(addresses.count);
  forEachLinkedFile(crawl, isFile, pageAddresses, (file) => linkCounts[file]++);
  const used = usedAddresses(crawl, [...pageAddresses, ...files]);
  const orphans = files.filter((file) => !used[file] && linkCounts[file] === 0);
  return {
    isFile,
    fileCount: files.length,
    pagesByFolder,
    linkCounts,
    redirectsTo: groupBy(files, (file) => addresses.landing(file)),
    unlinked: groupBy(
      orphans,
      (file) => foldersOf(addresses.url(file)).findLast((folder) => pagesByFolder.get(folder)?.direct) ?? "",
    ),
    requestedBy: byReferrer(crawl, orphans),
  };
}

/** Visits the file that each link names, and the one that it is redirected to. */
export function forEachLinkedFile(
  { addresses }: Crawl,
  isFile: Uint8Array,
  from: Iterable<number>,
  visit: (file: number) => void,
): void {
  for (const address of from) {
    for (const link of addresses.links(address)) {
      if (!isFile[link]) continue;
      visit(link);
      const landing = addresses.landing(link);
      if (landing !== link && isFile[landing]) visit(landing);
    }
  }
}

function usedAddresses({ addresses }: Crawl, users: readonly number[]): Uint8Array {
  const used = new Uint8Array(addresses.count);
  for (const address of users) {
    for (const asset of addresses.assets(address)) used[asset] = 1;
    for (const target of addresses.redirects(address)) used[target] = 1;
  }
  return used;
}

function byReferrer({ addresses, records }: Crawl, files: readonly number[]): Map<number, number[]> {
  const requests = files
    // A redirect to a page was followed as a link.
    .filter((file) => addresses.page(addresses.landing(file)) === NONE)
    .flatMap((file) => [...addresses.records(file)].filter((record) => records.referrer(record) !== NONE));
  const grouped = groupBy(requests, (request) => records.referrer(request));
  return new Map([...grouped].map(([user, own]) => [user, own.map((request) => records.address(request))]));
}

function groupBy<Key>(files: readonly number[], keyOf: (file: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const file of files) {
    const key = keyOf(file);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(file);
  }
  return groups;
}
