// The fewest overrides that give a boundary, by dynamic programming over the tree of its pages' prefixes.
import { groupBy } from "../run/collections.js";

/** A page, and the side of the boundary on which it should be. */
export interface WantedPage {
  readonly address: string;
  readonly inside: boolean;
  /** It is on that side already, if no line names it. */
  readonly isMet: boolean;
}

/** An override for one page, or with `prefix` for all the addresses that start so. `page` is then one of those. */
export interface OverrideLine<Page extends WantedPage> {
  readonly page: Page;
  readonly prefix?: string;
  readonly inside: boolean;
}

interface Solution<Page extends WantedPage> {
  cost: number;
  lines: () => OverrideLine<Page>[];
}

/** What a shorter prefix says of a branch: nothing, in, or out. */
const ABOVE = [undefined, true, false] as const;

/**
 * The fractions only break ties, in favour of what will hold for new pages: a folder before a single page, and
 * `/blog/` before `/blog/2024/`.
 */
const COSTS = { prefix: 1, numberedPrefix: 1 + 2 ** -20, page: 1 + 2 ** -19 };

/** The most folders and parameters that a prefix may have. */
const MOST_PARTS = 40;

/** The fewest lines that put every page where it should be, given that the longest match wins. */
export function shortestLines<Page extends WantedPage>(pages: readonly Page[]): OverrideLine<Page>[] {
  const [withoutLine] = solveBelow(pages, "", 0);
  return withoutLine.lines();
}

/**
 * The best lines for the pages under a prefix, with no line for the prefix itself. One solution for each of `ABOVE`.
 */
function solveBelow<Page extends WantedPage>(pages: readonly Page[], prefix: string, depth: number): Solution<Page>[] {
  const branches = groupBy(pages, ({ address }) => (depth < MOST_PARTS ? nextPrefix(address, prefix) : undefined));
  const parts = Array.from(branches, ([next, some]) =>
    next === undefined ? solveSingly(some) : solveBranch(some, next, depth + 1),
  );
  return ABOVE.map((_, above) => ({
    cost: parts.reduce((sum, part) => sum + part[above].cost, 0),
    lines: () => parts.flatMap((part) => part[above].lines()),
  }));
}

function solveBranch<Page extends WantedPage>(pages: readonly Page[], prefix: string, depth: number): Solution<Page>[] {
  const below = solveBelow(pages, prefix, depth);
  const withLine = [true, false].map((inside): Solution<Page> => {
    const rest = below[ABOVE.indexOf(inside)];
    const cost = /\/\d+\//.test(prefix) ? COSTS.numberedPrefix : COSTS.prefix;
    return { cost: cost + rest.cost, lines: () => [{ page: pages[0], prefix, inside }, ...rest.lines()] };
  });
  // Of equals the first stays, which has the narrower prefixes.
  return below.map((withoutLine) =>
    withLine.reduce((best, other) => (other.cost < best.cost ? other : best), withoutLine),
  );
}

function solveSingly<Page extends WantedPage>(pages: readonly Page[]): Solution<Page>[] {
  return ABOVE.map((above) => {
    const misplaced = pages.filter(({ inside, isMet }) => (above === undefined ? !isMet : above !== inside));
    return {
      cost: misplaced.length * COSTS.page,
      lines: () => misplaced.map((page) => ({ page, inside: page.inside })),
    };
  });
}

/** A prefix may end after a folder, after a parameter, and after a wiki's namespace, as in `?id=safety:`. */
function nextPrefix(address: string, prefix: string): string | undefined {
  const end = address.slice(prefix.length).search(prefix === "" ? /\// : /[/?&:]/);
  return end < 0 ? undefined : address.slice(0, prefix.length + end + 1);
}
