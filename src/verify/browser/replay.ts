// `verify --browser`: finds the files that only a page's scripts ask for. chromium.ts starts the browser, tab.ts loads
// a page and intercepts its requests, and responses.ts answers those from the crawl.
import type { Browser } from "playwright-core";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { TEMPLATE_GROUP } from "../../features/groups/signs.js";
import { entryOf, groupBy } from "../../run/collections.js";
import { listAt } from "../../run/matrix.js";
import type { Run } from "../../run/run.js";
import type { CaptureMatcher } from "../../url/fuzzy-match.js";
import type { Holdings } from "../against/holdings.js";
import type { Findings } from "../findings.js";
import { CrawlResponses } from "./responses.js";
import { Tab, type Responder } from "./tab.js";

export interface Replay {
  /** The pages that were loaded, and how many the archives have. */
  pages: number;
  ofPages: number;
  /** The requests that the crawl answered. */
  requests: number;
}

export interface ReplayOptions {
  launch: () => Promise<Browser>;
  /** Load only this many pages. The crawl must then have their templates. */
  pages: number | undefined;
}

/** The address of a page, and the archive that has it. */
interface HeldPage {
  holdings: Holdings;
  page: number;
}

/** Loads the archives' pages from the crawl in a browser, and finds what they ask for that only the crawl has. */
export async function replayPages(
  archives: readonly Holdings[],
  findings: Findings,
  options: ReplayOptions,
  run: Run,
): Promise<Replay> {
  const total: Replay = { pages: 0, ofPages: 0, requests: 0 };
  // Archives that were cut to different times are answered from different captures.
  for (const [crawl, ofCrawl] of groupBy(archives, ({ crawl }) => crawl)) {
    const { pages, ofPages, requests } = await replayFrom(crawl, ofCrawl, findings, options, run);
    total.pages += pages;
    total.ofPages += ofPages;
    total.requests += requests;
  }
  return total;
}

async function replayFrom(
  crawl: Crawl,
  archives: readonly Holdings[],
  findings: Findings,
  options: ReplayOptions,
  run: Run,
): Promise<Replay> {
  const { addresses, pages, records } = crawl;
  const lookup = lookupOf(crawl);
  const matchers = new Map<Holdings, CaptureMatcher>();
  const all = archives.flatMap((holdings) =>
    holdings.pages().flatMap((page) => (/^https?:/i.test(addresses.url(page)) ? { holdings, page } : [])),
  );
  const chosen = options.pages === undefined ? all : mostVaried(crawl, all, options.pages);
  const responses = new CrawlResponses(crawl);
  let requests = 0;

  const responderFor =
    ({ holdings, page }: HeldPage): Responder =>
    async ({ url, isDocument, isPrefetch }) => {
      const { captures, isLoose } = lookup.url(url, isDocument);
      const capture = captures.find((each) => holdings.has(each)) ?? captures.at(0);
      const response = capture === undefined ? undefined : await responses.of(capture);
      if (capture === undefined || !response) return undefined;
      requests++;
      const isNextPage = isPrefetch && addresses.page(addresses.landing(capture)) !== NONE;
      if (holdings.has(capture) || response.status >= 400 || isNextPage) return response;
      // The archive lacks what the crawl answered with. That is no loss if the crawl too had only a fuzzy match, and a
      // viewer finds as good a match in the archive.
      const substitute = entryOf(matchers, holdings, () => lookup.matcherOf(holdings.addresses())).match(url);
      const isExact = addresses.find(url) === capture;
      if (isExact || (!isLoose && (substitute.captures.length === 0 || substitute.isLoose))) {
        holdings.reportLostAsset(findings, page, capture);
      } else if (substitute.captures.length === 0) {
        const shown = `From the crawl, a viewer would show ${addresses.url(capture)} in its place.`;
        holdings.warn(findings, page, "lost-substitute", `asks for ${url}, which was never crawled. ${shown}`);
      }
      return response;
    };

  const browser = await options.launch();
  try {
    const tab = await Tab.open(browser);
    for (const [done, held] of chosen.entries()) {
      run.progress({ phase: "loading pages", done, total: chosen.length, unit: "items" });
      const url = records.url(pages.capture(addresses.page(held.page)));
      if (await tab.visit(url, responderFor(held), run.signal)) continue;
      const message = "did not finish loading, so it may need more than was checked.";
      held.holdings.warn(findings, held.page, "page-not-loaded", message);
    }
  } finally {
    await browser.close();
    await responses.close();
  }
  return { pages: chosen.length, ofPages: all.length, requests };
}

/**
 * Chooses greedily: each time, the page with the most traits that no chosen page has. A trait is a token of its
 * template, as a negative number, or the address of one of its scripts, stylesheets or frames.
 */
function mostVaried(crawl: Crawl, among: readonly HeldPage[], count: number): HeldPage[] {
  const { addresses, pages, records, groups } = crawl;
  if (count >= among.length) return [...among];
  const templates = groups.get(TEMPLATE_GROUP);
  const canLoadMore = (asset: number): boolean =>
    addresses.records(asset).some((record) => records.kind(record) !== undefined);
  const lengthOf = (page: number): number => records.place(pages.capture(addresses.page(page))).length;
  // A tie goes to the page with the most mentions, and then to the longest, which is likely to load the most.
  const remaining = among
    .toSorted(
      (a, b) =>
        addresses.mentions(b.page).length - addresses.mentions(a.page).length || lengthOf(b.page) - lengthOf(a.page),
    )
    .map((held) => ({
      held,
      traits: [
        ...Array.from(templates ? listAt(templates, addresses.page(held.page)) : [], (token) => -1 - token),
        ...addresses.referenced(held.page).filter(canLoadMore),
      ],
    }));
  const seen = new Set<number>();
  const chosen: HeldPage[] = [];
  while (chosen.length < count) {
    const scores = remaining.map(({ traits }) => traits.filter((trait) => !seen.has(trait)).length);
    const [{ held, traits }] = remaining.splice(scores.indexOf(scores.reduce((a, b) => Math.max(a, b))), 1);
    for (const trait of traits) seen.add(trait);
    chosen.push(held);
  }
  return chosen;
}
