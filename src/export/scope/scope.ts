import type { Site } from "../../boundary/site.js";
import type { Crawl } from "../../crawl/crawl.js";
import { SitecarveError } from "../../run/errors.js";
import type { Warn } from "../../run/run.js";
import { browsertrix } from "./crawlers/browsertrix.js";
import type { Crawler, CrawlerName } from "./crawlers/crawler.js";
import { heritrix } from "./crawlers/heritrix.js";
import { wget } from "./crawlers/wget.js";
import { keysOf, targetsOf, urlsOf, type Targets } from "./goal.js";
import { pageRules, type Wish } from "./page-rules.js";
import { matcherOf, MAX_RULES, type Rules } from "./rules.js";
import { fileWishes, withFiles } from "./site-files.js";
import { gateOf, tryRules, warnOfFaults, type Gate, type Trial } from "./trial.js";

const CRAWLERS: Record<CrawlerName, Crawler> = { heritrix, browsertrix, wget };

export interface ScopePlan {
  /** The seeds and rules, as the crawler takes them. */
  config: string;
  trial: Trial;
  /** Links to the site's pages and documents that the crawl never captured: the seeds of a patch crawl. */
  uncaptured: string[];
}

interface Attempt {
  forPages: Rules;
  rules: Rules;
  gate: Gate;
  trial: Trial;
}

export function planScope(crawl: Crawl, sites: readonly Site[], name: CrawlerName, warn: Warn): ScopePlan {
  const crawler = CRAWLERS[name];
  const targets = targetsOf(crawl, sites);
  const seeds = targets.seeds.map((address) => seedUrlOf(crawl, address));
  const attempt = (implied: string[]): Attempt => {
    const forPages = rulesForPages(crawl, crawler, targets, implied);
    const rules = withFiles(crawl, crawler, targets, forPages);
    const gate = gateOf(crawl, crawler, rules, targets.seeds);
    return { forPages, rules, gate, trial: tryRules(crawl, crawler, targets, gate) };
  };

  const implied = seeds.flatMap((seed) => crawler.impliedBy?.(seed) ?? []);
  const usual = attempt(implied);
  const narrower = implied.length > 0 && usual.trial.wronglyAdmitted.length > 0 ? attempt([]) : usual;
  const isBetter = narrower.trial.wronglyAdmitted.length < usual.trial.wronglyAdmitted.length;
  const chosen = isBetter ? narrower : usual;
  const accepts = matcherOf(chosen.rules.accept);
  for (const { seed } of isBetter ? sites : []) {
    const folder = crawler.impliedBy?.(seedUrlOf(crawl, crawl.pages.address(seed.page)));
    if (folder === undefined || accepts(folder)) continue;
    const message = `Set seedsAsSurtPrefixes to false for these rules: the folder of ${seed.url} is wider than its site.`;
    warn({ code: "scope-needs-setting", message });
  }
  warnOfFaults(crawl, crawler, sites, chosen, warn);
  return {
    config: crawler.write(seeds, chosen.rules),
    trial: chosen.trial,
    uncaptured: uncapturedLinks(crawl, crawler, targets, chosen),
  };
}

/** A rule for files may cover a stranger's player or scripts, and a link to those is not in-site. */
function uncapturedLinks(crawl: Crawl, crawler: Crawler, targets: Targets, { forPages, gate }: Attempt): string[] {
  const { addresses } = crawl;
  const { pages, files, isBarred, inOwnDomain } = targets;
  const isAmongPages = gateOf(crawl, crawler, forPages, []).link;
  const links = new Set<number>();
  for (const page of pages) for (const link of addresses.links(page)) links.add(addresses.landing(link));
  return [...links]
    .filter((link) => addresses.records(link).length === 0 && gate.link(link) && !isBarred(link))
    .filter((link) => inOwnDomain(link) || files.has(link) || isAmongPages(link))
    .map((link) => requestUrl(addresses.url(link)))
    .sort();
}

/** With no password or fragment, and nothing left that could break a line. */
function requestUrl(url: string): string {
  const { origin, pathname, search } = new URL(url);
  return origin + pathname + search;
}

function seedUrlOf(crawl: Crawl, address: number): string {
  const url = urlsOf(crawl, address).at(0);
  if (url === undefined) {
    const message = `No crawler can fetch the seed ${crawl.addresses.url(address)}. Give an http or https page with --seed.`;
    throw new SitecarveError("seed-not-crawlable", message);
  }
  return requestUrl(url);
}

function rulesForPages(crawl: Crawl, crawler: Crawler, targets: Targets, implied: string[]): Rules {
  const wishes = new Map<string, Wish>();
  const wish = (value: Wish, ...groups: Iterable<number>[]): void => {
    for (const key of keysOf(crawl, crawler, ...groups)) wishes.set(key, value);
  };
  const files = fileWishes(crawl, crawler, targets);
  // Where a crawler cannot tell two URLs apart, the later wish holds.
  wish("unwanted", targets.outside, files.unwanted);
  wish("spared", files.spared);
  wish("wanted", targets.pages);
  return pageRules(wishes, new Set(implied), MAX_RULES * targets.seeds.length);
}
