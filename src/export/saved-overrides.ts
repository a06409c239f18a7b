// Turns what a person decided in this run into overrides that decide the same in the next.
import { isDoubtful } from "../boundary/boundary.js";
import { disputedPages } from "../boundary/corrections.js";
import type { Site } from "../boundary/site.js";
import { range } from "../cluster/matrix.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { entriesFor, entriesOf, urlOf, type Entry } from "../labels/entries.js";
import { rowOf, seedCell } from "../labels/given-overrides.js";
import { overridesText, type OverrideRow } from "../labels/override-rows.js";
import { isPrefix, overriddenPages, overridesFor, type OverrideFile, type Overrides } from "../labels/overrides.js";
import { shortestLines } from "../labels/shortest.js";
import { groupBy } from "../run/collections.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import { addressOf } from "../url/address.js";
import { foldersOf } from "../url/folders.js";
import { isKept } from "./select/reasons.js";
import { selectSite } from "./select/selection.js";

/** More lines for single pages than this show that the addresses do not tell the sides apart. */
const FEW_SINGLE_PAGES = 10;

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
  const layers = new Map(given?.bySeed);
  const bySite = sites.map((site) => {
    const [common, own] = given ? entriesFor(given, site.seed.url, crawl) : [[], []];
    for (const [seed, entries] of layers) {
      // Lines for every seed may matter to sites that this run does not look at.
      if (entries !== own && !(entries === common && isOnlySeed)) continue;
      const prefixes = (layer: readonly Entry[]): Entry[] => layer.filter((entry) => isPrefix(entry, crawl));
      const bySeed = new Map([
        ["", entries === own ? common : prefixes(common)],
        [addressOf(site.seed.url), prefixes(own)],
      ]);
      layers.set(seed, lasting(crawl, site, entries, overridesFor({ path: "", bySeed }, site.seed.url, crawl), warn));
    }
    return { site, seed: seedCell(given, crawl, site.seed.url) ?? site.seed.url };
  });
  const kept = [...layers].flatMap(([seed, entries]) => entries.map((entry) => rowOf(entry, seed)));
  const keptFile = fileOf(kept);
  return overridesText([
    ...kept,
    ...bySite.flatMap(({ site, seed }) => boundaryRows(crawl, site, seed, keptFile, warn)),
  ]);
}

/** Less the lines that only say on which side a page is, which `boundaryRows` says more briefly. */
function lasting(crawl: Crawl, site: Site, entries: readonly Entry[], others: Overrides, warn: Warn): Entry[] {
  const { addresses, records } = crawl;
  const { reasons, refused } = selectSite(crawl, site);
  const takenDown = new Set([
    ...site.withdrawn.map((page) => crawl.pages.address(page)),
    ...[...refused].flatMap(([record, reason]) => {
      const cause = reason === "original-out" ? records.original(record) : reason === "override-out" ? record : NONE;
      return cause === NONE ? [] : records.address(cause);
    }),
  ]);
  const addressIn = (entry: Entry): number => addresses.find(urlOf(entry, crawl));
  const kinds = groupBy(entries, (entry) => {
    const address = addressIn(entry);
    if (address === NONE || addresses.page(address) === NONE) return "other";
    // Without it, a prefix or a line for every seed would decide.
    if (others.pageVerdict(addresses.url(address)) !== undefined) return "other";
    return !entry.inside && !entry.pagesOnly && takenDown.has(address) ? "takedown" : "side";
  });
  const idle = kinds.get("side")?.filter(({ inside, pagesOnly }) => !inside && !pagesOnly) ?? [];
  if (idle.length > 0) {
    const lines = `${counted(idle.length, "`out` line")} for pages that ${site.seed.url} does not have anyway`;
    const message = `The saved overrides omit ${lines}, such as line ${idle[0].line}. Copy over any that is a takedown.`;
    warn({ code: "overrides-omitted", message, seed: site.seed.url });
  }
  const needed = [...reasons].flatMap(([address, reason]) => (isKept(reason) ? address : []));
  const takedowns = new Map((kinds.get("takedown") ?? []).map((entry) => [addressIn(entry), entry]));
  return [...(kinds.get("other") ?? []), ...byFolder(crawl, takedowns, needed)];
}

/** One line takes down a whole folder if all its pages are taken down, and the site needs no file in it. */
function byFolder(crawl: Crawl, takedowns: ReadonlyMap<number, Entry>, needed: readonly number[]): Entry[] {
  const { addresses, pages } = crawl;
  const others = [...range(pages.count).map((page) => pages.address(page)), ...needed];
  const spared = new Set(
    others.flatMap((address) => (takedowns.has(address) ? [] : foldersOf(addresses.text(address)))),
  );
  const groups = groupBy(takedowns, ([address]) => foldersOf(addresses.text(address)).find((at) => !spared.has(at)));
  return [...groups].flatMap(([widest, group]) => {
    const [[first, entry]] = group;
    const holdsAll = (folder: string): boolean =>
      group.every(([address]) => addresses.text(address).startsWith(folder));
    const folder = widest && group.length > 1 && foldersOf(addresses.text(first)).findLast(holdsAll);
    const url = folder && prefixUrl(crawl, addresses.url(first), folder);
    return url ? { ...entry, url } : group.map(([, each]) => each);
  });
}

function boundaryRows(crawl: Crawl, site: Site, seed: string, kept: OverrideFile, warn: Warn): OverrideRow[] {
  const { pages } = crawl;
  const [wanted, found] = [site.boundary, site.detected].map(({ inside }) => new Set(inside));
  // To name the side of each disputed page is what tells the next run that a person has looked.
  const disputed = new Set(isDoubtful(site.detected) ? disputedPages(site.detected) : []);
  const isMet = (page: number): boolean => wanted.has(page) === found.has(page) && !disputed.has(page);
  if ([...wanted, ...found, ...disputed].every(isMet)) return [];

  const ruled = overriddenPages(overridesFor(kept, site.seed.url, crawl), crawl);
  const open = [...range(pages.count)].filter((page) => !ruled.has(page));
  const rowFor = (url: string, inside: boolean): OverrideRow => ({ url, inside, seed, pagesOnly: true });
  const wishes = open
    .map((page) => ({ url: pages.url(page), inside: wanted.has(page), isMet: isMet(page) }))
    .filter(({ url }) => /^https?:/i.test(url))
    .map((wish) => ({ ...wish, address: addressOf(wish.url) }));
  const lines = shortestLines(wishes);
  const rows = lines.map(({ page, prefix, inside }) =>
    rowFor((prefix && prefixUrl(crawl, page.url, prefix)) ?? page.url, inside),
  );

  // A prefix also matches by a page's other spellings, so the lines are tried as the next run will read them.
  const tried = overriddenPages(overridesFor(fileOf(rows), site.seed.url, crawl), crawl);
  const misplaced = open.filter((page) => (tried.get(page) ?? found.has(page)) !== wanted.has(page));
  const singles = misplaced.length + lines.filter(({ prefix }) => prefix === undefined).length;
  if (singles > FEW_SINGLE_PAGES) {
    const cause = `No prefix describes ${counted(singles, "page")} that the saved overrides move for ${site.seed.url}`;
    const message = `${cause}, so each has a line of its own. New pages like them will be left to the method.`;
    warn({ code: "overrides-name-pages", message, seed: site.seed.url });
  }
  return [...rows, ...misplaced.map((page) => rowFor(pages.url(page), wanted.has(page)))];
}

/** `example` is a URL under the prefix. One star after a page's own address would name that page alone. */
function prefixUrl(crawl: Crawl, example: string, prefix: string): string | undefined {
  const scheme = /^https?:\/\//i.exec(example)?.[0];
  if (scheme === undefined) return undefined;
  const url = `${scheme}${prefix}*`;
  return isPrefix({ url }, crawl) ? url : `${url}*`;
}

function fileOf(rows: readonly OverrideRow[]): OverrideFile {
  const cells = rows.map(({ url, inside, seed, pagesOnly }, line) => ({
    line,
    url,
    label: inside ? "in" : "out",
    seed,
    pagesOnly: pagesOnly ? "yes" : "",
  }));
  return entriesOf("the saved overrides", { rows: cells, hasColumns: true, labelled: true });
}
