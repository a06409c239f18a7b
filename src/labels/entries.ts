// Turns a list's rows into entries, each of which says that a URL is in or out, and finds those that hold for a seed.
import { NONE, type Addresses, type Records } from "../crawl/crawl.js";
import { groupBy, weaklyMemoised } from "../run/collections.js";
import { SitecarveError } from "../run/errors.js";
import { addressOf } from "../url/address.js";
import { labelIn, typeIn, urlIn } from "./cells.js";
import type { ListRow, ParsedList } from "./table.js";
import { listError, quoted } from "./text.js";

/**
 * How far an override reaches.
 * - plain: everything at its URL, so `out` is a takedown.
 * - exception: a plain `in`, whose page also keeps what it loads from under the `out` prefixes that cover it.
 * - correction: pages and documents. Assets follow their pages, and any takedown outranks it.
 * - pages-only: the same, with documents left to the evidence too.
 */
export type OverrideType = "plain" | "exception" | "correction" | "pages-only";

/** The part of a crawl that matching needs. A report has this much of it too. */
export interface CapturedAddresses {
  readonly addresses: Pick<
    Addresses,
    "count" | "find" | "text" | "url" | "records" | "outsideWindow" | "page" | "landing"
  >;
  readonly records: Pick<Records, "url">;
}

/** What one line says: that a URL is in or out. */
export interface ListEntry {
  readonly line: number;
  readonly url: string;
  readonly inside: boolean;
  readonly type: OverrideType;
}

export interface EntryFile {
  readonly path: string;
  /** By the address in the seed column, which is "" for the entries that hold for every seed. */
  readonly bySeed: ReadonlyMap<string, readonly ListEntry[]>;
}

/** The seeds of a file, grouped by the address that they redirect to in a crawl. */
const seedsByLanding = weaklyMemoised((crawl: CapturedAddresses) =>
  weaklyMemoised((bySeed: ReadonlyMap<string, unknown>) =>
    groupBy(bySeed.keys(), (seed) => landingOf(`http://${seed}`, crawl)),
  ),
);

/** A row whose label is empty says nothing. In a plain list, every row is in. */
export function entriesOf(path: string, { rows, labelled }: Pick<ParsedList, "rows" | "labelled">): EntryFile {
  const bySeed = new Map<string, Map<string, ListEntry>>();
  for (const row of rows.filter(({ label }) => !labelled || label !== "")) {
    const entry = {
      line: row.line,
      url: requireUrl(path, row.line, row.url),
      inside: !labelled || labelOf(path, row),
      type: typeOf(path, row),
    };
    const seed = row.seed && addressOf(requireUrl(path, row.line, row.seed));
    const entries = bySeed.get(seed) ?? new Map<string, ListEntry>();
    const key = entry.url.endsWith("*") ? entry.url : addressOf(entry.url);
    const earlier = entries.get(key);
    if (earlier) checkAgreement(path, earlier, entry);
    if (!earlier || reachesFurther(entry, earlier)) bySeed.set(seed, entries.set(key, entry));
  }
  return { path, bySeed: new Map([...bySeed].map(([seed, entries]) => [seed, [...entries.values()]])) };
}

export function requireUrl(path: string, line: number, cell: string): string {
  const url = urlIn(cell);
  if (url !== undefined) return url;
  const problem = cell === "" ? "the URL is missing" : `${quoted(cell)} is not a URL`;
  throw listError(path, line, `${problem}. Give one with its host, such as https://example.org/page.`);
}

function labelOf(path: string, { line, label }: ListRow): boolean {
  const inside = labelIn(label);
  if (inside === undefined) throw listError(path, line, `${quoted(label)} is not a label. Write in or out.`);
  return inside;
}

function typeOf(path: string, { line, label, pagesOnly, type }: ListRow): OverrideType {
  const isPagesOnly = pagesOnly === "" ? false : labelIn(pagesOnly);
  const refuse = (problem: string): never => {
    throw listError(path, line, problem);
  };
  if (isPagesOnly === undefined) refuse(`pages-only takes yes or no, and not ${quoted(pagesOnly)}.`);
  if (type === "") return isPagesOnly ? "pages-only" : "plain";
  const named =
    typeIn(type) ?? refuse(`override-type takes correction, exception or nothing, and not ${quoted(type)}.`);
  if (isPagesOnly) refuse(`a line cannot be both pages-only and of the type ${named}. Clear one of the two.`);
  if (named === "exception" && labelIn(label) === false) refuse("an exception brings a page in, so it cannot be out.");
  return named;
}

/** If two lines agree on a URL, the type that reaches further counts: a takedown, say, before a correction. */
export function reachesFurther({ type = "plain" }: { type?: OverrideType }, than: { type?: OverrideType }): boolean {
  const order: OverrideType[] = ["pages-only", "correction", "plain", "exception"];
  return order.indexOf(type) > order.indexOf(than.type ?? "plain");
}

export function checkAgreement(path: string, earlier: ListEntry, later: ListEntry): void {
  if (earlier.inside === later.inside) return;
  const word = ({ inside }: ListEntry): string => (inside ? "in" : "out");
  const other = earlier.url === later.url ? "" : ` as ${quoted(earlier.url)}, the same address`;
  throw new SitecarveError(
    "contradictory-labels",
    `${path}: ${quoted(later.url)} is ${word(later)} on line ${later.line}, ` +
      `but ${word(earlier)} on line ${earlier.line}${other}. Change or remove one of them.`,
  );
}

/** macOS can save the é of /café as e and an accent. The two are joined, unless the crawl has the URL as it stands. */
export function normalisedUrlOf({ url }: Pick<ListEntry, "url">, { addresses }: CapturedAddresses): string {
  const composed = url.normalize("NFC");
  return composed === url || addresses.find(url) === NONE ? composed : url;
}

/** The entries for every seed, then this seed's own, which outrank them. */
export function entriesFor({ bySeed }: EntryFile, seedUrl: string, crawl: CapturedAddresses): (readonly ListEntry[])[] {
  return [bySeed.get("") ?? [], forSeed(bySeed, seedUrl, crawl) ?? []];
}

/** What a file says of a seed. If it does not name /chemistry/, its lines for /chem, which redirects there, count. */
export function forSeed<Value>(
  bySeed: ReadonlyMap<string, Value>,
  seedUrl: string,
  crawl: CapturedAddresses,
): Value | undefined {
  const url = urlIn(seedUrl) ?? seedUrl;
  const landing = bySeed.has(addressOf(url)) ? NONE : landingOf(url, crawl);
  if (landing === NONE) return bySeed.get(addressOf(url));
  return bySeed.get(seedsByLanding(crawl)(bySeed).get(landing)?.[0] ?? url);
}

function landingOf(url: string, { addresses }: CapturedAddresses): number {
  const address = addresses.find(url);
  return address === NONE ? NONE : addresses.landing(address);
}
