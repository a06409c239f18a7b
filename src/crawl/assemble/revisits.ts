import { listAt, type IdLists } from "../../cluster/matrix.js";
import type { Warn } from "../../run/run.js";
import { NONE } from "../crawl.js";
import { MOST_CAPTURES_IN_A_SECOND } from "../limits.js";
import { CUT, EMPTY_PAYLOAD, NOT_MODIFIED } from "../part.js";
import type { Catalogue } from "./catalogue.js";
import { countLeading } from "./lists.js";

const PAYLOAD_TYPES = ["response", "resource"];

/**
 * For each revisit, the record that holds its payload, and NONE for other records. A revisit with no HTTP headers of
 * its own, or with those of a 304, takes its original's status, media type and redirect.
 */
export function resolveRevisits(catalogue: Catalogue, warn: Warn): Int32Array {
  const originals = new Int32Array(catalogue.count).fill(NONE);
  const revisits = [...originals.keys()].filter((record) => catalogue.type(record) === "revisit");
  if (revisits.length === 0) return originals;
  const findOriginal = originalFinder(catalogue);
  for (const revisit of revisits) originals[revisit] = findOriginal(revisit);
  for (const revisit of revisits) {
    const original = followRevisits(catalogue, originals, revisit);
    if (original !== NONE) inherit(catalogue, revisit, original);
    else {
      const message = `No input has the original of the revisit of ${catalogue.url(revisit)}. Add the crawl that has it.`;
      warn(catalogue.warning(revisit, "missing-original", message));
    }
  }
  return originals;
}

/** Looks by WARC-Refers-To, then by target URI and date, then by digest, then for an earlier capture of the URL. */
function originalFinder(catalogue: Catalogue): (revisit: number) => number {
  const { address, refersToAddress, date, refersTo, refersToDate, digest, status, url } = catalogue.columns;
  const byAddress = catalogue.groupedBy("address", PAYLOAD_TYPES);
  const byDigest = catalogue.groupedBy("digest", PAYLOAD_TYPES);
  const captures = sortedLists(byAddress, (a, b) => date[a] - date[b]);
  const successes = sortedLists(
    byAddress,
    (a, b) => date[a] - date[b],
    (record) => status[record] === 200,
  );
  const copies = sortedLists(
    byDigest,
    (a, b) => address[a] - address[b] || date[a] - date[b] || url[a] - url[b],
    (record) => !catalogue.has(record, CUT),
  );

  const byId = (revisit: number): number | undefined => {
    const named = catalogue.withId(refersTo[revisit], revisit);
    return named !== NONE && named !== revisit && [...PAYLOAD_TYPES, "revisit"].includes(catalogue.type(named))
      ? named
      : undefined;
  };
  const byUrlAndDate = (revisit: number): number | undefined => {
    const list = captures(refersToAddress[revisit] === NONE ? address[revisit] : refersToAddress[revisit]);
    // Writers differ in whether they give fractions of a second.
    const second = Math.floor(refersToDate[revisit] / 1000) * 1000;
    const first = countLeading(list, (record) => date[record] < second);
    const sameSecond = list.subarray(
      first,
      countLeading(list, (record) => date[record] < second + 1000),
    );
    if (second === 0) return undefined;
    // A redirect from http to https and its target have one address, and often one date.
    const likeness = (record: number): number =>
      4 * Number(digest[record] === digest[revisit]) +
      2 * Number(status[record] === status[revisit]) +
      Number(date[record] === refersToDate[revisit]);
    return sameSecond
      .subarray(0, MOST_CAPTURES_IN_A_SECOND)
      .toSorted((a, b) => likeness(b) - likeness(a))
      .at(0);
  };
  const bySameDigest = (revisit: number): number | undefined => {
    const list = copies(digest[revisit]);
    const wanted = refersToAddress[revisit] === NONE ? address[revisit] : refersToAddress[revisit];
    const atAddress = list.at(countLeading(list, (record) => address[record] < wanted));
    if (atAddress !== undefined && address[atAddress] === wanted) return atAddress;
    return list.at(0) ?? (digest[revisit] === NONE ? undefined : listAt(byDigest, digest[revisit]).at(0));
  };
  const byEarlierCapture = (revisit: number): number | undefined => {
    if (!catalogue.has(revisit, NOT_MODIFIED)) return undefined;
    const list = successes(address[revisit]);
    return list
      .subarray(
        0,
        countLeading(list, (record) => date[record] <= date[revisit]),
      )
      .at(-1);
  };
  return (revisit) =>
    byId(revisit) ?? byUrlAndDate(revisit) ?? bySameDigest(revisit) ?? byEarlierCapture(revisit) ?? NONE;
}

/** Filters and sorts each list when it is first asked for. */
function sortedLists(
  lists: IdLists,
  order: (a: number, b: number) => number,
  keep: (record: number) => boolean = () => true,
): (id: number) => Uint32Array {
  const sorted = new Map<number, Uint32Array>([[NONE, new Uint32Array(0)]]);
  return (id) => {
    let list = sorted.get(id);
    if (!list) sorted.set(id, (list = listAt(lists, id).filter(keep).sort(order)));
    return list;
  };
}

/** A revisit can name another revisit. Points each one on the way at the end of the chain; a loop has none. */
function followRevisits(catalogue: Catalogue, originals: Int32Array, start: number): number {
  const chain = new Set<number>();
  let record = start;
  for (
    ;
    record !== NONE && catalogue.type(record) === "revisit";
    record = chain.has(originals[record]) ? NONE : originals[record]
  ) {
    chain.add(record);
  }
  for (const revisit of chain) originals[revisit] = record;
  return record;
}

function inherit(catalogue: Catalogue, revisit: number, original: number): void {
  const { status, mime, location, flags } = catalogue.columns;
  if (status[revisit] === 0 || status[revisit] === 304) {
    status[revisit] = status[original];
    location[revisit] = location[original];
    mime[revisit] = NONE;
  }
  if (mime[revisit] === NONE) mime[revisit] = mime[original];
  flags[revisit] |= flags[original] & EMPTY_PAYLOAD;
}
