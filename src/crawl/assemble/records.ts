import { CONTENT_KINDS } from "../content.js";
import { NONE, type Records } from "../crawl.js";
import { BARE_REFERRER, BY_CRAWLER, CUT, EMPTY_PAYLOAD, HOLDS_CREDENTIALS, NOT_GET } from "../part.js";
import type { Catalogue } from "./catalogue.js";

/** Where only some records count, `narrowed` marks those, and has the addresses under which they were filed. */
export function assembleRecords(
  catalogue: Catalogue,
  capture: Records["capture"],
  originals: Int32Array,
  narrowed?: { counts: Uint8Array; address: Int32Array },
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
  const warcinfos = findWarcinfos(catalogue);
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
    warcinfo: (record) => warcinfos[record],
    original: (record) => originals[record],
    anyLacksOriginal: originals.some((original, record) => original === NONE && catalogue.type(record) === "revisit"),
    refersTo: (record) => ({ file: catalogue.key(refersToFile[record]), date: refersToDate[record] }),
    isEmpty: (record) => catalogue.has(record, EMPTY_PAYLOAD),
    capture,
  };
}

/** A warcinfo covers the records after it in its file, up to the next one, but for those that name another. */
function findWarcinfos(catalogue: Catalogue): Int32Array {
  const warcinfos = new Int32Array(catalogue.count).fill(NONE);
  let latest = NONE;
  for (let record = 0; record < catalogue.count; record++) {
    if (latest !== NONE && catalogue.source(latest) !== catalogue.source(record)) latest = NONE;
    if (["warcinfo", "arc_header"].includes(catalogue.type(record))) latest = record;
    else {
      const named = catalogue.withId(catalogue.columns.warcinfoId[record], record);
      warcinfos[record] = named !== NONE && catalogue.type(named) === "warcinfo" ? named : latest;
    }
  }
  return warcinfos;
}

function storedBytes(catalogue: Catalogue, record: number): number {
  const { offset, skip, length, memberLength } = catalogue.columns;
  if (memberLength[record] > 0) return memberLength[record];
  const source = catalogue.source(record);
  const isLast = record + 1 === catalogue.count || catalogue.source(record + 1) !== source;
  if (skip[record] > 0 || (!isLast && skip[record + 1] > 0)) return length[record];
  return (isLast ? catalogue.sources[source].size : offset[record + 1]) - offset[record];
}
