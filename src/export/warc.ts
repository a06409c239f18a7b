import type { Sink } from "../archive/atomic-file.js";
import { WarcWriter, type Copied } from "../archive/warc-writer.js";
import type { Crawl } from "../crawl/crawl.js";
import { standInInfo, type Info } from "./provenance.js";
import { isSourceInfo } from "./select/selection.js";

/** What one archive is made of. */
export interface Contents {
  readonly crawl: Crawl;
  /** Ascending, which keeps each request beside its response and each warcinfo ahead of its records. */
  readonly records: Uint32Array;
  /** For the warcinfo that opens the file. */
  readonly info: Info;
}

export interface WarcOptions {
  filename: string;
  gzip: boolean;
  signal: AbortSignal;
  onCopied: (record: number, copied: Copied) => void | Promise<void>;
}

/** Writes our warcinfo, then the records source by source. Returns how many records that makes. */
export async function writeWarc(sink: Sink, contents: Contents, options: WarcOptions): Promise<number> {
  const { crawl, info } = contents;
  const { filename, gzip, signal, onCopied } = options;
  const writer = new WarcWriter(sink, gzip, signal);
  await writer.addWarcinfo(filename, info);
  let isUnderSourceInfo = false;
  for (const records of bySource(contents)) {
    const source = crawl.sources[crawl.records.source(records[0])];
    if (isUnderSourceInfo && !isSourceInfo(crawl, records[0])) await writer.addWarcinfo(filename, standInInfo(source));
    let next = 0;
    await writer.copy(source, placesOf(crawl, records), (copied) => onCopied(records[next++], copied));
    isUnderSourceInfo ||= records.some((record) => isSourceInfo(crawl, record));
  }
  return writer.records;
}

function* bySource({ crawl, records }: Contents): Generator<Uint32Array> {
  for (let start = 0, end = 1; end <= records.length; end++) {
    if (end < records.length && crawl.records.source(records[end]) === crawl.records.source(records[start])) continue;
    yield records.subarray(start, end);
    start = end;
  }
}

function* placesOf(crawl: Crawl, records: Uint32Array): Generator<Copied["place"]> {
  for (const record of records) yield crawl.records.place(record);
}
