// Tells a change in a page's own content from one in the template. docs/collection.md gives the rules.
import type { Passage } from "../features/passages.js";
import { MAIN, MARGIN, UNMARKED } from "../features/zones.js";
import { countIn, entryOf, tally } from "../run/collections.js";
import { countHolders, editsOf, NEW, OLD, passagesOf, type Edit, type Pair, type Version } from "./edits.js";

export type Change = "none" | "template" | "content";

interface EditedPage {
  readonly pair: Pair;
  readonly edits: readonly Edit[];
}

/** What the rules know of a site. */
interface Comparison {
  readonly versions: readonly Version[];
  readonly pairs: readonly Pair[];
  readonly edited: readonly EditedPage[];
  /** Some of the pairs, evenly spread, and for each version the texts that most of those have. */
  readonly sample: readonly Pair[];
  readonly repeated: readonly ReadonlySet<number>[];
}

/** Whether an edit is the template's. */
type Rule = (edit: Edit, page: EditedPage) => boolean;

/** On more than what share of the pages an edit must be, by its zone: the very same, or alike but for its numbers. */
const SITE_WIDE = {
  same: { [MARGIN]: 0, [UNMARKED]: 0.5, [MAIN]: 0.9 },
  alike: { [MARGIN]: 0.5, [UNMARKED]: 0.9, [MAIN]: 0.9 },
};

/** A new post is announced on a few listing pages. Text that is replaced on this many is a section's side bar. */
const SECTION = { pages: 10, share: 0.8 };

/** So many pages show what most pages have. */
const SAMPLE = 50;

/** For each pair, what has changed. */
export function compareContent(versions: readonly Version[], pairs: readonly Pair[]): Change[] {
  const sample = pairs.filter((_, at) => at % Math.ceil(pairs.length / SAMPLE) === 0);
  const repeated = versions.map(({ crawl }, side) =>
    onMostPages(sample, (pair) => passagesOf(crawl, pair[side]).map(({ text }) => text)),
  );
  const all = pairs.map((pair): EditedPage => ({ pair, edits: editsOf(versions, pair, repeated) }));
  const edited = all.filter(({ edits }) => edits.length > 0);
  // Each rule sees only what those before it leave open, which on most sites is little.
  let open = edited;
  for (const ruleFor of [siteWide, rotatingBoxes, sectionWide]) {
    const isTemplate = ruleFor({ versions, pairs, edited, sample, repeated }, open);
    open = open
      .map((page) => ({ pair: page.pair, edits: page.edits.filter((edit) => !isTemplate(edit, page)) }))
      .filter(({ edits }) => edits.length > 0);
  }
  const changed = new Set(open.map(({ pair }) => pair));
  return all.map(({ pair, edits }) => (changed.has(pair) ? "content" : edits.length > 0 ? "template" : "none"));
}

/** A new footer or side bar, and a date or token that every page has. One page alone has only its markup to go by. */
function siteWide({ pairs }: Comparison, open: readonly EditedPage[]): Rule {
  if (pairs.length === 1) return ({ zone }) => zone === MARGIN;
  const isOver = (pages: number | undefined, share: number): boolean =>
    (pages ?? 0) > Math.max(1, share * pairs.length);
  const same = countPages(open, ({ edits }) => edits.map(({ key }) => key));
  const isSame = ({ key, zone }: Edit): boolean => isOver(same.get(key), SITE_WIDE.same[zone]);
  // Alike edits are numbered in each page, the template's first, so that a hit counter hides just one number.
  const numbered = ({ edits }: EditedPage): Map<Edit, string> => {
    const shapes = new Map<string, number>();
    const inOrder = [...edits.filter(isSame), ...edits.filter((edit) => !isSame(edit))];
    const kindOf = ({ side, shape }: Edit): string => `${side} ${shape}`;
    return new Map(inOrder.map((edit) => [edit, `${kindOf(edit)} ${countIn(shapes, kindOf(edit))}`]));
  };
  const kinds = new Map(open.map((page) => [page, numbered(page)]));
  const alike = countPages([...kinds.values()], (each) => [...each.values()]);
  return (edit, page) =>
    isSame(edit) || isOver(alike.get(kinds.get(page)?.get(edit) ?? ""), SITE_WIDE.alike[edit.zone]);
}

/** One text took the place of another on nearly all the many pages that had it. "Cancelled" on ten events replaces none. */
function sectionWide({ versions, pairs }: Comparison, open: readonly EditedPage[]): Rule {
  const shared = versions.map(({ crawl }, side) => {
    const isCandidate = (edit: Edit): boolean => edit.side === side && edit.zone !== MAIN;
    const edited = countPages(open, ({ edits }) => edits.filter(isCandidate).map(({ text }) => text));
    const frequent = [...edited].flatMap(([text, pages]) => (pages >= SECTION.pages ? text : []));
    const holders = countHolders(
      crawl,
      pairs.map((pair) => pair[side]),
      frequent,
    );
    return new Set(frequent.filter((text) => (edited.get(text) ?? 0) >= SECTION.share * (holders.get(text) ?? 0)));
  });
  const isShared = ({ side, text, zone }: Edit): boolean => zone !== MAIN && shared[side].has(text);
  const hasReplacement = ({ edits }: EditedPage): boolean =>
    [OLD, NEW].every((side) => edits.some((edit) => edit.side === side && isShared(edit)));
  const replaced = new Set(open.filter(hasReplacement));
  return (edit, page) => replaced.has(page) && isShared(edit);
}

/**
 * A box says something else on each page and at each visit. What most pages repeat divides a page into slots: after
 * the menu comes the page's own text, and after the heading "Quotation" a slot that has nothing of the page's own.
 * If that slot changes on most pages, it is a box.
 */
function rotatingBoxes({ versions, pairs, edited, sample, repeated }: Comparison, open: readonly EditedPage[]): Rule {
  if (open.length === 0 || edited.length < 3 || 2 * edited.length <= pairs.length) return () => false;
  const editsAt = new Map(edited.map(({ pair, edits }) => [pair, edits]));
  const slotsOf = (pair: Pair): Map<Edit, string> =>
    new Map(
      versions.flatMap(({ crawl }, side) => {
        const edits = editsAt.get(pair)?.filter((edit) => edit.side === side) ?? [];
        return editsInBareSlots(passagesOf(crawl, pair[side]), edits, repeated[side]);
      }),
    );
  const boxes = onMostPages(sample, (pair) => [...slotsOf(pair).values()]);
  const slots = new Map(boxes.size > 0 ? open.map(({ pair }) => [pair, slotsOf(pair)]) : []);
  return (edit, { pair }) => boxes.has(slots.get(pair)?.get(edit) ?? "");
}

/** The edits in slots that keep none of the page's own text, and that are in a margin or shorter than what it keeps. */
function editsInBareSlots(
  passages: readonly Passage[],
  edits: readonly Edit[],
  repeated: ReadonlySet<number>,
): [edit: Edit, slot: string][] {
  const editAt = new Map(edits.map((edit) => [edit.position, edit]));
  const slots = new Map<string, { edits: Edit[]; kept: number }>();
  let [anchor, kept] = [0, 0];
  passages.forEach(({ text, length, zone }, position) => {
    const edit = editAt.get(position);
    if (repeated.has(text)) {
      if (!edit) anchor = text;
      return;
    }
    const slot = entryOf(slots, `${anchor} ${zone}`, () => ({ edits: [], kept: 0 }));
    if (edit) slot.edits.push(edit);
    else [slot.kept, kept] = [slot.kept + length, kept + length];
  });
  return [...slots].flatMap(([name, slot]) => {
    const zone = slot.edits.at(0)?.zone;
    const length = slot.edits.reduce((sum, edit) => sum + edit.length, 0);
    const isBare = slot.kept === 0 && (zone === MARGIN || (zone === UNMARKED && length < kept));
    return isBare ? slot.edits.map((edit): [Edit, string] => [edit, `${edit.side} ${name}`]) : [];
  });
}

/** The keys that most of the pages have, and two at least. */
function onMostPages<Key>(pages: readonly Pair[], keysOf: (page: Pair) => Key[]): Set<Key> {
  const counts = [...countPages(pages, keysOf)];
  return new Set(counts.filter(([, count]) => count > Math.max(1, pages.length / 2)).map(([key]) => key));
}

/** For each key, how many of the pages have it. */
function countPages<Page, Key>(pages: readonly Page[], keysOf: (page: Page) => Key[]): Map<Key, number> {
  return tally(pages.flatMap((page) => [...new Set(keysOf(page))]));
}
