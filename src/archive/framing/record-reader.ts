// framing/ finds where records start and end in a source's bytes, damaged or not.
//   record-reader.ts  Walks from record to record, and recovers from wrong lengths and garbage.
//   cursor.ts         The decompressed bytes that it walks over.
//   grammars.ts       What a WARC header and an ARC header look like.
import { counted } from "../../run/wording.js";
import { NO_BYTES } from "../containers/container.js";
import { CR, LF, MAX_HEADER_BYTES } from "../header-lines.js";
import { describeRecord, MAX_HELD_BYTES, type ArchiveRecord, type Place } from "../record.js";
import type { Cursor } from "./cursor.js";
import { OPENING_BYTES, type RecordHeader } from "./grammars.js";

/**
 * A block too long to hold has to be read again if its Content-Length proves wrong. After this many in one source,
 * such a block ends at the first record header inside it, which keeps the time linear.
 */
const MAX_REREADS = 8;

export type WarnAt = (code: string, message: string, offset: number) => void;

type RecordStart = Pick<Place, "offset" | "skip">;

interface SearchResult {
  /** Where the next record starts, or else where the section ends. */
  position: number;
  found: boolean;
  /** Whether the bytes that were passed end with the line breaks that follow a block. */
  endsWithClosing: boolean;
}

/** Walks from record to record, and past whatever lies between them. */
export class RecordReader {
  private rereads = 0;

  constructor(
    private readonly cursor: Cursor,
    private position: number,
    private readonly warn: WarnAt,
  ) {}

  /** Moves to the next header. Undefined at the end of the source. */
  async nextHeader(): Promise<(RecordStart & { header: RecordHeader }) | undefined> {
    const { cursor } = this;
    for (;;) {
      this.position = await skipLineBreaks(cursor, this.position);
      if (this.position < cursor.reached) {
        const header = await headerAt(cursor, this.position);
        if (header) return { header, ...cursor.placeAt(this.position) };
        await this.skipGarbage();
      } else {
        this.warnOfFault("");
        if (!(await cursor.nextSection())) return undefined;
      }
    }
  }

  /** Reads the record whose header `nextHeader` has just returned. Undefined if its bytes cannot be trusted. */
  async readRecord(header: RecordHeader, start: RecordStart): Promise<ArchiveRecord | undefined> {
    const { cursor } = this;
    const { type, url, fields, head, contentLength } = header;
    const member = cursor.memberAt(this.position);
    const blockStart = this.position + head.length;
    const held = Math.min(contentLength, MAX_HELD_BYTES);
    const bytes = await cursor.view(blockStart, held, this.position);
    const end = blockStart + contentLength;
    const closing = await this.closingAfter(blockStart, end, end <= cursor.reached || bytes.length < held);
    const blockLength = closing ? contentLength : await this.recoverBlockLength(header, start);
    if (blockLength === undefined) return undefined;
    if (closing) this.position = end;
    const isRegular = closing?.equals(cursor.grammar.closing);
    if (isRegular === false) this.warnOfIrregularClosing(header, start);
    const fillsMember = isRegular && start.skip === 0 && member.stop === end + cursor.grammar.closing.length;
    const memberLength = fillsMember && member.end ? member.end - start.offset : 0;
    const place = { offset: start.offset, skip: start.skip, length: head.length + blockLength, memberLength };
    const block = bytes.subarray(0, Math.min(held, blockLength));
    return { type, url, fields, head, block, blockLength, cut: blockLength < contentLength, place };
  }

  /**
   * The line breaks after a block, if there is good reason to believe its Content-Length: its member ends there,
   * another record starts, or nothing more follows. `isHeld` says that the block is still in the window.
   */
  private async closingAfter(blockStart: number, end: number, isHeld: boolean): Promise<Buffer | undefined> {
    const { cursor } = this;
    const { closing, startsRecord, findHeader } = cursor.grammar;
    if (end === Infinity || (!isHeld && this.rereads >= MAX_REREADS)) return undefined;
    const after = await cursor.view(end, OPENING_BYTES, isHeld ? this.position : end);
    if (cursor.reached < end) return undefined;
    const isClosed = closing.equals(after.subarray(0, closing.length));
    if (isClosed && cursor.memberAt(end).stop === end + closing.length) return closing;
    const breaks = after.subarray(0, lineBreaksAtStart(after.subarray(0, OPENING_BYTES)));
    if (startsRecord(after.subarray(breaks.length))) return breaks;
    if (cursor.fault?.kind === "corrupt" && end > cursor.fault.member.start) return undefined;
    if (breaks.length === after.length) return breaks;
    if (!isClosed) return undefined;
    // Garbage follows, unless a length that is too great has happened to land on an empty line of a later record.
    const claimed = isHeld ? await cursor.view(blockStart, 0) : NO_BYTES;
    return findHeader(claimed.subarray(0, end + closing.length - blockStart)) < 0 ? closing : undefined;
  }

  /**
   * For a block whose Content-Length is wrong: takes it to end at the next record, and returns its length. Undefined if
   * corrupt compression has destroyed it.
   */
  private async recoverBlockLength(header: RecordHeader, start: RecordStart): Promise<number | undefined> {
    const { cursor } = this;
    const { head, contentLength } = header;
    if (contentLength > MAX_HELD_BYTES && cursor.reached - this.position > MAX_HELD_BYTES) this.rereads++;
    const blockStart = (await cursor.seek(start)) + head.length;
    const next = await findRecord(cursor, blockStart);
    const { fault } = cursor;
    this.position = next.position;
    if (!next.found && fault?.kind === "corrupt" && blockStart + contentLength > fault.member.start) {
      this.warnOfFault(` They held ${describeRecord(header)}, which is lost.`);
      return undefined;
    }
    const isCutFile = !next.found && fault?.kind === "cut";
    const endsWithClosing = next.endsWithClosing && !isCutFile && (next.found || cursor.container !== undefined);
    const length = next.position - blockStart - (endsWithClosing ? cursor.grammar.closing.length : 0);
    if (length < contentLength) {
      if (isCutFile) cursor.fault = undefined;
      this.warnOfShortBlock(header, start, length);
      return length;
    }
    this.warnOfExcess(header, start, length - contentLength, next);
    return contentLength;
  }

  private warnOfShortBlock(header: RecordHeader, { offset }: RecordStart, length: number): void {
    if (header.contentLength === Infinity) {
      const message = `There is no usable length in ${describeRecord(header)}, so the next ${counted(length, "byte")} were taken for its block.`;
      this.warn("wrong-length", message, offset);
    } else {
      const sizes = `${length.toLocaleString("en")} of its ${counted(header.contentLength, "byte")}`;
      this.warn("truncated-record", `The end of ${describeRecord(header)} is lost: only ${sizes} are there.`, offset);
    }
  }

  private warnOfExcess(header: RecordHeader, start: RecordStart, excess: number, next: { found: boolean }): void {
    if (excess === 0 || (!next.found && this.cursor.fault)) return;
    const message = `Skipped ${counted(excess, "byte")} after the stated end of ${describeRecord(header)}.`;
    this.warn("wrong-length", message, start.offset);
  }

  private async skipGarbage(): Promise<void> {
    const { cursor, position } = this;
    const { offset } = cursor.placeAt(position);
    const bytes = await cursor.view(position, OPENING_BYTES);
    const looksLikeRecord = cursor.grammar.startsRecord(bytes);
    const isUnfinished = cursor.grammar.headerLength(bytes) < 0;
    const next = await findRecord(cursor, position + 1);
    this.position = next.position;
    if (!next.found && cursor.fault && cursor.fault.member.start <= position) return;
    const skipped = counted(next.position - position, "byte");
    if (isUnfinished && !next.found && next.position - position < OPENING_BYTES) {
      this.warn("truncated-record", `A record is lost: it breaks off after ${skipped}, inside its header.`, offset);
    } else {
      const what = looksLikeRecord ? "of a record whose header is damaged or too long" : "that belong to no record";
      this.warn("unreadable-bytes", `Skipped ${skipped} ${what}.`, offset);
    }
  }

  /** `loss` is a sentence to add, on the record that was lost. */
  private warnOfFault(loss: string): void {
    const { fault } = this.cursor;
    if (!fault) return;
    this.cursor.fault = undefined;
    const { offset } = fault.member;
    const bytes = counted(fault.resume - offset, "byte");
    if (fault.kind === "cut") {
      this.warn("truncated-record", "The file is cut off inside compressed data. All that followed is lost.", offset);
    } else if (fault.kind === "garbage") {
      this.warn("unreadable-bytes", `Skipped ${bytes} that belong to no record.`, offset);
    } else {
      this.warn("corrupt-compression", `Compressed data is corrupt in the ${bytes} from here.${loss}`, offset);
    }
  }

  private warnOfIrregularClosing(header: RecordHeader, { offset }: RecordStart): void {
    const message = `The line breaks after ${describeRecord(header)} are not the standard's. Nothing is lost.`;
    if (header.type !== "arc_header") this.warn("irregular-framing", message, offset);
  }
}

/** The header at a position, if there is one. */
export async function headerAt(cursor: Cursor, position: number): Promise<RecordHeader | undefined> {
  for (let wanted = 1; wanted <= MAX_HEADER_BYTES;) {
    const bytes = await cursor.view(position, wanted);
    const length = cursor.grammar.headerLength(bytes);
    if (length > MAX_HEADER_BYTES) break;
    if (length > 0) return cursor.grammar.parseHeader(bytes.subarray(0, length));
    if (bytes.length < wanted) break;
    wanted = bytes.length < MAX_HEADER_BYTES ? Math.min(2 * bytes.length, MAX_HEADER_BYTES) : Infinity;
  }
  return undefined;
}

/** Looks for the next record of this section, and gives up once past `limit`. */
export async function findRecord(cursor: Cursor, position: number, limit = Infinity): Promise<SearchResult> {
  const { closing } = cursor.grammar;
  for (; ; position += MAX_HEADER_BYTES) {
    const bytes = await cursor.view(position, 3 * MAX_HEADER_BYTES);
    const at = cursor.grammar.findHeader(bytes.subarray(0, 3 * MAX_HEADER_BYTES));
    if (at >= 0 || bytes.length < 3 * MAX_HEADER_BYTES || position > limit) {
      const passed = at < 0 ? bytes : bytes.subarray(0, at);
      return {
        position: Math.min(position + passed.length, cursor.reached),
        found: at >= 0,
        endsWithClosing: passed.subarray(-closing.length).equals(closing),
      };
    }
  }
}

export function lineBreaksAtStart(bytes: Buffer): number {
  let count = 0;
  while (bytes[count] === CR || bytes[count] === LF) count++;
  return count;
}

/** The first position from this one on that holds no line break. */
async function skipLineBreaks(cursor: Cursor, position: number): Promise<number> {
  for (;;) {
    const bytes = await cursor.view(position, 1);
    const count = lineBreaksAtStart(bytes);
    position += count;
    if (count < bytes.length || count === 0) return position;
  }
}
