// Turns what a person decided in this run into overrides that decide the same in the next.
import { hostPages } from "../boundary/baselines.js";
import { isDoubtful, type Site } from "../boundary/boundary.js";
import { disputedPages } from "../boundary/corrections.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { entriesFor, normalisedUrlOf, type ListEntry } from "../labels/entries.js";
import { entryFileOf, overrideRowOf, overridesText, seedCell, type OverrideRow } from "../labels/override-rows.js";
import { overridesFor, type OverrideFile, type Overrides } from "../labels/overrides.js";
import { isPrefix } from "../labels/rules.js";
import { shortestLines } from "../labels/shortest.js";
import { weaklyMemoised } from "../run/collections.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import { hostOf } from "../url/address.js";

/** More lines than this for single pages mean that URL prefixes cannot describe the boundary. */
const MAX_SINGLE_PAGES = 10;

const SCHEME = /^https?:\/\//i;

/**
 * The given lines that must stay as they are, then for each site the fewest that give its boundary. The new ones move
 * pages alone: `example.edu/*,out` must not take the host's stylesheets from a department's pages.
 */
export function savedOverrides(
  crawl: Crawl,
  sites: readonly Site[],
  given: OverrideFile | undefined,
  isOnlySeed: boolean,
  warn: Warn,
): string {
  const replaced = new Set(given ? sites.flatMap((site) => replaceableLines(crawl, site, given, isOnlySeed)) : []);
  const carried = [...(given?.bySeed ?? [])].flatMap(([seed, entries]) =>
    entries.filter((entry) => !replaced.has(entry)).map((entry) => overrideRowOf(entry, seed)),
  );
  const carriedFile = entryFileOf(carried);
  const added = sites.flatMap((site) => {
    const seed = seedCell(given, crawl, site.seed.url) ?? site.seed.url;
    return boundaryRows(crawl, site, seed, overridesFor(carriedFile, site.seed.url, crawl), warn);
  });
  return overridesText([...carried, ...added]);
}

/**
 * The given lines that new ones may replace: those that only put one page in or out. A takedown is never one, since a
 * prefix in its place would take down more, and a pages-only line less. Nor is a line for every seed, unless there is
 * only this one.
 */
function replaceableLines(crawl: Crawl, { seed }: Site, given: OverrideFile, isOnlySeed: boolean): ListEntry[] {
  const { addresses, records } = crawl;
  const [common, own] = entriesFor(given, seed.url, crawl);
  const isForOnePage = (entry: ListEntry): boolean => {
    const address = addresses.find(normalisedUrlOf(entry, crawl));
    if (address === NONE || addresses.page(address) === NONE) return false;
    // On a revisit, a plain `in` also keeps the content of an original that is taken down.
    const movesOnly = entry.type === "pages-only" || entry.type === "correction";
    return movesOnly || (entry.inside && !addresses.records(address).some((at) => records.type(at) === "revisit"));
  };
  const forOnePage = new Set([...(isOnlySeed ? common : []), ...own].filter(isForOnePage));
  if (forOnePage.size === 0) return [];
  const without = (entries: readonly ListEntry[]): OverrideFile =>
    entryFileOf(entries.filter((entry) => !forOnePage.has(entry)).map((entry) => overrideRowOf(entry, "")));
  // An exception to one of the other lines has to stay beside it.
  const others = [isOnlySeed ? without(common) : commonLinesOf(given), without(own)].map((file) =>
    overridesFor(file, seed.url, crawl),
  );
  return [...forOnePage].filter((entry) =>
    others.every((lines) => lines.pageVerdict(normalisedUrlOf(entry, crawl)) === undefined),
  );
}

/** One object for all the seeds, so that its lines are read once. */
const commonLinesOf = weaklyMemoised(({ path, bySeed }: OverrideFile): OverrideFile => ({
  path,
  bySeed: new Map([["", bySeed.get("") ?? []]]),
}));

/** The fewest lines that turn the detected boundary into the corrected one, beside those that are `carried` over. */
function boundaryRows(crawl: Crawl, site: Site, seed: string, carried: Overrides, warn: Warn): OverrideRow[] {
  const { addresses, pages } = crawl;
  const [wanted, found] = [site.boundary, site.detected].map(({ inside }) => new Set(inside));
  // A line for each disputed page tells the next run that a person has looked at it.
  const disputed = new Set(isDoubtful(site.detected) ? disputedPages(site.detected) : []);
  const isMet = (page: number): boolean => wanted.has(page) === found.has(page) && !disputed.has(page);
  const isUndecided = (page: number): boolean => carried.pageVerdict(pages.url(page)) === undefined;
  const addressAt = (page: number): string => addresses.text(pages.address(page));

  // A prefix stays within one host, so only the hosts of the pages that must move matter.
  const unmet = [...wanted, ...found, ...disputed].filter((page) => !isMet(page) && isUndecided(page));
  const hosts = new Map(unmet.map((page) => [hostOf(addressAt(page)), page]));
  const onThoseHosts = [...hosts.values()].flatMap((page) => [...hostPages(crawl, page)]);
  const wishes = [...new Set([...onThoseHosts, ...unmet])]
    .filter(isUndecided)
    .sort((a, b) => a - b)
    .map((page) => ({
      page,
      url: pages.url(page),
      address: addressAt(page),
      inside: wanted.has(page),
      isMet: isMet(page),
    }));
  const lines = shortestLines(wishes.filter(({ url }) => SCHEME.test(url)));
  const rowFor = (url: string, inside: boolean): OverrideRow => ({ url, inside, seed, type: "pages-only" });
  const rows = lines.map(({ page: { url }, prefix, inside }) =>
    rowFor(prefix ? prefixUrl(crawl, url, prefix) : url, inside),
  );

  // A prefix also matches by a page's other spellings, so the lines are tried as the next run will read them.
  const asRead = overridesFor(entryFileOf(rows), site.seed.url, crawl);
  const misplaced = wishes.filter(({ page, url, inside }) => (asRead.pageVerdict(url) ?? found.has(page)) !== inside);
  const singles = misplaced.length + lines.filter(({ prefix }) => prefix === undefined).length;
  if (singles > MAX_SINGLE_PAGES) {
    const cause = `No prefix describes ${counted(singles, "page")} that the saved overrides move for ${site.seed.url}`;
    const message = `${cause}, so each has a line of its own. New pages like them will be left to the method.`;
    warn({ code: "overrides-name-pages", message, seed: site.seed.url });
  }
  return [...rows, ...misplaced.map(({ url, inside }) => rowFor(url, inside))];
}

/** `example` is a URL under the prefix. One star after a page's own address would name that page alone. */
function prefixUrl(crawl: Crawl, example: string, prefix: string): string {
  const url = `${SCHEME.exec(example)?.[0] ?? ""}${prefix}*`;
  return isPrefix({ url }, crawl) ? url : `${url}*`;
}
