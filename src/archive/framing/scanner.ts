import { counted } from "../../run/wording.js";
import { NO_BYTES } from "../containers/piece.js";
import { MAX_HELD_BYTES, MAX_REREADS } from "../limits.js";
import { describe, type ArchiveRecord, type Place } from "../record.js";
import type { Cursor } from "./cursor.js";
import { OPENING_BYTES, type Header } from "./grammar.js";
import { findRecord, headerAt, lineBreaksAtStart, skipLineBreaks } from "./search.js";

export type Report = (code: string, message: string, offset: number) => void;

type Start = Pick<Place, "offset" | "skip">;

/** Walks from record to record, and past whatever lies between them. */
export class Scanner {
  private rereads = 0;

  constructor(
    private readonly cursor: Cursor,
    private position: number,
    private readonly report: Report,
  ) {}

  /** Moves to the next header. Undefined at the end of the source. */
  async nextHeader(): Promise<(Start & { header: Header }) | undefined> {
    const { cursor } = this;
    for (;;) {
      this.position = await skipLineBreaks(cursor, this.position);
      if (this.position < cursor.reached) {
        const header = await headerAt(cursor, this.position);
        if (header) return { header, ...cursor.placeAt(this.position) };
        await this.skipGarbage();
      } else {
        this.reportFault("");
        if (!(await cursor.nextStretch())) return undefined;
      }
    }
  }

  /** Reads the record whose header is at hand. Undefined if its bytes cannot be trusted. */
  async readRecord(header: Header, start: Start): Promise<ArchiveRecord | undefined> {
    const { cursor } = this;
    const { type, url, fields, head, contentLength } = header;
    const member = cursor.memberAt(this.position);
    const blockStart = this.position + head.length;
    const held = Math.min(contentLength, MAX_HELD_BYTES);
    const bytes = await cursor.view(blockStart, held, this.position);
    const end = blockStart + contentLength;
    const closing = await this.closingAfter(blockStart, end, end <= cursor.reached || bytes.length < held);
    const blockLength = closing ? contentLength : await this.recover(header, start);
    if (blockLength === undefined) return undefined;
    if (closing) this.position = end;
    const isRegular = closing?.equals(cursor.grammar.closing);
    if (isRegular === false) this.reportClosing(header, start);
    const fillsMember = isRegular && start.skip === 0 && member.stop === end + cursor.grammar.closing.length;
    const memberLength = fillsMember && member.end ? member.end - start.offset : 0;
    const place = { offset: start.offset, skip: start.skip, length: head.length + blockLength, memberLength };
    const block = bytes.subarray(0, Math.min(held, blockLength));
    return { type, url, fields, head, block, blockLength, cut: blockLength < contentLength, place };
  }

  /** The line breaks after a block, if there is good reason to believe that it ends where it claims to. */
  private async closingAfter(blockStart: number, end: number, isHeld: boolean): Promise<Buffer | undefined> {
    const { cursor } = this;
    const { closing, opens, find } = cursor.grammar;
    if (end === Infinity || (!isHeld && this.rereads >= MAX_REREADS)) return undefined;
    const after = await cursor.view(end, OPENING_BYTES, isHeld ? this.position : end);
    if (cursor.reached < end) return undefined;
    const isClosed = closing.equals(after.subarray(0, closing.length));
    if (isClosed && cursor.memberAt(end).stop === end + closing.length) return closing;
    const breaks = after.subarray(0, lineBreaksAtStart(after.subarray(0, OPENING_BYTES)));
    if (opens(after.subarray(breaks.length))) return breaks;
    if (cursor.fault?.kind === "corrupt" && end > cursor.fault.member.start) return undefined;
    if (breaks.length === after.length) return breaks;
    if (!isClosed) return undefined;
    // Garbage follows, unless a length that is too great has happened to land on an empty line of a later record.
    const claimed = isHeld ? await cursor.view(blockStart, 0) : NO_BYTES;
    return find(claimed.subarray(0, end + closing.length - blockStart)) < 0 ? closing : undefined;
  }

  /** Finds where a block ends that does not end where it claims to, and returns its length. */
  private async recover(header: Header, start: Start): Promise<number | undefined> {
    const { cursor } = this;
    const { head, contentLength } = header;
    if (contentLength > MAX_HELD_BYTES && cursor.reached - this.position > MAX_HELD_BYTES) this.rereads++;
    const blockStart = (await cursor.seek(start)) + head.length;
    const next = await findRecord(cursor, blockStart);
    const { fault } = cursor;
    this.position = next.position;
    if (!next.found && fault?.kind === "corrupt" && blockStart + contentLength > fault.member.start) {
      this.reportFault(` They held ${describe(header)}, which is lost.`);
      return undefined;
    }
    const isCutFile = !next.found && fault?.kind === "cut";
    const closed = next.closed && !isCutFile && (next.found || cursor.container !== undefined);
    const length = next.position - blockStart - (closed ? cursor.grammar.closing.length : 0);
    if (length < contentLength) {
      if (isCutFile) cursor.fault = undefined;
      this.reportShortfall(header, start, length);
      return length;
    }
    this.reportExcess(header, start, length - contentLength, next);
    return contentLength;
  }

  private reportShortfall(header: Header, { offset }: Start, length: number): void {
    if (header.contentLength === Infinity) {
      const message = `There is no usable length in ${describe(header)}, so the next ${counted(length, "byte")} were taken for its block.`;
      this.report("wrong-length", message, offset);
    } else {
      const sizes = `${length.toLocaleString("en")} of its ${counted(header.contentLength, "byte")}`;
      this.report("truncated-record", `The end of ${describe(header)} is lost: only ${sizes} are there.`, offset);
    }
  }

  private reportExcess(header: Header, start: Start, excess: number, next: { found: boolean }): void {
    if (excess === 0 || (!next.found && this.cursor.fault)) return;
    const message = `Skipped ${counted(excess, "byte")} after the stated end of ${describe(header)}.`;
    this.report("wrong-length", message, start.offset);
  }

  private async skipGarbage(): Promise<void> {
    const { cursor, position } = this;
    const { offset } = cursor.placeAt(position);
    const bytes = await cursor.view(position, OPENING_BYTES);
    const [opens, isUnfinished] = [cursor.grammar.opens(bytes), cursor.grammar.measure(bytes) < 0];
    const next = await findRecord(cursor, position + 1);
    this.position = next.position;
    if (!next.found && cursor.fault && cursor.fault.member.start <= position) return;
    const skipped = counted(next.position - position, "byte");
    if (isUnfinished && !next.found && next.position - position < OPENING_BYTES) {
      this.report("truncated-record", `A record is lost: it breaks off after ${skipped}, inside its header.`, offset);
    } else {
      const what = opens ? "of a record whose header is damaged or too long" : "that belong to no record";
      this.report("unreadable-bytes", `Skipped ${skipped} ${what}.`, offset);
    }
  }

  private reportFault(loss: string): void {
    const { fault } = this.cursor;
    if (!fault) return;
    this.cursor.fault = undefined;
    const { offset } = fault.member;
    const bytes = counted(fault.resume - offset, "byte");
    if (fault.kind === "cut") {
      this.report("truncated-record", "The file is cut off inside compressed data. All that followed is lost.", offset);
    } else if (fault.kind === "garbage") {
      this.report("unreadable-bytes", `Skipped ${bytes} that belong to no record.`, offset);
    } else {
      this.report("corrupt-compression", `Compressed data is corrupt in the ${bytes} from here.${loss}`, offset);
    }
  }

  private reportClosing(header: Header, { offset }: Start): void {
    const message = `The line breaks after ${describe(header)} are not the standard's. Nothing is lost.`;
    if (header.type !== "arc_header") this.report("irregular-framing", message, offset);
  }
}
