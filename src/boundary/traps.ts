import type { Crawl } from "../crawl/crawl.js";
import { addTo, most, tally } from "../run/collections.js";
import { listAt } from "../run/matrix.js";
import { pathOf } from "../url/address.js";

export type TrapKind = "calendar" | "repeating path" | "flood";

/** Pages that a server can make without end, and that a crawler went on asking for. */
export interface Trap {
  /** The addresses, with `*` for each part that varies. */
  readonly pattern: string;
  readonly kind: TrapKind;
  readonly count: number;
  /** The URL of one of the pages. */
  readonly example: string;
  /** Ascending. */
  readonly pages: readonly number[];
}

/** Fewer pages than this do no harm. One repeating path shows a broken link, which goes on as long as it is followed. */
const FEWEST_PAGES: Record<TrapKind, number> = { "repeating path": 1, calendar: 50, flood: 100 };

/** Real pages have titles of their own. A trap has this many pages to a title, once the dates are taken out. */
const PAGES_PER_TITLE = 4;

/** A path is a loop if up to `MAX_PERIOD` segments occur `REPEATS` times in a row. */
const MAX_PERIOD = 4;
const REPEATS = 3;

const DATE = /(?<!\d)(?:19|2[01])\d\d(?:[-/_.]?(?:0[1-9]|1[0-2])(?:[-/_.]?[0-3]\d)?|[-/_.]\d)(?!\d)/;
const DATE_WORD = /calendar|[?&;](?:month|year|week|day|date)=|=(?:19|2[01])\d\d&/i;

/** The likely traps among some pages, the largest first. It only names them, and changes no boundary. */
export function findTraps(crawl: Crawl, pages: Uint32Array): Trap[] {
  const loops = new Map<string, number[]>();
  const series = new Map<string, number[]>();
  for (const page of pages) {
    const address = crawl.addresses.text(crawl.pages.address(page));
    const loop = loopOf(address);
    if (loop === undefined) addTo(series, shapeOf(address), page);
    else addTo(loops, loop, page);
  }

  const traps: Trap[] = [];
  const consider = (pattern: string, kind: TrapKind, members: number[]): void => {
    if (members.length < FEWEST_PAGES[kind] || (kind !== "repeating path" && !haveFewTitles(crawl, members))) return;
    traps.push({ pattern, kind, count: members.length, example: crawl.pages.url(members[0]), pages: members });
  };
  for (const [pattern, members] of loops) consider(pattern, "repeating path", members);
  for (const [pattern, members] of series) {
    const dated = members.every((page) => [DATE, DATE_WORD].some((sign) => sign.test(crawl.pages.url(page))));
    consider(pattern, dated ? "calendar" : "flood", members);
  }
  return withoutRealSeries(crawl, traps).sort((a, b) => b.count - a.count);
}

/**
 * Only a trap's own pages link into it. Real articles that share a title are linked from the site's lists, and a real
 * archive of a month leads to that month's own posts. Links between traps do not count, since a calendar's months link
 * to its days.
 */
function withoutRealSeries({ links, pages: { count } }: Crawl, traps: Trap[]): Trap[] {
  if (traps.every(({ kind }) => kind === "repeating path")) return traps;
  const isSuspect = new Uint8Array(count);
  for (const { pages } of traps) for (const page of pages) isSuspect[page] = 1;
  const isOutside = (page: number): boolean => !isSuspect[page];
  const isLinkedFromOutside = new Uint8Array(count);
  for (let page = 0; page < count; page++)
    if (isOutside(page)) for (const target of listAt(links, page)) isLinkedFromOutside[target] = 1;
  return traps.filter(({ kind, pages }) => {
    const linksOut = tally(
      kind === "calendar" ? pages.flatMap((page) => [...listAt(links, page).filter(isOutside)]) : [],
    );
    const isReal = (page: number): boolean =>
      isLinkedFromOutside[page] === 1 ||
      (kind === "calendar" && listAt(links, page).some((target) => linksOut.get(target) === 1));
    return kind === "repeating path" || !most(pages, isReal);
  });
}

/**
 * The pattern of a path that repeats, up to the end of its second round: `club.example/a/b/a/b/a/b/c` is cut after
 * `/a/b/a/b/`.
 */
function loopOf(address: string): string | undefined {
  const segments = pathOf(address).split("/");
  for (let period = 1; period <= MAX_PERIOD; period++) {
    let run = 0;
    for (let at = 1 + period; at < segments.length; at++) {
      // Numbers repeat by chance, as in /01/01/01/.
      run = segments[at] === segments[at - period] && /\D/.test(segments[at]) ? run + 1 : 0;
      if (run === (REPEATS - 1) * period) return `${segments.slice(0, at + 1 - period).join("/")}/*`;
    }
  }
  return undefined;
}

/** An address with a star for each number and each value in its query. */
function shapeOf(address: string): string {
  return address.replace(/\/.*/, (rest) => rest.replace(/=[^&;]*/g, "=*").replace(/\d+/g, "*"));
}

function haveFewTitles({ pages }: Crawl, members: readonly number[]): boolean {
  const undated = (page: number): string => (pages.title(page) ?? "").replace(/\d+/g, "");
  // The names of the months, in whatever language, still leave a dozen titles.
  const titles = new Set(members.map(undated)).size;
  return titles * PAGES_PER_TITLE <= members.length;
}
