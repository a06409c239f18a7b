import { groupBy } from "../../../run/collections.js";
import { subfolders } from "../review/folders.js";
import type { Table } from "../review/table.js";

/** Pages that the map draws together. */
export interface Island {
  name: string;
  pages: readonly number[];
}

interface Group {
  pages: readonly number[];
  /** The folder that holds them; empty for pages of several hosts. */
  prefix: string;
  /** What their titles share, if that is what makes them a group. */
  phrase?: string;
  /** Whether other groups were taken out of the same folder. */
  rest?: boolean;
  divideBy: "folder" | "title" | null;
}

/** Shares of the pages being divided: a smaller group is left whole, and a smaller part is not set apart. */
const SHARE_TO_DIVIDE = 0.2;
const SHARE_TO_STAND_ALONE = 0.02;
/** A folder that the boundary does not run through is left whole, unless it holds this share of the crawl. */
const SHARE_TO_DIVIDE_UNCUT = 0.45;
/** The boundary runs through a folder if this share of the smaller side lies in it, across the boundary. */
const SHARE_ACROSS = 0.1;
/** Shares of a group. Titles divide it only if they sort this much of it; a phrase on nearly all names the whole. */
const SHARE_SORTED_BY_TITLE = 0.4;
const SHARE_OF_COMMON_PHRASE = 0.9;

const TITLE_SEPARATOR = /\s[-–—|·•»:]+\s|:\s/;

/**
 * Divides one side of the boundary into at most `most` islands, the largest group first: by host and folder, and where addresses say no
 * more, as in a content management system, by the phrases that titles share.
 */
export function islandsOf(pages: readonly number[], table: Table, seedHost: string, most: number): Island[] {
  const smallest = Math.max(2, pages.length * SHARE_TO_STAND_ALONE);
  const across = table.pages.filter(isAbsentFrom(pages)).map((page) => table.addresses[page]);
  const isCut = (prefix: string): boolean =>
    across.filter((address) => address.startsWith(prefix)).length >
    SHARE_ACROSS * Math.min(pages.length, across.length);
  const needsDividing = ({ prefix, divideBy, pages: { length } }: Group): boolean =>
    divideBy !== null &&
    length > pages.length * SHARE_TO_DIVIDE &&
    (!prefix || length > table.pages.length * SHARE_TO_DIVIDE_UNCUT || isCut(prefix));

  const groups: Group[] = pages.length > 0 ? [{ prefix: "", pages, divideBy: "folder" }] : [];
  while (groups.length < most) {
    const at = groups.sort(largestFirst).findIndex(needsDividing);
    if (at < 0) break;
    const [group] = groups.splice(at, 1);
    // However few its pages, the seed's host is never among the "other hosts".
    const sizeOf = (part: Group): number =>
      !group.prefix && part.prefix.startsWith(seedHost) ? Infinity : part.pages.length;
    const parts = (group.divideBy === "folder" ? byFolder(group, table) : byTitle(group, table, smallest))
      .filter((part) => sizeOf(part) >= Math.min(smallest, group.pages.length))
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .slice(0, most - groups.length - 1);
    groups.push(...parts, ...restOf(group, parts));
  }
  return groups.sort(largestFirst).map((group) => ({ name: nameOf(group, seedHost), pages: group.pages }));
}

function largestFirst(a: Group, b: Group): number {
  return b.pages.length - a.pages.length;
}

function isAbsentFrom(pages: readonly number[]): (page: number) => boolean {
  const present = new Set(pages);
  return (page) => !present.has(page);
}

function byFolder(group: Group, { addresses }: Table): Group[] {
  return subfolders(group, addresses).map((folder) => ({ ...folder, divideBy: "folder" }));
}

function byTitle({ pages, prefix, rest }: Group, { titles }: Table, smallest: number): Group[] {
  const phrasesOf = (page: number): string[] => titles[page].split(TITLE_SEPARATOR).filter(Boolean);
  const counts = new Map<string, number>();
  for (const phrase of pages.flatMap(phrasesOf)) counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  const shareOf = (phrase: string): number => (counts.get(phrase) ?? 0) / pages.length;
  const commonest = (phrases: string[]): string | undefined => phrases.sort((a, b) => shareOf(b) - shareOf(a)).at(0);
  const isTelling = (phrase: string): boolean => shareOf(phrase) < SHARE_OF_COMMON_PHRASE;

  const parts = [...groupBy(pages, (page) => commonest(phrasesOf(page).filter(isTelling)))].flatMap(
    ([phrase, members]): Group[] =>
      phrase && members.length >= smallest ? [{ phrase, prefix, pages: members, divideBy: null }] : [],
  );
  if (parts.flatMap((part) => part.pages).length >= pages.length * SHARE_SORTED_BY_TITLE) return parts;
  const phrase = commonest([...counts.keys()]);
  return phrase && !isTelling(phrase) && !rest ? [{ phrase, prefix, pages, divideBy: null }] : [];
}

function restOf(group: Group, parts: readonly Group[]): Group[] {
  const pages = group.pages.filter(isAbsentFrom(parts.flatMap((part) => part.pages)));
  const divideBy = group.divideBy === "folder" && group.prefix ? "title" : null;
  return pages.length > 0
    ? [{ prefix: group.prefix, pages, divideBy, rest: parts.length > 0 || group.rest === true }]
    : [];
}

function nameOf({ prefix, phrase, rest }: Group, seedHost: string): string {
  if (phrase) return `“${phrase}”`;
  if (!prefix) return "other hosts";
  const onSeedHost = prefix.startsWith(seedHost) && prefix !== seedHost;
  const place = onSeedHost ? prefix.slice(seedHost.length - 1) : prefix.replace(/\/$/, "");
  return rest ? `rest of ${place}` : place;
}
