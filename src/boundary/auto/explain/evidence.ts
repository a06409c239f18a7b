// A site in words: a few lines on the whole, and a reason for each page.
import type { Crawl } from "../../../crawl/crawl.js";
import { countWhere, groupBy, memoised } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import type { Verdict } from "../../boundary.js";
import { holds, sizeOf } from "../folders.js";
import { bySize, isEstablished, isNamed, shareTemplate, type PageGroup } from "../groups/page-group.js";
import type { Layout } from "../groups/structure.js";
import type { Tie } from "../rules/rulings.js";
import { BULK } from "../thresholds.js";
import { otherSite, type SiteTree, type Website } from "../tree.js";
import type { MeasuredTree } from "./alternatives.js";

/** A cut that was this likely to be a join is told even where the other site lies elsewhere. */
const CLOSE_CALL = 0.35;
const CLOSE_CALLS_TOLD = 2;
const [CORE_SCORE, OUTSIDE_SCORE] = [0.99, 0.02];

export function evidenceOf(tree: MeasuredTree, site: Website): string[] {
  const { layout, siteOf, count } = tree;
  const { crawl } = layout;
  const described = (parts: readonly (PageGroup | Website)[], example: number): string =>
    someOf(
      crawl,
      parts.reduce((sum, { pages }) => sum + count(pages), 0),
      example,
    );
  const kept = [
    ...groupBy(
      site.joins.filter(({ part }) => part !== site.main),
      ({ rule }) => rule,
    ),
  ].map(
    ([{ reason }, ties]) =>
      `Kept ${described(
        ties.map(({ part }) => part),
        ties[0].part.home,
      )}: ${reason}.`,
  );

  const strongest = [...cutsByOtherSite(tree, site)];
  const isBelow = ([other, { part, place }]: [Website, Tie]): boolean =>
    place !== "elsewhere" && siteOf(part.home) === other;
  const leftOut = [...groupBy(strongest.filter(isBelow), ([, { rule }]) => rule)].map(
    ([{ reason }, cuts]) =>
      `Left out ${described(
        cuts.map(([other]) => other),
        cuts[0][0].top.home,
      )}: ${reason}.`,
  );
  const outer = strongest
    .filter((cut) => cut[1].place === "inside" && !isBelow(cut))
    .slice(0, 1)
    .map(
      ([other, { rule }]) => `Set apart from the site around it (${crawl.pages.url(other.top.home)}): ${rule.reason}.`,
    );
  const closeCalls = strongest
    .filter(([, { place, rule }]) => place === "elsewhere" && rule.likelihood >= CLOSE_CALL)
    .slice(0, CLOSE_CALLS_TOLD)
    .map(([other, { rule }]) => `A close call: left out ${described([other], other.top.home)}: ${rule.reason}.`);

  return [
    identity(tree, site.main),
    extent(tree, site),
    ...outer,
    ...kept,
    ...leftOut,
    ...menuOmissions(tree, site),
    ...closeCalls,
    ...(site.pages.length === layout.groups.length
      ? ["No other site was found in the crawl, so all its pages are kept."]
      : []),
  ];
}

/** For each other site that a rule kept apart from a site, the closest call. The closest of all comes first. */
function cutsByOtherSite(tree: SiteTree, site: Website): Map<Website, Tie> {
  const cuts = new Map<Website, Tie>();
  for (const tie of site.cuts.toSorted((a, b) => b.rule.likelihood - a.rule.likelihood || bySize(a.part, b.part))) {
    const other = otherSite(tree, tie, site);
    if (!cuts.has(other)) cuts.set(other, tie);
  }
  return cuts;
}

function identity({ layout: { crawl }, count }: MeasuredTree, main: PageGroup): string {
  const signs = [
    isNamed(main) && `“${main.names[0]}” in their titles`,
    main.marks.length > 0 && "one template",
    main.ownMenu.length > 0 && `a menu that starts with ${crawl.pages.url(main.ownMenu[0])}`,
  ].filter((sign) => sign !== false);
  if (!isEstablished(main) || signs.length === 0)
    return "Its pages share no template, name or menu, so addresses and links decide.";
  return `${counted(count(main.pages), "page")} have ${listed(signs)}.`;
}

function extent({ layout, count }: MeasuredTree, { top: { folder }, pages }: Website): string {
  const beyond = pages.filter((page) => !holds(folder, page) && layout.folders[page] !== folder);
  const isShared = countWhere(pages, (page) => holds(folder, page)) < sizeOf(folder);
  return [
    `The site lies under ${folder.path}`,
    isShared ? ", beside pages of other sites" : "",
    beyond.length > 0 ? `, and has ${counted(count(beyond), "page")} elsewhere.` : ".",
  ].join("");
}

/** One page for each other site that the menu of the site, or of a real part of it, leads to. */
function menuOmissions({ layout, siteOf }: SiteTree, site: Website): string[] {
  const matters = (group: PageGroup): boolean =>
    isEstablished(group) && (group === site.main || group.pages.length >= (1 - BULK) * site.pages.length);
  const entries = site.groups.filter(matters).flatMap(({ menu }) => [...menu].filter((page) => siteOf(page) !== site));
  const urls = [...groupBy(entries, siteOf).values()].map(([page]) => layout.crawl.pages.url(page));
  return urls.length === 0 ? [] : [`The site's menu also leads to what is left out at ${urls.join(" ")}`];
}

/** Gives the score and the reason of any page, in the site or not. */
export function prepareVerdicts(tree: SiteTree, site: Website): (page: number) => Verdict {
  const { layout, siteOf } = tree;
  const joins = new Map(site.joins.map((tie) => [tie.part, tie.rule]));
  const cuts = cutsByOtherSite(tree, site);
  return (page) => {
    const other = siteOf(page);
    if (other === site) {
      const rule = layout.groups[page] === site.main ? undefined : joins.get(layout.groups[page]);
      return rule
        ? { score: rule.likelihood, reason: rule.reason }
        : { score: CORE_SCORE, reason: likeness(layout, page) };
    }
    const cut = cuts.get(other);
    const isTold =
      cut && siteOf(cut.part.home) === other && (cut.place !== "elsewhere" || cut.rule.likelihood >= CLOSE_CALL);
    return {
      score: cut?.rule.likelihood ?? OUTSIDE_SCORE,
      reason: isTold ? cut.rule.reason : distance(layout, site, page),
    };
  };
}

function likeness(layout: Layout, page: number): string {
  const group = layout.groups[page];
  if (!isEstablished(group)) return "at the top of the site";
  const signs = [
    layout.names[page].some((name) => group.names.includes(name)) && "name",
    layout.marks(page).some((mark) => group.marks.includes(mark)) && "template",
    (page === group.ownMenu[0] || layout.linksFrom(page).includes(group.ownMenu[0])) && "menu",
  ].filter((sign) => sign !== false);
  return signs.length === 0 ? "tied to the site by its folder or its links" : sharedSigns(listed(signs));
}

/** Each page's result holds its reason, so each of these few is one string. */
const sharedSigns = memoised((signs: string) => `has the site's ${signs}`);

function distance({ folders, groups }: Layout, { main, top: { folder } }: Website, page: number): string {
  const { domain, host } = folders[page];
  if (domain !== folder.domain) return "in another domain";
  if (holds(folder, page)) return "in the site's folder, but part of another site";
  const place = host === folder.host ? "outside the site's folder" : "on another host";
  return shareTemplate(main, groups[page]) ? `${place}, with a like template but not the site's menu` : place;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[]): string {
  return [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");
}

/** One page by its URL, and more by their number and an example. */
export function someOf({ pages }: Crawl, count: number, example: number): string {
  return count === 1 ? pages.url(example) : `${counted(count, "page")}, such as ${pages.url(example)}`;
}
