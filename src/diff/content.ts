// Tells a change in a page's own content from one in what the site repeats. docs/collection.md gives the rules.
import { listAt } from "../cluster/matrix.js";
import type { Crawl } from "../crawl/crawl.js";
import { MAIN, MARGIN, passagesIn, PASSAGES_GROUP, UNMARKED, type Passage } from "../features/passages.js";

/** One page in the old crawl and in the new. */
export type Pair = readonly [before: number, after: number];

export type Change = "none" | "template" | "content";

/** One version of a site. */
export interface Version {
  readonly crawl: Crawl;
  readonly pages: Uint32Array;
}

/** A passage that only one version of a page has. */
interface Edit extends Passage {
  /** 0 if it was lost and 1 if gained, as in a `Pair`. */
  readonly side: number;
  /** Its place among the passages of its version. */
  readonly position: number;
  /** Equal for the first lost passage of one shape on any page, and so on. A counter then hides just one number. */
  readonly kind: string;
}

interface Edited {
  readonly pair: Pair;
  /** Those that are not yet known to be the template's. */
  edits: Edit[];
  readonly isReordered: boolean;
}

/** On more than what share of the pages an edit must be, to be the template's. Two pages are needed in any case. */
const TEMPLATE_SHARE = { [MARGIN]: 0, [UNMARKED]: 0.5, [MAIN]: 0.9 };

/** A new post is announced on a few listing pages. Text that comes or goes on this many is a section's side bar. */
const SECTION = { pages: 10, share: 0.8 };

/** So many pages show what most pages have. */
const SAMPLE = 50;

/** For each pair, what has changed. */
export function compareContent(versions: readonly Version[], pairs: readonly Pair[]): Change[] {
  const edited = new Map<Pair, Edited>();
  for (const pair of pairs) {
    const [before, after] = pair.map((page, side) => tokenOf(versions[side].crawl, page));
    if (before !== after) edited.set(pair, { pair, ...editsBetween(passagesIn(before), passagesIn(after)) });
  }
  const all = [...edited.values()];
  const differing = new Set(all.filter(({ edits }) => edits.length > 0));
  const open = (): Edited[] => all.filter(({ edits }) => edits.length > 0);
  const slots = rotatingSlots(versions, pairs, open());
  dropSiteWide(open(), pairs.length);
  for (const page of open()) page.edits = page.edits.filter((edit) => !slots(page, edit));
  dropSectionWide(versions, pairs, open());
  return pairs.map((pair) => {
    const page = edited.get(pair);
    if (!page) return "none";
    return page.edits.length > 0 || page.isReordered ? "content" : differing.has(page) ? "template" : "none";
  });
}

export function passagesOf(crawl: Crawl, page: number): Passage[] {
  return passagesIn(tokenOf(crawl, page));
}

function tokenOf({ groups }: Crawl, page: number): string {
  const group = groups.get(PASSAGES_GROUP);
  const column = group && listAt(group, page).at(0);
  return column === undefined ? "" : (group?.token(column) ?? "");
}

/** For each of some texts, how many of the pages have it. */
export function countHolders(crawl: Crawl, pages: Iterable<number>, texts: Iterable<number>): Map<number, number> {
  const holders = new Map(Array.from(texts, (text) => [text, 0]));
  for (const page of holders.size > 0 ? pages : []) {
    const held = new Set(passagesOf(crawl, page).flatMap(({ text }) => (holders.has(text) ? text : [])));
    for (const text of held) count(holders, text);
  }
  return holders;
}

function editsBetween(before: readonly Passage[], after: readonly Passage[]): Omit<Edited, "pair"> {
  const shortest = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shortest && before[start].text === after[start].text) start++;
  while (start + tail < shortest && before[before.length - 1 - tail].text === after[after.length - 1 - tail].text)
    tail++;
  const middles = [before, after].map((passages) => passages.slice(start, passages.length - tail));
  const tallies = middles.map((passages) => tally(passages.map(({ text }) => text)));

  const edits: Edit[] = [];
  const orders = middles.map((passages, side) => {
    const [others, shapes, order] = [new Map(tallies[1 - side]), new Map<number, number>(), [] as number[]];
    passages.forEach((passage, at) => {
      const { text, shape, zone } = passage;
      if (count(others, text, -1) < 0) {
        edits.push({ ...passage, side, position: start + at, kind: `${side} ${shape} ${count(shapes, shape)}` });
      } else if (zone === MAIN && tallies.every((each) => each.get(text) === 1)) order.push(text);
    });
    return order;
  });
  const isReordered = orders[0].length === orders[1].length && orders[0].some((text, at) => text !== orders[1][at]);
  return { edits, isReordered };
}

/** A new footer or side bar, and a date or token that every page has. */
function dropSiteWide(edited: readonly Edited[], pageCount: number): void {
  const pagesWith = tally(edited.flatMap(({ edits }) => edits.map(({ kind }) => kind)));
  const isOwn = ({ kind, zone }: Edit): boolean =>
    (pagesWith.get(kind) ?? 0) <= Math.max(1, TEMPLATE_SHARE[zone] * pageCount);
  for (const page of edited) page.edits = page.edits.filter(isOwn);
}

/** The very same text, outside the main content, came to or left nearly all the many pages that have it. */
function dropSectionWide(versions: readonly Version[], pairs: readonly Pair[], edited: readonly Edited[]): void {
  versions.forEach(({ crawl }, side) => {
    const isCandidate = (edit: Edit): boolean => edit.side === side && edit.zone !== MAIN;
    const pagesWith = tally(
      edited.flatMap(({ edits }) => [...new Set(edits.filter(isCandidate).map(({ text }) => text))]),
    );
    const frequent = [...pagesWith].flatMap(([text, pages]) => (pages >= SECTION.pages ? text : []));
    const holders = countHolders(
      crawl,
      pairs.map((pair) => pair[side]),
      frequent,
    );
    const isShared = ({ text }: Edit): boolean =>
      (pagesWith.get(text) ?? 0) >= SECTION.share * (holders.get(text) ?? Infinity);
    for (const page of edited) page.edits = page.edits.filter((edit) => !isCandidate(edit) || !isShared(edit));
  });
}

/**
 * Finds the boxes, such as a quotation of the day, that say something else on each page and at each visit. What most
 * pages repeat divides a page into slots. A box is a slot that changes on most pages, while their own text stays.
 */
function rotatingSlots(
  versions: readonly Version[],
  pairs: readonly Pair[],
  edited: readonly Edited[],
): (page: Edited, edit: Edit) => boolean {
  if (2 * edited.length <= pairs.length || edited.length < 3) return () => false;
  const sample = pairs.filter((_, at) => at % Math.ceil(pairs.length / SAMPLE) === 0);
  const repeated = versions.map(({ crawl }, side) => {
    const holders = tally(
      sample.flatMap((pair) => [...new Set(passagesOf(crawl, pair[side]).map(({ text }) => text))]),
    );
    return new Set([...holders].flatMap(([text, pages]) => (2 * pages > sample.length ? text : [])));
  });
  const boxesOf = (page: Edited): Map<Edit, string> =>
    new Map(
      versions.flatMap(({ crawl }, side) =>
        editsInBoxes(
          passagesOf(crawl, page.pair[side]),
          page.edits.filter((edit) => edit.side === side),
          repeated[side],
        ),
      ),
    );
  const sampled = new Set(sample);
  const pagesWith = tally(
    edited.filter(({ pair }) => sampled.has(pair)).flatMap((page) => [...new Set(boxesOf(page).values())]),
  );
  const rotating = new Set([...pagesWith].flatMap(([slot, pages]) => (2 * pages > sample.length ? slot : [])));
  const boxes = new Map(rotating.size > 0 ? edited.map((page) => [page, boxesOf(page)]) : []);
  return (page, edit) => rotating.has(boxes.get(page)?.get(edit) ?? "");
}

/** The edits in slots that keep none of the page's own text, and that are in a margin or shorter than what it keeps. */
function editsInBoxes(
  passages: readonly Passage[],
  edits: readonly Edit[],
  repeated: ReadonlySet<number>,
): [Edit, string][] {
  const editAt = new Map(edits.map((edit) => [edit.position, edit]));
  const slots = new Map<string, { edits: Edit[]; kept: number }>();
  let [anchor, kept] = [0, 0];
  passages.forEach(({ text, length, zone }, position) => {
    const edit = editAt.get(position);
    if (repeated.has(text)) {
      if (!edit) anchor = text;
      return;
    }
    const name = `${anchor} ${zone}`;
    const slot = slots.get(name) ?? { edits: [], kept: 0 };
    slots.set(name, slot);
    if (edit) slot.edits.push(edit);
    else [slot.kept, kept] = [slot.kept + length, kept + length];
  });
  return [...slots].flatMap(([name, slot]) => {
    const zone = slot.edits.at(0)?.zone;
    const isBox =
      zone === MARGIN || (zone === UNMARKED && slot.edits.reduce((sum, { length }) => sum + length, 0) < kept);
    return isBox && slot.kept === 0 ? slot.edits.map((edit): [Edit, string] => [edit, `${edit.side} ${name}`]) : [];
  });
}

function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) count(counts, key);
  return counts;
}

/** Returns the new count. */
function count<Key>(counts: Map<Key, number>, key: Key, step = 1): number {
  const total = (counts.get(key) ?? 0) + step;
  counts.set(key, total);
  return total;
}
