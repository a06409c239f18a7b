// A parked domain, an error and a bot check all answer with status 200. They are told by their shape, in any language.
import type { Site } from "../boundary/site.js";
import { listAt } from "../cluster/matrix.js";
import { lacksOriginal, NONE, type Crawl } from "../crawl/crawl.js";
import { isEmbedded, isFragment } from "../crawl/embedded.js";
import { lookupOf } from "../crawl/lookup.js";
import { LONG_TEXT, TEXT_LENGTH_GROUP } from "../features/signs/text-length.js";
import { domainOf } from "../url/domain.js";
import { hostnameOf, hostOf, rootOf } from "../url/folders.js";

/** Characters. A notice is a few sentences, and the shell that a script fills has a word or two. */
const [NOTICE, SHELL] = [400, 30];

/** A notice may link to a help page or two. With more links of its own, it is the front of a site that was not crawled. */
const FEW_LINKS = 2;

/** No server that has a site answers these with a page. */
const NEVER_PAGES = ["favicon.ico", "robots.txt"];

const ERROR_STATUS = /^\W*(?:\w+\W+){0,2}(?:40[0-4]|410|429|5[02][0-4])\b/;

/** Says so if the seed's page only stands in for a site. */
export function noSite(crawl: Crawl, site: Site): string | undefined {
  const shape = shapeOf(crawl, site);
  if (shape === undefined) return undefined;
  const title = crawl.pages.title(site.seed.page);
  return `The seed ${site.seed.url} gives no site, but ${shape}.${title === null ? "" : ` Its title is "${title.slice(0, 100)}".`}`;
}

function shapeOf(crawl: Crawl, { seed, detected }: Site): string | undefined {
  const { addresses, pages } = crawl;
  const { page } = seed;
  const [title, length] = [pages.title(page), textLength(crawl, page)];
  if (lacksOriginal(crawl, pages.capture(page)) || length >= LONG_TEXT) return undefined;
  // `--all-sites` makes a site of an embedded player or map.
  if (isEmbedded(crawl, pages.address(page))) return undefined;
  const isLikeSeed = (other: number): boolean =>
    pages.title(other) === title && Math.abs(textLength(crawl, other) - length) <= length / 4;
  const isNextPage = (other: number): boolean => !isLikeSeed(other) && !isFragment(crawl, pages.address(other));
  const address = pages.address(page);
  const host = hostOf(addresses.text(address));
  const isOwn = (other: number): boolean => hostOf(addresses.text(other)) === host;

  const inside = new Set(detected.inside);
  const next = [...listAt(crawl.links, page)].filter((other) => inside.has(other));
  const domains = [seed.address, address].map((each) => domainOf(hostnameOf(addresses.text(each))));
  const namesDomain = (each: number): boolean =>
    domains.some((domain) => pages.title(each)?.toLowerCase().includes(domain));
  const answersAnything = NEVER_PAGES.some((name) => {
    const file = addresses.find(`http://${rootOf(addresses.text(address))}${name}`);
    return file !== NONE && addresses.page(file) !== NONE && isLikeSeed(addresses.page(file));
  });
  if (next.some(isNextPage) || isApplication(crawl, page, isOwn)) return undefined;

  const links = [...addresses.links(address)].filter((link) => link !== address);
  const hasFiles = countFiles(crawl, [...links, ...addresses.assets(address)].filter(isOwn)) > 1;
  if (answersAnything) return "one page that answers for any address, as a parked domain has";
  if (namesDomain(page) && !hasFiles && (links.length > 0 || length < NOTICE)) {
    return "a page about the domain's own name, as a parked domain has";
  }
  if (ERROR_STATUS.test(title ?? "")) return "an error page";
  if (length >= NOTICE || hasFiles || next.some((other) => !isFragment(crawl, pages.address(other)))) return undefined;
  if (links.filter(isOwn).length > FEW_LINKS || [...inside].filter(isNextPage).length > FEW_LINKS) return undefined;
  return "a short notice that leads nowhere, as an error page or a bot check does";
}

function textLength({ groups }: Crawl, page: number): number {
  const lengths = groups.get(TEXT_LENGTH_GROUP);
  const token = lengths && listAt(lengths, page).at(0);
  return token === undefined ? LONG_TEXT : Number(lengths?.token(token));
}

/** An empty page that a script of its own fills. Its server too answers any address with that page. */
function isApplication(crawl: Crawl, page: number, isOwn: (address: number) => boolean): boolean {
  const { addresses, pages, records } = crawl;
  const isScript = (asset: number): boolean =>
    addresses.records(asset).some((record) => records.mime(record).includes("script"));
  const scripts = addresses.assets(pages.address(page)).filter(isScript);
  return textLength(crawl, page) <= SHELL && pages.title(page) !== null && scripts.some(isOwn);
}

/** Pictures, recordings and documents: what a one-page site has to show. */
function countFiles(crawl: Crawl, among: readonly number[]): number {
  const { addresses, records } = crawl;
  const isShown = (record: number): boolean =>
    records.kind(record) === undefined &&
    /^(?:image|audio|video|application)\/(?!.*(?:icon|font))/.test(records.mime(record));
  return new Set(among.filter((file) => lookupOf(crawl).succeeded(file) && addresses.records(file).some(isShown))).size;
}
