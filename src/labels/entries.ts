import { NONE, type Crawl } from "../crawl/crawl.js";
import { groupBy, weaklyMemoised } from "../run/collections.js";
import { SitecarveError } from "../run/errors.js";
import { addressOf } from "../url/address.js";
import { labelIn, urlIn } from "./cells.js";
import type { Row, Table } from "./table.js";
import { listError, quoted } from "./text.js";

/** What one line says: that a URL is in or out. */
export interface Entry {
  readonly line: number;
  readonly url: string;
  readonly inside: boolean;
  /** As an override, it moves pages and leaves files to the evidence. */
  readonly pagesOnly: boolean;
}

export interface EntryFile {
  readonly path: string;
  /** By the address in the seed column, which is "" for the entries that hold for every seed. */
  readonly bySeed: ReadonlyMap<string, readonly Entry[]>;
}

/** For the seeds of a file, where they land in a crawl. */
const seedsByLanding = weaklyMemoised((crawl: Crawl) =>
  weaklyMemoised((bySeed: ReadonlyMap<string, unknown>) =>
    groupBy(bySeed.keys(), (seed) => landingOf(`http://${seed}`, crawl)),
  ),
);

export function requireUrl(path: string, line: number, cell: string): string {
  const url = urlIn(cell);
  if (url !== undefined) return url;
  const problem = cell === "" ? "the URL is missing" : `${quoted(cell)} is not a URL`;
  throw listError(path, line, `${problem}. Give one with its host, such as https://example.org/page.`);
}

/** A row whose label is empty says nothing. In a plain list, every row is in. */
export function entriesOf(path: string, { rows, labelled }: Pick<Table, "rows" | "labelled">): EntryFile {
  const bySeed = new Map<string, Map<string, Entry>>();
  for (const row of rows.filter(({ label }) => !labelled || label !== "")) {
    const entry = {
      line: row.line,
      url: requireUrl(path, row.line, row.url),
      inside: !labelled || labelOf(path, row),
      pagesOnly: isPagesOnly(path, row),
    };
    const seed = row.seed && addressOf(requireUrl(path, row.line, row.seed));
    const entries = bySeed.get(seed) ?? new Map<string, Entry>();
    const key = entry.url.endsWith("*") ? entry.url : addressOf(entry.url);
    const earlier = entries.get(key);
    if (earlier) checkAgreement(path, earlier, entry);
    if (!earlier || earlier.pagesOnly) bySeed.set(seed, entries.set(key, entry));
  }
  return { path, bySeed: new Map([...bySeed].map(([seed, entries]) => [seed, [...entries.values()]])) };
}

function labelOf(path: string, { line, label }: Row): boolean {
  const inside = labelIn(label);
  if (inside === undefined) throw listError(path, line, `${quoted(label)} is not a label. Write in or out.`);
  return inside;
}

function isPagesOnly(path: string, { line, pagesOnly }: Row): boolean {
  const answer = pagesOnly === "" ? false : labelIn(pagesOnly);
  if (answer === undefined) throw listError(path, line, `pages-only takes yes or no, and not ${quoted(pagesOnly)}.`);
  return answer;
}

export function checkAgreement(path: string, earlier: Entry, later: Entry): void {
  if (earlier.inside === later.inside) return;
  const word = ({ inside }: Entry): string => (inside ? "in" : "out");
  const other = earlier.url === later.url ? "" : ` as ${quoted(earlier.url)}, the same address`;
  throw new SitecarveError(
    "contradictory-labels",
    `${path}: ${quoted(later.url)} is ${word(later)} on line ${later.line}, ` +
      `but ${word(earlier)} on line ${earlier.line}${other}. Change or remove one of them.`,
  );
}

/** Some systems save an accent apart from its letter. Such a URL is joined up, unless the crawl has it as it stands. */
export function urlOf({ url }: Entry, { addresses }: Crawl): string {
  const composed = url.normalize("NFC");
  return composed === url || addresses.find(url) === NONE ? composed : url;
}

/** The entries for every seed, then this seed's own, which outrank them. */
export function entriesFor({ bySeed }: EntryFile, seedUrl: string, crawl: Crawl): (readonly Entry[])[] {
  return [bySeed.get("") ?? [], forSeed(bySeed, seedUrl, crawl) ?? []];
}

/** What a file says of a seed, under the seed's address or under another that redirects to the same place. */
export function forSeed<Value>(bySeed: ReadonlyMap<string, Value>, seedUrl: string, crawl: Crawl): Value | undefined {
  const url = urlIn(seedUrl) ?? seedUrl;
  const landing = bySeed.has(addressOf(url)) ? NONE : landingOf(url, crawl);
  if (landing === NONE) return bySeed.get(addressOf(url));
  return bySeed.get(seedsByLanding(crawl)(bySeed).get(landing)?.[0] ?? url);
}

function landingOf(url: string, { addresses }: Crawl): number {
  const address = addresses.find(url);
  return address === NONE ? NONE : addresses.landing(address);
}
