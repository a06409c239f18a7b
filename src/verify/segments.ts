import { field, nameOf, withoutBrackets, type ArchiveRecord, type Place, type Source } from "../archive/record.js";
import { Seeker, withSeeker } from "../archive/seeker.js";
import { checkClaims, payloadClaimsOf } from "./digests.js";
import type { Findings } from "./findings.js";
import { keyOf } from "./key.js";

interface Segment {
  source: Source;
  place: Place;
  length: number;
  /** What the last segment gives as the length of them all. */
  total: number | undefined;
}

/** Records that were split over several, perhaps in several files. */
export class Segments {
  private readonly byOrigin = new Map<string, Map<number, Segment>>();

  note(record: ArchiveRecord, source: Source): void {
    const number = field(record, "warc-segment-number");
    if (number === undefined) return;
    const origin = keyOf(
      withoutBrackets(field(record, "warc-segment-origin-id") ?? field(record, "warc-record-id") ?? ""),
    );
    const total = field(record, "warc-segment-total-length");
    const segments = this.byOrigin.get(origin) ?? new Map<number, Segment>();
    this.byOrigin.set(origin, segments);
    segments.set(Number(number), {
      source,
      place: record.place,
      length: record.blockLength,
      total: total === undefined ? undefined : Number(total),
    });
  }

  /** Checks that each is whole and has its payload digest. Returns the number of digests checked. */
  async check(findings: Findings, signal: AbortSignal): Promise<number> {
    let checked = 0;
    for (const [origin, byNumber] of this.byOrigin) {
      const numbered = [...byNumber].sort(([a], [b]) => a - b);
      const segments = numbered.map(([, segment]) => segment);
      const [{ source, place }] = segments;
      const where = {
        file: nameOf(source),
        offset: place.offset,
        subject: keyOf(origin, ...numbered.map(([number]) => String(number))),
      };
      const length = segments.reduce((sum, segment) => sum + segment.length, 0);
      if (numbered.every(([number], at) => number === at + 1) && segments.at(-1)?.total === length) {
        const record = await withSeeker(source, (seeker) => seeker.recordAt(place));
        checked += await checkClaims(payloadClaimsOf(record), joined(segments, signal), { record, where, findings });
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

async function* joined(segments: Segment[], signal: AbortSignal): AsyncGenerator<Buffer> {
  for (const { source, place } of segments) {
    const seeker = new Seeker(source, signal);
    try {
      yield* seeker.blockOf(await seeker.recordAt(place));
    } finally {
      await seeker.close();
    }
  }
}
