import { sourceName, type Source } from "../archive/record.js";
import { lacksOriginal, type Crawl, type Records } from "../crawl/crawl.js";
import type { InputFile } from "../crawl/input-files.js";
import { isSourceInfo } from "./select/selection.js";

/** All that the writers know of a crawl. The crawl itself can tell it, and so can the plan of one archive. */
export interface CrawlFacts {
  readonly files: readonly InputFile[];
  readonly sources: readonly Source[];
  readonly records: CopyFacts & IndexFacts;
}

/** What it takes to copy a record. */
export interface CopyFacts extends Pick<Records, "source" | "place" | "storedBytes" | "id" | "checksums"> {
  isSourceInfo(record: number): boolean;
}

/** What it takes to give a record its line in the index of a WACZ. Addresses are only compared with each other. */
export interface IndexFacts extends Pick<
  Records,
  "type" | "url" | "address" | "counts" | "status" | "mime" | "isSubmission" | "original"
> {
  /** A number that it shares with just the other records of its capture. */
  captureId(record: number): number;
  lacksOriginal(record: number): boolean;
  /** It lacks its original, and nothing names a crawl that has that. */
  isOrphan(record: number): boolean;
}

/** Copies nothing, so it costs the same for any size of archive. */
export function factsOf(crawl: Crawl): CrawlFacts {
  const { files, sources, records, packaging } = crawl;
  return {
    files,
    sources,
    records: {
      source: (record) => records.source(record),
      place: (record) => records.place(record),
      storedBytes: (record) => records.storedBytes(record),
      id: (record) => records.id(record),
      checksums: (record) => records.checksums(record),
      isSourceInfo: (record) => isSourceInfo(crawl, record),
      type: (record) => records.type(record),
      url: (record) => records.url(record),
      address: (record) => records.address(record),
      counts: (record) => records.counts(record),
      status: (record) => records.status(record),
      mime: (record) => records.mime(record),
      isSubmission: (record) => records.isSubmission(record),
      original: (record) => records.original(record),
      captureId: (record) => records.capture(record)[0],
      lacksOriginal: (record) => lacksOriginal(crawl, record),
      isOrphan: (record) =>
        lacksOriginal(crawl, record) && !records.refersTo(record).file && packaging.requires.length === 0,
    },
  };
}

/** The file and offset of a record, for warnings and the ledger. */
export function locationOf(
  { sources, records }: { sources: readonly Source[]; records: Pick<Records, "source" | "place"> },
  record: number,
): { file: string; offset: number } {
  return { file: sourceName(sources[records.source(record)]), offset: records.place(record).offset };
}
