// What goes when a page or a file is taken down: all that only it uses. `filter` and `remove` both decide it here.
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { isHostFile } from "../usage/strays.js";
import { usageOf } from "../usage/usage.js";

/** What an archive holds beside what is taken down. */
export interface Remainder {
  readonly addresses: Iterable<number>;
  /** Whether an address stays whoever uses it, as a page does. `of` is the takedown that it would go with. */
  readonly stays: (address: number, of: number) => boolean;
}

export interface Dependents {
  /** Each file or frame that goes, and the address that it goes with. */
  readonly only: Map<number, number>;
  /** Those among them that a page or script that stays may need, though nothing shows it, or that only time ties to the takedown. */
  readonly contested: Set<number>;
  /** Each file that the takedown uses and that stays for others, and the address that uses it. */
  readonly shared: Map<number, number>;
}

/** `suspects` are further files that go with an address unless something that stays needs them. */
export function dependentsOf(
  crawl: Crawl,
  gone: ReadonlySet<number>,
  remainder: Remainder,
  suspects: ReadonlyMap<number, number> = new Map(),
): Dependents {
  const only = reachedFrom(crawl, gone, remainder, suspects);
  const [contested, shared] = [new Set<number>(), new Map<number, number>()];
  const users = only.size === 0 ? [] : [...remainder.addresses].filter((user) => !gone.has(user) && !only.has(user));
  const guessesOf = guessFinder(crawl);
  const spare = (file: number): void => {
    const of = only.get(file);
    if (of === undefined) return;
    only.delete(file);
    shared.set(file, of);
    users.push(file);
  };
  for (const user of users) {
    if (only.size === 0) break;
    const linked = usageOf(crawl).layout.linkedFiles(user);
    for (const file of [...surelyUsedBy(crawl, user), ...originalsOf(crawl, user), ...linked]) spare(file);
    for (const file of guessesOf(user)) {
      // A lost script breaks a page, and one that stays is still searched for the removed text.
      if (only.has(file) && isCode(crawl, file)) spare(file);
      else if (only.has(file)) contested.add(file);
    }
  }
  for (const file of only.keys()) if (usageOf(crawl).claimOn(file)?.evidence === "time") contested.add(file);
  for (const file of shared.keys()) contested.delete(file);
  return { only, contested, shared };
}

/** What an address surely loads or redirects to. */
export function surelyUsedBy(crawl: Crawl, user: number): number[] {
  const { addresses } = crawl;
  const lookup = lookupOf(crawl);
  const needs = [...lookup.redirects(user)];
  for (const asset of addresses.assets(user)) {
    const { captures, isLoose } = lookup.asset(asset);
    if (!isLoose) needs.push(...captures);
  }
  for (const { files, isGuess } of usageOf(crawl).usesOf(user))
    if (!isGuess) for (const file of files) needs.push(file);
  return needs;
}

/** The addresses whose content its revisits repeat. */
function originalsOf({ addresses, records }: Crawl, user: number): number[] {
  const originals = Array.from(addresses.records(user), (record) => records.original(record));
  return originals.filter((original) => original !== NONE).map((original) => records.address(original));
}

/** A crawler fetches a sitemap or a feed for the whole site, whichever page it is at. */
function isForWholeSite({ addresses, records }: Crawl, file: number): boolean {
  return addresses
    .records(file)
    .some((record) => records.kind(record) === undefined && records.mime(record).includes("xml"));
}

/** A script, a stylesheet, a font or a player. */
export function isCode({ addresses, records }: Crawl, file: number): boolean {
  return addresses.records(file).some((record) => /script|css|font|wasm|flash/.test(records.mime(record)));
}

/** All that the takedown leads to by any evidence, through whatever can go with it. */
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
    const isLikeliest = (file: number): boolean => usage.claimOn(file)?.user === user && !isForWholeSite(crawl, file);
    const guessed = usage
      .usesOf(user)
      .flatMap(({ files, evidence }) => [...files].filter((file) => evidence !== "time" || isLikeliest(file)));
    const substitutes = [...addresses.assets(user)].flatMap((asset) => lookup.asset(asset).captures);
    const { layout } = usage;
    const linked = [...layout.linkedFiles(user), ...(layout.redirectsTo.get(user) ?? [])];
    for (const file of [
      ...surelyUsedBy(crawl, user),
      ...originalsOf(crawl, user),
      ...substitutes,
      ...guessed,
      ...linked,
    ])
      reach(file, of);
  }
  for (const address of gone) reached.delete(address);
  return reached;
}

/** Gives the files that a page or script may need, but for those that it has given before. */
function guessFinder(crawl: Crawl): (user: number) => number[] {
  const usage = usageOf(crawl);
  const seen = new Set<unknown>();
  const isNew = (item: unknown): boolean => seen.size < seen.add(item).size;
  return (user) => {
    // A feed or a search index names the files of many pages, and needs none.
    if (usage.layout.isFile(user) && !isCode(crawl, user)) return [];
    const lists = usage.usesOf(user).flatMap(({ files, isGuess, key }) => (isGuess && isNew(key) ? [files] : []));
    for (const id of crawl.addresses.mentions(user)) {
      if (isNew(id)) for (const files of usage.mentions.completionsOf(id).values()) lists.push(files);
    }
    return lists.flatMap((files) => [...files]);
  };
}
