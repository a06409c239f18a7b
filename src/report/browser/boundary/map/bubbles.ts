import { groupBy, tally } from "../../../../run/collections.js";
import { subfolders } from "../../folders.js";
import type { RowTable } from "../row-table.js";

/** Pages that the map draws together. */
export interface Bubble {
  name: string;
  pages: readonly number[];
}

/** A bubble that may still be divided. */
interface DraftBubble {
  pages: readonly number[];
  /** The folder that holds them; empty for pages of several hosts. */
  prefix: string;
  /** What their titles share, if that is what makes them a bubble. */
  phrase?: string;
  /** Whether other bubbles were taken out of the same folder. */
  rest?: boolean;
  divideBy: "folder" | "title" | null;
}

/** Shares of the pages being divided: a smaller bubble is left whole, and a smaller part is not set apart. */
const SHARE_TO_DIVIDE = 0.2;
const SHARE_TO_STAND_ALONE = 0.02;
/** A folder that the boundary does not run through is left whole, unless it holds this share of the crawl. */
const SHARE_TO_DIVIDE_UNCUT = 0.45;
/** The boundary runs through a folder if this share of the smaller side lies in it, across the boundary. */
const SHARE_ACROSS = 0.1;
/** Shares of a bubble. Titles divide it only if they sort this much of it; a phrase on nearly all names the whole. */
const SHARE_SORTED_BY_TITLE = 0.4;
const SHARE_OF_COMMON_PHRASE = 0.9;

const TITLE_SEPARATOR = /\s[-–—|·•»:]+\s|:\s/;

/**
 * Divides one side of the boundary into at most `most` bubbles, the largest first. It goes by host and folder, and
 * where addresses such as /node/123 say no more, by the phrases that titles share.
 */
export function bubblesOf(pages: readonly number[], table: RowTable, seedHost: string, most: number): Bubble[] {
  const smallest = Math.max(2, pages.length * SHARE_TO_STAND_ALONE);
  const across = table.pages.filter(isAbsentFrom(pages)).map((page) => table.addresses[page]);
  const isCut = (prefix: string): boolean =>
    across.filter((address) => address.startsWith(prefix)).length >
    SHARE_ACROSS * Math.min(pages.length, across.length);
  const needsDividing = ({ prefix, divideBy, pages: { length } }: DraftBubble): boolean =>
    divideBy !== null &&
    length > pages.length * SHARE_TO_DIVIDE &&
    (!prefix || length > table.pages.length * SHARE_TO_DIVIDE_UNCUT || isCut(prefix));

  const drafts: DraftBubble[] = pages.length > 0 ? [{ prefix: "", pages, divideBy: "folder" }] : [];
  while (drafts.length < most) {
    const at = drafts.sort(largestFirst).findIndex(needsDividing);
    if (at < 0) break;
    const [draft] = drafts.splice(at, 1);
    // However few its pages, the seed's host is never among the "other hosts".
    const sizeOf = (part: DraftBubble): number =>
      !draft.prefix && part.prefix.startsWith(seedHost) ? Infinity : part.pages.length;
    const parts = (draft.divideBy === "folder" ? byFolder(draft, table) : byTitle(draft, table, smallest))
      .filter((part) => sizeOf(part) >= Math.min(smallest, draft.pages.length))
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .slice(0, most - drafts.length - 1);
    drafts.push(...parts, ...restOf(draft, parts));
  }
  return drafts.sort(largestFirst).map((draft) => ({ name: nameOf(draft, seedHost), pages: draft.pages }));
}

function largestFirst(a: DraftBubble, b: DraftBubble): number {
  return b.pages.length - a.pages.length;
}

function isAbsentFrom(pages: readonly number[]): (page: number) => boolean {
  const present = new Set(pages);
  return (page) => !present.has(page);
}

function byFolder(draft: DraftBubble, { addresses }: RowTable): DraftBubble[] {
  return subfolders(draft, addresses).map((folder) => ({ ...folder, divideBy: "folder" }));
}

function byTitle({ pages, prefix, rest }: DraftBubble, { titles }: RowTable, smallest: number): DraftBubble[] {
  const phrasesOf = (page: number): string[] => titles[page].split(TITLE_SEPARATOR).filter(Boolean);
  const counts = tally(pages.flatMap(phrasesOf));
  const shareOf = (phrase: string): number => (counts.get(phrase) ?? 0) / pages.length;
  const commonest = (phrases: string[]): string | undefined => phrases.sort((a, b) => shareOf(b) - shareOf(a)).at(0);
  const isDistinctive = (phrase: string): boolean => shareOf(phrase) < SHARE_OF_COMMON_PHRASE;

  const parts = [...groupBy(pages, (page) => commonest(phrasesOf(page).filter(isDistinctive)))].flatMap(
    ([phrase, members]): DraftBubble[] =>
      phrase && members.length >= smallest ? [{ phrase, prefix, pages: members, divideBy: null }] : [],
  );
  if (parts.flatMap((part) => part.pages).length >= pages.length * SHARE_SORTED_BY_TITLE) return parts;
  const phrase = commonest([...counts.keys()]);
  return phrase && !isDistinctive(phrase) && !rest ? [{ phrase, prefix, pages, divideBy: null }] : [];
}

function restOf(draft: DraftBubble, parts: readonly DraftBubble[]): DraftBubble[] {
  const pages = draft.pages.filter(isAbsentFrom(parts.flatMap((part) => part.pages)));
  const divideBy = draft.divideBy === "folder" && draft.prefix ? "title" : null;
  return pages.length > 0
    ? [{ prefix: draft.prefix, pages, divideBy, rest: parts.length > 0 || draft.rest === true }]
    : [];
}

function nameOf({ prefix, phrase, rest }: DraftBubble, seedHost: string): string {
  if (phrase) return `“${phrase}”`;
  if (!prefix) return "other hosts";
  const onSeedHost = prefix.startsWith(seedHost) && prefix !== seedHost;
  const folder = onSeedHost ? prefix.slice(seedHost.length - 1) : prefix.replace(/\/$/, "");
  return rest ? `rest of ${folder}` : folder;
}
