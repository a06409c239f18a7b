// Why each page and document is in or out of a site's archive, as the boundary report lists it.
import { pagesOf, type Boundary } from "../boundary/boundary.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { dependentsOf } from "../export/select/dependents.js";
import { remainderOf } from "../export/select/needs.js";
import { Ownership } from "../export/select/ownership.js";
import { hasLostOriginal, keepsAddress, type Selection } from "../export/select/selection.js";
import type { Evidence } from "../export/usage/claims.js";
import { usageOf } from "../export/usage/usage.js";
import type { Overrides } from "../labels/overrides.js";
import { countIn, entryOf, numbersWhere } from "../run/collections.js";
import { listAt } from "../run/matrix.js";
import type { DocumentReason, PageReasons } from "./boundary-data.js";
import type { RowNumbers } from "./row-numbers.js";
import { packSortedRows } from "./row-set.js";

/** Each is followed by the address that the claim comes from. */
const EVIDENCE_WORDS: Record<Evidence, string> = {
  notes: "in the crawler's notes on",
  reference: "loaded by",
  link: "linked from",
  mention: "mentioned in",
  request: "requested by",
  time: "captured at the same time as",
  place: "lies among the site's pages and files",
};

/** The scores and reasons of at most `most` pages: all of them if there is room, else the site and its surroundings. */
export function pageReasons(crawl: Crawl, boundary: Boundary, rows: RowNumbers, most: number): PageReasons {
  const links = new Map<number, number>();
  for (const page of boundary.inside) for (const target of listAt(crawl.links, page)) countIn(links, target);
  // The whole of a domain is an alternative for every site in it, and is not near any.
  const near = boundary.alternatives.filter(({ pageCount }) => pageCount <= boundary.inside.length + most);
  const candidates =
    crawl.pages.count <= most
      ? crawl.pages.inCrawlOrder
      : new Set([boundary.inside, ...near.map(pagesOf), links.keys()].flatMap((pages) => [...pages]));
  const explained = Array.from(candidates, (page) => ({ page, ...boundary.explain(page) }))
    .sort((a, b) => Math.abs(a.score - 0.5) - Math.abs(b.score - 0.5))
    .slice(0, most)
    .sort((a, b) => a.page - b.page)
    .flatMap(({ page, ...explanation }) =>
      rows.ofPage(page).map((row, index) => ({ ...explanation, row, links: index === 0 ? (links.get(page) ?? 0) : 0 })),
    );

  const wordings = [...new Set(explained.map(({ reason }) => reason))];
  const indexes = new Map(wordings.map((reason, index) => [reason, index]));
  return {
    pages: packSortedRows(explained.map(({ row }) => row)),
    scores: explained.map(({ score }) => hundredths(score)),
    reasons: explained.map(({ reason }) => indexes.get(reason) ?? 0),
    wordings,
    linksFromSite: explained.map(({ links }) => links),
  };
}

/** A page that is out by a hair must not be shown with 0.50, which means in. */
function hundredths(score: number): number {
  return Math.min(Math.round(100 * score), score < 0.5 ? 49 : 100) / 100;
}

/** Why each document that a site leads to is kept or dropped. */
export function documentReasons(crawl: Crawl, selection: Selection, rows: RowNumbers): DocumentReason[] {
  const closeCalls = new Set(selection.closeCalls.map((file) => crawl.addresses.landing(file)));
  const sufficientPagesOf = sufficientPageFinder(crawl, selection);
  const reached = new Set(Array.from(selection.reasons.keys(), (address) => crawl.addresses.landing(address)));
  return [...reached].flatMap((file) => {
    if (!rows.isDocument(file)) return [];
    const isKept = keepsAddress(crawl, selection, file);
    const isCloseCall = !isKept && closeCalls.has(file);
    const reason = isKept ? whyKept(crawl, selection, file) : whyDropped(crawl, selection, file, isCloseCall);
    const keptBy = isKept ? sufficientPagesOf(file)?.map((page) => rows.at(page)[0]) : undefined;
    return rows
      .at(file)
      .map((row) => ({ row, reason, ...(isCloseCall && { isCloseCall }), ...(keptBy && { keptBy }) }));
  });
}

function whyKept({ addresses }: Crawl, { reasons, claims }: Selection, file: number): string {
  let claim = claims.get(file);
  // If /download?id=7 redirects to /rules.pdf, the reason to give is the page that links to /download?id=7.
  for (const seen = new Set([file]); claim && claim.user !== NONE && addresses.landing(claim.user) === file;) {
    claim = seen.size < seen.add(claim.user).size ? claims.get(claim.user) : undefined;
  }
  if (reasons.get(file) === "override-in") return "kept by an override";
  if (!claim) return "one of the site's addresses redirects to it";
  return claim.user === NONE
    ? EVIDENCE_WORDS[claim.evidence]
    : `${EVIDENCE_WORDS[claim.evidence]} ${addresses.text(claim.user)}`;
}

function whyDropped({ addresses }: Crawl, { site }: Selection, file: number, isCloseCall: boolean): string {
  if (site.overrides.documentVerdict(addresses.url(file)) === false) return "left out by an override";
  return isCloseCall
    ? "a close call: the site links to it, but its place or its other links say that it is another's"
    : "the site links to it, but its place and its other links say that it is another's";
}

/**
 * Gives a few of a site's pages that would keep a file even if they were the whole site. More pages never lose a file,
 * so the browser knows that it stays as long as they do.
 */
function sufficientPageFinder(
  crawl: Crawl,
  { site, reasons, claims }: Selection,
): (file: number) => number[] | undefined {
  const { inventory } = usageOf(crawl);
  const owners = new Map<string, Ownership>();
  const isPage = (address: number): boolean => address !== NONE && reasons.get(address) === "page";
  return (file) => {
    const claim = claims.get(file);
    if (!claim || !isPage(claim.user) || claim.evidence === "time" || claim.evidence === "place") return undefined;
    if (claim.evidence !== "link") return [claim.user];
    const frontPage = crawl.addresses.find(`http://${inventory.pageFolderOf(file) ?? ""}`);
    const pages = [...new Set([claim.user, crawl.pages.address(site.seed.page), frontPage])].filter(isPage);
    return entryOf(owners, pages.join(), () => new Ownership(crawl, inventory, pages, [])).owns(file)
      ? pages
      : undefined;
  };
}

/** Gives the addresses that no line names and that go with a takedown, such as the print view of a removed page. */
export function takedownFinder(crawl: Crawl): (selection: Selection) => number[] {
  const { records, addresses } = crawl;
  const revisits = [...numbersWhere(0, records.count, (record) => records.original(record) !== NONE)];
  const lostRevisits = new Map<Overrides, number[]>();
  return (selection) => {
    const { site, takenDown } = selection;
    const revisiting = entryOf(lostRevisits, site.overrides, () =>
      revisits.filter((record) => hasLostOriginal(crawl, site, record)).map((record) => records.address(record)),
    );
    const used =
      takenDown.size > 0 ? dependentsOf(crawl, takenDown, remainderOf(crawl, site, selection)).only.keys() : [];
    return [...revisiting, ...takenDown, ...used].filter(
      (address) => !keepsAddress(crawl, selection, address) && !site.overrides.takedownOf(addresses.url(address)),
    );
  };
}
