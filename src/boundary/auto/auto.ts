import type { Crawl } from "../../crawl/crawl.js";
import { SIGN_GROUPS } from "../../features/groups/readers.js";
import { memoised } from "../../run/collections.js";
import type { Boundary, Method } from "../boundary.js";
import { measure } from "./explain/alternatives.js";
import { prepareAssessment } from "./explain/confidence.js";
import { evidenceOf, prepareVerdicts } from "./explain/evidence.js";
import { isEstablished } from "./groups/page-group.js";
import { confineToLanding, landsOnPlatform, withSeeds } from "./seeds.js";
import { buildTree, inTreeOrder, type SiteTree, type Website } from "./tree.js";

/**
 * Finds a site with no labels and no parameters; docs/method.md tells how. `groups/` sorts the pages into groups,
 * `rules/` joins those into a tree of sites, and `explain/` puts a seed's site into words and figures.
 */
export const auto: Method = { groups: SIGN_GROUPS, prepare: (crawl, seeds) => detectorFor(buildTree(crawl), seeds) };

/** One site of a crawl that was given no seeds. */
export interface ListedSite {
  readonly home: number;
  /** The home page of the site that it lies in. */
  readonly parent: number | undefined;
  /** What its titles have in common, else the title of its home page. */
  readonly name: string | null;
}

/** Every site, each after its parent, and the way to the boundary of each. */
export function listSites(crawl: Crawl): { sites: ListedSite[]; boundaryOf: (home: number) => Boundary } {
  const tree = buildTree(crawl);
  const sites = inTreeOrder(tree).map(({ site, parent }) => ({
    home: site.top.home,
    parent: parent?.top.home,
    name: (isEstablished(site.main) ? site.main.names.at(0) : undefined) ?? crawl.pages.title(site.top.home),
  }));
  return { sites, boundaryOf: detectorFor(tree, []) };
}

export function detectorFor(whole: SiteTree, seeds: readonly number[]): (seed: number, seedUrl?: string) => Boundary {
  const seedless = measure(whole);
  const assess = prepareAssessment(seedless, seeds);
  const tree = { ...seedless, ...withSeeds(whole, seeds) };
  const accountOf = memoised((site: Website) => ({
    inside: site.pages,
    parameters: {},
    evidence: evidenceOf(tree, site),
    explain: prepareVerdicts(tree, site),
  }));

  return (seed, seedUrl) => {
    const site = tree.siteOf(seed);
    const size = tree.countSite(site);
    const boundary = { ...accountOf(site), ...assess(seed, size) };
    const isOnPlatform = seedUrl !== undefined && landsOnPlatform(tree, seed, seedUrl);
    return isOnPlatform ? confineToLanding(tree, seed, boundary, size) : boundary;
  };
}
