import type { Site } from "../../boundary/site.js";
import type { Crawl } from "../../crawl/crawl.js";
import { SitecarveError } from "../../run/errors.js";
import type { Warn } from "../../run/run.js";
import { counted } from "../../run/wording.js";
import { browsertrix } from "./crawlers/browsertrix.js";
import type { Crawler } from "./crawlers/crawler.js";
import { heritrix } from "./crawlers/heritrix.js";
import type { CrawlerName } from "./crawlers/names.js";
import { wget } from "./crawlers/wget.js";
import { fileRules } from "./file-rules.js";
import { MAX_RULES } from "./limits.js";
import { pageRules } from "./page-rules.js";
import type { Wish } from "./prefix-tree.js";
import type { Rules } from "./rules.js";
import { targetsOf, urlsOf, type Targets } from "./targets.js";
import { gateOf, tryRules, type Gate, type Trial } from "./trial.js";

const CRAWLERS: Record<CrawlerName, Crawler> = { heritrix, browsertrix, wget };

export interface ScopePlan {
  /** The seeds and rules, as the crawler takes them. */
  config: string;
  trial: Trial;
  /** In-site links that the crawl never captured: the seeds of a patch crawl. */
  uncaptured: string[];
}

export function planScope(crawl: Crawl, sites: readonly Site[], name: CrawlerName, warn: Warn): ScopePlan {
  const crawler = CRAWLERS[name];
  const targets = targetsOf(crawl, sites);
  const seeds = targets.seeds.map((address) => seedUrlOf(crawl, address));
  const plan = (implied: string[]): ScopePlan => {
    const forPages = rulesForPages(crawl, crawler, targets, implied);
    const rules = withFiles(crawl, crawler, targets, forPages);
    return {
      config: crawler.write(seeds, rules),
      trial: tryRules(crawl, targets, gateOf(crawl, crawler, rules, targets.seeds)),
      uncaptured: uncapturedLinks(crawl, targets, gateOf(crawl, crawler, forPages, [])),
    };
  };

  const implied = seeds.flatMap((seed) => crawler.impliedBy?.(seed) ?? []);
  const usual = plan(implied);
  const narrower = implied.length > 0 && usual.trial.wronglyAdmitted.length > 0 ? plan([]) : usual;
  const isBetter = narrower.trial.wronglyAdmitted.length < usual.trial.wronglyAdmitted.length;
  if (isBetter) {
    const message = "Set seedsAsSurtPrefixes to false for these rules: a seed's folder is wider than its site.";
    warn({ code: "scope-needs-setting", message });
  }
  const chosen = isBetter ? narrower : usual;
  warnOfFaults(chosen.trial, warn);
  return chosen;
}

function uncapturedLinks({ addresses }: Crawl, { pages, isBarred }: Targets, gate: Gate): string[] {
  const links = new Set<number>();
  for (const page of pages) for (const link of addresses.links(page)) links.add(addresses.landing(link));
  return [...links]
    .filter((link) => addresses.records(link).length === 0 && gate.link(link) && !isBarred(link))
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

function keysOf(crawl: Crawl, crawler: Crawler, ...groups: Iterable<number>[]): string[] {
  return groups.flatMap((group) => [...group].flatMap((at) => urlsOf(crawl, at))).map((url) => crawler.keyOf(url));
}

function rulesForPages(crawl: Crawl, crawler: Crawler, targets: Targets, implied: string[]): Rules {
  const wishes = new Map<string, Wish>();
  const wish = (value: Wish, ...groups: Iterable<number>[]): void => {
    for (const key of keysOf(crawl, crawler, ...groups)) wishes.set(key, value);
  };
  // Where a crawler cannot tell two URLs apart, the later wish holds.
  wish("unwanted", targets.outside, targets.refused);
  wish("spared", targets.files, crawler.assetsObey === "none" ? [] : targets.assets);
  wish("wanted", targets.pages);
  return pageRules(wishes, new Set(implied), MAX_RULES * targets.seeds.length);
}

function withFiles(crawl: Crawl, crawler: Crawler, targets: Targets, { accept, reject }: Rules): Rules {
  const accepts = crawler.test(accept);
  const files = keysOf(crawl, crawler, targets.files, crawler.assetsObey === "all" ? targets.assets : []);
  const others = keysOf(crawl, crawler, targets.pages, targets.outside, targets.refused);
  const left = files.filter((key) => !accepts(key));
  return { accept: [...accept, ...fileRules(left, others, MAX_RULES * targets.seeds.length)], reject };
}

function warnOfFaults({ wronglyAdmitted, missed, unreachable }: Trial, warn: Warn): void {
  const report = (code: string, urls: string[], say: (pages: string) => string): void => {
    if (urls.length > 0) warn({ code, message: `${say(counted(urls.length, "page"))}, such as ${urls[0]}` });
  };
  report(
    "scope-too-wide",
    wronglyAdmitted,
    (pages) =>
      `A few URL rules cannot express this boundary, so filter the next crawl too. They admit ${pages} outside it`,
  );
  report("scope-misses-pages", missed, (pages) => `No rule can admit ${pages} of the site`);
  report(
    "scope-needs-seeds",
    unreachable,
    (pages) => `Add seeds: under these rules, no link leads to ${pages} of the site`,
  );
}
