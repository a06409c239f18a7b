// Finds the files of the goal that the rules for pages get wrong, and adds accepts and rejects for them.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { hostRootOf } from "../../url/address.js";
import { keysOf, type Crawler } from "./crawlers/crawler.js";
import {
  ASSET_EXTENSIONS,
  DOCUMENT_EXTENSIONS,
  isFilesHost,
  isNamedAsDocument,
  isNamedAsFile,
  isUpload,
  networkFolderOf,
  stablePrefix,
} from "./file-names.js";
import { fileRules, mergeRules, type SiteFile, type Surroundings } from "./file-rules.js";
import type { Goal } from "./goal.js";
import { keyCounter, MAX_RULES, ruleTest, type ScopeRules } from "./rules.js";

/** Adds to the rules for pages those for the files that they leave out. */
export function withFileRules(crawl: Crawl, crawler: Crawler, goal: Goal, forPages: ScopeRules): ScopeRules {
  const limit = MAX_RULES * goal.seeds.length;
  const acceptsAsPage = ruleTest(forPages.accept);
  const roots = new Set<string>();
  const files: SiteFile[] = [];
  for (const address of filesInNeedOfRules(crawl, crawler, goal)) {
    const text = crawl.addresses.text(address);
    for (const key of keysOf(crawl, crawler, [address])) {
      if (acceptsAsPage(key)) continue;
      roots.add(hostRootOf(text));
      const role = crawler.assetsObey === "all" || goal.files.has(address) ? roleOf(crawl, goal, address) : "document";
      files.push({ key, role, inOwnDomain: goal.inOwnDomain(address), onFilesHost: isFilesHost(text) });
    }
  }

  const extensions = [...DOCUMENT_EXTENSIONS, ...(crawler.assetsObey === "all" ? ASSET_EXTENSIONS : [])];
  const around = surroundingsOn(crawl, crawler, goal, roots);
  const forFiles = fileRules(files, around, crawler.takesPatterns ? extensions : [], limit);

  // One file that is not the site's must not close a folder to all that are, so it gets a reject of its own.
  const [accepts, rejects] = [ruleTest(forFiles.accept, forFiles.byType), ruleTest(forPages.reject)];
  const admittedAmong = (addresses: readonly number[]): string[] =>
    [...new Set(keysOf(crawl, crawler, addresses))].filter(
      (key) => (accepts(key) || (isNamedAsFile(key) && acceptsAsPage(key))) && !rejects(key),
    );
  const [overridden, foreign] = [admittedAmong(goal.overriddenOut), admittedAmong(goal.unwantedFiles)];
  const unwanted = foreign.length <= limit ? [...new Set([...overridden, ...foreign])] : overridden;
  const wantedUnder = keyCounter(
    unwanted.length > 0 ? keysOf(crawl, crawler, goal.pages, goal.files, goal.assets) : [],
  );
  const hasNothingWanted = (prefix: string): boolean => wantedUnder(prefix) === 0;
  const single = unwanted.filter(hasNothingWanted).sort();
  return {
    ...forFiles,
    accept: [...forPages.accept, ...forFiles.accept],
    reject: [...forPages.reject, ...(single.length > limit ? mergeRules(single, hasNothingWanted) : single)],
  };
}

/**
 * What the rules for pages should make of files. They reject a whole prefix if it has nothing of the site's, so one
 * foreign PDF in `uploads/2027/` would shut out next year's uploads. Such files are left to `withFileRules`.
 */
export function filesForPageRules(
  crawl: Crawl,
  crawler: Crawler,
  goal: Goal,
): Record<"unwanted" | "harmless", number[]> {
  const prefixOf = (file: number): string => stablePrefix(crawl.addresses.text(file), () => false);
  const harmless = [
    ...filesInNeedOfRules(crawl, crawler, goal),
    ...(crawler.assetsObey === "rejects" ? goal.assets : []),
  ];
  const ownPrefixes = new Set(goal.unwantedFiles.length > 0 ? harmless.map(prefixOf) : []);
  const isAmongOwn = (file: number): boolean =>
    isNamedAsFile(crawl.addresses.text(file)) && ownPrefixes.has(prefixOf(file));
  return { unwanted: goal.unwantedFiles.filter((file) => !isAmongOwn(file)), harmless };
}

/** Where assets need no rule, a site's uploaded pictures still show where its first documents will be. */
function filesInNeedOfRules({ addresses }: Crawl, crawler: Crawler, goal: Goal): Set<number> {
  const isOwnUpload = (asset: number): boolean => {
    const text = addresses.text(asset);
    if (!isNamedAsDocument(text)) return false;
    return isFilesHost(text) ? isUpload(text) || /\/20\d\d\//.test(text) : isUpload(text) && goal.inOwnDomain(asset);
  };
  const assets = [...goal.assets].filter((asset) => crawler.assetsObey === "all" || isOwnUpload(asset));
  return new Set([...goal.files, ...assets]);
}

function roleOf(crawl: Crawl, goal: Goal, address: number): SiteFile["role"] {
  const { addresses } = crawl;
  const lookup = lookupOf(crawl);
  const landing = addresses.landing(address);
  const leadsToPage = addresses.page(landing) !== NONE;
  if (goal.files.has(address)) {
    return leadsToPage || (landing !== address && !lookup.succeeded(landing)) ? "redirect" : "document";
  }
  return leadsToPage || (lookup.isFramed(address) && !isNamedAsDocument(addresses.text(address))) ? "frame" : "asset";
}

function surroundingsOn(crawl: Crawl, crawler: Crawler, goal: Goal, roots: ReadonlySet<string>): Surroundings {
  if (roots.size === 0) return { pages: [], networks: [] };
  const { addresses } = crawl;
  const isNear = (address: number): boolean => roots.has(hostRootOf(addresses.text(address)));
  const inNetworks: number[] = [];
  for (let address = 0; address < addresses.count; address++) {
    if (isNear(address) && networkFolderOf(addresses.text(address))) inNetworks.push(address);
  }
  return {
    pages: keysOf(crawl, crawler, [...goal.pages, ...goal.outsidePages, ...goal.likelyPages].filter(isNear)),
    networks: keysOf(crawl, crawler, inNetworks).flatMap((key) => networkFolderOf(key) ?? []),
  };
}
