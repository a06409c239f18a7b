import { idColumn, type Column } from "../columns.js";
import { CONTENT_KINDS } from "../content.js";
import { NONE, type Records } from "../crawl.js";
import { BARE_REFERRER, BY_CRAWLER, CUT, EMPTY_PAYLOAD, HOLDS_CREDENTIALS, NOT_GET } from "../part.js";
import type { Catalogue } from "./catalogue.js";
import { countLeading } from "./lists.js";

/** Where only some records count, `narrowed` marks those, and has the addresses under which they were filed. */
export function assembleRecords(
  catalogue: Catalogue,
  capture: Records["capture"],
  originals: Column,
  narrowed?: { counts: Uint8Array; address: Column },
): Records {
  const {
    address,
    status,
    date,
    kind,
    subject,
    referrer,
    destination,
    pageId,
    id,
    digest,
    refersToFile,
    refersToDate,
    headChecksum,
    blockChecksum,
  } = catalogue.columns;
  return {
    count: catalogue.count,
    counts: (record) => !narrowed || narrowed.counts[record] === 1,
    source: (record) => catalogue.source(record),
    place: (record) => catalogue.place(record),
    storedBytes: (record) => storedBytes(catalogue, record),
    type: (record) => catalogue.type(record),
    url: (record) => catalogue.url(record),
    address: (record) => (narrowed?.counts[record] ? narrowed.address : address)[record],
    status: (record) => status[record],
    mime: (record) => catalogue.mime(record),
    date: (record) => date[record],
    id: (record) => catalogue.key(id[record]),
    digest: (record) => catalogue.key(digest[record]),
    kind: (record) => CONTENT_KINDS[kind[record]],
    subject: (record) => subject[record],
    pageId: (record) => catalogue.key(pageId[record]),
    referrer: (record) =>
      referrer[record] === NONE
        ? undefined
        : {
            address: referrer[record],
            isOrigin: catalogue.has(record, BARE_REFERRER),
            byCrawler: catalogue.has(record, BY_CRAWLER),
          },
    destination: (record) => catalogue.word(destination[record]),
    checksums: (record) => ({ head: headChecksum[record], block: blockChecksum[record] }),
    cut: (record) => catalogue.has(record, CUT),
    holdsCredentials: (record) => catalogue.has(record, HOLDS_CREDENTIALS),
    isSubmission: (record) => catalogue.has(record, NOT_GET),
    warcinfo: warcinfoFinder(catalogue),
    original: (record) => originals[record],
    anyLacksOriginal: anyLacksOriginal(catalogue, originals),
    refersTo: (record) => ({ file: catalogue.key(refersToFile[record]), date: refersToDate[record] }),
    isEmpty: (record) => catalogue.has(record, EMPTY_PAYLOAD),
    capture,
  };
}

function anyLacksOriginal(catalogue: Catalogue, originals: Column): boolean {
  for (let record = 0; record < catalogue.count; record++)
    if (originals[record] === NONE && catalogue.type(record) === "revisit") return true;
  return false;
}

/** A warcinfo covers the records after it in its file, up to the next one, but for those that name another. */
function warcinfoFinder(catalogue: Catalogue): Records["warcinfo"] {
  const infos = catalogue.recordsOf(["warcinfo", "arc_header"]);
  const placeOf = (record: number): number => countLeading(infos, (info) => info <= record) - 1;
  const withId = catalogue.recordFinder();
  // Places among the warcinfo records are few, and so make a narrow column.
  const places = idColumn(catalogue.count, infos.length, (record) => {
    const latest = placeOf(record);
    if (latest !== NONE && infos[latest] === record) return NONE;
    const named = withId(catalogue.columns.warcinfoId[record], record);
    if (named !== NONE && catalogue.type(named) === "warcinfo") return placeOf(named);
    return latest !== NONE && catalogue.source(infos[latest]) === catalogue.source(record) ? latest : NONE;
  });
  return lookUpIn(infos, places);
}

/** Apart, so that its closure does not keep the finder of records alive. */
function lookUpIn(infos: readonly number[], places: Column): Records["warcinfo"] {
  return (record) => (places[record] === NONE ? NONE : infos[places[record]]);
}

function storedBytes(catalogue: Catalogue, record: number): number {
  const { offset, skip, length, memberLength } = catalogue.columns;
  if (memberLength[record] > 0) return memberLength[record];
  const source = catalogue.source(record);
  const isLast = record + 1 === catalogue.count || catalogue.source(record + 1) !== source;
  if (skip[record] > 0 || (!isLast && skip[record + 1] > 0)) return length[record];
  return (isLast ? catalogue.sources[source].size : offset[record + 1]) - offset[record];
}
