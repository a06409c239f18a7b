import { field, sourceName, withoutBrackets, type ArchiveRecord, type Place, type Source } from "../archive/record.js";
import { Seeker, withSeeker } from "../archive/seeker.js";
import { entryOf } from "../run/collections.js";
import { keyOf } from "./arena.js";
import { checkDigests, statedPayloadDigestOf } from "./digests.js";
import type { Findings } from "./findings.js";

interface Segment {
  source: Source;
  place: Place;
  length: number;
  /** What the last segment gives as the length of them all. */
  totalLength: number | undefined;
}

/** Checks the records that are split into segments, perhaps over several files. */
export class SegmentCheck {
  /** By the key of the first segment's id, and then by segment number. */
  readonly #byOrigin = new Map<string, Map<number, Segment>>();

  note(record: ArchiveRecord, source: Source): void {
    const number = field(record, "warc-segment-number");
    if (number === undefined) return;
    const origin = keyOf(
      withoutBrackets(field(record, "warc-segment-origin-id") ?? field(record, "warc-record-id") ?? ""),
    );
    const totalLength = field(record, "warc-segment-total-length");
    entryOf(this.#byOrigin, origin, () => new Map<number, Segment>()).set(Number(number), {
      source,
      place: record.place,
      length: record.blockLength,
      totalLength: totalLength === undefined ? undefined : Number(totalLength),
    });
  }

  /**
   * Checks that each record has all its segments, and matches its payload digest. Returns how many digests it checked.
   */
  async check(findings: Findings, signal: AbortSignal): Promise<number> {
    let checked = 0;
    for (const [origin, byNumber] of this.#byOrigin) {
      const numbered = [...byNumber].sort(([a], [b]) => a - b);
      const segments = numbered.map(([, segment]) => segment);
      const [{ source, place }] = segments;
      const where = {
        file: sourceName(source),
        offset: place.offset,
        faultKey: keyOf(origin, ...numbered.map(([number]) => String(number))),
      };
      const length = segments.reduce((sum, segment) => sum + segment.length, 0);
      if (numbered.every(([number], at) => number === at + 1) && segments.at(-1)?.totalLength === length) {
        const record = await withSeeker(source, (seeker) => seeker.recordAt(place));
        checked += await checkDigests(statedPayloadDigestOf(record), joinedBlocks(segments, signal), {
          record,
          where,
          findings,
        });
      } else {
        findings.add(
          "error",
          "missing-segment",
          "This record is split into segments, and some are missing or cut.",
          where,
        );
      }
    }
    return checked;
  }
}

async function* joinedBlocks(segments: Segment[], signal: AbortSignal): AsyncGenerator<Buffer> {
  for (const { source, place } of segments) {
    const seeker = new Seeker(source, signal);
    try {
      yield* seeker.blockOf(await seeker.recordAt(place));
    } finally {
      await seeker.close();
    }
  }
}
