// The lines of an overrides file, matched to URLs and to a crawl's addresses. All seeds share the work.
import { NONE } from "../crawl/crawl.js";
import { entryOf, firstWhere, memoised, weaklyMemoised } from "../run/collections.js";
import { addressOf } from "../url/address.js";
import { checkAgreement, reachesFurther, urlOf, type Captured, type Entry } from "./entries.js";
import { spelledOut } from "./prefix.js";

/** The lines for one seed, or those for all. */
export interface Rules {
  readonly exact: ReadonlyMap<string, Entry>;
  readonly prefixes: ReadonlyMap<string, Entry>;
  /** Of the prefixes, each once. */
  readonly lengths: readonly number[];
  /** The captured addresses that its `in` lines, or its `out` lines, speak of. */
  readonly named: (inside: boolean) => readonly number[];
}

/** A text other than its own by which a line can speak of an address. */
interface Alias {
  text: string;
  address: number;
  /** A whole URL matches it, and not only a prefix. */
  isExact: boolean;
}

/** Throws if two of the entries contradict each other. */
export function rulesOf(path: string, entries: readonly Entry[], crawl: Captured): Rules {
  const [exact, prefixes] = [new Map<string, Entry>(), new Map<string, Entry>()];
  for (const entry of entries) {
    const [rules, key] = [isPrefix(entry, crawl) ? prefixes : exact, keyOf(entry, crawl)];
    const earlier = rules.get(key);
    if (earlier) checkAgreement(path, earlier, entry);
    if (!earlier || !reachesFurther(earlier, entry)) rules.set(key, entry);
  }
  const named = memoised((inside: boolean) => {
    const spoken = entries.flatMap((entry) => (entry.inside === inside ? [...addressesOf(entry, crawl)] : []));
    return [...new Set(spoken)].filter((address) => crawl.addresses.records(address).length > 0);
  });
  return { exact, prefixes, lengths: [...new Set(Array.from(prefixes.keys(), ({ length }) => length))], named };
}

/**
 * Finds the entries that speak of a URL, the longest first, in a time that does not grow with their number. Between
 * equals, `own` wins.
 */
export function matcher(common: Rules, own: Rules, crawl: Captured): (url: string) => Entry[] {
  const lengths = [...new Set([...common.lengths, ...own.lengths])].sort((a, b) => b - a);
  return (url) => {
    const address = addressOf(url);
    const exact = own.exact.get(address) ?? common.exact.get(address);
    const entries = exact ? [exact] : [];
    // A prefix that matches one spelling of an address speaks for them all.
    const spellings = lengths.length > 0 ? [url, ...spellingsOf(crawl.addresses.find(url), crawl)] : [];
    const texts = new Set([address, ...Array.from(new Set(spellings), spelledOut)]);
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

/** The addresses that an entry speaks of, captured at any time: a takedown from outside the window still takes its revisits. */
export function* addressesOf(entry: Entry, crawl: Captured): Generator<number> {
  const { addresses } = crawl;
  const [key, isStart] = [keyOf(entry, crawl), isPrefix(entry, crawl)];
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
export function isPrefix({ url }: Pick<Entry, "url">, crawl: Captured): boolean {
  if (!url.endsWith("*")) return false;
  const address = crawl.addresses.find(url);
  return address === NONE || crawl.addresses.page(address) === NONE;
}

/** Lines with one key speak of the same thing, if both are prefixes or neither is. */
export function keyOf(entry: Pick<Entry, "url">, crawl: Captured): string {
  if (!isPrefix(entry, crawl)) return addressOf(urlOf(entry, crawl));
  return spelledOut(entry.url.normalize("NFC").replace(/\*\*?$/, ""));
}

/** Such as `/chem/index.html` for `/chem/`, and an endpoint for the answers to what was posted there. */
const aliasesOf = weaklyMemoised((crawl: Captured): Alias[] => {
  const { addresses } = crawl;
  const aliases: Alias[] = [];
  for (let address = 0; address < addresses.count; address++) {
    if (!isCaptured(crawl, address)) continue;
    const [own, url] = [addresses.text(address), addresses.url(address)];
    const spellings = [...new Set([url, ...spellingsOf(address, crawl)])];
    const texts = new Map<string, boolean>([[addressOf(url), true]]);
    for (const spelling of spellings) {
      if (spelling.replace(/^https?:\/\//, "") !== own) entryOf(texts, spelledOut(spelling), () => false);
    }
    for (const [text, isExact] of texts) if (text !== own) aliases.push({ text, address, isExact });
  }
  return aliases.sort((a, b) => (a.text < b.text ? -1 : Number(a.text > b.text)));
});

function isCaptured({ addresses }: Captured, address: number): boolean {
  return addresses.records(address).length + addresses.cutOff(address).length > 0;
}

/** The URLs under which an address was captured. */
function spellingsOf(address: number, { addresses, records }: Captured): string[] {
  return address === NONE ? [] : Array.from(addresses.records(address), (record) => records.url(record));
}
