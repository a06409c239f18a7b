// Finds the pages that have a new address in the new crawl.
import { NONE, pageReached } from "../crawl/crawl.js";
import { addTo, countIn, groupBy } from "../run/collections.js";
import { folderOf } from "../url/address.js";
import { countPagesWith, passagesOf, tokenOf, type PagePair, type SiteVersion } from "./edits.js";

/**
 * Text on more pages than this belongs to none of them. It is more than 1, since a blog repeats a post on listing
 * pages.
 */
const MAX_PAGES_WITH_TEXT = 10;

/** How much of their own text two pages must share, to be one page at two addresses. */
const MIN_LIKENESS = 0.6;

/** For pages with different titles. Two that both say only "Under construction" are not one page. */
const MIN_SHARED_CHARACTERS = 100;

/** The weight of each passage of a page's own, by its hash: its length, divided by the number of pages that have it. */
type OwnText = Map<number, number>;

/**
 * Pairs pages that are `gone` with `fresh` ones: by a redirect, then by their text, and then by their path and title if
 * the whole site has moved. `homes` are the seed's pages.
 */
export function findMoves(
  versions: readonly SiteVersion[],
  gone: readonly number[],
  fresh: readonly number[],
  homes: PagePair,
): PagePair[] {
  if (gone.length === 0 || fresh.length === 0) return [];
  const [before, after] = versions.map(({ crawl }) => crawl);
  const [unpairedOld, unpairedNew] = [new Set(gone), new Set(fresh)];
  const moves: PagePair[] = [];
  const take = ([from, to]: PagePair): void => {
    if (!unpairedOld.has(from) || !unpairedNew.has(to)) return;
    unpairedOld.delete(from);
    unpairedNew.delete(to);
    moves.push([from, to]);
  };

  // If different pages all redirect to one text, such as a log-in page, the redirects show no move.
  const redirects = gone
    .map((page): PagePair => [page, pageReached(after, before.pages.address(page))])
    .filter(([, target]) => unpairedNew.has(target));
  for (const pairs of groupBy(redirects, ([, target]) => tokenOf(after, target)).values()) {
    const isOneText = pairs.every(([page]) => tokenOf(before, page) === tokenOf(before, pairs[0][0]));
    if (isOneText) pairs.forEach(take);
  }
  for (const pair of alikePairs(versions, [...unpairedOld], [...unpairedNew])) take(pair);

  const [from, to] = versions.map(({ crawl }, side) =>
    folderOf(crawl.addresses.text(crawl.pages.address(homes[side]))),
  );
  for (const page of from === to ? [] : unpairedOld) {
    const address = before.addresses.text(before.pages.address(page));
    const twin = address.startsWith(from) ? after.addresses.find(`http://${to}${address.slice(from.length)}`) : NONE;
    const target = twin === NONE ? NONE : after.addresses.page(twin);
    if (target !== NONE && after.pages.title(target) === before.pages.title(page)) take([page, target]);
  }
  return moves;
}

/** For each pair, the share of their own text that the two pages have in common. It is 1 if neither has any. */
export function likenesses(versions: readonly SiteVersion[], pairs: readonly PagePair[]): number[] {
  const [before, after] = versions.map((version, side) =>
    ownTexts(
      version,
      pairs.map((pair) => pair[side]),
    ),
  );
  return pairs.map((_, at) => likeness(before[at], after[at]));
}

/** The most alike first. */
function alikePairs(versions: readonly SiteVersion[], gone: readonly number[], fresh: readonly number[]): PagePair[] {
  if (gone.length === 0 || fresh.length === 0) return [];
  const [before, after] = [ownTexts(versions[0], gone), ownTexts(versions[1], fresh)];
  const freshWithText = new Map<number, number[]>();
  after.forEach((own, at) => own.forEach((_, text) => addTo(freshWithText, text, at)));
  return before
    .flatMap((own, from) => {
      const shared = new Map<number, number>();
      for (const [text, weight] of own) {
        for (const to of freshWithText.get(text) ?? []) countIn(shared, to, weight);
      }
      const hasTitle = (to: number): boolean =>
        versions[1].crawl.pages.title(fresh[to]) === versions[0].crawl.pages.title(gone[from]);
      const least = (MIN_LIKENESS / 2) * totalOf(own);
      return [...shared].flatMap(([to, weight]) =>
        weight < least || (weight < MIN_SHARED_CHARACTERS && !hasTitle(to))
          ? []
          : { pair: [gone[from], fresh[to]] as const, likeness: likeness(own, after[to]) },
      );
    })
    .filter((candidate) => candidate.likeness >= MIN_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ pair }) => pair);
}

function ownTexts({ crawl, pages }: SiteVersion, chosen: readonly number[]): OwnText[] {
  const lengths = chosen.map((page) => new Map(passagesOf(crawl, page).map(({ text, length }) => [text, length])));
  const pageCounts = countPagesWith(
    crawl,
    pages,
    lengths.flatMap((each) => [...each.keys()]),
  );
  const maxPages = Math.min(MAX_PAGES_WITH_TEXT, Math.max(1, pages.length / 2));
  for (const own of lengths) {
    for (const [text, length] of own) {
      const count = pageCounts.get(text) || 1;
      if (count > maxPages) own.delete(text);
      else own.set(text, length / count);
    }
  }
  return lengths;
}

function likeness(a: OwnText, b: OwnText): number {
  let shared = 0;
  for (const [text, weight] of a) if (b.has(text)) shared += weight + (b.get(text) ?? 0);
  return a.size + b.size === 0 ? 1 : shared / (totalOf(a) + totalOf(b));
}

function totalOf(own: OwnText): number {
  return [...own.values()].reduce((sum, weight) => sum + weight, 0);
}
