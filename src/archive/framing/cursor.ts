import { setImmediate as nextTurn } from "node:timers/promises";
import { firstWhere } from "../../run/collections.js";
import { openContainer } from "../containers/compressions.js";
import { NO_BYTES, plainPieces, type Container, type Fault, type Piece } from "../containers/container.js";
import { openStored, type OpenStoredBytes } from "../containers/stored.js";
import type { Place, Source } from "../record.js";
import { GRAMMARS, type Grammar } from "./grammars.js";

/**
 * A gzip member or zstd frame. It runs from `start` to `stop` in decompressed bytes, and from `offset` to `end` in
 * stored ones.
 */
interface Member {
  start: number;
  offset: number;
  stop?: number;
  end?: number;
  startsRecord: boolean;
}

/** Reads are synchronous, so after this many bytes the event loop gets a turn, for signals and progress. */
const BYTES_PER_TURN = 1 << 22;
/** A small piece counts as this much, since node:zlib frees the memory that it used for a piece only on such a turn. */
const LEAST_PIECE_BYTES = 1 << 14;

/**
 * A window that moves forward over a source's decompressed bytes. A position counts those bytes, and an offset counts
 * stored ones.
 *
 * It shows one section at a time. A section ends at damage, and between two members that each start with a record. So
 * in a usual .warc.gz each record is a section, and a wrong Content-Length cannot swallow the records after it.
 */
export class Cursor {
  readonly grammar: Grammar;
  /** The damage that ended the section, once the window has come that far. */
  fault: (Fault & { member: Member }) | undefined;
  /** The position after the last byte read so far. */
  reached = 0;
  private window = NO_BYTES;
  /** Unused bytes after the window's end, in its buffer. Bytes once shown are never overwritten. */
  private spareBytes = 0;
  private members: Member[] = [];
  private pieces: AsyncIterator<Piece, unknown> | Iterator<Piece, unknown> | undefined;
  private firstOfNextSection: Piece | undefined;
  private sectionHasEnded = false;
  private bytesSinceTurn = 0;

  private constructor(
    readonly stored: OpenStoredBytes,
    readonly container: Container | undefined,
    format: Source["format"],
    private readonly signal: AbortSignal | undefined,
  ) {
    this.grammar = GRAMMARS[format];
  }

  static async open(source: Source, signal?: AbortSignal): Promise<Cursor> {
    const stored = await openStored(source);
    return new Cursor(stored, await openContainer(stored, source.compression), source.format, signal);
  }

  async close(): Promise<void> {
    await this.pieces?.return?.();
    this.stored.close();
  }

  /** The position of a place. Starts reading afresh unless the place lies ahead in the member at hand. */
  async seek({ offset, skip, memberLength }: Pick<Place, "offset" | "skip"> & Partial<Place>): Promise<number> {
    const member = this.container ? this.members.find((known) => known.offset === offset) : undefined;
    const position = this.container ? (member?.start ?? -Infinity) + skip : offset;
    if (this.pieces && position >= this.reached - this.window.length) return position;
    await this.restart(offset, memberLength);
    return this.container ? skip : offset;
  }

  /** The bytes from a position on: at least `length`, unless the section ends first. Keeps those from `keepFrom` on. */
  async view(position: number, length: number, keepFrom = position): Promise<Buffer> {
    if (!this.container && keepFrom > this.reached && keepFrom < this.stored.size) await this.restart(keepFrom);
    while (this.reached < position + length && !this.sectionHasEnded) await this.extendWindow(keepFrom);
    return this.window.subarray(Math.max(0, this.window.length - (this.reached - position)));
  }

  /** Moves on to the next section, which starts at `reached`. False at the end of the source. */
  async nextSection(): Promise<boolean> {
    const piece = this.firstOfNextSection ?? (await this.nextPiece());
    this.firstOfNextSection = this.fault = undefined;
    if (!piece) return false;
    this.startSection();
    this.addPiece(piece);
    return true;
  }

  /** The member that holds a position in the window. */
  memberAt(position: number): Member {
    const { members } = this;
    return members[firstWhere(1, members.length, (at) => members[at].start > position) - 1];
  }

  placeAt(position: number): Pick<Place, "offset" | "skip"> {
    if (!this.container) return { offset: position, skip: 0 };
    const { offset, start } = this.memberAt(position);
    return { offset, skip: position - start };
  }

  private async restart(offset: number, memberLength?: number): Promise<void> {
    await this.pieces?.return?.();
    const holdsRecord = (bytes: Buffer): boolean =>
      this.grammar.startsRecord(bytes) || this.grammar.findHeader(bytes) >= 0;
    this.pieces = this.container?.pieces(offset, holdsRecord, memberLength) ?? plainPieces(this.stored, offset);
    this.startSection();
    this.firstOfNextSection = this.fault = undefined;
    this.reached = this.container ? 0 : offset;
  }

  private startSection(): void {
    this.window = NO_BYTES;
    this.spareBytes = 0;
    this.members = [];
    this.sectionHasEnded = false;
  }

  private async nextPiece(): Promise<Piece | undefined> {
    const next = await this.pieces?.next();
    if (!next || next.done) return undefined;
    if ((this.bytesSinceTurn += Math.max(next.value.bytes.length, LEAST_PIECE_BYTES)) >= BYTES_PER_TURN) {
      this.bytesSinceTurn = 0;
      await nextTurn();
      this.signal?.throwIfAborted();
    }
    return next.value;
  }

  private async extendWindow(keepFrom: number): Promise<void> {
    const piece = await this.nextPiece();
    const last = this.members.at(-1);
    if (!piece || (last?.startsRecord && piece.offset !== last.offset && this.grammar.startsRecord(piece.bytes))) {
      this.firstOfNextSection = piece;
      this.sectionHasEnded = true;
      return;
    }
    this.window = this.window.subarray(Math.max(0, this.window.length - (this.reached - keepFrom)));
    if (this.members.length > 1 && this.members[1].start < keepFrom) {
      this.members.splice(0, this.members.indexOf(this.memberAt(keepFrom)));
    }
    this.addPiece(piece);
  }

  private addPiece({ bytes, offset, end, fault }: Piece): void {
    let member = this.members.at(-1);
    if (member?.offset !== offset) {
      this.members.push((member = { start: this.reached, offset, startsRecord: this.grammar.startsRecord(bytes) }));
    }
    this.append(bytes);
    if (end !== undefined) [member.stop, member.end] = [this.reached, end];
    if (fault) [this.fault, this.sectionHasEnded] = [{ ...fault, member }, true];
  }

  private append(bytes: Buffer): void {
    const { window } = this;
    const length = window.length + bytes.length;
    this.reached += bytes.length;
    if (window.length === 0) {
      [this.window, this.spareBytes] = [bytes, 0];
      return;
    }
    if (bytes.length > this.spareBytes) {
      const larger = Buffer.allocUnsafeSlow(length + window.length);
      window.copy(larger);
      [this.window, this.spareBytes] = [larger, larger.length - window.length];
    }
    this.window = Buffer.from(this.window.buffer, this.window.byteOffset, length);
    bytes.copy(this.window, window.length);
    this.spareBytes -= bytes.length;
  }
}
