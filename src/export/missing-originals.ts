import { basename } from "node:path";
import { readRecordAt } from "../archive/read.js";
import { lacksOriginal, NONE, urlCount, type Crawl } from "../crawl/crawl.js";
import { lookupOf } from "../crawl/lookup.js";
import { blockFields } from "../crawl/scan/crawlers/notes.js";
import { wgetDedupFile } from "../crawl/scan/crawlers/wget.js";
import { addTo } from "../run/collections.js";
import { SitecarveError } from "../run/errors.js";
import { counted } from "../run/wording.js";
import type { Selection } from "./select/selection.js";
import { usageOf } from "./usage/usage.js";

/** What a site lacks because its crawl was deduplicated against another, which is not among the inputs. */
export interface MissingOriginals {
  seed: string;
  /** Kept revisits whose content no input has. */
  revisits: number;
  /** The site's pages that are such revisits, or that load one. */
  pages: number;
  /** Those that are such revisits, and so do not replay at all. */
  emptyPages: number;
  /** The crawls that hold the originals, as far as the inputs name them. */
  crawls: string[];
}

/** One entry for each site that lacks anything. */
export async function findMissingOriginals(
  crawl: Crawl,
  selections: readonly Selection[],
): Promise<MissingOriginals[]> {
  const { records, pages } = crawl;
  const found: MissingOriginals[] = [];
  for (const selection of selections) {
    const revisits = [...selection.kept.keys()].filter((record) => lacksContent(crawl, record));
    if (revisits.length === 0) continue;
    const countPages = (among: ReadonlySet<number>): number =>
      urlCount(
        crawl,
        selection.site.boundary.inside.filter((page) => among.has(pages.address(page))),
      );
    const empty = new Set(revisits.map((record) => records.address(record)));
    found.push({
      seed: selection.site.seed.url,
      revisits: revisits.length,
      pages: countPages(withUsers(crawl, selection, empty)),
      emptyPages: countPages(empty),
      crawls: await crawlsHolding(crawl, revisits),
    });
  }
  return found;
}

/** For `--strict`. */
export function refuseMissingOriginals(missing: readonly MissingOriginals[]): void {
  if (missing.length === 0) return;
  const lines = missing.map(
    ({ seed, pages, crawls }) =>
      `${counted(pages, "page")} of ${seed} would lack content that is in ${crawls.join(", ")}.`,
  );
  throw new SitecarveError("missing-original", `${lines.join("\n")}\nAdd that crawl, or run without --strict.`);
}

/** The crawls that an archive's sources require, less those that are among the inputs and leave nothing missing. */
export function requiredCrawls(crawl: Crawl, kept: Uint32Array): Record<string, unknown>[] {
  const isWhole = !kept.some((record) => lacksContent(crawl, record));
  const isInput = ({ filename, size }: Record<string, unknown>): boolean =>
    crawl.files.some((file) => basename(file.path) === filename || file.size === size);
  const required = crawl.packaging.requires.filter((each) => !(isWhole && isInput(each)));
  return [...new Map(required.map((each) => [JSON.stringify(each), each])).values()];
}

/** A redirect replays from its own headers. */
function lacksContent(crawl: Crawl, record: number): boolean {
  if (!lacksOriginal(crawl, record) || crawl.records.isEmpty(record)) return false;
  const status = crawl.records.status(record);
  return status < 300 || status === 304 || status >= 400;
}

/** The addresses, and all those of the site that are known to load one of them. */
function withUsers(crawl: Crawl, { kept }: Selection, among: ReadonlySet<number>): Set<number> {
  const { addresses, records } = crawl;
  const lookup = lookupOf(crawl);
  const users = new Map<number, number[]>();
  for (const user of new Set(Array.from(kept.keys(), (record) => records.address(record)))) {
    if (user === NONE) continue;
    const fetched = usageOf(crawl)
      .usesOf(user)
      .filter(({ evidence }) => evidence === "notes" || evidence === "request");
    for (const asset of [
      ...addresses.assets(user),
      ...addresses.redirects(user),
      ...fetched.flatMap(({ files }) => [...files]),
    ]) {
      for (const capture of lookup.asset(asset).captures) addTo(users, capture, user);
    }
  }
  const affected = new Set(among);
  for (const address of affected) for (const user of users.get(address) ?? []) affected.add(user);
  return affected;
}

/** Names the crawls with the originals: from the revisits, else the WACZ, else wget's command line, else by date. */
async function crawlsHolding(crawl: Crawl, revisits: readonly number[]): Promise<string[]> {
  const { records, packaging } = crawl;
  const named = revisits.flatMap((record) => records.refersTo(record).file.replace(/^file:\/\//, "") || []);
  const unnamed = revisits.filter((record) => records.refersTo(record).file === "");
  const namings = [
    packaging.requires.flatMap(({ filename }) => (typeof filename === "string" ? filename : [])),
    await wgetIndexes(crawl, unnamed),
    namesByDate(unnamed.map((record) => records.refersTo(record).date).filter((date) => date !== 0)),
  ];
  const rest = unnamed.length === 0 ? [] : (namings.find((names) => names.length > 0) ?? ["an earlier crawl"]);
  return [...new Set([...named, ...rest])].sort();
}

async function wgetIndexes({ sources, records }: Crawl, revisits: readonly number[]): Promise<string[]> {
  const names: string[] = [];
  for (const info of new Set(revisits.map((record) => records.warcinfo(record)))) {
    if (info === NONE) continue;
    const { block } = await readRecordAt(sources[records.source(info)], records.place(info));
    const file = wgetDedupFile(new Map(blockFields(block)).get("wget-arguments") ?? "");
    if (file) names.push(`the crawl indexed in ${basename(file)}`);
  }
  return names;
}

function namesByDate(dates: readonly number[]): string[] {
  const days = [...new Set(dates.map((date) => new Date(date).toISOString().slice(0, 10)))].sort();
  if (days.length === 0) return [];
  return [days.length === 1 ? `the crawl of ${days[0]}` : `the crawls of ${days[0]} to ${days[days.length - 1]}`];
}
