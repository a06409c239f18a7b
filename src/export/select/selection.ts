import type { Site } from "../../boundary/site.js";
import { NONE, type Crawl, type Records } from "../../crawl/crawl.js";
import { codecOf, PackedMap } from "../../run/packed-map.js";
import { CLAIM_CODEC, type Claim } from "../usage/claims.js";
import { needsOf, type Needs } from "./needs.js";
import { isKept, REASONS, type DropReason, type KeepReason, type Reason } from "./reasons.js";

export interface SelectOptions {
  /** Keep only pages, their redirects, and the originals of their revisits. */
  pagesOnly?: boolean | undefined;
  /** Carry the sources' warcinfo records over. Default: true. */
  sourceInfo?: boolean | undefined;
  /** Keep the requests and crawlers' command lines that hold passwords, cookies or keys. Default: true. */
  credentials?: boolean | undefined;
}

/** With the file that the sites' overrides came from, if any. */
export type Settings = SelectOptions & { overrides?: string | undefined };

/** What goes into a site's archive. Those of a whole collection are held at once. */
export interface Selection {
  readonly site: Site;
  readonly kept: PackedMap<KeepReason>;
  /** Records that the site leads to and that stay out. Most dropped records are not here: it never came near them. */
  readonly refused: PackedMap<DropReason>;
  /** By address: see `Needs`. */
  readonly reasons: PackedMap<Reason>;
  readonly claims: PackedMap<Claim>;
  readonly closeCalls: Needs["closeCalls"];
  readonly takenDown: Needs["takenDown"];
}

/** The records that a site needs, each with its reason. The work grows with the site, not with the crawl. */
export function selectSite(
  crawl: Crawl,
  site: Site,
  options: SelectOptions = {},
  alsoOut?: ReadonlySet<number>,
): Selection {
  const { records, addresses } = crawl;
  const { reasons, claims, closeCalls, takenDown } = needsOf(crawl, site, alsoOut);
  const kept = new Map<number, KeepReason>();
  const refused = new Map<number, DropReason>();
  const settle = (record: number, reason: Reason): void => {
    for (const member of records.capture(record)) {
      if (kept.has(member) || isSourceInfo(crawl, member)) continue;
      const isStowaway =
        records.address(member) !== records.address(record) && verdictOn(crawl, site, member) === false;
      if (isStowaway) refused.set(member, "override-out");
      else if (isKept(reason)) kept.set(member, reason);
      else refused.set(member, reason);
    }
  };

  for (const [address, need] of reasons) {
    const reason = options.pagesOnly && isKept(need) && need !== "page" && need !== "redirect" ? "pages-only" : need;
    const captures = addresses.records(address);
    for (const record of captures)
      if (isKept(reason) && hasLostOriginal(crawl, site, record)) settle(record, "original-out");
    for (const record of captures) if (!kept.has(record) && !refused.has(record)) settle(record, reason);
  }
  for (const record of kept.keys()) {
    const original = records.original(record);
    if (original !== NONE && !kept.has(original)) settle(original, "original");
  }
  if (options.sourceInfo !== false) for (const info of sourceInfoOf(crawl, kept.keys())) kept.set(info, "source-info");
  for (const record of options.credentials === false ? kept.keys() : []) {
    if (records.holdsCredentials(record) && kept.delete(record)) refused.set(record, "no-credentials");
  }
  const pack = <Some extends Reason>(map: ReadonlyMap<number, Some>): PackedMap<Some> =>
    new PackedMap(map, codecOf(REASONS as Some[]));
  return {
    site,
    kept: pack(kept),
    refused: pack(refused),
    reasons: pack(reasons),
    claims: new PackedMap(claims, CLAIM_CODEC),
    closeCalls,
    takenDown,
  };
}

/** Whether an address is kept for its own sake, and not only with another's record, as a revisit's original is. */
export function keepsAddress({ addresses }: Crawl, { reasons, kept }: Selection, address: number): boolean {
  const reason = reasons.get(address);
  if (reason === undefined || !isKept(reason)) return false;
  return addresses.records(address).some((record) => kept.has(record) && kept.get(record) !== "original");
}

export function storedBytes({ records }: { records: Pick<Records, "storedBytes"> }, among: Iterable<number>): number {
  let bytes = 0;
  for (const record of among) bytes += records.storedBytes(record);
  return bytes;
}

/** An ARC file's header is written as a warcinfo. */
export function isSourceInfo({ records }: Crawl, record: number): boolean {
  return records.type(record) === "warcinfo" || records.type(record) === "arc_header";
}

/** The warcinfo records that cover some records, and any directly before those, such as an earlier filter's. */
export function sourceInfoOf({ records }: Crawl, covered: Iterable<number>): Set<number> {
  const infos = new Set<number>();
  for (const record of covered) if (records.warcinfo(record) !== NONE) infos.add(records.warcinfo(record));
  for (const info of infos) {
    const before = info - 1;
    if (info > 0 && records.type(before) === "warcinfo" && records.source(before) === records.source(info)) {
      infos.add(before);
    }
  }
  return infos;
}

/**
 * A revisit repeats its original's content, so a takedown of the original takes the revisit with it. Only an `in`
 * override for the revisit itself says that the content may stay.
 */
export function hasLostOriginal(crawl: Crawl, site: Site, record: number): boolean {
  const original = crawl.records.original(record);
  return original !== NONE && verdictOn(crawl, site, original) === false && verdictOn(crawl, site, record) !== true;
}

export function verdictOn({ records, addresses }: Crawl, { overrides }: Site, record: number): boolean | undefined {
  const address = records.address(record);
  return address === NONE ? undefined : overrides.verdict(addresses.url(address));
}
