import { pagesOf, type Boundary } from "../boundary/boundary.js";
import type { Crawl } from "../crawl/crawl.js";
import { listAt } from "../run/matrix.js";
import type { Explanations } from "./data.js";
import type { Rows } from "./rows.js";
import { toRuns } from "./runs.js";

/** The scores and reasons of at most `most` pages: all of them if there is room, else the site and its surroundings. */
export function explanationsOf(crawl: Crawl, boundary: Boundary, rows: Rows, most: number): Explanations {
  const links = new Map<number, number>();
  for (const page of boundary.inside) {
    for (const target of listAt(crawl.links, page)) links.set(target, (links.get(target) ?? 0) + 1);
  }
  // The whole of a domain is an alternative for every site in it, and is not near any.
  const near = boundary.alternatives.filter(({ pageCount }) => pageCount <= boundary.inside.length + most);
  const candidates =
    crawl.pages.count <= most
      ? crawl.pages.inCrawlOrder
      : new Set([boundary.inside, ...near.map(pagesOf), links.keys()].flatMap((pages) => [...pages]));
  const verdicts = Array.from(candidates, (page) => ({ page, ...boundary.explain(page) }))
    .sort((a, b) => Math.abs(a.score - 0.5) - Math.abs(b.score - 0.5))
    .slice(0, most)
    .sort((a, b) => a.page - b.page)
    .flatMap(({ page, ...verdict }) =>
      rows.of(page).map((row, index) => ({ ...verdict, row, links: index === 0 ? (links.get(page) ?? 0) : 0 })),
    );

  const wordings = [...new Set(verdicts.map(({ reason }) => reason))];
  const indexes = new Map(wordings.map((reason, index) => [reason, index]));
  return {
    pages: toRuns(verdicts.map(({ row }) => row)),
    scores: verdicts.map(({ score }) => hundredths(score)),
    reasons: verdicts.map(({ reason }) => indexes.get(reason) ?? 0),
    wordings,
    linksFromSite: verdicts.map(({ links }) => links),
  };
}

/** A page that is out by a hair must not be shown with 0.50, which means in. */
function hundredths(score: number): number {
  return Math.min(Math.round(100 * score), score < 0.5 ? 49 : 100) / 100;
}
