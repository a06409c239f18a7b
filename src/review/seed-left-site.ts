import type { Seed, Site } from "../boundary/boundary.js";
import { NONE, pageReached, type Crawl } from "../crawl/crawl.js";
import { counted } from "../run/wording.js";
import { folderOf, foldersOf, hostOf, hostRootOf } from "../url/address.js";

/** The seed redirects into another site, as a closed department's does to its university. */
export function seedLeftSite(crawl: Crawl, site: Site, seeds: readonly Seed[]): string | undefined {
  const { seed, boundary } = site;
  const { pages } = crawl;
  const landing = pageReached(crawl, pages.address(seed.page));
  if (staysUnder(plainAddress(crawl, seed.address), plainAddress(crawl, pages.address(landing)))) return undefined;
  const where = whereItLands(crawl, site, seeds, landing);
  if (where === undefined) return undefined;
  const result = `The result has ${counted(boundary.inside.length, "page")}`;
  return `The seed ${seed.url} redirects to ${pages.url(landing)}, ${where}. ${result}: retire the seed, or give its new address.`;
}

/** Describes the other site for the message, or gives undefined if the seed's own site has merely moved. */
function whereItLands(
  crawl: Crawl,
  { seed, boundary }: Site,
  seeds: readonly Seed[],
  landing: number,
): string | undefined {
  if (boundary.isOnPlatform) return "an inner page of another owner's site";
  const [from, to] = [seed.address, crawl.pages.address(landing)].map((address) => plainAddress(crawl, address));
  const inside = new Set(boundary.inside);
  const isTop = !hasPageAbove(crawl, landing, inside);
  const isBeside = (page: number): boolean =>
    folderOf(plainAddress(crawl, crawl.pages.address(page))) === folderOf(from);
  // /club/old.html may redirect to /club/news/new.html, within one site.
  if (!isTop && isFileLike(from) && boundary.inside.some(isBeside)) return undefined;
  const owner = seeds.find(
    ({ address, page }) =>
      address !== seed.address &&
      inside.has(page) &&
      staysUnder(plainAddress(crawl, address), plainAddress(crawl, crawl.pages.address(page))),
  );
  if (owner) return `in the site of the seed ${owner.url}`;
  if (isTop) return liesAbove(to, from) ? "the home page of the site above it" : undefined;
  // If `old.example/about` leads to `new.example/about`, the whole site has moved.
  const path = from.slice(hostRootOf(from).length - 1);
  return path !== "/" && to.endsWith(path) && hostOf(to) !== hostOf(from)
    ? undefined
    : "an inner page of a larger site";
}

/** An address without the parts that vary within one home page: `www.club.example/home` becomes `club.example/`. */
function plainAddress({ addresses }: Crawl, address: number): string {
  return addresses
    .text(address)
    .replace(/^(?:www\d*|web|m)\./, "")
    .replace(/\/(?:home|index|main|start|welcome|[a-z]{2}-[a-z]{2}|en)(?:\/|\.\w+)?$/i, "/");
}

/** As from `/club` to `/club/`, or from `/` to `/wiki/Main_Page`. */
function staysUnder(from: string, to: string): boolean {
  return `${to}/`.startsWith(from.replace(/\/?$/, "/")) || to.startsWith(`${from}?`);
}

/** Whether it ends in a query or an extension, and so names one page and not a folder. */
function isFileLike(address: string): boolean {
  return /\?|\.\w{2,5}$/.test(address.slice(hostRootOf(address).length));
}

/** In a folder above it, or at the top of a domain above its host. */
function liesAbove(to: string, from: string): boolean {
  return from.startsWith(folderOf(to)) || hostOf(from).endsWith(`.${hostOf(to)}`);
}

/** Whether the site has the front page of a folder above the page, other than one that only refreshes to another. */
function hasPageAbove({ addresses, pages }: Crawl, page: number, inside: ReadonlySet<number>): boolean {
  return foldersOf(addresses.text(pages.address(page))).some((folder) => {
    const address = addresses.find(`http://${folder}`);
    const front = address === NONE ? NONE : addresses.page(addresses.landing(address));
    return front !== page && inside.has(front) && pages.refresh(front) === NONE;
  });
}
