// Tells a change in a page's own content from one in the template. docs/collection.md gives the rules.
import type { Passage } from "../features/groups/passages.js";
import { MAIN, MARGIN, UNMARKED } from "../features/markup/zones.js";
import { countIn, entryOf, tally } from "../run/collections.js";
import { countPagesWith, editsOf, NEW, OLD, passagesOf, type Edit, type PagePair, type SiteVersion } from "./edits.js";

export type ContentChange = "none" | "template" | "content";

interface EditedPage {
  readonly pair: PagePair;
  readonly edits: readonly Edit[];
}

/** A site's pages in both crawls, and their edits. */
interface SiteEdits {
  readonly versions: readonly SiteVersion[];
  readonly pairs: readonly PagePair[];
  readonly edited: readonly EditedPage[];
  /** Some of the pairs, evenly spread, and for each version the texts that most of those have. */
  readonly sample: readonly PagePair[];
  readonly repeated: readonly ReadonlySet<number>[];
}

/** Whether an edit is a change in the template. */
type TemplateTest = (edit: Edit, page: EditedPage) => boolean;

/**
 * An edit is the template's if it is on more than this share of the pages, by its zone. `same` is for the very same
 * edit, and `alike` for edits that differ only in their numbers, such as dates.
 */
const SITE_WIDE = {
  same: { [MARGIN]: 0, [UNMARKED]: 0.5, [MAIN]: 0.9 },
  alike: { [MARGIN]: 0.5, [UNMARKED]: 0.9, [MAIN]: 0.9 },
};

/** A new post is announced on a few listing pages. Text that is replaced on this many is a section's side bar. */
const SECTION = { pages: 10, share: 0.8 };

/** This many pages are enough to show what most pages have. */
const SAMPLE_SIZE = 50;

/** For each pair, what has changed. */
export function compareContent(versions: readonly SiteVersion[], pairs: readonly PagePair[]): ContentChange[] {
  const sample = pairs.filter((_, at) => at % Math.ceil(pairs.length / SAMPLE_SIZE) === 0);
  const repeated = versions.map(({ crawl }, side) =>
    onMostPages(sample, (pair) => passagesOf(crawl, pair[side]).map(({ text }) => text)),
  );
  const all = pairs.map((pair): EditedPage => ({ pair, edits: editsOf(versions, pair, repeated) }));
  const edited = all.filter(({ edits }) => edits.length > 0);
  // Each test sees only the edits that those before it did not explain, which on most sites are few.
  let unexplained = edited;
  for (const testFor of [siteWide, rotatingBoxes, sectionWide]) {
    const isTemplate = testFor({ versions, pairs, edited, sample, repeated }, unexplained);
    unexplained = unexplained
      .map((page) => ({ pair: page.pair, edits: page.edits.filter((edit) => !isTemplate(edit, page)) }))
      .filter(({ edits }) => edits.length > 0);
  }
  const changed = new Set(unexplained.map(({ pair }) => pair));
  return all.map(({ pair, edits }) => (changed.has(pair) ? "content" : edits.length > 0 ? "template" : "none"));
}

/** A new footer or side bar, and a date or token that every page has. One page alone has only its markup to go by. */
function siteWide({ pairs }: SiteEdits, unexplained: readonly EditedPage[]): TemplateTest {
  if (pairs.length === 1) return ({ zone }) => zone === MARGIN;
  const isOver = (pages: number | undefined, share: number): boolean =>
    (pages ?? 0) > Math.max(1, share * pairs.length);
  const same = countPages(unexplained, ({ edits }) => edits.map(({ key }) => key));
  const isSame = ({ key, zone }: Edit): boolean => isOver(same.get(key), SITE_WIDE.same[zone]);
  // Alike edits are numbered within their page. A hit counter on every page then explains one changed number on each,
  // and a second, such as a price, still counts.
  const numbered = ({ edits }: EditedPage): Map<Edit, string> => {
    const shapes = new Map<string, number>();
    const inOrder = [...edits.filter(isSame), ...edits.filter((edit) => !isSame(edit))];
    const kindOf = ({ side, shape }: Edit): string => `${side} ${shape}`;
    return new Map(inOrder.map((edit) => [edit, `${kindOf(edit)} ${countIn(shapes, kindOf(edit))}`]));
  };
  const kinds = new Map(unexplained.map((page) => [page, numbered(page)]));
  const alike = countPages([...kinds.values()], (each) => [...each.values()]);
  return (edit, page) =>
    isSame(edit) || isOver(alike.get(kinds.get(page)?.get(edit) ?? ""), SITE_WIDE.alike[edit.zone]);
}

/**
 * A section's side bar: one text replaced another on nearly all of the many pages that had it. "Cancelled", added to
 * ten events, replaces nothing, and so stays a change of content.
 */
function sectionWide({ versions, pairs }: SiteEdits, unexplained: readonly EditedPage[]): TemplateTest {
  const shared = versions.map(({ crawl }, side) => {
    const mayBeSideBar = (edit: Edit): boolean => edit.side === side && edit.zone !== MAIN;
    const edited = countPages(unexplained, ({ edits }) => edits.filter(mayBeSideBar).map(({ text }) => text));
    const frequent = [...edited].flatMap(([text, pages]) => (pages >= SECTION.pages ? text : []));
    const pageCounts = countPagesWith(
      crawl,
      pairs.map((pair) => pair[side]),
      frequent,
    );
    return new Set(frequent.filter((text) => (edited.get(text) ?? 0) >= SECTION.share * (pageCounts.get(text) ?? 0)));
  });
  const isShared = ({ side, text, zone }: Edit): boolean => zone !== MAIN && shared[side].has(text);
  const hasReplacement = ({ edits }: EditedPage): boolean =>
    [OLD, NEW].every((side) => edits.some((edit) => edit.side === side && isShared(edit)));
  const replaced = new Set(unexplained.filter(hasReplacement));
  return (edit, page) => replaced.has(page) && isShared(edit);
}

/**
 * A box, such as a random quotation, says something else on each page and at each visit. The passages that most pages
 * repeat divide a page into slots: one after the menu, another after the heading "Quotation". A slot whose whole text
 * changes on most pages is such a box.
 */
function rotatingBoxes(
  { versions, pairs, edited, sample, repeated }: SiteEdits,
  unexplained: readonly EditedPage[],
): TemplateTest {
  if (unexplained.length === 0 || edited.length < 3 || 2 * edited.length <= pairs.length) return () => false;
  const editsAt = new Map(edited.map(({ pair, edits }) => [pair, edits]));
  const slotsOf = (pair: PagePair): Map<Edit, string> =>
    new Map(
      versions.flatMap(({ crawl }, side) => {
        const edits = editsAt.get(pair)?.filter((edit) => edit.side === side) ?? [];
        return editsInReplacedSlots(passagesOf(crawl, pair[side]), edits, repeated[side]);
      }),
    );
  const boxes = onMostPages(sample, (pair) => [...slotsOf(pair).values()]);
  const slots = new Map(boxes.size > 0 ? unexplained.map(({ pair }) => [pair, slotsOf(pair)]) : []);
  return (edit, { pair }) => boxes.has(slots.get(pair)?.get(edit) ?? "");
}

/**
 * The edits in slots whose whole text changed, if the slot is in a margin or shorter than the page's unchanged text.
 */
function editsInReplacedSlots(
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
    const isReplaced = slot.kept === 0 && (zone === MARGIN || (zone === UNMARKED && length < kept));
    return isReplaced ? slot.edits.map((edit): [Edit, string] => [edit, `${edit.side} ${name}`]) : [];
  });
}

/** The keys that most of the pages have, and two at least. */
function onMostPages<Key>(pages: readonly PagePair[], keysOf: (page: PagePair) => Key[]): Set<Key> {
  const counts = [...countPages(pages, keysOf)];
  return new Set(counts.filter(([, count]) => count > Math.max(1, pages.length / 2)).map(([key]) => key));
}

/** For each key, how many of the pages have it. */
function countPages<Page, Key>(pages: readonly Page[], keysOf: (page: Page) => Key[]): Map<Key, number> {
  return tally(pages.flatMap((page) => [...new Set(keysOf(page))]));
}
