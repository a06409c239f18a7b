import { lacksOriginal, NONE, pageReached, type Crawl } from "../crawl/crawl.js";
import { wasMissed } from "../review/thin-capture.js";
import { groupBy } from "../run/collections.js";
import { compareContent } from "./content.js";
import type { PagePair, SiteVersion } from "./edits.js";
import { findMoves } from "./moves.js";

/**
 * What became of a site's pages. Each page of either version is in one of the first six lists, except one that only
 * refreshes to where the page has moved.
 */
export interface PageChanges {
  /** Pages of the new crawl. */
  added: number[];
  /** Pages of the old crawl. */
  removed: number[];
  notCrawled: number[];
  /** At one address in both. */
  compared: PagePair[];
  moved: PagePair[];
  /** One of the two is a revisit with no original, and their digests differ. */
  notCompared: PagePair[];
  /** Those of `compared` and `moved` whose own content differs, and those where only the site's template does. */
  changed: Set<PagePair>;
  templateChanged: Set<PagePair>;
}

/** `homes` are the seed's pages, NONE in a crawl that lacks it. `seed` is the seed's address. */
export function comparePages(versions: readonly SiteVersion[], homes: PagePair, seed: number): PageChanges {
  const [before, after] = versions.map(({ crawl }) => crawl);
  const unpaired = new Set(versions[1].pages);
  const stayed: PagePair[] = [];
  const gone: number[] = [];
  const nowRefreshing = new Map<number, number>();
  for (const page of versions[0].pages) {
    const twin = after.addresses.page(before.pages.address(page));
    if (!unpaired.delete(twin)) gone.push(page);
    // A static site leaves a page that only refreshes, where a server would redirect.
    else if (after.pages.refresh(twin) !== NONE && before.pages.refresh(page) === NONE) nowRefreshing.set(page, twin);
    else stayed.push([page, twin]);
  }
  // A page that both crawls have has not moved, whichever side of the boundary it is on.
  const isOnlyIn =
    (crawl: Crawl, other: Crawl) =>
    (page: number): boolean =>
      other.addresses.page(crawl.pages.address(page)) === NONE;
  const movable = [...gone.filter(isOnlyIn(before, after)), ...nowRefreshing.keys()];
  const moved = homes.includes(NONE)
    ? []
    : findMoves(versions, movable, [...unpaired].filter(isOnlyIn(after, before)), homes);
  const [movedFrom, movedTo] = [0, 1].map((side) => new Set(moved.map((pair) => pair[side])));
  for (const pair of nowRefreshing) if (!movedFrom.has(pair[0])) stayed.push(pair);

  const lost = gone.filter((page) => !movedFrom.has(page));
  const missed = missedPages(versions, lost, seed);
  const byBasis = groupBy([...stayed, ...moved], (pair) => basisFor(before, after, pair));
  const readable = byBasis.get("text") ?? [];
  const changes = compareContent(versions, readable);
  const unknown = new Set(byBasis.get("none"));
  return {
    added: [...unpaired].filter((page) => !movedTo.has(page)),
    removed: lost.filter((page) => !missed.has(page)),
    notCrawled: lost.filter((page) => missed.has(page)),
    compared: stayed.filter((pair) => !unknown.has(pair)),
    moved,
    notCompared: stayed.filter((pair) => unknown.has(pair)),
    changed: new Set(readable.filter((_, at) => changes[at] === "content")),
    templateChanged: new Set(readable.filter((_, at) => changes[at] === "template")),
  };
}

/** What there is to compare a pair by. */
function basisFor(before: Crawl, after: Crawl, [from, to]: PagePair): "text" | "same digest" | "none" {
  const captures = [before.pages.capture(from), after.pages.capture(to)];
  if (!captures.some((record) => lacksOriginal(after, record))) return "text";
  const [a, b] = captures.map((record) => after.records.digest(record));
  return a !== "" && a === b ? "same digest" : "none";
}

/**
 * The lost pages that the crawler should have had: those that the new site still links to, and all that only they lead
 * to, since a crawl that stops early says nothing of what lies beyond.
 */
function missedPages(versions: readonly SiteVersion[], lost: readonly number[], seed: number): Set<number> {
  const [before, after] = versions.map(({ crawl }) => crawl);
  const uncaptured = new Set(
    lost.filter((page) => wasMissed(after, after.addresses.landing(before.pages.address(page)))),
  );
  const missed = new Set<number>();
  const follow = (links: Iterable<number>): void => {
    for (const link of links) {
      // The link may go through a redirect that only the old crawl followed.
      for (const address of pageReached(after, link) === NONE ? [link, after.addresses.landing(link)] : []) {
        const page = before.addresses.page(before.addresses.landing(address));
        if (uncaptured.has(page)) missed.add(page);
      }
    }
  };
  if (uncaptured.size === 0) return missed;
  if (after.addresses.records(seed).length > 0) follow([seed]);
  for (const page of versions[1].pages) follow(after.addresses.links(after.pages.address(page)));
  for (const page of missed) follow(before.addresses.links(before.pages.address(page)));
  return missed;
}
