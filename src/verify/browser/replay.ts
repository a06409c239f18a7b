import type { Browser } from "playwright-core";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { TEMPLATE_GROUP } from "../../features/signs/template.js";
import { entryOf, groupBy } from "../../run/collections.js";
import { listAt } from "../../run/matrix.js";
import type { Run } from "../../run/run.js";
import type { CaptureMatcher } from "../../url/match.js";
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
  for (const [crawl, some] of groupBy(archives, ({ crawl }) => crawl)) {
    const { pages, ofPages, requests } = await replayFrom(crawl, some, findings, options, run);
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
  const answers = new Answers(crawl);
  let requests = 0;

  const answererFor =
    ({ holdings, page }: HeldPage): Answerer =>
    async ({ url, isDocument, isPrefetch }) => {
      const { captures, isLoose } = lookup.url(url, isDocument);
      const capture = captures.find((each) => holdings.has(each)) ?? captures.at(0);
      const answer = capture === undefined ? undefined : await answers.of(capture);
      if (capture === undefined || !answer) return undefined;
      requests++;
      const isNextPage = isPrefetch && addresses.page(addresses.landing(capture)) !== NONE;
      if (holdings.has(capture) || answer.status >= 400 || isNextPage) return answer;
      // Another capture of the path will do only where the crawl too has nothing better.
      const substitute = entryOf(matchers, holdings, () => lookup.matcherOf(holdings.addresses())).match(url);
      const isExact = addresses.find(url) === capture;
      if (isExact || (!isLoose && (substitute.captures.length === 0 || substitute.isLoose))) {
        holdings.reportLoss(findings, page, capture);
      } else if (substitute.captures.length === 0) {
        const shown = `From the crawl, a viewer would show ${addresses.url(capture)} in its place.`;
        holdings.warn(findings, page, "lost-substitute", `asks for ${url}, which was never crawled. ${shown}`);
      }
      return answer;
    };

  const browser = await options.launch();
  try {
    const tab = await Tab.open(browser);
    for (const [done, held] of chosen.entries()) {
      run.progress({ phase: "loading pages", done, total: chosen.length, unit: "items" });
      if (await tab.visit(records.url(pages.capture(addresses.page(held.page))), answererFor(held), run.signal))
        continue;
      held.holdings.warn(
        findings,
        held.page,
        "page-not-loaded",
        "did not finish loading, so it may need more than was checked.",
      );
    }
  } finally {
    await browser.close();
    await answers.close();
  }
  return { pages: chosen.length, ofPages: all.length, requests };
}

/** Takes each time the page with the most that no page so far has: marks of its template, scripts and frames. */
function mostVaried(crawl: Crawl, among: readonly HeldPage[], count: number): HeldPage[] {
  const { addresses, pages, records, groups } = crawl;
  if (count >= among.length) return [...among];
  const templates = groups.get(TEMPLATE_GROUP);
  const isActive = (asset: number): boolean =>
    addresses.records(asset).some((record) => records.kind(record) !== undefined);
  const lengthOf = (page: number): number => records.place(pages.capture(addresses.page(page))).length;
  // Between pages of one template, that with the most mentions, or else the longest, has the most of its own.
  const candidates = among
    .toSorted(
      (a, b) =>
        addresses.mentions(b.page).length - addresses.mentions(a.page).length || lengthOf(b.page) - lengthOf(a.page),
    )
    .map((held) => ({
      held,
      marks: [
        ...Array.from(templates ? listAt(templates, addresses.page(held.page)) : [], (token) => -1 - token),
        ...addresses.referenced(held.page).filter(isActive),
      ],
    }));
  const seen = new Set<number>();
  const chosen: HeldPage[] = [];
  while (chosen.length < count) {
    const scores = candidates.map(({ marks }) => marks.filter((mark) => !seen.has(mark)).length);
    const [{ held, marks }] = candidates.splice(scores.indexOf(scores.reduce((a, b) => Math.max(a, b))), 1);
    for (const mark of marks) seen.add(mark);
    chosen.push(held);
  }
  return chosen;
}
