import type { Browser } from "playwright-core";
import { listAt } from "../../cluster/matrix.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { TEMPLATE_GROUP } from "../../features/signs/template.js";
import type { Run } from "../../run/run.js";
import type { Findings } from "../findings.js";
import type { Holdings } from "../holdings.js";
import { Answers } from "./answers.js";
import { Tab, type Answerer } from "./tab.js";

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

/** Loads the archives' pages from the crawl in a browser, and finds what they ask for that only the crawl has. */
export async function replayPages(
  crawl: Crawl,
  holdings: Holdings,
  findings: Findings,
  options: ReplayOptions,
  run: Run,
): Promise<Replay> {
  const { addresses, pages, records } = crawl;
  const lookup = lookupOf(crawl);
  const inArchives = lookup.matcherOf(holdings.addresses());
  const all = holdings.pages().filter((page) => /^https?:/i.test(addresses.url(page)));
  const chosen = options.pages === undefined ? all : mostVaried(crawl, all, options.pages);
  const answers = new Answers(crawl);
  let requests = 0;

  const answererFor =
    (page: number): Answerer =>
    async ({ url, isDocument }) => {
      const { captures, isLoose } = lookup.url(url, isDocument);
      const capture = captures.find((each) => holdings.has(each)) ?? captures.at(0);
      const answer = capture === undefined ? undefined : await answers.of(capture);
      if (capture === undefined || !answer) return undefined;
      requests++;
      if (holdings.has(capture) || answer.status >= 400 || isPrefetch(crawl, capture, isDocument)) return answer;
      const substitute = inArchives.match(url);
      if (!isLoose && (substitute.captures.length === 0 || substitute.isLoose))
        holdings.reportLoss(findings, page, capture);
      else if (substitute.captures.length === 0) {
        holdings.warn(
          findings,
          page,
          "lost-substitute",
          `asks for ${url}, which was never crawled. From the crawl, a viewer would show ${addresses.url(capture)} in its place.`,
        );
      }
      return answer;
    };

  const browser = await options.launch();
  try {
    const tab = await Tab.open(browser);
    for (const [done, page] of chosen.entries()) {
      run.progress({ phase: "loading pages", done, total: chosen.length, unit: "items" });
      if (await tab.visit(records.url(pages.capture(addresses.page(page))), answererFor(page), run.signal)) continue;
      holdings.warn(findings, page, "page-not-loaded", "did not finish loading, so it may need more than was checked.");
    }
  } finally {
    await browser.close();
    await answers.close();
  }
  return { pages: chosen.length, ofPages: all.length, requests };
}

/** Sites fetch the pages that they link to ahead of a click. A fragment that nothing links to is no such page. */
function isPrefetch(crawl: Crawl, capture: number, isDocument: boolean): boolean {
  const isPage = crawl.addresses.page(crawl.addresses.landing(capture)) !== NONE;
  return isPage && !isDocument && lookupOf(crawl).isLinked(capture);
}

/** Takes each time the page with the most that no page so far has: marks of its template, scripts, frames and mentions. */
function mostVaried(crawl: Crawl, among: readonly number[], count: number): number[] {
  const { addresses, records, groups } = crawl;
  if (count >= among.length) return [...among];
  const templates = groups.get(TEMPLATE_GROUP);
  const isActive = (asset: number): boolean =>
    addresses.records(asset).some((record) => records.kind(record) !== undefined);
  const candidates = among
    .toSorted((a, b) => a - b)
    .map((page) => ({
      page,
      marks: [
        ...Array.from(templates ? listAt(templates, addresses.page(page)) : [], (token) => -1 - token),
        ...addresses.referenced(page).filter(isActive),
      ],
    }));
  const seen = new Set<number>();
  const chosen: number[] = [];
  while (chosen.length < count) {
    // Between pages of one template, that with the most mentions has the most script of its own.
    const scores = candidates.map(
      ({ page, marks }) => marks.filter((mark) => !seen.has(mark)).length - 1 / (2 + addresses.mentions(page).length),
    );
    const [{ page, marks }] = candidates.splice(scores.indexOf(scores.reduce((a, b) => Math.max(a, b))), 1);
    for (const mark of marks) seen.add(mark);
    chosen.push(page);
  }
  return chosen;
}
