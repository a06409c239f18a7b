// What goes when a page or a file is taken down: all that only it uses. `filter` and `remove` both decide it here.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { isCode, isHostFile, isSitemapOrFeed } from "../usage/file-kinds.js";
import { usageOf } from "../usage/usage.js";

/** What an archive holds beside what is taken down. */
export interface Remainder {
  readonly addresses: Iterable<number>;
  /** Whether an address stays whoever uses it, as a page does. `of` is the takedown that it would go with. */
  readonly stays: (address: number, of: number) => boolean;
}

export interface Dependents {
  /** Each file or frame that only the takedowns use, and the address that it goes with. */
  readonly only: Map<number, number>;
  /** Those of them that may be missed: something that stays may need them, or only time ties them to the takedown. */
  readonly contested: Set<number>;
  /** Each file that the takedown uses and that stays for others, and the address that uses it. */
  readonly shared: Map<number, number>;
}

/**
 * Starts from all that `gone` leads to, and takes back whatever the remainder needs. `suspects` are further files, each
 * of which goes with an address unless something that stays needs it.
 */
export function dependentsOf(
  crawl: Crawl,
  gone: ReadonlySet<number>,
  remainder: Remainder,
  suspects: ReadonlyMap<number, number> = new Map(),
): Dependents {
  const only = reachedFrom(crawl, gone, remainder, suspects);
  const [contested, shared] = [new Set<number>(), new Map<number, number>()];
  const users = only.size === 0 ? [] : [...remainder.addresses].filter((user) => !gone.has(user) && !only.has(user));
  const guessesOf = unseenGuessFinder(crawl);
  const keep = (file: number): void => {
    const of = only.get(file);
    if (of === undefined) return;
    only.delete(file);
    shared.set(file, of);
    users.push(file);
  };
  for (const user of users) {
    if (only.size === 0) break;
    const linked = usageOf(crawl).inventory.linkedFiles(user);
    for (const file of [...surelyUsedBy(crawl, user), ...originalsOf(crawl, user), ...linked]) keep(file);
    for (const file of guessesOf(user)) {
      // Code stays even on a guess: a lost script breaks a page, and one that stays is searched for the removed text.
      if (only.has(file) && isCode(crawl, file)) keep(file);
      else if (only.has(file)) contested.add(file);
    }
  }
  for (const file of only.keys()) if (usageOf(crawl).claimOn(file)?.evidence === "time") contested.add(file);
  for (const file of shared.keys()) contested.delete(file);
  return { only, contested, shared };
}

/** All that the takedowns lead to by any evidence, each with its takedown. It stops at what stays. */
function reachedFrom(
  crawl: Crawl,
  gone: ReadonlySet<number>,
  { stays }: Remainder,
  suspects: ReadonlyMap<number, number>,
): Map<number, number> {
  const { addresses } = crawl;
  const [usage, lookup] = [usageOf(crawl), lookupOf(crawl)];
  const reached = new Map(Array.from(gone, (address) => [address, address]));
  const reach = (file: number, of: number): void => {
    if (reached.has(file) || file === NONE || addresses.records(file).length === 0) return;
    // A redirect to a page is one more address of that page.
    const landing = addresses.landing(file);
    const isOfPage = addresses.page(landing) !== NONE && !gone.has(landing) && stays(landing, of);
    if (!isOfPage && !stays(file, of) && !isHostFile(addresses.text(file))) reached.set(file, of);
  };
  for (const [file, of] of suspects) reach(file, of);
  for (const [user, of] of reached) {
    // Time ties a file to several pages, and it goes only with the likeliest. A crawler fetches a sitemap or a feed for
    // the whole site, whichever page it is at.
    const isLikeliest = (file: number): boolean => usage.claimOn(file)?.user === user && !isSitemapOrFeed(crawl, file);
    const guessed = usage
      .usesOf(user)
      .flatMap(({ files, evidence }) => [...files].filter((file) => evidence !== "time" || isLikeliest(file)));
    const substitutes = [...addresses.assets(user)].flatMap((asset) => lookup.asset(asset).captures);
    const { inventory } = usage;
    const linked = [...inventory.linkedFiles(user), ...(inventory.redirectsTo.get(user) ?? [])];
    const sure = [...surelyUsedBy(crawl, user), ...originalsOf(crawl, user)];
    for (const file of [...sure, ...substitutes, ...guessed, ...linked]) reach(file, of);
  }
  for (const address of gone) reached.delete(address);
  return reached;
}

/** What an address surely loads or redirects to. */
export function surelyUsedBy(crawl: Crawl, user: number): number[] {
  const { addresses } = crawl;
  const lookup = lookupOf(crawl);
  const used = [...lookup.redirects(user)];
  for (const asset of addresses.assets(user)) {
    const { captures, isLoose } = lookup.asset(asset);
    if (!isLoose) used.push(...captures);
  }
  for (const { files, isGuess } of usageOf(crawl).usesOf(user)) {
    if (!isGuess) for (const file of files) used.push(file);
  }
  return used;
}

/** The addresses whose content the revisits of an address repeat. */
function originalsOf({ addresses, records }: Crawl, user: number): number[] {
  const originals = Array.from(addresses.records(user), (record) => records.original(record));
  return originals.filter((original) => original !== NONE).map((original) => records.address(original));
}

/** Gives the files that a page or script may need. Thousands share their lists and mentions, so each is given once. */
function unseenGuessFinder(crawl: Crawl): (user: number) => number[] {
  const usage = usageOf(crawl);
  const seen = new Set<unknown>();
  const isNew = (item: unknown): boolean => seen.size < seen.add(item).size;
  return (user) => {
    // A feed or a search index names the files of many pages, and needs none.
    if (usage.inventory.isFile(user) && !isCode(crawl, user)) return [];
    const lists = usage.usesOf(user).flatMap(({ files, isGuess, key }) => (isGuess && isNew(key) ? [files] : []));
    for (const id of crawl.addresses.mentions(user)) {
      if (isNew(id)) for (const files of usage.mentions.completionsOf(id).values()) lists.push(files);
    }
    return lists.flatMap((files) => [...files]);
  };
}
