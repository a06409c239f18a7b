import type { Site } from "../../boundary/site.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { groupBy } from "../../run/collections.js";
import type { Warn } from "../../run/run.js";
import { counted } from "../../run/wording.js";
import type { Crawler } from "./crawlers/crawler.js";
import { ruleFinder, type Rules } from "./rules.js";
import { keysOf } from "./targets.js";
import type { Trial } from "./trial.js";

/** The sites share one set of rules, but each fault is told of the site that it concerns. */
export function warnOfFaults(
  crawl: Crawl,
  crawler: Crawler,
  sites: readonly Site[],
  { rules, trial }: { rules: Rules; trial: Trial },
  warn: Warn,
): void {
  const { addresses, pages } = crawl;
  const findRule = ruleFinder(rules.accept);
  const rulesOf = (page: number): string[] =>
    page === NONE ? [] : keysOf(crawl, crawler, [pages.address(page)]).flatMap((key) => findRule(key) ?? []);
  const strangers = groupBy(trial.wronglyAdmitted, (url) => rulesOf(addresses.page(addresses.find(url))).at(0));
  const [missed, unreachable] = [new Set(trial.missed), new Set(trial.unreachable)];
  if (strangers.size + missed.size + unreachable.size === 0) return;

  const report = (code: string, lists: string[][], say: (pages: string) => string): void => {
    const count = lists.reduce((sum, { length }) => sum + length, 0);
    const [example] = lists.map(([first]) => first).sort();
    if (count > 0) warn({ code, message: `${say(counted(count, "page"))}, such as ${example}` });
  };
  const untold = new Map(strangers);
  for (const { seed, boundary } of sites) {
    const inside = Array.from(boundary.inside);
    const own = new Set(strangers.size > 0 ? inside.flatMap(rulesOf) : []);
    for (const rule of own) untold.delete(rule);
    report(
      "scope-too-wide",
      [...own].map((rule) => strangers.get(rule) ?? []).filter(({ length }) => length > 0),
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
  report("scope-too-wide", [...untold.values()], (count) => tooWide(whose, count));
}

function tooWide(boundary: string, pages: string): string {
  return `A few URL rules cannot express ${boundary}, so filter the next crawl too. They admit ${pages} outside it`;
}
