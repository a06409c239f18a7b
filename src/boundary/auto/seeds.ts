// The tree is built with no seeds. They still count in two ways: a seed can split a site (`withSeeds`), and one that
// redirects to a profile on a platform gets only that profile (`confineToLanding`).
import { lacksOriginal } from "../../crawl/crawl.js";
import { firstWhere, groupBy, most, sortedIncludes } from "../../run/collections.js";
import { range } from "../../run/matrix.js";
import { addressOf, hostOf } from "../../url/address.js";
import { domainOf } from "../../url/domain.js";
import type { Boundary } from "../boundary.js";
import { containsPage, isWithin, withAncestors } from "./folders.js";
import { hasFrontPage } from "./groups/page-group.js";
import { CERTAIN, type Rule } from "./rules/rules.js";
import type { Ruling } from "./rules/rulings.js";
import { treeOf, type SiteTree } from "./tree.js";

/** The rule on record for a cut that a seed made. It is in no table, so it is never asked. */
const OWN_SEED: Rule = {
  name: "seed",
  likelihood: 0.05,
  applies: () => false,
  reason: "in the folder of a seed of its own",
};

/** For a platform's pages: those under the seed's page, and the others. */
const [KEPT_SCORE, LEFT_OUT_SCORE] = [0.9, 0.3];

/**
 * Splits sites along their seeds. If both `club.example/` and `club.example/blog/` are seeds, the blog becomes a site
 * of its own, though the rules joined it to the club.
 *
 * A single seed at `/blog/` does the same if the crawl has only a revisit of that page, since the signs that might have
 * set the blog apart are then in another crawl.
 */
export function withSeeds(tree: SiteTree, seeds: readonly number[]): SiteTree {
  const { structure, siteOf } = tree;
  const given = new Set(seeds);
  const seededJoins = tree.joins.filter(
    ({ part, whole, rule }) =>
      given.has(part.home) &&
      hasFrontPage(structure, part) &&
      !isWithin(whole.folder, part.folder) &&
      rule.likelihood < CERTAIN,
  );
  if (seededJoins.length === 0) return tree;
  const isBareRevisit = (page: number): boolean => lacksOriginal(structure.crawl, structure.crawl.pages.capture(page));
  const ifAllCut = undoJoins(tree, seededJoins);
  const hasSeedsApart = new Map(
    [...groupBy(seeds, siteOf)].map(([site, own]) => [site, new Set(own.map(ifAllCut.siteOf)).size > 1]),
  );
  return undoJoins(
    tree,
    seededJoins.filter(({ part: { home } }) => hasSeedsApart.get(siteOf(home)) === true || isBareRevisit(home)),
  );
}

/**
 * Turns some joins into cuts. A freed `/blog/` takes along `/blog/2020/`, even if that had joined the outer site
 * directly.
 */
function undoJoins({ structure, joins, cuts }: SiteTree, toUndo: readonly Ruling[]): SiteTree {
  const freed = new Map(toUndo.map(({ part }) => [part.folder, part]));
  const undone = new Set(toUndo);
  const kept = joins
    .filter((ruling) => !undone.has(ruling))
    .map((ruling) => {
      const owner = withAncestors(ruling.part.folder)
        .flatMap((folder) => freed.get(folder) ?? [])
        .at(0);
      return owner && ruling.relation === "inside" && !isWithin(ruling.whole.folder, owner.folder)
        ? { ...ruling, whole: owner }
        : ruling;
    });
  return treeOf(structure, {
    joins: kept,
    cuts: [...cuts, ...toUndo.map((ruling) => ({ ...ruling, rule: OWN_SEED }))],
  });
}

/**
 * Whether a seed redirects to an inner page of another owner's site, as `bakery.example/` may to
 * `social.example/pages/bakery`.
 */
export function landsOnPlatform(tree: SiteTree, seed: number, seedUrl: string): boolean {
  const { addresses, folders } = tree.structure;
  const asked = addressOf(seedUrl);
  if (domainOf(hostOf(asked)) === folders[seed].domain || folders[seed].userFolder) return false;
  // If `old.example/about` leads to `new.example/about`, the whole site has moved.
  const path = asked.slice(asked.indexOf("/"));
  return !(path !== "/" && addresses[seed].endsWith(path)) && !isHomePage(tree, seed);
}

/** Whether a page could be called the home page of its site. */
function isHomePage({ structure, siteOf }: SiteTree, page: number): boolean {
  const { homeGroup, mainGroup, pages } = siteOf(page);
  const group = structure.groups[page];
  if ([homeGroup.home, mainGroup.home, mainGroup.ownMenu[0]].includes(page)) return true;
  if (!containsPage(homeGroup.folder, page)) return true;
  // The front page of an edition or a second host will do as well.
  if (page === group.home && hasFrontPage(structure, group) && group.ownMenu.length > 0) return true;
  // In a site with no front page, so will a page that most others link to.
  return !hasFrontPage(structure, homeGroup) && most(pages, (other) => sortedIncludes(structure.linksTo(page), other));
}

/**
 * Keeps only the seed's page and those under it: `/pages/bakery` and `/pages/bakery/photos`, but not `/pages/bakery2`.
 * The platform's whole site becomes the alternative.
 */
export function confineToLanding(
  { structure }: SiteTree,
  seed: number,
  platform: Boundary,
  pageCount: number,
): Boundary {
  const { addresses } = structure;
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
    confidence: 1 - LEFT_OUT_SCORE,
    evidence: [`The seed redirects to an inner page of another site, so only ${stem} and the pages under it are kept.`],
    alternatives: [rival],
    rival,
    isOnPlatform: true,
    explain(page) {
      if (sortedIncludes(inside, page))
        return { score: KEPT_SCORE, reason: "at or under the address that the seed redirects to" };
      if (!sortedIncludes(platform.inside, page)) return platform.explain(page);
      return {
        score: LEFT_OUT_SCORE,
        reason: "on the platform that the seed redirects to, but not under the seed's page",
      };
    },
  };
}
