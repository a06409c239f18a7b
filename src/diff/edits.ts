// The passages that one page has lost, gained or reordered between two crawls.
import { soleToken, type Crawl } from "../crawl/crawl.js";
import { PASSAGES_GROUP, passagesIn, type Passage } from "../features/groups/passages.js";
import { MARGIN } from "../features/markup/zones.js";
import { countIn, tally } from "../run/collections.js";

/** Indexes into a `PagePair`, and into any list that has one thing for each crawl. */
export const [OLD, NEW] = [0, 1];

/** One page in the old crawl and in the new. */
export type PagePair = readonly [before: number, after: number];

/** A site as one crawl has it. */
export interface SiteVersion {
  readonly crawl: Crawl;
  readonly pages: Uint32Array;
}

/** A passage that a page has lost or gained, or that now follows another. */
export interface Edit extends Passage {
  /** OLD if it was lost, else NEW. */
  readonly side: number;
  /** Its index among the passages of that version. */
  readonly position: number;
  /** Equal for the very same edit on another page. */
  readonly key: string;
}

/** `repeated` has, for each version, the texts on most of its pages. A redesign reorders those, which is no edit. */
export function editsOf(
  versions: readonly SiteVersion[],
  pair: PagePair,
  repeated: readonly ReadonlySet<number>[],
): Edit[] {
  const tokens = pair.map((page, side) => tokenOf(versions[side].crawl, page));
  if (tokens[OLD] === tokens[NEW]) return [];
  const [before, after] = tokens.map(passagesIn);
  // Only what lies between a common start and a common end can have changed.
  const shortest = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shortest && before[start].text === after[start].text) start++;
  while (start + tail < shortest && before.at(-1 - tail)?.text === after.at(-1 - tail)?.text) tail++;
  const middles = [before, after].map((all) => all.slice(start, all.length - tail));
  const textCounts = middles.map((passages) => tally(passages.map(({ text }) => text)));

  const edits: Edit[] = [];
  /** The neighbours in the old version, among the passages that both have equally often. */
  const neighbours = new Map<string, number>();
  middles.forEach((passages, side) => {
    const others = new Map(textCounts[1 - side]);
    let previous = 0;
    passages.forEach(({ text, shape, length, zone }, at) => {
      const add = (key: string): number => edits.push({ text, shape, length, zone, side, position: start + at, key });
      if (countIn(others, text, -1) < 0) add(`${side} ${text}`);
      else if (textCounts[OLD].get(text) === textCounts[NEW].get(text) && !repeated.some((texts) => texts.has(text))) {
        const order = `${text} after ${previous}`;
        previous = text;
        if (countIn(neighbours, order, side === OLD ? 1 : -1) < 0 && zone !== MARGIN) add(order);
      }
    });
  });
  return edits;
}

export function passagesOf(crawl: Crawl, page: number): Passage[] {
  return passagesIn(tokenOf(crawl, page));
}

/** A page's passages as one string, which is equal for pages that show the same text. */
export function tokenOf(crawl: Crawl, page: number): string {
  return soleToken(crawl, PASSAGES_GROUP, page) ?? "";
}

/** For each of some texts, how many of the pages have it. */
export function countPagesWith(crawl: Crawl, pages: Iterable<number>, texts: Iterable<number>): Map<number, number> {
  const pageCounts = new Map(Array.from(texts, (text) => [text, 0]));
  for (const page of pageCounts.size > 0 ? pages : []) {
    const held = passagesOf(crawl, page).filter(({ text }) => pageCounts.has(text));
    for (const text of new Set(held.map((passage) => passage.text))) countIn(pageCounts, text);
  }
  return pageCounts;
}
