import type { IdLists } from "../run/matrix.js";
import { joinIds, joinNumbers, type Column } from "./columns.js";
import { NONE } from "./crawl.js";
import type { SharedLists } from "./shared-lists.js";
import { NO_STRINGS, type StringTable } from "./strings/table.js";

/**
 * What a run of records says, with nothing resolved that needs other records. It is plain data in typed arrays,
 * so a worker can send it and a shard can hold it. Parts join into a larger part.
 */
export interface Part {
  /** The shared tables, and one for each feature group: see `tokenTableOf`. */
  tables: Map<string, StringTable>;
  /** For each address, one real spelling: an id in `urls`, or a scheme to put before the address. */
  spellings: Int32Array;
  records: RecordColumns;
  /** Pairs of a record, and the WARC-Record-ID of another record of the same capture. */
  ties: { record: Int32Array; key: Int32Array };
  /** Joining leaves each batch where it is, since these are most of the bytes. */
  batches: Documents[];
}

/** `keys` has ids and digests, and `words` has record types, media types and destinations. */
type SharedTable = "addresses" | "urls" | "keys" | "words" | "titles" | "mentions";

/** Nearly every URL is its address after a scheme, and need not be stored. Lower values are preferred. */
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

/** Dates are in milliseconds, and `kind` is a place in `CONTENT_KINDS`. What a record lacks is 0. */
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

export type IdColumn = keyof typeof ID_COLUMNS;
export type NumberColumn = (typeof NUMBER_COLUMNS)[number];
export type RecordColumns = Record<IdColumn | NumberColumn, Column>;

export const ID_COLUMN_NAMES = Object.keys(ID_COLUMNS) as IdColumn[];

/** The bits of `flags`. */
export const CUT = 1;
export const NOT_MODIFIED = 2;
export const HOLDS_CREDENTIALS = 4;
export const LAST_SEGMENT = 8;
export const EMPTY_PAYLOAD = 16;
export const BY_CRAWLER = 32;
export const BARE_REFERRER = 64;
export const NOT_GET = 128;

/** A row for each payload that was parsed: one of `CONTENT_KINDS`, or a crawler's account of what a page loaded. */
export interface Documents {
  record: Int32Array;
  title: Int32Array;
  refresh: Int32Array;
  /** Addresses. */
  links: SharedLists;
  assets: SharedLists;
  /** In a crawler's account, the addresses that are assets if they were captured and are no pages. */
  guesses: SharedLists;
  mentions: SharedLists;
  groups: Map<string, TokenRows>;
}

/** Token ids, ascending in each row, and how often each occurs. */
export interface TokenRows extends IdLists {
  readonly values: Float32Array;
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

/** A table that several were merged into, and for each of those the new id of each of its strings. */
export interface Merged {
  table: StringTable;
  newIds: Uint32Array[];
}

/** `piecesOf` gives a column's values in as many pieces as were merged into each table. */
export function makeColumns(
  piecesOf: (column: IdColumn | NumberColumn) => ArrayLike<number>[],
  tables: ReadonlyMap<string, Merged>,
): RecordColumns {
  const ids = ID_COLUMN_NAMES.map((name) => {
    const merged = tables.get(ID_COLUMNS[name]);
    return [name, joinIds(piecesOf(name), merged?.newIds ?? [], merged?.table.count ?? 0)];
  });
  const numbers = NUMBER_COLUMNS.map((name) => [name, joinNumbers(piecesOf(name))]);
  return Object.fromEntries([...ids, ...numbers]) as RecordColumns;
}

/** Rewrites, in place, the ids that point into the named table. Those of the records change as `makeColumns` copies them. */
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
