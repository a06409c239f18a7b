// Joins the selections of all the sites into one decision for each record, address and file.
import type { Site } from "../../boundary/boundary.js";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { StrongestClaims } from "../usage/claims.js";
import { CRAWL_LOG } from "../usage/file-kinds.js";
import { REASONS, type DropReason, type Reason } from "./reasons.js";
import {
  isSourceInfo,
  keepsAddress,
  overrideOn,
  type Selection,
  type SelectOptions,
  type SelectSettings,
} from "./selection.js";

/** A reason for every record of the crawl, by record. A record is kept if any site keeps it. */
export function decideAll(crawl: Crawl, selections: readonly Selection[], options: SelectSettings): Reason[] {
  const chosen = new Array<Reason | undefined>(crawl.records.count).fill(undefined);
  const choose = (reason: Reason, record: number): void => {
    const earlier = chosen[record];
    if (!earlier || REASONS.indexOf(reason) < REASONS.indexOf(earlier)) chosen[record] = reason;
  };
  for (const { kept, leftOut } of selections) {
    kept.forEach(choose);
    leftOut.forEach(choose);
  }
  // Seeds with the same lines share their overrides, so one site can answer for them all.
  const byOverrides = new Map(selections.map(({ site }) => [site.overrides, site]));
  const sites = options.overrides === undefined ? [] : [...byOverrides.values()];
  for (let record = 0; record < chosen.length; record++) chosen[record] ??= whyUnreached(crawl, sites, record, options);
  return chosen as Reason[];
}

/** The reason for a record that no site leads to. */
function whyUnreached(crawl: Crawl, sites: readonly Site[], record: number, options: SelectOptions): DropReason {
  const { records, addresses } = crawl;
  if (isSourceInfo(crawl, record)) return options.sourceInfo === false ? "no-source-info" : "unused";
  if (!records.counts(record)) return "outside-window";
  const address = records.address(record);
  if (sites.length > 0 && sites.every((site) => overrideOn(crawl, site, record) === false)) return "override-out";
  if (address !== NONE && addresses.page(address) !== NONE) return "outside-page";
  return CRAWL_LOG.test(records.url(record)) ? "crawl-log" : "unused";
}

/** 1 for each address that any of the sites keeps for its own sake. */
export function keptAddresses(crawl: Crawl, selections: readonly Selection[]): Uint8Array {
  const kept = new Uint8Array(crawl.addresses.count);
  for (const selection of selections) {
    for (const address of selection.reasons.keys()) if (keepsAddress(crawl, selection, address)) kept[address] = 1;
  }
  return kept;
}

/** The strongest claim that any site has on each file that it keeps. */
export function keptClaims({ addresses }: Crawl, selections: readonly Selection[]): StrongestClaims {
  const strongest = new StrongestClaims(addresses.count);
  for (const { claims, kept } of selections) {
    for (const [file, claim] of claims) {
      if (addresses.records(file).some((record) => kept.has(record))) strongest.add(file, claim);
    }
  }
  return strongest;
}
