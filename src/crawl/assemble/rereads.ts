// Two kinds of payload cannot be parsed when the scan meets them: one that is stored in segments, and the original of a
// revisit at another address. They are read a second time, once all of the crawl's records are known.
import { decodeBody, payloadOf } from "../../archive/http.js";
import { readRecordAt, readRecordsAt } from "../../archive/read.js";
import type { ArchiveRecord } from "../../archive/record.js";
import type { PageWarn } from "../../features/page.js";
import { groupBy } from "../../run/collections.js";
import type { Run, Warn } from "../../run/run.js";
import type { ContentKind } from "../content.js";
import { NONE } from "../crawl.js";
import { MOST_VALUES_IN_A_PART, PartBuilder } from "../part/builder.js";
import { joinParts } from "../part/join.js";
import { LAST_SEGMENT, type Part } from "../part/part.js";
import type { Parser } from "../scan/parser.js";
import type { Scan } from "../scan/scan.js";
import { emptyLog, logWarning } from "../warnings.js";
import type { Catalogue } from "./catalogue.js";
import type { Payloads } from "./payloads.js";

/** Of a page or stylesheet stored in segments, later bytes give no features. Every segment can still be copied. */
const LONGEST_JOINED_BLOCK = 32 * 2 ** 20;

/** A payload to read again, and the captures to parse it for. */
export interface Reread {
  /** The record that holds it, then its continuations. */
  segments: number[];
  captures: { record: number; url: string; kind: ContentKind }[];
}

/** In the order of the input, so that each file is read forwards. Warns of missing segments. */
export function listRereads(catalogue: Catalogue, payloads: Payloads, warn: Warn): Reread[] {
  const segments = findSegments(catalogue, warn);
  const rereads = new Map<number, Reread>();
  const listed = new Set<string>();
  for (let record = 0; record < catalogue.count; record++) {
    const stored = payloads.storedIn(record);
    if (payloads.batch(record) || (stored === record && !segments.has(record))) continue;
    const kind = payloads.kind(record);
    if (!kind || listed.has(payloads.parseKey(record))) continue;
    listed.add(payloads.parseKey(record));
    const reread = rereads.get(stored) ?? { segments: segments.get(stored) ?? [stored], captures: [] };
    reread.captures.push({ record, url: catalogue.url(record), kind });
    rereads.set(stored, reread);
  }
  return [...rereads.values()].sort((a, b) => a.segments[0] - b.segments[0]);
}

/** For each first segment, the segments in order, as far as none is missing. */
function findSegments(catalogue: Catalogue, warn: Warn): Map<number, number[]> {
  const { segment, refersTo } = catalogue.columns;
  const withId = catalogue.recordFinder();
  const numbered: number[] = [];
  for (let record = 0; record < catalogue.count; record++) if (segment[record] >= 1) numbered.push(record);
  const originOf = (record: number): number => (segment[record] > 1 ? withId(refersTo[record], record) : NONE);
  const continuations = groupBy(numbered, originOf);
  const segments = new Map<number, number[]>();
  const report = (record: number, missing: string): void =>
    warn(
      catalogue.warning(
        record,
        "missing-segment",
        `${catalogue.url(record)} is stored in segments, and no input has ${missing}.`,
      ),
    );
  for (const record of numbered) {
    if (segment[record] > 1 && originOf(record) === NONE) report(record, "the first");
    if (segment[record] !== 1) continue;
    const inOrder = [record];
    for (const next of (continuations.get(record) ?? []).sort((a, b) => segment[a] - segment[b])) {
      if (segment[next] === inOrder.length + 1) inOrder.push(next);
    }
    if (!catalogue.hasFlag(inOrder[inOrder.length - 1], LAST_SEGMENT)) report(record, `number ${inOrder.length + 1}`);
    segments.set(record, inOrder);
  }
  return segments;
}

/** Reads each payload once more, and parses it for each URL that needs it. The scan's part has no records. */
export async function reread(rereads: Reread[], catalogue: Catalogue, parser: Parser, run: Run): Promise<Scan> {
  const parts: Part[] = [];
  const log = emptyLog();
  let builder = new PartBuilder(parser.groups);
  let done = 0;
  const firstSegments = rereads.map(({ segments }) => segments[0]);
  for await (const first of readInOrder(catalogue, firstSegments)) {
    const { segments, captures } = rereads[done++];
    const message = payloadOf({ ...first, block: await joinedBlock(first, segments.slice(1), catalogue) });
    for (const { record, url, kind } of captures) {
      run.signal.throwIfAborted();
      const warn: PageWarn = (code, text, group) =>
        logWarning(log, { ...catalogue.warning(record, code, `${url}: ${text}`), group });
      if (message)
        builder.addParsed(record, parser.parse(kind, url, { message, body: decodeBody(message, warn) }, warn));
      if (builder.size <= MOST_VALUES_IN_A_PART) continue;
      parts.push(builder.finish());
      builder = new PartBuilder(parser.groups);
    }
    run.progress({ phase: "reading originals", done, total: rereads.length, unit: "items" });
  }
  return { sources: [], part: joinParts([...parts, builder.finish()]), seeds: [], log };
}

async function* readInOrder(catalogue: Catalogue, ascending: number[]): AsyncGenerator<ArchiveRecord> {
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
