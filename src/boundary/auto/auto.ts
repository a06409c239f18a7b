// The default method, which needs no labels and no parameters. It sorts every page of the crawl into a site, and a seed
// only picks one of those. docs/method.md describes it for users. The steps, in order:
//
// 1. signs.ts reads what each page shows of its site: name (names.ts), template, links and folder (folders.ts).
// 2. groups/ gathers pages that are surely of one site into groups, and works out which group lies inside which.
// 3. rules/ decides for each two neighbouring groups whether they are one site (a "join") or two (a "cut").
// 4. tree.ts runs those steps, makes a site of each set of joined groups, and nests the sites.
// 5. seeds.ts adjusts the tree for the seeds of this run.
// 6. explain/ gives a site's evidence, alternatives and confidence.
import type { Crawl } from "../../crawl/crawl.js";
import { SIGN_GROUPS } from "../../features/groups/signs.js";
import { memoised } from "../../run/collections.js";
import type { Boundary, Method } from "../boundary.js";
import { prepareAssessment } from "./explain/confidence.js";
import { evidenceOf, prepareVerdicts } from "./explain/evidence.js";
import { hasSeveralPages } from "./groups/page-group.js";
import { confineToLanding, landsOnPlatform, withSeeds } from "./seeds.js";
import { buildTree, inTreeOrder, withCounts, type SiteTree, type Website } from "./tree.js";

export const auto: Method = { groups: SIGN_GROUPS, prepare: (crawl, seeds) => detectorFor(buildTree(crawl), seeds) };

/** One site of a crawl that was given no seeds. */
export interface ListedSite {
  readonly home: number;
  /** The home page of the site that it lies in, as a department's lies in its university's. */
  readonly parent: number | undefined;
  /** What its titles have in common, else the title of its home page. */
  readonly name: string | null;
}

/** Every site of a crawl, each after its parent, and a function from a site's home page to its boundary. */
export function listSites(crawl: Crawl): { sites: ListedSite[]; boundaryOf: (home: number) => Boundary } {
  const tree = buildTree(crawl);
  const sites = inTreeOrder(tree).map(({ site: { homeGroup, mainGroup }, parent }) => ({
    home: homeGroup.home,
    parent: parent?.homeGroup.home,
    name: (hasSeveralPages(mainGroup) ? mainGroup.names.at(0) : undefined) ?? crawl.pages.title(homeGroup.home),
  }));
  return { sites, boundaryOf: detectorFor(tree, []) };
}

/** Gives the boundary of any page's site. `seeds` are the pages of all the run's seeds, which can split a site. */
export function detectorFor(
  unseededTree: SiteTree,
  seeds: readonly number[],
): (seed: number, seedUrl?: string) => Boundary {
  const counted = withCounts(unseededTree);
  const assess = prepareAssessment(counted, seeds);
  const tree = { ...counted, ...withSeeds(unseededTree, seeds) };
  const describe = memoised((site: Website) => ({
    inside: site.pages,
    parameters: {},
    evidence: evidenceOf(tree, site),
    explain: prepareVerdicts(tree, site),
  }));

  return (seed, seedUrl) => {
    const site = tree.siteOf(seed);
    const size = tree.countSite(site);
    const boundary = { ...describe(site), ...assess(seed, size) };
    const isOnPlatform = seedUrl !== undefined && landsOnPlatform(tree, seed, seedUrl);
    return isOnPlatform ? confineToLanding(tree, seed, boundary, size) : boundary;
  };
}
