import { firstWhere } from "../../run/collections.js";
import { CONTENT_KINDS } from "../content.js";
import { NONE, type Records } from "../crawl.js";
import { idColumn, type PackedColumn } from "../part/columns.js";
import {
  CRAWLER_REFERRER,
  CUT_SHORT,
  EMPTY_PAYLOAD,
  HOLDS_CREDENTIALS,
  NOT_GET,
  ORIGIN_REFERRER,
} from "../part/part.js";
import type { Catalogue } from "./catalogue.js";

/** Where only some records count, `narrowed` marks those, and has their addresses after `readdressSubmissions`. */
export function assembleRecords(
  catalogue: Catalogue,
  capture: Records["capture"],
  originals: PackedColumn,
  narrowed?: { isCounted: Uint8Array; address: PackedColumn },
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
    counts: (record) => !narrowed || narrowed.isCounted[record] === 1,
    source: (record) => catalogue.source(record),
    place: (record) => catalogue.place(record),
    storedBytes: (record) => storedBytes(catalogue, record),
    type: (record) => catalogue.type(record),
    url: (record) => catalogue.url(record),
    address: (record) => (narrowed?.isCounted[record] ? narrowed.address : address)[record],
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
            isOrigin: catalogue.hasFlag(record, ORIGIN_REFERRER),
            byCrawler: catalogue.hasFlag(record, CRAWLER_REFERRER),
          },
    destination: (record) => catalogue.word(destination[record]),
    checksums: (record) => ({ head: headChecksum[record], block: blockChecksum[record] }),
    cut: (record) => catalogue.hasFlag(record, CUT_SHORT),
    holdsCredentials: (record) => catalogue.hasFlag(record, HOLDS_CREDENTIALS),
    isSubmission: (record) => catalogue.hasFlag(record, NOT_GET),
    warcinfo: warcinfoFinder(catalogue),
    original: (record) => originals[record],
    anyLacksOriginal: anyLacksOriginal(catalogue, originals),
    refersTo: (record) => ({ file: catalogue.key(refersToFile[record]), date: refersToDate[record] }),
    isEmpty: (record) => catalogue.hasFlag(record, EMPTY_PAYLOAD),
    capture,
  };
}

function anyLacksOriginal(catalogue: Catalogue, originals: PackedColumn): boolean {
  for (let record = 0; record < catalogue.count; record++)
    if (originals[record] === NONE && catalogue.type(record) === "revisit") return true;
  return false;
}

/**
 * A warcinfo covers the records after it in its file, up to the next one, except those whose WARC-Warcinfo-ID names
 * another.
 */
function warcinfoFinder(catalogue: Catalogue): Records["warcinfo"] {
  const warcinfos = catalogue.recordsOfTypes(["warcinfo", "arc_header"]);
  const latestAt = (record: number): number => firstWhere(0, warcinfos.length, (at) => warcinfos[at] > record) - 1;
  const withId = catalogue.recordFinder();
  // Indexes into `warcinfos` are small, and so make a narrower column than record numbers would.
  const indexes = idColumn(catalogue.count, warcinfos.length, (record) => {
    const latest = latestAt(record);
    if (latest !== NONE && warcinfos[latest] === record) return NONE;
    const named = withId(catalogue.columns.warcinfoId[record], record);
    if (named !== NONE && catalogue.type(named) === "warcinfo") return latestAt(named);
    return latest !== NONE && catalogue.source(warcinfos[latest]) === catalogue.source(record) ? latest : NONE;
  });
  return warcinfoAccessor(warcinfos, indexes);
}

/** Apart from `warcinfoFinder`, so that this closure does not keep the table of `recordFinder` alive. */
function warcinfoAccessor(warcinfos: readonly number[], indexes: PackedColumn): Records["warcinfo"] {
  return (record) => (indexes[record] === NONE ? NONE : warcinfos[indexes[record]]);
}

function storedBytes(catalogue: Catalogue, record: number): number {
  const { offset, skip, length, memberLength } = catalogue.columns;
  if (memberLength[record] > 0) return memberLength[record];
  const source = catalogue.source(record);
  const isLast = record + 1 === catalogue.count || catalogue.source(record + 1) !== source;
  if (skip[record] > 0 || (!isLast && skip[record + 1] > 0)) return length[record];
  return (isLast ? catalogue.sources[source].size : offset[record + 1]) - offset[record];
}
