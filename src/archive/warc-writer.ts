import { createHash } from "node:crypto";
import { pipeline } from "node:stream/promises";
import { constants, createGzip, gzipSync, inflateRawSync } from "node:zlib";
import type { Sink } from "./atomic-file.js";
import { gzipHeaderLength } from "./containers/gzip.js";
import { labelSha1 } from "./digest.js";
import { WARC, type RecordHeader } from "./framing/grammars.js";
import { convertedHeader, newHeader, oneLine, repairedHeader, type FieldValues } from "./new-header.js";
import type { ArchiveRecord, Place, Source } from "./record.js";
import { inputChangedError, withSeeker, type Seeker } from "./seeker.js";

/** Members this close together are read in one go, up to the size of a batch. */
const LARGEST_GAP_BYTES = 1 << 15;
const BATCH_BYTES = 1 << 20;

/** This much of a gzip member holds all but the longest headers. */
const HEADER_PROBE_BYTES = 768;
/** Node takes a buffer from its pool, which is quick, only if it is under half the pool's size. */
const PROBE_CHUNK_BYTES = 2048;

/** Where a record lies in the output: its gzip member, or its bytes with the closing CRLF CRLF. */
export interface WrittenRecord {
  offset: number;
  length: number;
}

export interface CopiedRecord extends WrittenRecord {
  /** The place that was asked for. */
  place: Place;
  /** Whether it was cut off, and so was written with its true length, WARC-Truncated and new digests. */
  repaired: boolean;
  /** The record as it was written, for an index. Call it before the callback ends. */
  record(): Promise<ArchiveRecord>;
  /** Its header alone, where that can be had for less than the record. */
  header(): RecordHeader | undefined;
}

type OnWritten = (copied: CopiedRecord) => void | Promise<void>;

export interface NewRecord {
  type: string;
  /** WARC fields beyond type, length and block digest. An id and the present time are added if missing. */
  fields?: FieldValues;
  block: Buffer;
}

/** Writes a WARC file, with a gzip member for each record if asked. Await each call before the next. */
export class WarcWriter {
  /** Written so far. */
  bytes = 0;
  records = 0;

  constructor(
    private readonly sink: Sink,
    private readonly gzip: boolean,
    private readonly signal?: AbortSignal,
  ) {}

  async add({ type, fields, block }: NewRecord): Promise<WrittenRecord> {
    const head = await newHeader(type, {
      ...fields,
      "WARC-Block-Digest": labelSha1(createHash("sha1").update(block).digest()),
      "Content-Length": String(block.length),
    });
    return this.writeRecord(head, block);
  }

  /** Adds a warcinfo with a line for each name and value. Names may repeat. */
  addWarcinfo(
    filename: string,
    info: Iterable<readonly [name: string, value: string]>,
    id?: string,
  ): Promise<WrittenRecord> {
    const lines = Array.from(info, ([name, value]) => `${name}: ${oneLine(value)}\r\n`);
    const fields = { "WARC-Record-ID": id && `<${id}>`, "WARC-Filename": filename };
    return this.add({ type: "warcinfo", fields, block: Buffer.from(lines.join("")) });
  }

  /**
   * Copies header and block byte for byte, except that ARC records and those that are cut off get a new header. With
   * `isExpected`, each record is decompressed and shown to it, and one that it rejects means that the source has
   * changed.
   */
  async copy(
    source: Source,
    places: Iterable<Place>,
    onWritten?: OnWritten,
    isExpected?: (record: ArchiveRecord) => boolean,
  ): Promise<void> {
    const copyAll = async (seeker: Seeker): Promise<void> => {
      for (const batch of this.batchesOf(places)) {
        if (this.canCopyMember(batch[0]) && !isExpected) await this.copyMembers(seeker, batch, onWritten);
        else for (const place of batch) await this.copyRecord(seeker, place, onWritten, isExpected);
      }
    };
    await withSeeker(source, copyAll, this.signal);
  }

  /** A record that has a gzip member to itself is copied without being decompressed. */
  private canCopyMember(place: Place): boolean {
    return this.gzip && place.memberLength > 0;
  }

  /** Neighbouring members together; any other record alone. */
  private *batchesOf(places: Iterable<Place>): Generator<Place[]> {
    const batch: Place[] = [];
    for (const place of places) {
      const last = batch.at(-1);
      if (last && !(this.canCopyMember(last) && this.canCopyMember(place) && fitsInBatch(batch[0], last, place)))
        yield batch.splice(0);
      batch.push(place);
    }
    if (batch.length > 0) yield batch;
  }

  private async copyMembers(seeker: Seeker, batch: Place[], onWritten?: OnWritten): Promise<void> {
    const [from, to] = [batch[0].offset, endOf(batch[batch.length - 1])];
    const stored = await seeker.read(from, Math.min(to - from, BATCH_BYTES));
    const members = batch.map((place) => stored.subarray(place.offset - from, endOf(place) - from));
    const changed = members.findIndex((member) => gzipHeaderLength(member) < 0);
    if (changed >= 0) throw inputChangedError(seeker.source, batch[changed]);

    let offset = this.bytes;
    const hasGaps = batch.some((place, at) => at > 0 && place.offset !== endOf(batch[at - 1]));
    await this.write(hasGaps ? Buffer.concat(members) : stored);
    // A member that is larger than a batch is alone in it.
    for (let at = from + stored.length; at < to; at += BATCH_BYTES) {
      await this.write(await seeker.read(at, Math.min(BATCH_BYTES, to - at)));
    }
    this.records += batch.length;
    for (const [at, place] of batch.entries()) {
      const pending = onWritten?.({
        offset,
        length: place.memberLength,
        place,
        repaired: false,
        record: () => seeker.recordAt(place),
        header: () => headerOfMember(members[at]),
      });
      if (pending) await pending;
      offset += place.memberLength;
    }
  }

  private async copyRecord(
    seeker: Seeker,
    place: Place,
    onWritten?: OnWritten,
    isExpected?: (record: ArchiveRecord) => boolean,
  ): Promise<void> {
    const record = await seeker.recordAt(place);
    if (isExpected && !isExpected(record)) throw inputChangedError(seeker.source, place);
    let { head } = record;
    if (seeker.source.format === "arc") head = await convertedHeader(record, seeker);
    else if (record.cut) head = await repairedHeader(record, seeker);
    const isHeld = record.block.length === record.blockLength;
    const written = await this.writeRecord(head, isHeld ? record.block : seeker.blockOf(record));
    const header = (): RecordHeader | undefined => WARC.parseHeader(head);
    const asWritten = (): Promise<ArchiveRecord> => Promise.resolve({ ...record, ...header(), cut: false });
    await onWritten?.({ ...written, place, repaired: record.cut, record: asWritten, header });
  }

  private async writeRecord(head: Buffer, block: Buffer | AsyncIterable<Buffer>): Promise<WrittenRecord> {
    const offset = this.bytes;
    const writeAll = async (pieces: AsyncIterable<Buffer>): Promise<void> => {
      for await (const bytes of pieces) await this.write(bytes);
    };
    if (Buffer.isBuffer(block)) {
      const bytes = Buffer.concat([head, block, WARC.closing]);
      await this.write(this.gzip ? gzipSync(bytes) : bytes);
    } else if (this.gzip) {
      await pipeline(recordBytes(head, block), createGzip({ chunkSize: BATCH_BYTES }), writeAll);
    } else {
      await writeAll(recordBytes(head, block));
    }
    this.records++;
    return { offset, length: this.bytes - offset };
  }

  private write(bytes: Buffer): Promise<void> {
    this.bytes += bytes.length;
    return this.sink.write(bytes);
  }
}

async function* recordBytes(head: Buffer, block: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield head;
  yield* block;
  yield WARC.closing;
}

function headerOfMember(member: Buffer): RecordHeader | undefined {
  const start = gzipHeaderLength(member);
  const options = { finishFlush: constants.Z_SYNC_FLUSH, chunkSize: PROBE_CHUNK_BYTES };
  try {
    const bytes = inflateRawSync(member.subarray(start, start + HEADER_PROBE_BYTES), options);
    const length = WARC.headerLength(bytes);
    return length > 0 ? WARC.parseHeader(bytes.subarray(0, length)) : undefined;
  } catch {
    // Reading the whole record says what is wrong with it.
    return undefined;
  }
}

function endOf(place: Place): number {
  return place.offset + place.memberLength;
}

function fitsInBatch(first: Place, last: Place, next: Place): boolean {
  const gap = next.offset - endOf(last);
  return gap >= 0 && gap <= LARGEST_GAP_BYTES && endOf(next) - first.offset <= BATCH_BYTES;
}
