import { groupBy } from "../../run/collections.js";
import type { Warn } from "../../run/run.js";
import type { ContentKind } from "../content.js";
import { NONE } from "../crawl.js";
import { LAST_SEGMENT } from "../part.js";
import type { Catalogue } from "./catalogue.js";
import type { Contents } from "./contents.js";

/** A payload that the scan could not parse when it came by, and the captures that need it. */
export interface Reread {
  /** The record that holds it, then its continuations. */
  pieces: number[];
  readers: { record: number; url: string; kind: ContentKind }[];
}

/** Lists what is stored in segments, and the originals of revisits at other addresses, in the order of the input. */
export function planRereads(catalogue: Catalogue, contents: Contents, warn: Warn): Reread[] {
  const segments = findSegments(catalogue, warn);
  const rereads = new Map<number, Reread>();
  const planned = new Set<string>();
  for (let record = 0; record < catalogue.count; record++) {
    const holder = contents.holder(record);
    if (contents.batch(record) || (holder === record && !segments.has(record))) continue;
    const kind = contents.kind(record);
    if (!kind || planned.has(contents.reading(record))) continue;
    planned.add(contents.reading(record));
    const reread = rereads.get(holder) ?? { pieces: segments.get(holder) ?? [holder], readers: [] };
    reread.readers.push({ record, url: catalogue.url(record), kind });
    rereads.set(holder, reread);
  }
  return [...rereads.values()].sort((a, b) => a.pieces[0] - b.pieces[0]);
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
  const report = (record: number, lack: string): void =>
    warn(
      catalogue.warning(
        record,
        "missing-segment",
        `${catalogue.url(record)} is stored in segments, and no input has ${lack}.`,
      ),
    );
  for (const record of numbered) {
    if (segment[record] > 1 && originOf(record) === NONE) report(record, "the first");
    if (segment[record] !== 1) continue;
    const pieces = [record];
    for (const next of (continuations.get(record) ?? []).sort((a, b) => segment[a] - segment[b])) {
      if (segment[next] === pieces.length + 1) pieces.push(next);
    }
    if (!catalogue.has(pieces[pieces.length - 1], LAST_SEGMENT)) report(record, `number ${pieces.length + 1}`);
    segments.set(record, pieces);
  }
  return segments;
}
