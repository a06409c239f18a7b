// What a takedown leaves of the removed content, and what it breaks, as the lists of a result.
import { NONE, type Crawl } from "../crawl/crawl.js";
import { lookupOf } from "../crawl/lookup.js";
import { surelyUsedBy } from "../export/select/dependents.js";
import { isSourceInfo } from "../export/select/selection.js";
import { isCode } from "../export/usage/file-kinds.js";
import { addTo, entryOf } from "../run/collections.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import { isPicture } from "./picture-sizes.js";
import { pageOf, type ContentMatch } from "./search/matches.js";
import type { SearchResults } from "./search/search.js";
import type { Takedown } from "./takedown.js";

/** A URL that stays, and holds some content of the removed URL `of`. */
export interface Trace {
  url: string;
  of: string;
  /** How the first passage that was found starts, or "". */
  text: string;
}

export interface Copy extends Trace {
  /** It has a run of the removed text, has the very same payload, or is a removed picture in another size. */
  reason: "text" | "payload" | "size";
}

export interface Leftovers {
  copies: Copy[];
  /** Those with too little for a copy: a title, the URL, a few words. A page that links to it is in `broken` instead. */
  mentions: Trace[];
  /** The pictures and documents of a removed page that stay, since a few others use them. */
  stillUsed: { url: string; of: string; usedBy: string[] }[];
  /** The removed URLs that something which stays leads to. */
  broken: { url: string; linkedFrom: string[]; usedBy: string[] }[];
  /** Removed files that a page or script which stays may need. Nothing shows that it does. */
  closeCalls: string[];
  /** Passages that were not counted as copies, since the site repeats them. Those in its menus and footers are not listed. */
  repeated: (Omit<Trace, "url"> & { /** Up to ten. */ pages: string[] })[];
  /** What stays and could not be searched for text, such as PDFs. */
  unsearched: string[];
}

/** A picture that is on more pages than this belongs to the site, as a logo does. */
const MAX_USERS = 9;

/** The matches that are copies and still stay. */
export function remainingCopies(takedown: Takedown, results: SearchResults): (ContentMatch & { of: number })[] {
  return remainingMatches(takedown, results).filter(({ kind }) => kind !== "phrase");
}

export function copiesLeft(takedown: Takedown, results: SearchResults): Copy[] {
  const { crawl } = takedown;
  const urlOf = (address: number): string => crawl.addresses.url(address);
  return [
    ...oncePerUrlPair(crawl, remainingCopies(takedown, results)).map(([trace, { kind }]): Copy => ({
      ...trace,
      reason: kind as Copy["reason"],
    })),
    ...Array.from(takedown.keptSizes, ([size, of]): Copy => ({
      url: urlOf(size),
      of: urlOf(of),
      text: "",
      reason: "size",
    })),
  ];
}

export function leftoversOf(takedown: Takedown, results: SearchResults): Leftovers {
  const { crawl } = takedown;
  const urlOf = (address: number): string => crawl.addresses.url(address);
  const urlsOf = (among: Iterable<number> = []): string[] => Array.from(among, urlOf).sort();
  const { linkers, users } = referrersOf(takedown);
  const copies = copiesLeft(takedown, results);
  // A page that is listed as a copy, or as linking to a removed URL, is not listed as mentioning it too.
  const listedPairs = new Set(copies.map(({ url, of }) => `${url} ${of}`));
  for (const [target, pages] of linkers) for (const page of pages) listedPairs.add(`${urlOf(page)} ${urlOf(target)}`);
  const isUnlisted = (match: ContentMatch & { of: number }): boolean => {
    const page = pageOf(crawl, match);
    return !listedPairs.has(`${page === NONE ? crawl.records.url(match.record) : urlOf(page)} ${urlOf(match.of)}`);
  };
  const phrases = remainingMatches(takedown, results).filter((match) => match.kind === "phrase" && isUnlisted(match));

  const usersOf = (file: number): Set<number> => new Set([...(users.get(file) ?? []), ...(linkers.get(file) ?? [])]);
  const isWorthListing = (file: number): boolean =>
    ((isPicture(crawl, file) && users.has(file)) || linkers.has(file)) &&
    ![file, ...usersOf(file)].some((address) => isCode(crawl, address)) &&
    !takedown.keptSizes.has(file) &&
    usersOf(file).size <= MAX_USERS;
  const broken = [...takedown.addresses.keys()].filter((address) => usersOf(address).size > 0);
  const unsearched = [...results.unsearched].filter((record) => !takedown.causeOf(record));
  return {
    copies,
    mentions: oncePerUrlPair(crawl, phrases).map(([trace]) => trace),
    stillUsed: [...takedown.shared].flatMap(([file, of]) =>
      isWorthListing(file) && lookupOf(crawl).succeeded(file)
        ? { url: urlOf(file), of: urlOf(of), usedBy: urlsOf(usersOf(file)) }
        : [],
    ),
    broken: broken.map((address) => ({
      url: urlOf(address),
      linkedFrom: urlsOf(linkers.get(address)),
      usedBy: urlsOf(users.get(address)),
    })),
    closeCalls: urlsOf(takedown.closeCalls),
    repeated: [
      ...new Map(
        results.repeated.map(({ excerpt, of, pages }) => [
          excerpt,
          { of: urlOf(of), text: excerpt, pages: urlsOf(pages) },
        ]),
      ).values(),
    ],
    unsearched: [...new Set(unsearched.map((record) => crawl.records.url(record)))].sort(),
  };
}

export function warnOfCopies(copies: readonly Copy[], remedy: string, warn: Warn): void {
  if (copies.length === 0) return;
  const count = counted(new Set(copies.map(({ url }) => url)).size, "URL");
  warn({
    code: "copies-kept",
    message: `Copies of what is taken down stay at ${count}, such as ${copies[0].url}. ${remedy}`,
  });
}

/** Those in what still stays. A warcinfo has no URL to list it by, so a match there gets a warning instead. */
function remainingMatches(takedown: Takedown, { matches }: SearchResults): SearchResults["matches"] {
  return matches.filter(({ record, address }) =>
    record === NONE
      ? !takedown.addresses.has(address)
      : !takedown.causeOf(record) && !isSourceInfo(takedown.crawl, record),
  );
}

/** The first match for each pair of URLs. A page stands for its extracted text and its line in a page list. */
function oncePerUrlPair(crawl: Crawl, matches: SearchResults["matches"]): [Trace, ContentMatch][] {
  const { addresses, records } = crawl;
  const byPair = new Map<string, [Trace, ContentMatch]>();
  for (const match of matches) {
    const page = pageOf(crawl, match);
    const [url, of] = [page === NONE ? records.url(match.record) : addresses.url(page), addresses.url(match.of)];
    entryOf(byPair, `${url} ${of}`, (): [Trace, ContentMatch] => [{ url, of, text: match.excerpt }, match]);
  }
  return [...byPair.values()];
}

/** For each removed address and each shared file: the addresses that stay and link to it, and those that load it. */
function referrersOf(takedown: Takedown): Record<"linkers" | "users", Map<number, number[]>> {
  const { crawl } = takedown;
  const lookup = lookupOf(crawl);
  const [linkers, users] = [new Map<number, number[]>(), new Map<number, number[]>()];
  const note = (lists: Map<number, number[]>, target: number, user: number): void => {
    const isOfInterest =
      takedown.addresses.has(target) || (takedown.shared.has(target) && (lists.get(target)?.length ?? 0) <= MAX_USERS);
    if (isOfInterest && target !== user && lists.get(target)?.at(-1) !== user) addTo(lists, target, user);
  };
  for (const user of takedown.staying()) {
    for (const link of crawl.addresses.links(user)) note(linkers, lookup.resolve(link), user);
    for (const file of surelyUsedBy(crawl, user)) note(users, file, user);
  }
  return { linkers, users };
}
