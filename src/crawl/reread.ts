import { decodeBody, payloadOf } from "../archive/http.js";
import { readRecordAt, readRecordsAt } from "../archive/read.js";
import type { ArchiveRecord } from "../archive/record.js";
import type { PageWarn } from "../features/page.js";
import type { Run } from "../run/run.js";
import type { Catalogue } from "./assemble/catalogue.js";
import type { Reread } from "./assemble/rereads.js";
import { joinParts } from "./join-parts.js";
import { LONGEST_JOINED_BLOCK } from "./limits.js";
import type { Part } from "./part.js";
import type { Parser } from "./scan/parser.js";
import { PART_SIZE, PartBuilder } from "./scan/part-builder.js";
import type { Scan } from "./scan/scan.js";
import { emptyLog, logWarning } from "./warnings.js";

/** Reads each payload once more, and parses it for each URL that needs it. The part holds documents alone. */
export async function reread(rereads: Reread[], catalogue: Catalogue, parser: Parser, run: Run): Promise<Scan> {
  const parts: Part[] = [];
  const log = emptyLog();
  let builder = new PartBuilder(parser.groups);
  let done = 0;
  for await (const first of recordsAt(
    catalogue,
    rereads.map(({ pieces }) => pieces[0]),
  )) {
    const { pieces, readers } = rereads[done++];
    const message = payloadOf({ ...first, block: await joinedBlock(first, pieces.slice(1), catalogue) });
    for (const { record, url, kind } of readers) {
      run.signal.throwIfAborted();
      const warn: PageWarn = (code, text, group) =>
        logWarning(log, { ...catalogue.warning(record, code, `${url}: ${text}`), group });
      if (message)
        builder.addDocument(record, parser.parse(kind, url, { message, body: decodeBody(message, warn) }, warn));
      if (builder.size <= PART_SIZE) continue;
      parts.push(builder.finish());
      builder = new PartBuilder(parser.groups);
    }
    run.progress({ phase: "reading originals", done, total: rereads.length, unit: "items" });
  }
  return { sources: [], part: joinParts([...parts, builder.finish()]), seeds: [], log };
}

async function* recordsAt(catalogue: Catalogue, ascending: number[]): AsyncGenerator<ArchiveRecord> {
  for (let start = 0, end = 0; start < ascending.length; start = end) {
    const source = catalogue.source(ascending[start]);
    while (end < ascending.length && catalogue.source(ascending[end]) === source) end++;
    const places = ascending.slice(start, end).map((record) => catalogue.place(record));
    yield* readRecordsAt(catalogue.sources[source], places);
  }
}

async function joinedBlock(first: ArchiveRecord, continuations: number[], catalogue: Catalogue): Promise<Buffer> {
  const blocks = [first.block];
  let length = first.block.length;
  for (const record of continuations) {
    if (length >= LONGEST_JOINED_BLOCK) break;
    const { block } = await readRecordAt(catalogue.sources[catalogue.source(record)], catalogue.place(record));
    blocks.push(block);
    length += block.length;
  }
  return Buffer.concat(blocks, Math.min(length, LONGEST_JOINED_BLOCK));
}
