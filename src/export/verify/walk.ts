import { readRecords } from "../../archive/read.js";
import type { ArchiveRecord, Source } from "../../archive/record.js";
import { withSeeker, type Seeker } from "../../archive/seeker.js";
import { openSources } from "../../archive/sources.js";
import type { Run, Warn } from "../../run/run.js";

export async function sourcesOf(paths: readonly string[], warn: Warn): Promise<Source[]> {
  const sources: Source[] = [];
  for (const path of paths) for (const source of await openSources(path, warn)) sources.push(source);
  return sources;
}

/** Shows each record of the sources to `visit`, with a seeker for the blocks that are too long to hold. */
export async function walkRecords(
  sources: readonly Source[],
  phase: string,
  { warn, signal, progress }: Run,
  visit: (record: ArchiveRecord, seeker: Seeker) => Promise<void>,
): Promise<void> {
  const total = sources.reduce((sum, source) => sum + source.size, 0);
  let done = 0;
  const onBytes = (count: number): void => progress({ phase, done: (done += count), total, unit: "bytes" });
  for (const source of sources) {
    const visitAll = async (seeker: Seeker): Promise<void> => {
      for await (const record of readRecords(source, { warn, onBytes, signal })) await visit(record, seeker);
    };
    await withSeeker(source, visitAll, signal);
  }
}
