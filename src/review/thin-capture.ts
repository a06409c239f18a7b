import type { Site } from "../boundary/boundary.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { lookupOf } from "../crawl/lookup.js";
import { countIn, tally, weaklyMemoised } from "../run/collections.js";
import { counted } from "../run/wording.js";
import { folderOf, foldersOf, pathOf } from "../url/address.js";
import { isNotice } from "./no-site.js";

/** Every site has a link or two that a crawler passes over, such as to its log-in page. */
const FEWEST_MISSING = 3;

/**
 * Links to a captured menu can outnumber all others. The capture is thin anyway with this many missing pages for each
 * one captured.
 */
const FAR_MORE = 4;

/** An extension such as `.pdf`, which no page has. */
const FILE_NAME = /\.(?!s?html?$|php$|aspx?$|jsp$|cfm$|cgi$|pl$|do$)[a-z][a-z\d]{1,4}$/i;

/** A calendar links to every day that there is. */
const DAY = /(?:19|20)\d\d[-/]\d\d?(?:[-/]\d\d?)?\/?$/;

/** The crawl has little of the site. */
export function thinCapture(crawl: Crawl, site: Site): string | undefined {
  // `--first` left pages out on purpose.
  return crawl.restrictedFrom ? undefined : (manyNotices(crawl, site) ?? manyMissing(crawl, site));
}

/** The server let the crawler in, and then answered with a bot check or an error under status 200. */
function manyNotices(crawl: Crawl, { seed, boundary: { inside } }: Site): string | undefined {
  const notices = inside.filter((page) => isNotice(crawl, page));
  const titles = tally(Array.from(notices, (page) => crawl.pages.title(page)));
  const [title, count] = [...titles].find(([, pages]) => pages > 2 && 2 * pages > inside.length) ?? [];
  if (count === undefined || title === crawl.pages.title(seed.page)) return undefined;
  const share = `${count.toLocaleString("en")} of the ${counted(inside.length, "page")} of ${seed.url}`;
  return `${share} are one short notice${title ? `, "${title.slice(0, 100)}"` : ""}, as from a bot check.`;
}

/** Most of the site's links to its own pages lead to none that was captured. */
function manyMissing(crawl: Crawl, { seed, boundary, overrides }: Site): string | undefined {
  const { addresses, pages } = crawl;
  const own = Array.from(boundary.inside, (page) => pages.address(page));
  const linkCounts = new Map<number, number>();
  for (const address of own) {
    for (const link of addresses.links(address).map((each) => addresses.landing(each))) {
      if (link !== address) countIn(linkCounts, link);
    }
  }
  const isOwnPage = ownPageTest(crawl, own);
  const missing = [...linkCounts.keys()].filter(
    (link) =>
      wasMissed(crawl, link) && isOwnPage(addresses.text(link)) && overrides.pageVerdict(addresses.url(link)) !== false,
  );
  if (missing.length < FEWEST_MISSING || missing.length <= own.length) return undefined;
  const linksTo = (targets: readonly number[]): number =>
    targets.reduce((sum, at) => sum + (linkCounts.get(at) ?? 0), 0);
  if (linksTo(missing) <= linksTo(own) && missing.length < FAR_MORE * own.length) return undefined;
  const lack = `${counted(missing.length, "more page")} of its own that the crawl lacks, such as ${addresses.url(missing[0])}`;
  return `The crawl has ${counted(own.length, "page")} of ${seed.url}, which ${own.length === 1 ? "links" : "link"} to ${lack}`;
}

/** The crawler never asked for it, or the server was busy or turned it away. A 404 is an answer. */
export function wasMissed(crawl: Crawl, address: number): boolean {
  const { addresses, records } = crawl;
  const isRefusal = (status: number): boolean => status === 0 || status === 403 || status === 429 || status >= 500;
  if (addresses.page(address) !== NONE) return false;
  return addresses.records(lookupOf(crawl).resolve(address)).every((record) => isRefusal(records.status(record)));
}

/**
 * Whether an address looks like one of the site's pages. It lies in a folder whose nearest pages are the site's, and
 * has no parameters or namespace but those of its pages: a wiki links each page to a dozen actions and special pages,
 * which crawls leave out.
 */
function ownPageTest(crawl: Crawl, own: readonly number[]): (address: string) => boolean {
  const texts = own.map((address) => crawl.addresses.text(address));
  const folders = new Set(texts.map(folderOf));
  const queryShapes = new Set(texts.map(queryShapeOf));
  const withPages = foldersWithPages(crawl);
  return (address) =>
    !FILE_NAME.test(pathOf(address)) &&
    !DAY.test(address) &&
    (own.length === 1 || queryShapeOf(address) === "" || queryShapes.has(queryShapeOf(address))) &&
    folders.has(foldersOf(address).findLast((folder) => withPages.has(folder)) ?? "");
}

/** `Special:` for `/wiki/Special:Search`, and `?id&do` for `/doku.php?id=start&do=edit`. */
function queryShapeOf(address: string): string {
  const path = pathOf(address);
  return (/\/([^/:]+:)/.exec(path)?.[1] ?? "") + address.slice(path.length).replace(/=[^&]*/g, "");
}

const foldersWithPages = weaklyMemoised(
  ({ addresses, pages }: Crawl) =>
    new Set(Array.from(pages.inCrawlOrder, (page) => folderOf(addresses.text(pages.address(page))))),
);
