// Decides which records each site's archive gets, and why. It goes by the evidence that ../usage/ has gathered.
//
//   selection.ts   from a site's needed addresses to its records; decisions.ts joins those of all the sites
//   needs.ts       the steps that find those addresses. Read this one next
//   need-list.ts   what the steps have decided, and where overrides apply
//   loads.ts       what the site loads or may load
//   links.ts       what it links or redirects to; ownership.ts says which of those files are its own
//   dependents.ts  what goes with a takedown
//   documents.ts   which files count as documents
//   reasons.ts     the reasons that the ledger gives
import type { Site } from "../../boundary/boundary.js";
import { NONE, type Crawl, type Records } from "../../crawl/crawl.js";
import { codecOf, PackedMap } from "../../run/packed.js";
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
export type SelectSettings = SelectOptions & { overrides?: string | undefined };

/** What goes into a site's archive. It is packed, since a run holds those of a whole collection at once. */
export interface Selection {
  readonly site: Site;
  /** By record. */
  readonly kept: PackedMap<KeepReason>;
  /** Records that the site leads to and that stay out. Most dropped records are not here: it never came near them. */
  readonly leftOut: PackedMap<DropReason>;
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
  const leftOut = new Map<number, DropReason>();
  const decideCapture = (record: number, reason: Reason): void => {
    for (const member of records.capture(record)) {
      if (kept.has(member) || isSourceInfo(crawl, member)) continue;
      // A capture can hold a record of another address, such as a screenshot, with an override of its own.
      const isTakenDown =
        records.address(member) !== records.address(record) && overrideOn(crawl, site, member) === false;
      if (isTakenDown) leftOut.set(member, "override-out");
      else if (isKept(reason)) kept.set(member, reason);
      else leftOut.set(member, reason);
    }
  };

  for (const [address, need] of reasons) {
    const isMoreThanPages = isKept(need) && need !== "page" && need !== "redirect";
    const reason = options.pagesOnly && isMoreThanPages ? "pages-only" : need;
    const ofAddress = addresses.records(address);
    for (const record of ofAddress) {
      if (isKept(reason) && hasLostOriginal(crawl, site, record)) decideCapture(record, "original-out");
    }
    for (const record of ofAddress) if (!kept.has(record) && !leftOut.has(record)) decideCapture(record, reason);
  }
  // A revisit does not replay without its original.
  for (const record of kept.keys()) {
    const original = records.original(record);
    if (original !== NONE && !kept.has(original)) decideCapture(original, "original");
  }
  if (options.sourceInfo !== false) for (const info of sourceInfoOf(crawl, kept.keys())) kept.set(info, "source-info");
  for (const record of options.credentials === false ? kept.keys() : []) {
    if (records.holdsCredentials(record) && kept.delete(record)) leftOut.set(record, "no-credentials");
  }
  const pack = <Some extends Reason>(map: ReadonlyMap<number, Some>): PackedMap<Some> =>
    new PackedMap(map, codecOf(REASONS as Some[]));
  return {
    site,
    kept: pack(kept),
    leftOut: pack(leftOut),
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

/**
 * A revisit repeats its original's content, so a takedown of the original takes the revisit with it. Only an `in`
 * override for the revisit itself says that the content may stay.
 */
export function hasLostOriginal(crawl: Crawl, site: Site, record: number): boolean {
  const original = crawl.records.original(record);
  return original !== NONE && overrideOn(crawl, site, original) === false && overrideOn(crawl, site, record) !== true;
}

/** What the site's overrides say of a record's address: true for in, false for out. */
export function overrideOn({ records, addresses }: Crawl, { overrides }: Site, record: number): boolean | undefined {
  const address = records.address(record);
  return address === NONE ? undefined : overrides.verdict(addresses.url(address));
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
