import { subfolders } from "../review/folders.js";
import { groupBy, type PageTable } from "../review/pages.js";

/** Pages that the map draws together. */
export interface Island {
  name: string;
  pages: readonly number[];
}

interface Group extends Island {
  /** How it may still be divided. */
  divideBy: "folder" | "title" | null;
  prefix: string;
}

/** Shares of all the pages: a group below the first is left whole, and a part below the second is not set apart. */
const SHARE_TO_DIVIDE = 0.2;
const SHARE_TO_STAND_ALONE = 0.015;
/** Titles divide a group only if they sort this much of it. A phrase on nearly every page sorts nothing. */
const SHARE_SORTED_BY_TITLE = 0.4;
const SHARE_OF_COMMON_PHRASE = 0.9;

const TITLE_SEPARATOR = /\s[-–—|·•»:]+\s|:\s/;

/**
 * Divides pages into at most `most` islands, the largest group first: by host and folder, and where addresses say no
 * more, as in a content management system, by the phrases that titles share.
 */
export function islandsOf(pages: readonly number[], table: PageTable, most: number): Island[] {
  const smallest = Math.max(2, pages.length * SHARE_TO_STAND_ALONE);
  const groups: Group[] = pages.length > 0 ? [{ name: "other hosts", prefix: "", pages, divideBy: "folder" }] : [];
  while (groups.length < most) {
    groups.sort(largestFirst);
    const at = groups.findIndex((group) => group.divideBy && group.pages.length > pages.length * SHARE_TO_DIVIDE);
    if (at < 0) break;
    const [group] = groups.splice(at, 1);
    const parts = (group.divideBy === "folder" ? byFolder(group, table) : byTitle(group, table, smallest))
      .filter((part) => part.pages.length >= Math.min(smallest, group.pages.length))
      .sort(largestFirst)
      .slice(0, most - groups.length - 1);
    groups.push(...parts, ...restOf(group, parts));
  }
  return groups.sort(largestFirst);
}

function largestFirst(a: Island, b: Island): number {
  return b.pages.length - a.pages.length;
}

function byFolder(group: Group, { addresses }: PageTable): Group[] {
  return subfolders(group, addresses).map((folder) => ({ ...folder, name: folder.prefix, divideBy: "folder" }));
}

function byTitle({ pages, prefix }: Group, { titles }: PageTable, smallest: number): Group[] {
  const phrasesOf = (page: number): string[] => titles[page].split(TITLE_SEPARATOR).filter(Boolean);
  const counts = new Map<string, number>();
  for (const phrase of pages.flatMap(phrasesOf)) counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  const countOf = (phrase: string): number => counts.get(phrase) ?? 0;
  const commonest = (page: number): string | undefined =>
    phrasesOf(page)
      .filter((phrase) => countOf(phrase) < pages.length * SHARE_OF_COMMON_PHRASE)
      .sort((a, b) => countOf(b) - countOf(a))
      .at(0);
  const parts = [...groupBy(pages, commonest)].flatMap(([phrase, members]): Group[] =>
    phrase && members.length >= smallest ? [{ name: `“${phrase}”`, prefix, pages: members, divideBy: null }] : [],
  );
  return parts.flatMap((part) => part.pages).length >= pages.length * SHARE_SORTED_BY_TITLE ? parts : [];
}

function restOf(group: Group, parts: readonly Group[]): Group[] {
  const taken = new Set(parts.flatMap((part) => part.pages));
  const pages = group.pages.filter((page) => !taken.has(page));
  const name = taken.size > 0 && group.prefix ? `rest of ${group.prefix}` : group.name;
  const divideBy = group.divideBy === "folder" && group.prefix ? "title" : null;
  return pages.length > 0 ? [{ ...group, name, pages, divideBy }] : [];
}
