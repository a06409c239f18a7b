import { nameOf } from "../archive/record.js";
import type { Crawl } from "../crawl/crawl.js";

/** Where a record is, as warnings and the ledger say it. */
export function placeOf({ sources, records }: Crawl, record: number): { file: string; offset: number } {
  return { file: nameOf(sources[records.source(record)]), offset: records.place(record).offset };
}
