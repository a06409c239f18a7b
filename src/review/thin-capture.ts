import type { Site } from "../boundary/site.js";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { lookupOf } from "../crawl/lookup.js";
import { counted } from "../run/wording.js";
import { folderOf, foldersOf, pathOf } from "../url/folders.js";

/** Every site has a few links that a crawler passes over, such as to its log-in page. */
const FEWEST_MISSING = 5;

/** A captured menu on every page can outnumber the other links. So many missing pages for each captured one still tell. */
const FAR_MORE = 4;

const FILE_NAME = /\.(?!s?html?$|php$|aspx?$|jsp$|cfm$|cgi$|pl$|do$)[a-z][a-z\d]{1,4}$/i;

const pageFolders = new WeakMap<Crawl, Set<string>>();

/** Says so if most of the site's links to its own pages lead to none that was captured. */
export function thinCapture(crawl: Crawl, { seed, boundary, overrides }: Site): string | undefined {
  const { addresses, pages } = crawl;
  // `--first` left pages out on purpose.
  if (crawl.cutFrom) return undefined;
  const own = Array.from(boundary.inside, (page) => pages.address(page));
  const linkCounts = new Map<number, number>();
  for (const address of own) {
    for (const link of addresses.links(address).map((each) => addresses.landing(each))) {
      if (link !== address) linkCounts.set(link, (linkCounts.get(link) ?? 0) + 1);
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
  return addresses.records(lookupOf(crawl).target(address)).every((record) => isRefusal(records.status(record)));
}

/**
 * Whether an address looks like one of the site's pages. It lies in a folder whose nearest pages are the site's, and
 * has no parameters or namespace but those of its pages: a wiki links each page to a dozen actions and special pages,
 * which crawls leave out.
 */
function ownPageTest(crawl: Crawl, own: readonly number[]): (address: string) => boolean {
  const texts = own.map((address) => crawl.addresses.text(address));
  const folders = new Set(texts.map(folderOf));
  const kinds = new Set(texts.map(kindOf));
  const inhabited = foldersWithPages(crawl);
  return (address) =>
    !FILE_NAME.test(pathOf(address)) &&
    (own.length === 1 || kindOf(address) === "" || kinds.has(kindOf(address))) &&
    folders.has(foldersOf(address).findLast((folder) => inhabited.has(folder)) ?? "");
}

/** `Special:` for `/wiki/Special:Search`, and `?id&do` for `/doku.php?id=start&do=edit`. */
function kindOf(address: string): string {
  const path = pathOf(address);
  return (/\/([^/:]+:)/.exec(path)?.[1] ?? "") + address.slice(path.length).replace(/=[^&]*/g, "");
}

function foldersWithPages(crawl: Crawl): Set<string> {
  const { addresses, pages } = crawl;
  const folders =
    pageFolders.get(crawl) ??
    new Set(Array.from(pages.inCrawlOrder, (page) => folderOf(addresses.text(pages.address(page)))));
  pageFolders.set(crawl, folders);
  return folders;
}
