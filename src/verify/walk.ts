import { readRecords } from "../archive/read.js";
import type { ArchiveRecord, Source } from "../archive/record.js";
import { withSeeker, type Seeker } from "../archive/seeker.js";
import type { Run } from "../run/run.js";

/**
 * Shows each record of the sources to `visit`, with a seeker for the blocks that are too long to hold. `afterFile` is
 * given the last source of each file, once that has been read.
 */
export async function walkRecords(
  sources: readonly Source[],
  phase: string,
  { warn, signal, progress }: Run,
  visit: (record: ArchiveRecord, seeker: Seeker) => Promise<void>,
  afterFile?: (last: Source) => Promise<void>,
): Promise<void> {
  const total = sources.reduce((sum, source) => sum + source.size, 0);
  let done = 0;
  const onBytes = (count: number): void => progress({ phase, done: (done += count), total, unit: "bytes" });
  for (const [index, source] of sources.entries()) {
    const visitAll = async (seeker: Seeker): Promise<void> => {
      for await (const record of readRecords(source, { warn, onBytes, signal })) await visit(record, seeker);
    };
    await withSeeker(source, visitAll, signal);
    if (sources.at(index + 1)?.path !== source.path) await afterFile?.(source);
  }
}
