// Turns sites into a few accept and reject rules for the next crawl, in one crawler's syntax.
//
//   scope.ts         the steps
//   goal.ts          what the next crawl should and should not fetch
//   rules.ts         what a rule is, and how it matches
//   page-rules.ts    the rules for pages
//   site-files.ts    which files need rules besides; file-rules.ts chooses those, by the hints in file-names.ts
//   trial.ts         how the rules would have done on this crawl; hidden-links.ts adds the links that scripts make
//   crawlers/        how each crawler spells URLs and takes rules
import type { Site } from "../../boundary/boundary.js";
import type { Crawl } from "../../crawl/crawl.js";
import { SitecarveError } from "../../run/errors.js";
import type { Warn } from "../../run/run.js";
import { browsertrix } from "./crawlers/browsertrix.js";
import { keysOf, urlsOf, type Crawler, type CrawlerName } from "./crawlers/crawler.js";
import { heritrix } from "./crawlers/heritrix.js";
import { wget } from "./crawlers/wget.js";
import { goalOf, type Goal } from "./goal.js";
import { pageRules, type KeyStatus } from "./page-rules.js";
import { MAX_RULES, ruleTest, type ScopeRules } from "./rules.js";
import { filesForPageRules, withFileRules } from "./site-files.js";
import { admissionOf, tryRules, warnOfTrial, type Admission, type Trial } from "./trial.js";

const CRAWLERS: Record<CrawlerName, Crawler> = { heritrix, browsertrix, wget };

export interface CrawlScope {
  /** The seeds and rules, as the crawler takes them. */
  config: string;
  trial: Trial;
  /** Links to the site's pages and documents that the crawl never captured: the seeds of a patch crawl. */
  uncaptured: string[];
}

/** One set of rules, and how it does on this crawl. */
interface Attempt {
  forPages: ScopeRules;
  rules: ScopeRules;
  admits: Admission;
  trial: Trial;
}

export function scopeFor(crawl: Crawl, sites: readonly Site[], name: CrawlerName, warn: Warn): CrawlScope {
  const crawler = CRAWLERS[name];
  const goal = goalOf(crawl, sites);
  const seeds = goal.seeds.map((address) => seedUrlOf(crawl, address));
  const attempt = (implied: string[]): Attempt => {
    const forPages = rulesForPages(crawl, crawler, goal, implied);
    const rules = withFileRules(crawl, crawler, goal, forPages);
    const admits = admissionOf(crawl, crawler, rules, goal.seeds);
    return { forPages, rules, admits, trial: tryRules(crawl, crawler, goal, admits) };
  };

  // Heritrix admits each seed's whole folder. If that lets outside pages in, rules are also tried with it turned off.
  const implied = seeds.flatMap((seed) => crawler.impliedBy?.(seed) ?? []);
  const usual = attempt(implied);
  const narrower = implied.length > 0 && usual.trial.wronglyAdmitted.length > 0 ? attempt([]) : usual;
  const isBetter = narrower.trial.wronglyAdmitted.length < usual.trial.wronglyAdmitted.length;
  const chosen = isBetter ? narrower : usual;
  const accepts = ruleTest(chosen.rules.accept);
  for (const { seed } of isBetter ? sites : []) {
    const folder = crawler.impliedBy?.(seedUrlOf(crawl, crawl.pages.address(seed.page)));
    if (folder === undefined || accepts(folder)) continue;
    const message = `Set seedsAsSurtPrefixes to false for these rules: the folder of ${seed.url} is wider than its site.`;
    warn({ code: "scope-needs-setting", message });
  }
  warnOfTrial(crawl, crawler, sites, chosen, warn);
  return {
    config: crawler.write(seeds, chosen.rules),
    trial: chosen.trial,
    uncaptured: uncapturedLinks(crawl, crawler, goal, chosen),
  };
}

function rulesForPages(crawl: Crawl, crawler: Crawler, goal: Goal, implied: string[]): ScopeRules {
  const statuses = new Map<string, KeyStatus>();
  const mark = (status: KeyStatus, ...groups: Iterable<number>[]): void => {
    for (const key of keysOf(crawl, crawler, ...groups)) statuses.set(key, status);
  };
  const files = filesForPageRules(crawl, crawler, goal);
  // Where a crawler cannot tell two URLs apart, the later status holds.
  mark("unwanted", goal.outsidePages, files.unwanted);
  mark("harmless", files.harmless);
  mark("wanted", goal.pages);
  return pageRules(statuses, new Set(implied), MAX_RULES * goal.seeds.length);
}

/** A rule for files may also admit another site's player or scripts. Links to those are left out. */
function uncapturedLinks(crawl: Crawl, crawler: Crawler, goal: Goal, { forPages, admits }: Attempt): string[] {
  const { addresses } = crawl;
  const { pages, files, isOverriddenOut, inOwnDomain } = goal;
  const isAmongPages = admissionOf(crawl, crawler, forPages, []).link;
  const links = new Set<number>();
  for (const page of pages) for (const link of addresses.links(page)) links.add(addresses.landing(link));
  return [...links]
    .filter((link) => addresses.records(link).length === 0 && admits.link(link) && !isOverriddenOut(link))
    .filter((link) => inOwnDomain(link) || files.has(link) || isAmongPages(link))
    .map((link) => requestUrl(addresses.url(link)))
    .sort();
}

function seedUrlOf(crawl: Crawl, address: number): string {
  const url = urlsOf(crawl, address).at(0);
  if (url === undefined) {
    const message = `No crawler can fetch the seed ${crawl.addresses.url(address)}. Give an http or https page with --seed.`;
    throw new SitecarveError("seed-not-crawlable", message);
  }
  return requestUrl(url);
}

/** With no password or fragment, and nothing left that could break a line. */
function requestUrl(url: string): string {
  const { origin, pathname, search } = new URL(url);
  return origin + pathname + search;
}
