// The tree is built with no seeds. These are the ways in which they still count.
import { lacksOriginal } from "../../crawl/crawl.js";
import { firstWhere, groupBy, most } from "../../run/collections.js";
import { range } from "../../run/matrix.js";
import { addressOf } from "../../url/address.js";
import { domainOf } from "../../url/domain.js";
import { hostOf } from "../../url/folders.js";
import type { Boundary } from "../boundary.js";
import { holds, liesIn, lineage } from "./folders.js";
import { hasFront, includes } from "./groups/page-group.js";
import { CERTAIN, type Rule } from "./rules/rules.js";
import type { Tie } from "./rules/rulings.js";
import { treeOf, type SiteTree } from "./tree.js";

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

// A seed that redirects to a profile or a shop on a platform has no site of its own in the tree.

const [KEPT, LEFT_OUT] = [0.9, 0.3];

/** Whether a seed redirects to an inner page of another owner's site. */
export function landsOnPlatform(tree: SiteTree, seed: number, seedUrl: string): boolean {
  const { addresses, folders } = tree.layout;
  const asked = addressOf(seedUrl);
  if (domainOf(hostOf(asked)) === folders[seed].domain || folders[seed].account) return false;
  // A site that moves house keeps the names of its pages.
  const path = asked.slice(asked.indexOf("/"));
  return !(path !== "/" && addresses[seed].endsWith(path)) && !isHomePage(tree, seed);
}

function isHomePage({ layout, siteOf }: SiteTree, page: number): boolean {
  const { top, main, pages } = siteOf(page);
  const group = layout.groups[page];
  if (page === top.home || page === main.home || page === main.ownMenu[0] || !holds(top.folder, page)) return true;
  // The front page of an edition or a second host will do as well.
  if (page === group.home && hasFront(layout, group) && group.ownMenu.length > 0) return true;
  return !hasFront(layout, top) && most(pages, (other) => includes(layout.linksTo(page), other));
}

/** Keeps only the seed's page, and those whose addresses continue its own. The platform's site is the alternative. */
export function confineToLanding({ layout }: SiteTree, seed: number, platform: Boundary, pageCount: number): Boundary {
  const { addresses } = layout;
  const stem = addresses[seed].replace(/\/$/, "");
  const end = firstWhere(seed, addresses.length, (page) => !addresses[page].startsWith(stem));
  const inside = range(end - seed)
    .map((offset) => seed + offset)
    .filter((page) => /^(?:$|[/?&])/.test(addresses[page].slice(stem.length)));
  const rival = {
    id: 1,
    pageCount,
    evidence: ["All of the site that the seed redirects into"],
    parts: () => [platform.inside],
  };
  return {
    inside,
    parameters: {},
    confidence: 1 - LEFT_OUT,
    evidence: [`The seed redirects to an inner page of another site, so only ${stem} and the pages under it are kept.`],
    alternatives: [rival],
    rival,
    isOnPlatform: true,
    explain(page) {
      if (includes(inside, page)) return { score: KEPT, reason: "at or under the address that the seed redirects to" };
      if (!includes(platform.inside, page)) return platform.explain(page);
      return { score: LEFT_OUT, reason: "on the platform that the seed redirects to, but not under the seed's page" };
    },
  };
}
