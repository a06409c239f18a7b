import { distance } from "fastest-levenshtein";
import { NONE, type Crawl } from "../crawl/crawl.js";
import { describeWindow } from "../crawl/window.js";
import { firstWhere } from "../run/collections.js";
import { SitecarveError } from "../run/errors.js";
import type { Warn } from "../run/run.js";
import { addressOf, withoutWww } from "../url/address.js";
import type { Seed } from "./boundary.js";

const SUGGESTIONS = 3;

/** Suggestions come from this many pages on either side in order of address, so a dead seed costs little. */
const NEIGHBOURS = 1000;

/** Finds the page that a seed lands on, or throws an error that says why there is none. */
export function locateSeed(crawl: Crawl, url: string): Seed {
  const { addresses, records } = crawl;
  const address = findAddress(crawl, url);
  if (address === NONE) {
    const typed = addresses.find(withScheme(url.trim()));
    if (crawl.window && typed !== NONE && addresses.outsideWindow(typed).length > 0) {
      throw new SitecarveError("seed-not-found", `The seed ${url} has no capture ${describeWindow(crawl.window)}.`);
    }
    const nearest = nearestPages(crawl, url).join(", ");
    throw new SitecarveError("seed-not-found", `The seed ${url} is not in the crawl. The nearest pages are ${nearest}`);
  }
  const landing = addresses.landing(address);
  const page = addresses.page(landing);
  if (page !== NONE) return { url, address, page };

  if (addresses.redirects(landing).length > 0) {
    throw new SitecarveError(
      "seed-not-a-page",
      `The seed ${url} leads to no HTML page: its redirects form a loop or do not end. Name a page of the site as the seed.`,
    );
  }
  const subject = landing === address ? "it" : `it redirects to ${addresses.url(landing)}, which`;
  const answer = addresses.records(landing).find((record) => records.status(record) > 0);
  const fate =
    answer === undefined
      ? "has no answer in the crawl"
      : `was captured with status ${records.status(answer)} and type ${records.mime(answer) || "unknown"}`;
  throw new SitecarveError(
    "seed-not-a-page",
    `The seed ${url} leads to no HTML page: ${subject} ${fate}. Name a page of the site as the seed.`,
  );
}

/** The captured address that a person means, who may have left out the scheme or the closing slash. */
export function findAddress({ addresses }: Crawl, typed: string): number {
  const url = withScheme(typed.trim());
  const captured = [url, `${url}/`]
    .map((spelling) => addresses.find(spelling))
    .find((address) => address !== NONE && addresses.records(address).length > 0);
  return captured ?? NONE;
}

/** A redirect that only changes the scheme, `www.` or the closing slash is no move. */
export function warnIfMoved(crawl: Crawl, seed: Seed, warn: Warn): void {
  const plainAddress = (url: string): string => withoutWww(addressOf(url)).replace(/\/$/, "");
  const landing = crawl.pages.url(seed.page);
  if (plainAddress(landing) === plainAddress(crawl.addresses.url(seed.address))) return;
  const message = `The seed ${seed.url} has moved to ${landing}; its site is found from there.`;
  warn({ code: "seed-moved", message, seed: seed.url });
}

function withScheme(url: string): string {
  return /^[a-z][a-z\d+.-]*:(?!\d)/i.test(url) ? url : `http://${url}`;
}

/** The URLs of the pages that are spelled most like it. */
function nearestPages({ pages }: Crawl, url: string): string[] {
  const wanted = addressOf(withScheme(url));
  const position = firstWhere(0, pages.count, (page) => addressOf(pages.url(page)) >= wanted);
  const [first, end] = [Math.max(0, position - NEIGHBOURS), Math.min(pages.count, position + NEIGHBOURS)];
  return Array.from({ length: end - first }, (_, index) => pages.url(first + index))
    .map((pageUrl) => ({ pageUrl, edits: distance(wanted, addressOf(pageUrl)) }))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, SUGGESTIONS)
    .map(({ pageUrl }) => pageUrl);
}
