import type { Site } from "../../boundary/boundary.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { groupBy } from "../../run/collections.js";
import type { Warn } from "../../run/run.js";
import { counted } from "../../run/wording.js";
import { storedBytes } from "../select/selection.js";
import { keysOf, type Crawler } from "./crawlers/crawler.js";
import { isOnlyFrame, type Goal } from "./goal.js";
import { hiddenLinksOf, type HiddenLinks } from "./hidden-links.js";
import { ruleFinder, ruleTest, type ScopeRules } from "./rules.js";

/** How the rules would have done on this crawl. */
export interface Trial {
  sitePages: number;
  /** Outside pages that the rules admit. */
  wronglyAdmitted: string[];
  /** Pages of the site that the rules do not admit. */
  missed: string[];
  /** Pages of the site that are admitted, but that no admitted link leads to from a seed. */
  unreachable: string[];
  /** As stored. */
  crawlBytes: number;
  savedBytes: number;
}

/** Whether a crawler would fetch an address, by the way that it comes upon it. */
export type Admission = Record<"link" | "asset", (address: number) => boolean>;

export function admissionOf(crawl: Crawl, crawler: Crawler, rules: ScopeRules, seeds: readonly number[]): Admission {
  const [accepts, rejects] = [ruleTest(rules.accept, rules.byType), ruleTest(rules.reject)];
  const starts = new Set(seeds);
  const passing = (test: (key: string) => boolean) => (address: number) => keysOf(crawl, crawler, [address]).some(test);
  const inScope = passing((key) => accepts(key) && !rejects(key));
  const asset = { all: inScope, rejects: passing((key) => !rejects(key)), none: () => true }[crawler.assetsObey];
  return { link: (address) => inScope(address) || starts.has(address), asset };
}

export function tryRules(crawl: Crawl, crawler: Crawler, goal: Goal, admits: Admission): Trial {
  const { addresses, records } = crawl;
  const admitted = new Set([...goal.pages, ...goal.outsidePages].filter(admits.link));
  const isUnreached = (among: ReadonlySet<number>) => (page: number) =>
    admitted.has(page) && !among.has(page) && !isOnlyFrame(crawl, page);
  let reached = fetchedFrom(crawl, goal.seeds, admits);
  // The links in markup are mostly enough, and the others take longer to find.
  if ([...goal.pages].some(isUnreached(reached))) {
    reached = fetchedFrom(crawl, goal.seeds, admits, hiddenLinksOf(crawl, goal.seeds, crawler.followsScripts));
  }
  const fetched = fetchedFrom(crawl, [...admitted], admits);
  const urls = (among: Iterable<number>, test: (address: number) => boolean): string[] =>
    [...among]
      .filter(test)
      .map((address) => crawl.pages.url(addresses.page(address)))
      .sort();
  const all = Array.from({ length: records.count }, (_, record) => record);
  const saved = all.filter((record) => /^https?:/i.test(records.url(record)) && !fetched.has(records.address(record)));
  return {
    sitePages: goal.pages.size,
    wronglyAdmitted: urls(goal.outsidePages, (address) => admitted.has(address)),
    missed: urls(goal.pages, (address) => !admitted.has(address)),
    unreachable: urls(goal.pages, isUnreached(reached)),
    crawlBytes: storedBytes(crawl, all),
    savedBytes: storedBytes(crawl, saved),
  };
}

/** The captured addresses that a crawler would fetch from some starts. */
function fetchedFrom(
  { addresses }: Crawl,
  starts: readonly number[],
  admits: Admission,
  hidden?: HiddenLinks,
): Set<number> {
  const fetched = new Set(starts);
  const rejected = { link: new Set<number>(), asset: new Set<number>() };
  // Many pages can share one list of files.
  const followed = new Set<Iterable<number>>();
  const follow = (targets: Iterable<number>, way: keyof Admission): void => {
    for (const target of targets) {
      if (fetched.has(target) || rejected[way].has(target) || addresses.records(target).length === 0) continue;
      if (admits[way](target)) fetched.add(target);
      else rejected[way].add(target);
    }
  };
  for (const address of fetched) {
    for (const target of addresses.redirects(address)) fetched.add(target);
    follow(addresses.assets(address), "asset");
    follow(addresses.links(address), "link");
    if (!hidden) continue;
    const { loads, links } = hidden(address);
    for (const files of loads) if (followed.size < followed.add(files).size) follow(files, "asset");
    follow(links, "link");
  }
  return fetched;
}

/** The sites share one set of rules, but each warning names the site that it concerns. */
export function warnOfTrial(
  crawl: Crawl,
  crawler: Crawler,
  sites: readonly Site[],
  { rules, trial }: { rules: ScopeRules; trial: Trial },
  warn: Warn,
): void {
  const { addresses, pages } = crawl;
  const findRule = ruleFinder(rules.accept);
  const rulesOf = (page: number): string[] =>
    page === NONE ? [] : keysOf(crawl, crawler, [pages.address(page)]).flatMap((key) => findRule(key) ?? []);
  const outsideByRule = groupBy(trial.wronglyAdmitted, (url) => rulesOf(addresses.page(addresses.find(url))).at(0));
  const [missed, unreachable] = [new Set(trial.missed), new Set(trial.unreachable)];
  if (outsideByRule.size + missed.size + unreachable.size === 0) return;

  const report = (code: string, lists: string[][], say: (pages: string) => string): void => {
    const count = lists.reduce((sum, { length }) => sum + length, 0);
    const [example] = lists.map(([first]) => first).sort();
    if (count > 0) warn({ code, message: `${say(counted(count, "page"))}, such as ${example}` });
  };
  const unreported = new Map(outsideByRule);
  for (const { seed, boundary } of sites) {
    const inside = Array.from(boundary.inside);
    const own = new Set(outsideByRule.size > 0 ? inside.flatMap(rulesOf) : []);
    for (const rule of own) unreported.delete(rule);
    report(
      "scope-too-wide",
      [...own].map((rule) => outsideByRule.get(rule) ?? []).filter(({ length }) => length > 0),
      (count) => tooWide(`the boundary of ${seed.url}`, count),
    );
    const among = (urls: ReadonlySet<string>): string[][] =>
      inside.map((page) => [pages.url(page)]).filter(([url]) => urls.has(url));
    report("scope-misses-pages", among(missed), (count) => `No rule can admit ${count} of the site of ${seed.url}`);
    report(
      "scope-needs-seeds",
      among(unreachable),
      (count) => `Add seeds: under these rules, no link leads to ${count} of the site of ${seed.url}`,
    );
  }
  // What is left was admitted as a seed, or by a rule for files.
  const whose = sites.length === 1 ? `the boundary of ${sites[0].seed.url}` : "the boundary around these sites";
  report("scope-too-wide", [...unreported.values()], (count) => tooWide(whose, count));
}

function tooWide(boundary: string, pages: string): string {
  return `A few URL rules cannot express ${boundary}, so filter the next crawl too. They admit ${pages} outside it`;
}
