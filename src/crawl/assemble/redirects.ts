import { listAt, range, type IdLists } from "../../run/matrix.js";
import type { Warn } from "../../run/run.js";
import { NONE } from "../crawl.js";
import type { Catalogue } from "./catalogue.js";
import { distinctLists } from "./lists.js";

/** Browsers give up after 20 redirects. A longer chain is reported, and taken to end where it began. */
export const LONGEST_REDIRECT_CHAIN = 50;

interface RedirectGraph {
  recordsAt: IdLists;
  redirects: IdLists;
  pageAt: Int32Array;
}

const FAULTS = {
  "redirect-loop": "form a loop",
  "long-redirect-chain": `go on for more than ${LONGEST_REDIRECT_CHAIN} steps`,
};

/** For each address, the other addresses that its captures redirect to, the latest capture's first. */
export function findRedirects({ columns, addressCount, count }: Catalogue, recordsAt: IdLists): IdLists {
  const { location, date } = columns;
  return distinctLists({ count: addressCount, idCount: addressCount, capacity: count }, (address, add) => {
    for (let at = recordsAt.starts[address]; at < recordsAt.starts[address + 1]; at++) {
      if (location[recordsAt.ids[at]] === NONE) continue;
      const latestFirst = listAt(recordsAt, address).toSorted((a, b) => date[b] - date[a] || location[a] - location[b]);
      // A redirect from http to https stays at its address.
      for (const record of latestFirst) if (location[record] !== address) add(location[record]);
      return;
    }
  });
}

/** For each address, where its redirects end. One whose redirects never end lands on itself, with a warning. */
export function findLandings(catalogue: Catalogue, graph: RedirectGraph, warn: Warn): Uint32Array {
  const { address, location } = catalogue.columns;
  const landings = range(catalogue.addressCount);
  const followed = new Uint8Array(catalogue.addressCount);
  for (let record = 0; record < catalogue.count; record++) {
    const start = address[record];
    if (location[record] === NONE || start === NONE || followed[start]) continue;
    followed[start] = 1;
    const end = loopsWithinAddress(catalogue, listAt(graph.recordsAt, start)) ? "redirect-loop" : follow(start, graph);
    if (typeof end === "number") landings[start] = end;
    else warn(catalogue.warning(record, end, `The redirects from ${catalogue.url(record)} ${FAULTS[end]}.`));
  }
  return landings;
}

/** Captures of one address can disagree, as when a first visit goes round to set a cookie, so this tries every way. */
function follow(start: number, { redirects, pageAt }: RedirectGraph): number | keyof typeof FAULTS {
  const reached = new Set([start]);
  let comesBack = false;
  let deadEnd: number | undefined;
  for (const address of reached) {
    if (pageAt[address] !== NONE) return address;
    const targets = listAt(redirects, address).subarray(0, LONGEST_REDIRECT_CHAIN);
    if (targets.length === 0) deadEnd ??= address;
    comesBack ||= targets.includes(start);
    for (const target of targets) if (reached.size <= LONGEST_REDIRECT_CHAIN) reached.add(target);
  }
  if (deadEnd !== undefined) return deadEnd;
  if (reached.size > LONGEST_REDIRECT_CHAIN) return "long-redirect-chain";
  // Each loop is reported once, at its first address.
  return comesBack && start === Math.min(...reached) ? "redirect-loop" : start;
}

/** Whether the spellings of one address do nothing but redirect to each other, as http to https and back. */
function loopsWithinAddress({ columns }: Catalogue, records: Uint32Array): boolean {
  const answers = records.filter((record) => columns.status[record] !== 0);
  const spellings = new Set(Array.from(answers, (record) => columns.url[record]));
  return answers.every((record) => spellings.has(columns.locationUrl[record]));
}
