// The tree is built with no seeds. These are the ways in which they still count.
import { lacksOriginal } from "../../crawl/crawl.js";
import { groupBy } from "../../run/collections.js";
import { liesIn, lineage } from "./folders.js";
import { hasFront } from "./groups/page-group.js";
import { CERTAIN, type Rule } from "./rules/rules.js";
import type { Tie } from "./rules/ties.js";
import { type SiteTree, treeOf } from "./tree.js";

const SEED: Rule = {
  name: "seed",
  likelihood: 0.05,
  applies: () => false,
  reason: "in the folder of a seed of its own",
};

/**
 * A part whose front page is a seed stands alone if the rest of its site has a seed too. So it does if the crawl has
 * only a revisit of that page, since the signs that would have set it apart are then in another crawl.
 */
export function withSeeds(tree: SiteTree, seeds: readonly number[]): SiteTree {
  const { layout, siteOf } = tree;
  const given = new Set(seeds);
  const claims = tree.joins.filter(
    ({ part, whole, rule }) =>
      given.has(part.home) && hasFront(layout, part) && !liesIn(whole.folder, part.folder) && rule.likelihood < CERTAIN,
  );
  if (claims.length === 0) return tree;
  const isHollow = (page: number): boolean => lacksOriginal(layout.crawl, layout.crawl.pages.capture(page));
  const trial = cutAt(tree, claims);
  const isContested = new Map(
    [...groupBy(seeds, siteOf)].map(([site, own]) => [site, new Set(own.map(trial.siteOf)).size > 1]),
  );
  return cutAt(
    tree,
    claims.filter(({ part: { home } }) => isContested.get(siteOf(home)) === true || isHollow(home)),
  );
}

/** Undoes some joins. Each part that is freed takes along what lies in its folder. */
function cutAt({ layout, joins, cuts }: SiteTree, claims: readonly Tie[]): SiteTree {
  const freed = new Map(claims.map(({ part }) => [part.folder, part]));
  const undone = new Set(claims);
  const kept = joins
    .filter((tie) => !undone.has(tie))
    .map((tie) => {
      const owner = lineage(tie.part.folder)
        .flatMap((folder) => freed.get(folder) ?? [])
        .at(0);
      return owner && tie.place === "inside" && !liesIn(tie.whole.folder, owner.folder)
        ? { ...tie, whole: owner }
        : tie;
    });
  return treeOf(layout, { joins: kept, cuts: [...cuts, ...claims.map((tie) => ({ ...tie, rule: SEED }))] });
}
