import { listAt, type IdLists } from "../../run/matrix.js";
import { NONE } from "../crawl.js";
import { MOST_CAPTURES_IN_A_SECOND } from "../limits.js";
import { CUT, NOT_MODIFIED } from "../part.js";
import type { Catalogue } from "./catalogue.js";
import { countLeading } from "./lists.js";

const PAYLOAD_TYPES = ["response", "resource"];

/** One way to find the record that a revisit stands for. */
type Search = (revisit: number) => number | undefined;

/** Gives the record that a revisit stands for, or NONE. The surest way that finds one wins. */
export function originalFinder(catalogue: Catalogue): (revisit: number) => number {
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

function searchById(catalogue: Catalogue): Search {
  const types = [...PAYLOAD_TYPES, "revisit"];
  const withId = catalogue.recordFinder();
  return (revisit) => {
    const named = withId(catalogue.columns.refersTo[revisit], revisit);
    return named !== NONE && named !== revisit && types.includes(catalogue.type(named)) ? named : undefined;
  };
}

function searchByUrlAndDate(catalogue: Catalogue, byAddress: IdLists): Search {
  const { date, refersToDate, digest, status } = catalogue.columns;
  const capturesAt = prepared(byAddress, (records) => records.toSorted((a, b) => date[a] - date[b]));
  return (revisit) => {
    if (refersToDate[revisit] === 0) return undefined;
    const captures = capturesAt(namedAddress(catalogue, revisit));
    const before = (time: number): number => countLeading(captures, (record) => date[record] < time);
    // Writers differ in whether they give fractions of a second.
    const second = Math.floor(refersToDate[revisit] / 1000) * 1000;
    const candidates = captures.subarray(before(second), before(second + 1000)).slice(0, MOST_CAPTURES_IN_A_SECOND);
    // A redirect from http to https and its target have one address, and often one date.
    const likeness = (record: number): number =>
      4 * Number(digest[record] === digest[revisit]) +
      2 * Number(status[record] === status[revisit]) +
      Number(date[record] === refersToDate[revisit]);
    return candidates.sort((a, b) => likeness(b) - likeness(a)).at(0);
  };
}

/** Prefers a copy that is whole, and then one at the address that the revisit names. */
function searchByDigest(catalogue: Catalogue): Search {
  const { address, date, digest, url } = catalogue.columns;
  const copiesOf = prepared(catalogue.groupedBy("digest", PAYLOAD_TYPES), (records) => {
    const whole = records.filter((record) => !catalogue.has(record, CUT));
    return (whole.length > 0 ? whole : records).toSorted(
      (a, b) => address[a] - address[b] || date[a] - date[b] || url[a] - url[b],
    );
  });
  return (revisit) => {
    const copies = copiesOf(digest[revisit]);
    const wanted = namedAddress(catalogue, revisit);
    const closest = copies.at(countLeading(copies, (record) => address[record] < wanted));
    return closest !== undefined && address[closest] === wanted ? closest : copies.at(0);
  };
}

/** "Not modified" speaks of the latest success before it. */
function searchEarlierCaptures(catalogue: Catalogue, byAddress: IdLists): Search {
  const { address, date, status } = catalogue.columns;
  const successesAt = prepared(byAddress, (records) =>
    records.filter((record) => status[record] === 200).sort((a, b) => date[a] - date[b]),
  );
  return (revisit) => {
    if (!catalogue.has(revisit, NOT_MODIFIED)) return undefined;
    const successes = successesAt(address[revisit]);
    const earlier = countLeading(successes, (record) => date[record] <= date[revisit]);
    return earlier > 0 ? successes[earlier - 1] : undefined;
  };
}

function namedAddress({ columns }: Catalogue, revisit: number): number {
  return columns.refersToAddress[revisit] === NONE ? columns.address[revisit] : columns.refersToAddress[revisit];
}

/** Prepares each list once, when it is first asked for. The list of NONE is empty. */
function prepared(lists: IdLists, prepare: (records: Uint32Array) => Uint32Array): (id: number) => Uint32Array {
  const ready = new Map<number, Uint32Array>([[NONE, new Uint32Array(0)]]);
  return (id) => {
    let list = ready.get(id);
    if (!list) ready.set(id, (list = prepare(listAt(lists, id))));
    return list;
  };
}
