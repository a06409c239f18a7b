// The lines of an overrides file, matched to URLs and to a crawl's addresses. All seeds share the work.
import { NONE } from "../crawl/crawl.js";
import { entryOf, firstWhere, memoised, weaklyMemoised } from "../run/collections.js";
import { addressOf } from "../url/address.js";
import { checkAgreement, normalisedUrlOf, reachesFurther, type CapturedAddresses, type ListEntry } from "./entries.js";

/** The lines for one seed, or those for all. */
export interface Rules {
  readonly exact: ReadonlyMap<string, ListEntry>;
  readonly prefixes: ReadonlyMap<string, ListEntry>;
  /** Of the prefixes, each once. */
  readonly lengths: readonly number[];
  /** The captured addresses that its `in` lines, or its `out` lines, speak of. */
  readonly named: (inside: boolean) => readonly number[];
}

/** Another text by which a line can name an address: /chem/index.html for /chem/, or the URL that a POST went to. */
interface Alias {
  text: string;
  address: number;
  /** A whole URL matches it, and not only a prefix. */
  isExact: boolean;
}

/** Throws if two of the entries contradict each other. */
export function rulesOf(path: string, entries: readonly ListEntry[], crawl: CapturedAddresses): Rules {
  const [exact, prefixes] = [new Map<string, ListEntry>(), new Map<string, ListEntry>()];
  for (const entry of entries) {
    const [rules, key] = [isPrefix(entry, crawl) ? prefixes : exact, ruleKey(entry, crawl)];
    const earlier = rules.get(key);
    if (earlier) checkAgreement(path, earlier, entry);
    if (!earlier || !reachesFurther(earlier, entry)) rules.set(key, entry);
  }
  const named = memoised((inside: boolean) => {
    const addresses = entries.flatMap((entry) => (entry.inside === inside ? [...addressesOf(entry, crawl)] : []));
    return [...new Set(addresses)].filter((address) => crawl.addresses.records(address).length > 0);
  });
  return { exact, prefixes, lengths: [...new Set(Array.from(prefixes.keys(), ({ length }) => length))], named };
}

/**
 * Finds the entries that speak of a URL, the longest first, in a time that does not grow with their number. Between
 * equals, `own` wins.
 */
export function entryFinder(common: Rules, own: Rules, crawl: CapturedAddresses): (url: string) => ListEntry[] {
  const lengths = [...new Set([...common.lengths, ...own.lengths])].sort((a, b) => b - a);
  return (url) => {
    const address = addressOf(url);
    const exact = own.exact.get(address) ?? common.exact.get(address);
    const entries = exact ? [exact] : [];
    // A prefix that matches one spelling of an address speaks for them all.
    const spellings = lengths.length > 0 ? [url, ...spellingsOf(crawl.addresses.find(url), crawl)] : [];
    const texts = new Set([address, ...Array.from(new Set(spellings), prefixForm)]);
    for (const length of lengths) {
      for (const text of texts) {
        const start = length <= text.length ? text.slice(0, length) : undefined;
        const entry = start === undefined ? undefined : (own.prefixes.get(start) ?? common.prefixes.get(start));
        if (entry) entries.push(entry);
      }
    }
    return entries;
  };
}

/**
 * The addresses that an entry names. Those outside the time window count, since a takedown takes their revisits too.
 */
export function* addressesOf(entry: ListEntry, crawl: CapturedAddresses): Generator<number> {
  const { addresses } = crawl;
  const [key, isStart] = [ruleKey(entry, crawl), isPrefix(entry, crawl)];
  const matches = (text: string): boolean => (isStart ? text.startsWith(key) : text === key);
  // Both lists are in the order of their texts.
  const first = firstWhere(0, addresses.count, (address) => addresses.text(address) >= key);
  for (let address = first; address < addresses.count && matches(addresses.text(address)); address++) {
    if (isCaptured(crawl, address)) yield address;
  }
  const aliases = aliasesOf(crawl);
  for (let at = firstWhere(0, aliases.length, (each) => aliases[each].text >= key); at < aliases.length; at++) {
    if (!matches(aliases[at].text)) break;
    if (isStart || aliases[at].isExact) yield aliases[at].address;
  }
}

/** `detect --format csv` lists a page whose URL ends in `*` like any other, and that row means the page alone. */
export function isPrefix({ url }: Pick<ListEntry, "url">, crawl: CapturedAddresses): boolean {
  if (!url.endsWith("*")) return false;
  const address = crawl.addresses.find(url);
  return address === NONE || crawl.addresses.page(address) === NONE;
}

/** Lines with one key speak of the same thing, if both are prefixes or neither is. */
export function ruleKey(entry: Pick<ListEntry, "url">, crawl: CapturedAddresses): string {
  if (!isPrefix(entry, crawl)) return addressOf(normalisedUrlOf(entry, crawl));
  return prefixForm(entry.url.normalize("NFC").replace(/\*\*?$/, ""));
}

/**
 * A URL, or the start of one, in the form of an address but with nothing cut or reordered.
 * `addressOf` alone would turn the prefix /chem/index.html into /chem/, and so widen it to the whole folder.
 */
function prefixForm(url: string): string {
  const [, start, query] = /^([^?#]*)([^#]*)/.exec(url) as string[];
  const bare = start.replace(/^https?:\/\//i, "");
  if (!bare.includes("/")) return bare.toLowerCase() + (query && `/${query}`);
  const path = addressOf(`${start}~`).replace(/~$/, "");
  return query === "" ? path : path + addressOf(`http://host/${query}~`).replace(/^host\/|~$/g, "");
}

/** In the order of their texts. */
const aliasesOf = weaklyMemoised((crawl: CapturedAddresses): Alias[] => {
  const { addresses } = crawl;
  const aliases: Alias[] = [];
  for (let address = 0; address < addresses.count; address++) {
    if (!isCaptured(crawl, address)) continue;
    const [own, url] = [addresses.text(address), addresses.url(address)];
    const spellings = [...new Set([url, ...spellingsOf(address, crawl)])];
    const texts = new Map<string, boolean>([[addressOf(url), true]]);
    for (const spelling of spellings) {
      if (spelling.replace(/^https?:\/\//, "") !== own) entryOf(texts, prefixForm(spelling), () => false);
    }
    for (const [text, isExact] of texts) if (text !== own) aliases.push({ text, address, isExact });
  }
  return aliases.sort((a, b) => (a.text < b.text ? -1 : Number(a.text > b.text)));
});

function isCaptured({ addresses }: CapturedAddresses, address: number): boolean {
  return addresses.records(address).length + addresses.outsideWindow(address).length > 0;
}

/** The URLs under which an address was captured. */
function spellingsOf(address: number, { addresses, records }: CapturedAddresses): string[] {
  return address === NONE ? [] : Array.from(addresses.records(address), (record) => records.url(record));
}
