// A part holds what some records say, as ids and numbers in typed arrays. Shards store it, field names included.
//
//   builder.ts, join.ts    make a part from records, and one part from several
//   columns.ts             a number for each record
//   string-table.ts        the strings that ids stand for; keys.ts shortens record ids and digests for it
//   shared-lists.ts        each payload's links, assets and mentions
//   token-rows.ts          each payload's feature groups
import { NONE } from "../crawl.js";
import { joinIds, joinNumbers, type PackedColumn } from "./columns.js";
import type { SharedLists } from "./shared-lists.js";
import { NO_STRINGS, type MergedTable, type StringTable } from "./string-table.js";
import type { TokenRows } from "./token-rows.js";

/**
 * What consecutive records say, each by itself: revisits and redirects are not yet resolved. It is plain data, so a
 * worker can send it and a shard can hold it.
 */
export interface Part {
  /** The shared tables, and one for each feature group: see `tokenTableOf`. */
  tables: Map<string, StringTable>;
  /** For each address, one of its URLs: an id in `urls`, HTTPS_SPELLING or HTTP_SPELLING. */
  spellings: Int32Array;
  records: RecordColumns;
  /** Pairs of a record, and the WARC-Record-ID of another record of the same capture. */
  ties: { record: Int32Array; key: Int32Array };
  /** One from each builder. They are most of a part's bytes, so joining parts lists them and does not copy them. */
  batches: ParsedBatch[];
}

/** `keys` has ids and digests, and `words` has record types, media types and destinations. */
type SharedTable = "addresses" | "urls" | "keys" | "words" | "titles" | "mentions";

/**
 * Nearly every URL is just a scheme and its address, and need not be stored. Of two spellings, the lower value wins.
 */
export const HTTPS_SPELLING = -3;
export const HTTP_SPELLING = -2;

/** The columns that hold ids, or NONE, with the table of each. */
export const ID_COLUMNS = {
  type: "words",
  mime: "words",
  url: "urls",
  address: "addresses",
  /** Where a redirect leads. */
  location: "addresses",
  locationUrl: "urls",
  /** The page that a `urn:` record is about. */
  subject: "addresses",
  /** A request's Referer, or the `via` of Heritrix's metadata. */
  referrer: "addresses",
  destination: "words",
  /** For a request other than GET, its URL with the method and body folded in. */
  submission: "addresses",
  pageId: "keys",
  /** The file in which a revisit says that its original is. */
  refersToFile: "keys",
  refersToAddress: "addresses",
  id: "keys",
  warcinfoId: "keys",
  /** A revisit's WARC-Refers-To, or a continuation's WARC-Segment-Origin-ID. */
  refersTo: "keys",
  /** The payload's digest, unless the payload is empty. */
  digest: "keys",
} as const satisfies Record<string, SharedTable>;

/** Dates are in milliseconds, and `kind` is an index into `CONTENT_KINDS`. What a record lacks is 0. */
export const NUMBER_COLUMNS = [
  "offset",
  "skip",
  "length",
  "memberLength",
  "date",
  "refersToDate",
  "status",
  "segment",
  "flags",
  "kind",
  "blockChecksum",
  "headChecksum",
] as const;

export type IdColumnName = keyof typeof ID_COLUMNS;
export type NumberColumnName = (typeof NUMBER_COLUMNS)[number];
export type RecordColumns = Record<IdColumnName | NumberColumnName, PackedColumn>;

export const ID_COLUMN_NAMES = Object.keys(ID_COLUMNS) as IdColumnName[];

// The bits of `flags`.
export const CUT_SHORT = 1;
/** A 304, or a revisit of the server-not-modified profile. */
export const NOT_MODIFIED = 2;
export const HOLDS_CREDENTIALS = 4;
export const LAST_SEGMENT = 8;
export const EMPTY_PAYLOAD = 16;
/** These two are `byCrawler` and `isOrigin` of a `Referrer`. */
export const CRAWLER_REFERRER = 32;
export const ORIGIN_REFERRER = 64;
export const NOT_GET = 128;

/** A row for each payload that was parsed: one of `CONTENT_KINDS`, or a crawler's notes on what a page loaded. */
export interface ParsedBatch {
  record: Int32Array;
  title: Int32Array;
  refresh: Int32Array;
  /** Addresses. */
  links: SharedLists;
  assets: SharedLists;
  /** In a crawler's notes, the addresses that are assets if they were captured and are not pages. */
  guesses: SharedLists;
  mentions: SharedLists;
  groups: Map<string, TokenRows>;
}

export function tokenTableOf(group: string): string {
  return `tokens of ${group}`;
}

export function tableOf(part: Pick<Part, "tables">, name: string): StringTable {
  return part.tables.get(name) ?? NO_STRINGS;
}

export function recordCount(part: Pick<Part, "records">): number {
  return part.records.offset.length;
}

/** Drops the feature groups that are not wanted, so that they cost nothing further. */
export function keepGroups(part: Part, wanted: readonly string[]): void {
  for (const { groups } of part.batches) {
    for (const group of groups.keys()) {
      if (wanted.includes(group)) continue;
      groups.delete(group);
      part.tables.delete(tokenTableOf(group));
    }
  }
}

/** The record columns of a new part. `piecesOf` gives a column in pieces, one for each part that went into `tables`. */
export function makeColumns(
  piecesOf: (column: IdColumnName | NumberColumnName) => ArrayLike<number>[],
  tables: ReadonlyMap<string, MergedTable>,
): RecordColumns {
  const ids = ID_COLUMN_NAMES.map((name) => {
    const merged = tables.get(ID_COLUMNS[name]);
    return [name, joinIds(piecesOf(name), merged?.newIds ?? [], merged?.table.count ?? 0)];
  });
  const numbers = NUMBER_COLUMNS.map((name) => [name, joinNumbers(piecesOf(name))]);
  return Object.fromEntries([...ids, ...numbers]) as RecordColumns;
}

/**
 * Rewrites, in place, the ids that point into the named table. Those of the records change as `makeColumns` copies
 * them.
 */
export function renumber(part: Omit<Part, "records">, table: string, newIds: Uint32Array): void {
  for (const ids of idArraysOf(part, table)) {
    for (let at = 0; at < ids.length; at++) if (ids[at] > NONE) ids[at] = newIds[ids[at]];
  }
}

function* idArraysOf(part: Omit<Part, "records">, table: string): Generator<Int32Array | Uint32Array> {
  if (table === "urls") yield part.spellings;
  if (table === "keys") yield part.ties.key;
  for (const batch of part.batches) {
    if (table === "titles") yield batch.title;
    if (table === "addresses") yield* [batch.refresh, batch.links.ids, batch.assets.ids, batch.guesses.ids];
    if (table === "mentions") yield batch.mentions.ids;
    for (const [group, rows] of batch.groups) if (tokenTableOf(group) === table) yield rows.ids;
  }
}
