// A site in words: a few lines of evidence for the whole of it, and a score and a reason for each page.
import type { Crawl } from "../../../crawl/crawl.js";
import { countWhere, groupBy, memoised } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import type { Verdict } from "../../boundary.js";
import { containsPage, countPagesIn } from "../folders.js";
import { bySize, hasSeveralPages, hasTemplate, isNamed, shareTemplate, type PageGroup } from "../groups/page-group.js";
import type { CrawlStructure } from "../groups/structure.js";
import type { Ruling } from "../rules/rulings.js";
import { NEARLY_ALL } from "../thresholds.js";
import { otherSite, type CountedTree, type SiteTree, type Website } from "../tree.js";

/** A cut that was this likely to be a join is mentioned even if the other site lies outside the site's folder. */
const CLOSE_CALL = 0.35;

const MAX_CLOSE_CALLS = 2;

/** For pages that no rule speaks of: those of the site's main group, and those of unrelated sites. */
const [CORE_SCORE, OUTSIDE_SCORE] = [0.99, 0.02];

/** "a, b and c". */
const LIST = new Intl.ListFormat("en-GB");

export function evidenceOf(tree: CountedTree, site: Website): string[] {
  const isWholeCrawl = site.pages.length === tree.structure.groups.length;
  const { outer, leftOut, closeCalls } = cutLines(tree, site);
  return [
    identityLine(tree, site.mainGroup),
    extentLine(tree, site),
    ...outer,
    ...joinLines(tree, site),
    ...leftOut,
    ...menuLines(tree, site),
    ...closeCalls,
    ...(isWholeCrawl ? ["No other site was found in the crawl, so all its pages are kept."] : []),
  ];
}

function identityLine({ structure: { crawl }, count }: CountedTree, mainGroup: PageGroup): string {
  const signs = [
    isNamed(mainGroup) && `“${mainGroup.names[0]}” in their titles`,
    hasTemplate(mainGroup) && "one template",
    mainGroup.ownMenu.length > 0 && `a menu that starts with ${crawl.pages.url(mainGroup.ownMenu[0])}`,
  ].filter((sign) => sign !== false);
  if (!hasSeveralPages(mainGroup) || signs.length === 0)
    return "Its pages share no template, name or menu, so addresses and links decide.";
  return `${counted(count(mainGroup.pages), "page")} have ${LIST.format(signs)}.`;
}

function extentLine({ structure, count }: CountedTree, { homeGroup: { folder }, pages }: Website): string {
  const beyond = pages.filter((page) => !containsPage(folder, page) && structure.folders[page] !== folder);
  const isShared = countWhere(pages, (page) => containsPage(folder, page)) < countPagesIn(folder);
  return [
    `The site lies under ${folder.path}`,
    isShared ? ", beside pages of other sites" : "",
    beyond.length > 0 ? `, and has ${counted(count(beyond), "page")} elsewhere.` : ".",
  ].join("");
}

/** One line for each rule that joined groups to the site. */
function joinLines(tree: CountedTree, site: Website): string[] {
  const joins = site.joins.filter(({ part }) => part !== site.mainGroup);
  return [...groupBy(joins, ({ rule }) => rule)].map(([{ reason }, rulings]) => {
    const parts = rulings.map(({ part }) => part);
    return `Kept ${describeAll(tree, parts, parts[0].home)}: ${reason}.`;
  });
}

/** Lines on the site around this one, on the sites inside or beside it, and on others that nearly joined it. */
function cutLines(tree: CountedTree, site: Website): Record<"outer" | "leftOut" | "closeCalls", string[]> {
  const cuts = [...cutsByOtherSite(tree, site)].map(([other, ruling]) => ({ other, ...ruling }));
  const isChild = ({ other, part, relation }: (typeof cuts)[number]): boolean =>
    relation !== "elsewhere" && tree.siteOf(part.home) === other;
  const describe = (others: readonly Website[]): string => describeAll(tree, others, others[0].homeGroup.home);
  const homeUrl = ({ homeGroup }: Website): string => tree.structure.crawl.pages.url(homeGroup.home);
  return {
    outer: cuts
      .filter((cut) => cut.relation === "inside" && !isChild(cut))
      .slice(0, 1)
      .map(({ other, rule }) => `Set apart from the site around it (${homeUrl(other)}): ${rule.reason}.`),
    leftOut: [...groupBy(cuts.filter(isChild), ({ rule }) => rule)].map(
      ([{ reason }, children]) => `Left out ${describe(children.map(({ other }) => other))}: ${reason}.`,
    ),
    closeCalls: cuts
      .filter(({ relation, rule }) => relation === "elsewhere" && rule.likelihood >= CLOSE_CALL)
      .slice(0, MAX_CLOSE_CALLS)
      .map(({ other, rule }) => `A close call: left out ${describe([other])}: ${rule.reason}.`),
  };
}

/**
 * For each other site that a rule kept apart from a site, the cut that came closest to a join. The closest comes first.
 */
function cutsByOtherSite(tree: SiteTree, site: Website): Map<Website, Ruling> {
  const cuts = new Map<Website, Ruling>();
  for (const ruling of site.cuts.toSorted((a, b) => b.rule.likelihood - a.rule.likelihood || bySize(a.part, b.part))) {
    const other = otherSite(tree, ruling, site);
    if (!cuts.has(other)) cuts.set(other, ruling);
  }
  return cuts;
}

/** Names one page of each other site that a menu leads to: the main group's, or that of a tenth of the site or more. */
function menuLines({ structure, siteOf }: SiteTree, site: Website): string[] {
  const matters = (group: PageGroup): boolean =>
    hasSeveralPages(group) && (group === site.mainGroup || group.pages.length >= (1 - NEARLY_ALL) * site.pages.length);
  const entries = site.groups.filter(matters).flatMap(({ menu }) => [...menu].filter((page) => siteOf(page) !== site));
  const urls = [...groupBy(entries, siteOf).values()].map(([page]) => structure.crawl.pages.url(page));
  return urls.length === 0 ? [] : [`The site's menu also leads to what is left out at ${urls.join(" ")}`];
}

/** Gives the score and the reason of any page, in the site or not. */
export function prepareVerdicts(tree: SiteTree, site: Website): (page: number) => Verdict {
  const { structure, siteOf } = tree;
  const joins = new Map(site.joins.map((ruling) => [ruling.part, ruling.rule]));
  const cuts = cutsByOtherSite(tree, site);
  return (page) => {
    const other = siteOf(page);
    if (other === site) {
      const rule = structure.groups[page] === site.mainGroup ? undefined : joins.get(structure.groups[page]);
      return rule
        ? { score: rule.likelihood, reason: rule.reason }
        : { score: CORE_SCORE, reason: reasonInside(structure, page) };
    }
    const cut = cuts.get(other);
    const showsRule =
      cut && siteOf(cut.part.home) === other && (cut.relation !== "elsewhere" || cut.rule.likelihood >= CLOSE_CALL);
    return {
      score: cut?.rule.likelihood ?? OUTSIDE_SCORE,
      reason: showsRule ? cut.rule.reason : reasonOutside(structure, site, page),
    };
  };
}

function reasonInside(structure: CrawlStructure, page: number): string {
  const group = structure.groups[page];
  if (!hasSeveralPages(group)) return "at the top of the site";
  const signs = [
    structure.names[page].some((name) => group.names.includes(name)) && "name",
    structure.template(page).some((token) => group.template.includes(token)) && "template",
    (page === group.ownMenu[0] || structure.linksFrom(page).includes(group.ownMenu[0])) && "menu",
  ].filter((sign) => sign !== false);
  return signs.length === 0 ? "tied to the site by its folder or its links" : hasSigns(signs.join());
}

/** Each page's result holds its reason, so all pages with the same signs share one string. */
const hasSigns = memoised((signs: string) => `has the site's ${LIST.format(signs.split(","))}`);

function reasonOutside(
  { folders, groups }: CrawlStructure,
  { mainGroup, homeGroup: { folder } }: Website,
  page: number,
): string {
  const { domain, host } = folders[page];
  if (domain !== folder.domain) return "in another domain";
  if (containsPage(folder, page)) return "in the site's folder, but part of another site";
  const where = host === folder.host ? "outside the site's folder" : "on another host";
  return shareTemplate(mainGroup, groups[page]) ? `${where}, with a like template but not the site's menu` : where;
}

function describeAll(
  { structure, count }: CountedTree,
  parts: readonly (PageGroup | Website)[],
  example: number,
): string {
  const total = parts.reduce((sum, { pages }) => sum + count(pages), 0);
  return describePages(structure.crawl, total, example);
}

/** One page by its URL, and more by their number and an example. */
export function describePages({ pages }: Crawl, count: number, example: number): string {
  return count === 1 ? pages.url(example) : `${counted(count, "page")}, such as ${pages.url(example)}`;
}
