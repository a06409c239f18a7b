// The boundaries above a site: with its neighbours or its children, with its parent, and with its host and domain.
import { groupBy, memoised } from "../../../run/collections.js";
import { NO_IDS, range } from "../../../run/matrix.js";
import { holds, lineage, type Folder } from "../folders.js";
import type { Tie } from "../rules/ties.js";
import { otherSite, type Website } from "../tree.js";
import { UNLIKELY, type Candidate, type MeasuredTree } from "./candidate.js";
import { someOf } from "./wording.js";

/** To cut away this share of what lies under a seed is worth a warning, however clear the signs are. */
const NEARLY_ALL = 0.75;
const NEARLY_ALL_DOUBT = 0.4;

export function prepareWider(tree: MeasuredTree): (site: Website) => Candidate[] {
  const { folders } = tree.layout;
  const domains = new Map<string, Uint32Array>();
  for (const [domain, pages] of groupBy(folders.keys(), (page) => folders[page].domain))
    domains.set(domain, Uint32Array.from(pages));
  const inDomain = (domain: string): Uint32Array => domains.get(domain) ?? NO_IDS;
  const countDomain = memoised((domain: string) => tree.count(inDomain(domain)));
  const all = range(folders.length);
  const inFolder = memoised(({ first, end }: Folder) => all.subarray(first, end));
  const withDomain = (site: Website): Candidate => {
    const { domain } = site.top.folder;
    return {
      likelihood: UNLIKELY,
      evidence: `Also the rest of ${domain}`,
      size: countDomain(domain) + tree.count(site.pages.filter((page) => folders[page].domain !== domain)),
      shared: tree.countSite(site),
      adds: [],
      parts: () => [site.pages, inDomain(domain)],
    };
  };
  return (site) => [...withNeighbours(tree, site), ...withFolders(tree, site, inFolder), withDomain(site)];
}

/** The site with those that one rule kept apart from it: all such children together, and each other site by itself. */
function withNeighbours(tree: MeasuredTree, site: Website): Candidate[] {
  const shared = tree.countSite(site);
  const isChild = ({ place, whole }: Tie): boolean => place !== "elsewhere" && tree.siteOf(whole.home) === site;
  return [...groupBy(site.cuts, (tie) => (isChild(tie) ? tie.rule : tie)).values()].map((ties) => {
    const adds = [...new Set(ties.map((tie) => otherSite(tree, tie, site)))];
    const added = adds.reduce((sum, other) => sum + tree.countSite(other), 0);
    const [tie] = ties;
    const isOuter = tie.place !== "elsewhere" && !isChild(tie);
    const cutsNearlyAll = isChild(tie) && tie.place === "inside" && added > NEARLY_ALL * (shared + added);
    const why = isOuter ? "the site that this one lies in or beside" : tie.rule.reason;
    return {
      likelihood: Math.max(tie.rule.likelihood, cutsNearlyAll ? NEARLY_ALL_DOUBT : 0),
      evidence: `Also ${someOf(tree.layout.crawl, added, adds[0].top.home)}: ${why}`,
      size: shared + added,
      shared,
      adds,
      parts: () => [site, ...adds].map(({ pages }) => pages),
    };
  });
}

/** The site with all else in its own folder, and in each folder above. */
function withFolders(tree: MeasuredTree, site: Website, inFolder: (folder: Folder) => Uint32Array): Candidate[] {
  const up = site.cuts.find(({ part, place }) => place === "inside" && tree.siteOf(part.home) === site);
  return lineage(site.top.folder).map((folder) => {
    // If the site is only a section of its parent, then so are its siblings.
    const tie = folder.key === up?.whole.folder.key ? up : undefined;
    return {
      likelihood: tie?.rule.likelihood ?? UNLIKELY,
      evidence: `Also all that lies under ${folder.path}`,
      size: tree.countFolder(folder) + tree.count(site.pages.filter((page) => !holds(folder, page))),
      shared: tree.countSite(site),
      adds: tie ? [tree.siteOf(tie.whole.home)] : [],
      parts: () => [site.pages, inFolder(folder)],
    };
  });
}
