import { crc32 } from "node:zlib";

/** Of a longer block, only this much is held in memory. The record is still copied and verified whole. */
export const MAX_HELD_BYTES = 32 * 2 ** 20;

/** How a source may be compressed. Each but "none" has a row in containers/compressions.ts. */
export const COMPRESSIONS = ["none", "gzip", "zstd"] as const;
export type Compression = (typeof COMPRESSIONS)[number];

/** One stream of records: a WARC or ARC file, or one WARC inside a WACZ. Plain data, so a worker can receive it. */
export interface Source {
  path: string;
  /** The name inside the WACZ, or null for a file of its own. In a WACZ of WACZs: `part.wacz#archive/data.warc.gz`. */
  entry: string | null;
  /** The inner WACZ that holds it, if there is one. */
  within?: Omit<Source, "format" | "compression"> | undefined;
  /** Where its bytes start in the file, or in `within`. It is 0 unless the source is in a WACZ. */
  start: number;
  /** For a WACZ entry that the ZIP compresses, its length in the ZIP; else null. Offsets count its unzipped bytes. */
  zippedSize: number | null;
  /** Its length as stored, which is before gzip or zstd is undone. Offsets run from 0 to this. */
  size: number;
  format: "warc" | "arc";
  compression: Compression;
}

/** Where a record is in its source: enough to read it again without reading the records before it. */
export interface Place {
  /** Where the record starts in its source as stored; if compressed, where the member or frame that it starts in does. */
  offset: number;
  /** Decompressed bytes between that offset and the record. Not 0 only where records share a member. */
  skip: number;
  /** Length of the header with its empty line, and of the block, decompressed. */
  length: number;
  /** Stored length of the gzip member that holds just this record and its closing CRLF CRLF; 0 if there is none. */
  memberLength: number;
}

export interface ArchiveRecord {
  /** WARC-Type in lower case. An ARC file gives "arc_header", then "response". */
  type: string;
  /** WARC-Target-URI less angle brackets, or "" where there is none. */
  url: string;
  /** Values by lower-case field name. An ARC record has the WARC fields that its header line stands for. */
  fields: ReadonlyMap<string, readonly string[]>;
  /** The header as written, with its empty line. */
  head: Buffer;
  /** The block, or its beginning where it is too long to hold: compare with `blockLength`. */
  block: Buffer;
  /** Block bytes that the source really has. */
  blockLength: number;
  /** The block is shorter than its Content-Length: the source ends, or the next record starts, inside it. */
  cut: boolean;
  place: Place;
}

/** The first value of a field, by its lower-case name. */
export function field(record: Pick<ArchiveRecord, "fields">, name: string): string | undefined {
  return record.fields.get(name)?.[0];
}

/** Some writers put angle brackets around URIs, as WARC 1.0's grammar seemed to ask. */
export function withoutBrackets(uri: string): string {
  return uri.startsWith("<") && uri.endsWith(">") ? uri.slice(1, -1) : uri;
}

/** Names a source in warnings and findings: `crawl.warc.gz`, or `crawl.wacz#archive/data.warc.gz`. */
export function sourceName({ path, entry }: Pick<Source, "path" | "entry">): string {
  return entry === null ? path : `${path}#${entry}`;
}

/** Names a record in a message: "the response record for http://example.org/". */
export function describeRecord({ type, url }: Pick<ArchiveRecord, "type" | "url">): string {
  return `the ${type.slice(0, 20) || "untyped"} record${url && ` for ${url.slice(0, 200)}`}`;
}

/** The CRC-32 of its header, and of as much of its block as is held. */
export function checksumsOf({ head, block }: ArchiveRecord): { head: number; block: number } {
  return { head: crc32(head), block: crc32(block) };
}
