import { randomUUID } from "node:crypto";
import type { Sink } from "../archive/atomic-file.js";
import { convertedId } from "../archive/new-header.js";
import { checksumsOf, type ArchiveRecord, type Source } from "../archive/record.js";
import { withSeeker } from "../archive/seeker.js";
import { WarcWriter, type CopiedRecord } from "../archive/warc-writer.js";
import { recordList } from "../archive/warcinfo.js";
import type { CrawlFacts } from "./facts.js";
import { standInInfo, type WarcinfoFields } from "./provenance.js";

/** What one archive is made of. */
export interface WarcContents {
  readonly crawl: CrawlFacts;
  /** Ascending, which keeps each request beside its response and each warcinfo ahead of its records. */
  readonly records: Uint32Array;
  /** For the warcinfo that opens the file. */
  readonly info: WarcinfoFields;
}

export interface CopyOptions {
  signal: AbortSignal;
  /** Compare each record with what the scan read, which takes longer than copying its gzip member. */
  compare: boolean;
  onCopied: (record: number, copied: CopiedRecord) => void | Promise<void>;
}

/** The records of one source, and the id of the stand-in warcinfo that they need, if they do. */
interface SourceRecords {
  source: Source;
  records: Uint32Array;
  standIn: string | undefined;
}

/** Writes our warcinfo, then the records source by source. Returns how many records that makes. */
export async function writeWarc(
  sink: Sink,
  contents: WarcContents,
  { filename, gzip, signal, compare, onCopied }: CopyOptions & { filename: string; gzip: boolean },
): Promise<number> {
  const { crawl, info } = contents;
  const groups = bySource(contents);
  const ids: string[][] = [];
  for (const group of groups) ids.push(await idsOf(crawl, group, signal));

  const writer = new WarcWriter(sink, gzip, signal);
  await writer.addWarcinfo(filename, [...info, ...recordList(ids.flat())]);
  for (const { source, records, standIn } of groups) {
    if (standIn) await writer.addWarcinfo(filename, standInInfo(source), standIn);
    let next = 0;
    const isAsScanned = (read: ArchiveRecord): boolean => matchesScan(crawl, records[next], read);
    const onWritten = (copied: CopiedRecord): void | Promise<void> => onCopied(records[next++], copied);
    await writer.copy(source, placesOf(crawl, records), onWritten, compare ? isAsScanned : undefined);
  }
  return writer.records;
}

/** A warcinfo covers all that follows it, so after one, a source that has none needs a stand-in. */
function bySource({ crawl, records }: WarcContents): SourceRecords[] {
  const groups: SourceRecords[] = [];
  let hasEarlierInfo = false;
  for (let start = 0, end = 1; end <= records.length; end++) {
    const source = crawl.records.source(records[start]);
    if (end < records.length && crawl.records.source(records[end]) === source) continue;
    const own = records.subarray(start, end);
    const standIn = hasEarlierInfo && !crawl.records.isSourceInfo(own[0]) ? `urn:uuid:${randomUUID()}` : undefined;
    groups.push({ source: crawl.sources[source], records: own, standIn });
    hasEarlierInfo ||= own.some((record) => crawl.records.isSourceInfo(record));
    start = end;
  }
  return groups;
}

/** An ARC record has no id until it is converted, and gets one from its bytes. */
async function idsOf(
  crawl: CrawlFacts,
  { source, records, standIn }: SourceRecords,
  signal: AbortSignal,
): Promise<string[]> {
  const ids = standIn ? [standIn] : [];
  if (source.format === "warc") return [...ids, ...Array.from(records, (record) => crawl.records.id(record))];
  return withSeeker(
    source,
    async (seeker) => {
      for (const place of placesOf(crawl, records)) ids.push(await convertedId(await seeker.recordAt(place), seeker));
      return ids;
    },
    signal,
  );
}

/** Of a block too long to hold, the scan saw only the start, so nothing can be said for the rest. */
function matchesScan({ records }: CrawlFacts, record: number, read: ArchiveRecord): boolean {
  const [scanned, now] = [records.checksums(record), checksumsOf(read)];
  return read.block.length === read.blockLength && now.head === scanned.head && now.block === scanned.block;
}

function* placesOf(crawl: CrawlFacts, records: Uint32Array): Generator<CopiedRecord["place"]> {
  for (const record of records) yield crawl.records.place(record);
}
