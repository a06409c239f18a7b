// A parked domain, an error and a bot check may all answer with status 200. They are recognised by their shape and not
// their words, so this works in any language.
import { STATUS_CODES } from "node:http";
import type { Site } from "../boundary/boundary.js";
import { lacksOriginal, NONE, soleToken, type Crawl } from "../crawl/crawl.js";
import { isEmbedded, isFragment } from "../crawl/embedded.js";
import { lookupOf } from "../crawl/lookup.js";
import { LONG_TEXT, NAMED_HOST_GROUP, TEXT_LENGTH_GROUP } from "../features/groups/signs.js";
import { listAt } from "../run/matrix.js";
import { hostnameOf, hostRootOf, pathOf } from "../url/address.js";
import { domainOf } from "../url/domain.js";

/** In characters. A notice is a few sentences, and the empty page that a script fills has a word or two. */
const [NOTICE_LENGTH, APP_SHELL_LENGTH] = [400, 10];

/**
 * A notice may link to a help page or two. With more links on its host, it is the home page of a site that was not
 * crawled.
 */
const FEW_LINKS = 2;

/** No server that has a site answers these with a page. */
const NEVER_PAGES = ["favicon.ico", "robots.txt"];

/** What the seed's page looks like, where it leads to no other page of its site. */
interface DeadEnd {
  title: string;
  /** Of its text, up to `LONG_TEXT`. */
  length: number;
  /** It has more than a logo to show. */
  hasFiles: boolean;
  /** It links to more than a few uncaptured pages on its host, or its site has more than a few other pages. */
  hasMorePages: boolean;
  /** Its title or its text has its own domain's name, as in "club.example is for sale". */
  namesDomain: boolean;
  /** Its server gives it for other addresses too. */
  isCatchAll: boolean;
}

/** The first that fits names the page. */
const KINDS: [name: string, fits: (page: DeadEnd) => boolean][] = [
  [
    "one page that answers for any address, as a parked domain has",
    ({ isCatchAll, hasFiles, length, namesDomain }) => isCatchAll && (namesDomain || (!hasFiles && length < LONG_TEXT)),
  ],
  [
    "a page about the domain's own name, as a parked or blocked domain has",
    ({ namesDomain, hasFiles, length }) => namesDomain && !hasFiles && length < LONG_TEXT,
  ],
  ["an error page", ({ title, length }) => namesError(title) && length < LONG_TEXT],
  [
    "a short notice that leads nowhere, as an error page or a bot check does",
    ({ length, hasFiles, hasMorePages }) => length < NOTICE_LENGTH && !hasFiles && !hasMorePages,
  ],
];

/** The seed's page is only a placeholder: a parked domain, an error or a bot check. */
export function noSite(crawl: Crawl, site: Site): string | undefined {
  const page = deadEndOf(crawl, site);
  const kind = page && KINDS.find(([, fits]) => fits(page));
  if (!kind) return undefined;
  const title = page.title && ` Its title is "${page.title.slice(0, 100)}".`;
  return `The seed ${site.seed.url} gives no site, but ${kind[0]}.${title}`;
}

/** A few sentences with next to no links, where a site's pages have a menu. */
export function isNotice(crawl: Crawl, page: number): boolean {
  const { pages, addresses } = crawl;
  const length = textLength(crawl, page);
  const isShort = length > APP_SHELL_LENGTH && length < NOTICE_LENGTH;
  return isShort && listAt(crawl.links, page).length === 0 && addresses.links(pages.address(page)).length <= FEW_LINKS;
}

/** Describes the seed's page, unless it leads on into a site or cannot be judged. */
function deadEndOf(crawl: Crawl, { seed, detected }: Site): DeadEnd | undefined {
  const { addresses, pages } = crawl;
  const address = pages.address(seed.page);
  // `--all-sites` makes a site of an embedded player or map.
  if (lacksOriginal(crawl, pages.capture(seed.page)) || isEmbedded(crawl, address)) return undefined;
  const root = hostRootOf(addresses.text(address));
  const isOnHost = (other: number): boolean => hostRootOf(addresses.text(other)) === root;
  const isCopy = (page: number): boolean => page !== NONE && isCopyOf(crawl, page, seed.page);
  const isNextPage = (page: number): boolean => !isCopy(page) && !isFragment(crawl, pages.address(page));
  const inside = new Set(detected.inside);
  const linked = listAt(crawl.links, seed.page).filter((page) => inside.has(page));
  const title = pages.title(seed.page) ?? "";
  const domains = [seed.address, address].map((each) => domainOf(hostnameOf(addresses.text(each))));
  const isInTitle = domains.some((domain) => title.toLowerCase().includes(domain));
  // A parking page may lead to its terms, and to more short pages under the same title.
  const isParking = (page: number): boolean =>
    isInTitle && pages.title(page) === title && textLength(crawl, page) < NOTICE_LENGTH;
  const next = linked.filter((page) => isNextPage(page) && !isParking(page));
  const leadsOn =
    next.length > (isParking(seed.page) ? 1 : 0) || next.some((page) => listAt(crawl.links, page).length > 1);
  if (leadsOn || isApplication(crawl, seed.page, isOnHost)) return undefined;

  const links = [...addresses.links(address)].filter((link) => link !== address);
  const uncaptured = links.filter((link) => isOnHost(link) && addresses.page(addresses.landing(link)) === NONE);
  const probes = NEVER_PAGES.map((name) => addresses.find(`http://${root}${name}`)).filter((file) => file !== NONE);
  return {
    title,
    length: textLength(crawl, seed.page),
    hasFiles: countFiles(crawl, [...links, ...addresses.assets(address)].filter(isOnHost)) > 1,
    hasMorePages: uncaptured.length > FEW_LINKS || detected.inside.filter(isNextPage).length > FEW_LINKS,
    namesDomain: isInTitle || soleToken(crawl, NAMED_HOST_GROUP, seed.page) !== undefined,
    isCatchAll: linked.filter(isCopy).length > FEW_LINKS || probes.some((file) => isCopy(addresses.page(file))),
  };
}

/**
 * Whether the server gave the page `first` again. It has the same bytes; or the same title and about as much text, at
 * an address such as `/?q=loans` or `/robots.txt`, where no other page is to be expected.
 */
function isCopyOf(crawl: Crawl, page: number, first: number): boolean {
  const { addresses, pages, records } = crawl;
  const [digest, firstDigest] = [page, first].map((each) => records.digest(pages.capture(each)));
  if (page === first || (digest !== "" && digest === firstDigest)) return true;
  const [length, firstLength] = [textLength(crawl, page), textLength(crawl, first)];
  const address = addresses.text(pages.address(page));
  const isSearch = pathOf(address) === pathOf(addresses.text(pages.address(first))) && length < LONG_TEXT;
  const isAlike = pages.title(page) === pages.title(first) && Math.abs(length - firstLength) <= firstLength / 10;
  return isAlike && (isSearch || NEVER_PAGES.some((name) => address === hostRootOf(address) + name));
}

/** "503 Service Unavailable" and "Error 503" do, and "Studio 404" does not. */
function namesError(title: string): boolean {
  const status = /\b[45]\d\d\b/.exec(title)?.[0];
  const words = status === undefined ? [] : ["error", STATUS_CODES[status] ?? "error"];
  return words.some((word) => title.toLowerCase().includes(word.toLowerCase()));
}

function textLength(crawl: Crawl, page: number): number {
  return Number(soleToken(crawl, TEXT_LENGTH_GROUP, page) ?? LONG_TEXT);
}

/**
 * A single-page application: an empty page that a script on its host fills. Its server also answers any address with
 * it.
 */
function isApplication(crawl: Crawl, page: number, isOnHost: (address: number) => boolean): boolean {
  const { addresses, pages, records } = crawl;
  const isScript = (asset: number): boolean =>
    addresses.records(asset).some((record) => records.mime(record).includes("script"));
  const scripts = addresses.assets(pages.address(page)).filter(isScript);
  return textLength(crawl, page) <= APP_SHELL_LENGTH && pages.title(page) !== null && scripts.some(isOnHost);
}

/** Pictures, recordings and documents: what a one-page site has to show. */
function countFiles(crawl: Crawl, among: readonly number[]): number {
  const { addresses, records } = crawl;
  const isShown = (record: number): boolean =>
    records.kind(record) === undefined &&
    /^(?:image|audio|video|application)\/(?!.*(?:icon|font))/.test(records.mime(record));
  return new Set(among.filter((file) => lookupOf(crawl).succeeded(file) && addresses.records(file).some(isShown))).size;
}
