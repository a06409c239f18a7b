import { firstWhere, memoised } from "../../run/collections.js";
import { listAt, NO_IDS, type IdLists } from "../../run/matrix.js";
import type { Warn } from "../../run/run.js";
import { CONTENT_KINDS, contentKind } from "../content.js";
import { NONE } from "../crawl.js";
import { idColumn, type PackedColumn } from "../part/columns.js";
import { CUT_SHORT, EMPTY_PAYLOAD, NOT_MODIFIED } from "../part/part.js";
import type { Catalogue } from "./catalogue.js";

const PAYLOAD_TYPES = ["response", "resource"];

/** Of more captures of one address within one second, only these first ones can be a revisit's original by date. */
const MOST_CAPTURES_IN_A_SECOND = 100;

/** One way to find the record that a revisit stands for. */
type OriginalSearch = (revisit: number) => number | undefined;

/**
 * For each revisit, the record that holds its payload, and NONE for other records. A revisit with no HTTP headers of
 * its own, or with those of a 304, takes its original's status, media type and redirect.
 */
export function resolveRevisits(catalogue: Catalogue): PackedColumn {
  const revisits = catalogue.recordsOfTypes(["revisit"]);
  const originals = idColumn(catalogue.count, revisits.length > 0 ? catalogue.count : 0, () => NONE);
  if (revisits.length === 0) return originals;
  const findOriginal = originalFinder(catalogue);
  for (const revisit of revisits) originals[revisit] = findOriginal(revisit);
  for (const revisit of revisits) {
    const original = followRevisits(catalogue, originals, revisit);
    if (original !== NONE) inheritFromOriginal(catalogue, revisit, original);
  }
  return originals;
}

/** Warns of each revisit that counts and has no original. Without `isCounted`, all count. */
export function warnOfMissingOriginals(
  catalogue: Catalogue,
  originals: PackedColumn,
  isCounted: Uint8Array | undefined,
  warn: Warn,
): void {
  for (const record of catalogue.recordsOfTypes(["revisit"])) {
    if (originals[record] !== NONE || isCounted?.[record] === 0) continue;
    const message = `No input has the original of the revisit of ${catalogue.url(record)}. Add the crawl that has it.`;
    warn(catalogue.warning(record, "missing-original", message));
  }
}

/** A revisit can name another revisit. Points each one on the way at the end of the chain; a loop has none. */
function followRevisits(catalogue: Catalogue, originals: PackedColumn, start: number): number {
  const chain = new Set<number>();
  let record = start;
  while (record !== NONE && catalogue.type(record) === "revisit") {
    chain.add(record);
    record = chain.has(originals[record]) ? NONE : originals[record];
  }
  for (const revisit of chain) originals[revisit] = record;
  return record;
}

function inheritFromOriginal(catalogue: Catalogue, revisit: number, original: number): void {
  const { status, mime, location, flags, kind, subject } = catalogue.columns;
  if (status[revisit] === 0 || status[revisit] === 304) {
    status[revisit] = status[original];
    location[revisit] = location[original];
    mime[revisit] = NONE;
  }
  if (mime[revisit] === NONE) mime[revisit] = mime[original];
  // The original's kind was judged from its bytes. A revisit with another status or type is judged by its headers.
  if (status[revisit] === status[original] && mime[revisit] === mime[original] && subject[original] === NONE) {
    kind[revisit] = kind[original];
  } else {
    const head = { url: catalogue.url(revisit), status: status[revisit], mime: catalogue.mime(revisit) };
    kind[revisit] = CONTENT_KINDS.indexOf(contentKind(head));
  }
  if (subject[revisit] !== NONE) kind[revisit] = CONTENT_KINDS.indexOf(undefined);
  flags[revisit] = (flags[revisit] & ~EMPTY_PAYLOAD) | (flags[original] & EMPTY_PAYLOAD);
}

/** Gives the record that a revisit stands for, or NONE. The surest way that finds one wins. */
function originalFinder(catalogue: Catalogue): (revisit: number) => number {
  const byAddress = catalogue.groupedBy("address", PAYLOAD_TYPES);
  const searches = [
    searchById(catalogue),
    searchByUrlAndDate(catalogue, byAddress),
    searchByDigest(catalogue),
    searchEarlierCaptures(catalogue, byAddress),
  ];
  return (revisit) =>
    searches.reduce<number | undefined>((found, search) => found ?? search(revisit), undefined) ?? NONE;
}

/** By WARC-Refers-To. */
function searchById(catalogue: Catalogue): OriginalSearch {
  const types = [...PAYLOAD_TYPES, "revisit"];
  const withId = catalogue.recordFinder();
  return (revisit) => {
    const named = withId(catalogue.columns.refersTo[revisit], revisit);
    return named !== NONE && named !== revisit && types.includes(catalogue.type(named)) ? named : undefined;
  };
}

/** By WARC-Refers-To-Target-URI and WARC-Refers-To-Date. */
function searchByUrlAndDate(catalogue: Catalogue, byAddress: IdLists): OriginalSearch {
  const { date, refersToDate, digest, status } = catalogue.columns;
  const capturesAt = preparedLists(byAddress, (records) => records.toSorted((a, b) => date[a] - date[b]));
  return (revisit) => {
    if (refersToDate[revisit] === 0) return undefined;
    const captures = capturesAt(namedAddress(catalogue, revisit));
    const before = (time: number): number => firstWhere(0, captures.length, (at) => date[captures[at]] >= time);
    // Writers differ in whether they give fractions of a second.
    const second = Math.floor(refersToDate[revisit] / 1000) * 1000;
    const inThatSecond = captures.subarray(before(second), before(second + 1000)).slice(0, MOST_CAPTURES_IN_A_SECOND);
    // A redirect from http to https and its target have one address, and often one date.
    const likeness = (record: number): number =>
      4 * Number(digest[record] === digest[revisit]) +
      2 * Number(status[record] === status[revisit]) +
      Number(date[record] === refersToDate[revisit]);
    return inThatSecond.sort((a, b) => likeness(b) - likeness(a)).at(0);
  };
}

/** By WARC-Payload-Digest. Prefers a copy that is whole, and then one at the address that the revisit names. */
function searchByDigest(catalogue: Catalogue): OriginalSearch {
  const { address, date, digest, url } = catalogue.columns;
  const copiesOf = preparedLists(catalogue.groupedBy("digest", PAYLOAD_TYPES), (records) => {
    const whole = records.filter((record) => !catalogue.hasFlag(record, CUT_SHORT));
    return (whole.length > 0 ? whole : records).toSorted(
      (a, b) => address[a] - address[b] || date[a] - date[b] || url[a] - url[b],
    );
  });
  return (revisit) => {
    const copies = copiesOf(digest[revisit]);
    const wanted = namedAddress(catalogue, revisit);
    const closest = copies.at(firstWhere(0, copies.length, (at) => address[copies[at]] >= wanted));
    return closest !== undefined && address[closest] === wanted ? closest : copies.at(0);
  };
}

/** A "304 Not Modified" stands for the latest capture of status 200 before it. */
function searchEarlierCaptures(catalogue: Catalogue, byAddress: IdLists): OriginalSearch {
  const { address, date, status } = catalogue.columns;
  const successesAt = preparedLists(byAddress, (records) =>
    records.filter((record) => status[record] === 200).sort((a, b) => date[a] - date[b]),
  );
  return (revisit) => {
    if (!catalogue.hasFlag(revisit, NOT_MODIFIED)) return undefined;
    const successes = successesAt(address[revisit]);
    const earlier = firstWhere(0, successes.length, (at) => date[successes[at]] > date[revisit]);
    return earlier > 0 ? successes[earlier - 1] : undefined;
  };
}

function namedAddress({ columns }: Catalogue, revisit: number): number {
  return columns.refersToAddress[revisit] === NONE ? columns.address[revisit] : columns.refersToAddress[revisit];
}

/** Prepares each list once, when it is first asked for. The list of NONE is empty. */
function preparedLists(lists: IdLists, prepare: (records: Uint32Array) => Uint32Array): (id: number) => Uint32Array {
  return memoised((id) => (id === NONE ? NO_IDS : prepare(listAt(lists, id))));
}
