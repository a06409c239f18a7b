import { NONE, pageReached } from "../crawl/crawl.js";
import { addTo, countIn, groupBy } from "../run/collections.js";
import { folderOf } from "../url/folders.js";
import { countHolders, passagesOf, tokenOf, type Pair, type Version } from "./edits.js";

/** Text that more pages have is no page's own. A blog shows a post on a few listing pages too. */
const MOST_HOLDERS = 10;

/** How much of their own text two pages must share, to be one page at two addresses. */
const ALIKE = 0.6;

/** Two pages with different titles must share this many characters. "Under construction" makes no two pages one. */
const FEWEST_CHARACTERS = 100;

/** The text that is a page's own, by its hash. It weighs its length, divided among the pages that have it. */
type OwnText = Map<number, number>;

/**
 * Pairs pages that are gone with pages that have come: by a redirect, then by their text, and then by their path and title if
 * the whole site has moved. `homes` are the seed's pages.
 */
export function findMoves(
  versions: readonly Version[],
  gone: readonly number[],
  come: readonly number[],
  homes: Pair,
): Pair[] {
  if (gone.length === 0 || come.length === 0) return [];
  const [before, after] = versions.map(({ crawl }) => crawl);
  const [left, arrived] = [new Set(gone), new Set(come)];
  const moves: Pair[] = [];
  const take = ([from, to]: Pair): void => {
    if (!left.has(from) || !arrived.has(to)) return;
    left.delete(from);
    arrived.delete(to);
    moves.push([from, to]);
  };

  // Where many redirect to one text, as to a notice or to copies of a log-in page, only their own text can tell.
  const redirects = gone
    .map((page): Pair => [page, pageReached(after, before.pages.address(page))])
    .filter(([, target]) => arrived.has(target));
  for (const pairs of groupBy(redirects, ([, target]) => tokenOf(after, target)).values()) {
    const isOneText = pairs.every(([page]) => tokenOf(before, page) === tokenOf(before, pairs[0][0]));
    if (isOneText) pairs.forEach(take);
  }
  for (const pair of alikePairs(versions, [...left], [...arrived])) take(pair);

  const [from, to] = versions.map(({ crawl }, side) =>
    folderOf(crawl.addresses.text(crawl.pages.address(homes[side]))),
  );
  for (const page of from === to ? [] : left) {
    const address = before.addresses.text(before.pages.address(page));
    const twin = address.startsWith(from) ? after.addresses.find(`http://${to}${address.slice(from.length)}`) : NONE;
    const target = twin === NONE ? NONE : after.addresses.page(twin);
    if (target !== NONE && after.pages.title(target) === before.pages.title(page)) take([page, target]);
  }
  return moves;
}

/** For each pair, the share of their own text that the two pages have in common. Pages with none have all. */
export function likenesses(versions: readonly Version[], pairs: readonly Pair[]): number[] {
  const [before, after] = versions.map((version, side) =>
    ownTexts(
      version,
      pairs.map((pair) => pair[side]),
    ),
  );
  return pairs.map((_, at) => likeness(before[at], after[at]));
}

/** The most alike first. */
function alikePairs(versions: readonly Version[], gone: readonly number[], come: readonly number[]): Pair[] {
  if (gone.length === 0 || come.length === 0) return [];
  const [before, after] = [ownTexts(versions[0], gone), ownTexts(versions[1], come)];
  const havers = new Map<number, number[]>();
  after.forEach((own, at) => own.forEach((_, text) => addTo(havers, text, at)));
  return before
    .flatMap((own, from) => {
      const shared = new Map<number, number>();
      for (const [text, weight] of own) {
        for (const to of havers.get(text) ?? []) countIn(shared, to, weight);
      }
      const hasTitle = (to: number): boolean =>
        versions[1].crawl.pages.title(come[to]) === versions[0].crawl.pages.title(gone[from]);
      const least = (ALIKE / 2) * totalOf(own);
      return [...shared].flatMap(([to, weight]) =>
        weight < least || (weight < FEWEST_CHARACTERS && !hasTitle(to))
          ? []
          : { pair: [gone[from], come[to]] as const, likeness: likeness(own, after[to]) },
      );
    })
    .filter((candidate) => candidate.likeness >= ALIKE)
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ pair }) => pair);
}

function ownTexts({ crawl, pages }: Version, chosen: readonly number[]): OwnText[] {
  const lengths = chosen.map((page) => new Map(passagesOf(crawl, page).map(({ text, length }) => [text, length])));
  const holders = countHolders(
    crawl,
    pages,
    lengths.flatMap((each) => [...each.keys()]),
  );
  const most = Math.min(MOST_HOLDERS, Math.max(1, pages.length / 2));
  for (const own of lengths) {
    for (const [text, length] of own) {
      const count = holders.get(text) || 1;
      if (count > most) own.delete(text);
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
