import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { rootOf } from "../../url/folders.js";
import type { Crawler } from "./crawlers/crawler.js";
import {
  ASSET_EXTENSIONS,
  DOCUMENT_EXTENSIONS,
  isFilesHost,
  isNamedAsDocument,
  isNamedAsFile,
  isUpload,
  lastingPrefix,
  networkFolderOf,
} from "./file-names.js";
import { fileRules, merged, type SiteFile, type Surroundings } from "./file-rules.js";
import { keysOf, type Targets } from "./goal.js";
import { keyCounter, matcherOf, MAX_RULES, type Rules } from "./rules.js";

/**
 * What the rules for pages should make of files. They reject all of a branch that has nothing of the site's, which would
 * shut out next year's uploads for the sake of one stranger among them. So `withFiles` is left to reject those.
 */
export function fileWishes(crawl: Crawl, crawler: Crawler, targets: Targets): Record<"unwanted" | "spared", number[]> {
  const placeOf = (file: number): string => lastingPrefix(crawl.addresses.text(file), () => false);
  const spared = [
    ...filesInNeedOfRules(crawl, crawler, targets),
    ...(crawler.assetsObey === "rejects" ? targets.assets : []),
  ];
  const places = new Set(targets.refused.length > 0 ? spared.map(placeOf) : []);
  const isAmongOwn = (file: number): boolean => isNamedAsFile(crawl.addresses.text(file)) && places.has(placeOf(file));
  return { unwanted: targets.refused.filter((file) => !isAmongOwn(file)), spared };
}

/** Adds to the rules for pages those for the files that they leave out. */
export function withFiles(crawl: Crawl, crawler: Crawler, targets: Targets, forPages: Rules): Rules {
  const limit = MAX_RULES * targets.seeds.length;
  const acceptsAsPage = matcherOf(forPages.accept);
  const roots = new Set<string>();
  const files: SiteFile[] = [];
  for (const address of filesInNeedOfRules(crawl, crawler, targets)) {
    const text = crawl.addresses.text(address);
    for (const key of keysOf(crawl, crawler, [address])) {
      if (acceptsAsPage(key)) continue;
      roots.add(rootOf(text));
      const role =
        crawler.assetsObey === "all" || targets.files.has(address) ? roleOf(crawl, targets, address) : "document";
      files.push({ key, role, inOwnDomain: targets.inOwnDomain(address), onFilesHost: isFilesHost(text) });
    }
  }

  const extensions = [...DOCUMENT_EXTENSIONS, ...(crawler.assetsObey === "all" ? ASSET_EXTENSIONS : [])];
  const around = surroundingsOn(crawl, crawler, targets, roots);
  const forFiles = fileRules(files, around, crawler.takesPatterns ? extensions : [], limit);

  // One file that is not the site's must not close a folder to all that are, so it gets a reject of its own.
  const [accepts, rejects] = [matcherOf(forFiles.accept, forFiles.byType), matcherOf(forPages.reject)];
  const strays = (addresses: readonly number[]): string[] =>
    [...new Set(keysOf(crawl, crawler, addresses))].filter(
      (key) => (accepts(key) || (isNamedAsFile(key) && acceptsAsPage(key))) && !rejects(key),
    );
  const [barred, refused] = [strays(targets.barred), strays(targets.refused)];
  const unwanted = refused.length <= limit ? [...new Set([...barred, ...refused])] : barred;
  const wantedUnder = keyCounter(
    unwanted.length > 0 ? keysOf(crawl, crawler, targets.pages, targets.files, targets.assets) : [],
  );
  const isSpare = (prefix: string): boolean => wantedUnder(prefix) === 0;
  const singly = unwanted.filter(isSpare).sort();
  return {
    ...forFiles,
    accept: [...forPages.accept, ...forFiles.accept],
    reject: [...forPages.reject, ...(singly.length > limit ? merged(singly, isSpare) : singly)],
  };
}

/** Where assets need no rule, a site's uploaded pictures still show where its first documents will be. */
function filesInNeedOfRules({ addresses }: Crawl, crawler: Crawler, targets: Targets): Set<number> {
  const isOwnUpload = (asset: number): boolean => {
    const text = addresses.text(asset);
    if (!isNamedAsDocument(text)) return false;
    return isFilesHost(text) ? isUpload(text) || /\/20\d\d\//.test(text) : isUpload(text) && targets.inOwnDomain(asset);
  };
  const assets = [...targets.assets].filter((asset) => crawler.assetsObey === "all" || isOwnUpload(asset));
  return new Set([...targets.files, ...assets]);
}

function roleOf(crawl: Crawl, targets: Targets, address: number): SiteFile["role"] {
  const { addresses } = crawl;
  const lookup = lookupOf(crawl);
  const landing = addresses.landing(address);
  const leadsToPage = addresses.page(landing) !== NONE;
  if (targets.files.has(address)) {
    return leadsToPage || (landing !== address && !lookup.succeeded(landing)) ? "redirect" : "document";
  }
  return leadsToPage || (lookup.isFramed(address) && !isNamedAsDocument(addresses.text(address))) ? "frame" : "asset";
}

function surroundingsOn(crawl: Crawl, crawler: Crawler, targets: Targets, roots: ReadonlySet<string>): Surroundings {
  if (roots.size === 0) return { pages: [], networks: [] };
  const { addresses } = crawl;
  const isNear = (address: number): boolean => roots.has(rootOf(addresses.text(address)));
  const inNetworks: number[] = [];
  for (let address = 0; address < addresses.count; address++) {
    if (isNear(address) && networkFolderOf(addresses.text(address))) inNetworks.push(address);
  }
  return {
    pages: keysOf(crawl, crawler, [...targets.pages, ...targets.outside, ...targets.likelyPages].filter(isNear)),
    networks: keysOf(crawl, crawler, inNetworks).flatMap((key) => networkFolderOf(key) ?? []),
  };
}
