import { groupBy } from "../run/collections.js";

/** Where a page should be. */
export interface Wish {
  readonly address: string;
  readonly inside: boolean;
  /** It is there already if no line speaks of it. */
  readonly isMet: boolean;
}

/** An override for one page, or with `prefix` for all the addresses that start so. `page` is then one of those. */
export interface Line<Page extends Wish> {
  readonly page: Page;
  readonly prefix?: string;
  readonly inside: boolean;
}

interface Choice<Page extends Wish> {
  cost: number;
  lines: () => Line<Page>[];
}

/** What a shorter prefix says of a branch: nothing, in, or out. */
const ABOVE = [undefined, true, false] as const;

/**
 * The fractions only break ties, in favour of what will hold for new pages: a folder before a single page, and
 * `/blog/` before `/blog/2024/`.
 */
const COSTS = { prefix: 1, numberedPrefix: 1 + 2 ** -20, page: 1 + 2 ** -19 };

/** Folders and parameters in a prefix. */
const MOST_PARTS = 40;

/** The fewest lines that put every page where it should be, given that the longest match wins. */
export function shortestLines<Page extends Wish>(pages: readonly Page[]): Line<Page>[] {
  const [unruled] = choicesBelow(pages, "", 0);
  return unruled.lines();
}

/** The best lines for the pages under a prefix, but for one for that prefix itself. One choice for each of `ABOVE`. */
function choicesBelow<Page extends Wish>(pages: readonly Page[], prefix: string, depth: number): Choice<Page>[] {
  const branches = groupBy(pages, ({ address }) => (depth < MOST_PARTS ? nextPrefix(address, prefix) : undefined));
  const parts = Array.from(branches, ([next, some]) =>
    next === undefined ? singleChoices(some) : branchChoices(some, next, depth + 1),
  );
  return ABOVE.map((_, above) => ({
    cost: parts.reduce((sum, part) => sum + part[above].cost, 0),
    lines: () => parts.flatMap((part) => part[above].lines()),
  }));
}

function branchChoices<Page extends Wish>(pages: readonly Page[], prefix: string, depth: number): Choice<Page>[] {
  const below = choicesBelow(pages, prefix, depth);
  const ruled = [true, false].map((inside): Choice<Page> => {
    const rest = below[ABOVE.indexOf(inside)];
    const cost = /\/\d+\//.test(prefix) ? COSTS.numberedPrefix : COSTS.prefix;
    return { cost: cost + rest.cost, lines: () => [{ page: pages[0], prefix, inside }, ...rest.lines()] };
  });
  // Of equals the first stays, which has the narrower prefixes.
  return below.map((unruled) => ruled.reduce((best, other) => (other.cost < best.cost ? other : best), unruled));
}

function singleChoices<Page extends Wish>(pages: readonly Page[]): Choice<Page>[] {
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
