import { nameOf, type Source } from "../archive/record.js";
import type { Records } from "../crawl/crawl.js";

/** Where a record is, as warnings and the ledger say it. */
export function placeOf(
  { sources, records }: { sources: readonly Source[]; records: Pick<Records, "source" | "place"> },
  record: number,
): { file: string; offset: number } {
  return { file: nameOf(sources[records.source(record)]), offset: records.place(record).offset };
}
